#include "cli/cli.hpp"

#include "base/process.hpp"
#include "base/record.hpp"

namespace gencode {
namespace {

// The Python package names the CMake that it depends on. Under a run, this program is cmake too.
std::string cmake_program() {
  const std::string named = environment("_GENCODE_CMAKE");
  return find_program(named.empty() ? "cmake" : named, own_program());
}

} // namespace

Bridge::Bridge(const fs::path &root)
    : script_((root.empty() ? own_program().parent_path().parent_path() / "share/gencode" : root) /
              "modules/cli/main.cmake") {}

std::string Bridge::missing() const {
  const fs::path version = script_.parent_path() / "../../data/version.txt";
  // (A downloaded program may lie in the bin/ of an install of another release.)
  if (!path_exists(script_) || trim(read_text(version)) != trim(data_file("version.txt"))) {
    return "the whole Gencode package (pip install gencode-cuda)";
  }
  return cmake_program().empty() ? "CMake 3.22 or later on PATH" : "";
}

void Bridge::require(const std::string &what, const std::string &instead) const {
  if (const std::string lacking = missing(); !lacking.empty()) {
    throw std::runtime_error(what + " needs " + lacking + ". " + instead);
  }
}

Reply Bridge::ask(const Words &words) const {
  Words command = {cmake_program(), "-P", to_text(script_), "--"};
  // CMake takes some options for itself even after --, so each word goes behind a plus.
  for (const std::string &word : words) {
    command.push_back('+' + word);
  }
  const Captured got = capture_program(command);
  if (got.ending.status != 0 || !starts_with(got.output, "-- ") || got.output.size() < 4) {
    throw Exit{{1, 0}};
  }
  std::string answer = got.output.substr(4);
  answer.erase(answer.find_last_not_of('\n') + 1);
  return {got.output[3] - '0', answer.empty() ? "" : answer + '\n'};
}

Record Bridge::ask_for_record(const Words &words) const {
  const Reply reply = ask(words);
  if (reply.status != 0) {
    throw Exit{{reply.status, 0}};
  }
  return Record::parse(reply.answer);
}

} // namespace gencode
