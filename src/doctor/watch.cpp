// Has glibc's loader tell what a command loads. programs/audit.cpp writes the log.
#include "base/process.hpp"
#include "doctor/finding.hpp"
#include "tree/reading.hpp"

#include <array>
#include <thread>

namespace gencode::doctor {
namespace {

#ifndef _WIN32
// Each entry has four fields, each ended by a zero: o for a file that was opened or s for a name
// that was searched, the working folder, that file or name, and the file that asked for it.
void read_log(const std::string &log, Watched &watched) {
  std::set<std::string> opened;
  std::set<std::pair<std::string, std::string>> searched;
  Words fields;
  for (Size at = 0, end = 0; (end = log.find('\0', at)) != std::string::npos; at = end + 1) {
    fields.push_back(log.substr(at, end - at));
  }
  for (Size at = 0; at + 4 <= fields.size(); at += 4) {
    if (fields[at] == "s") {
      searched.emplace(path_from(fields[at + 1], fields[at + 3]), fields[at + 2]);
    } else if (const std::string path = path_from(fields[at + 1], fields[at + 2]);
               contains(fields[at + 2], "/") && opened.insert(path).second) {
      // A path in /proc meant something only to that process.
      const std::optional<std::string> real = DiskTree().resolve(path);
      const bool is_found = real && !starts_with(path, "/proc/");
      add_once(is_found ? watched.files : watched.lost, is_found ? *real : path);
      opened.insert(base_name(path));
    }
  }
  for (const auto &[asker, name] : searched) {
    // The loader knows a file that it has already by its inode, and does not open it again.
    const auto is_it = [stem = base_name(name) + '.'](const std::string &file) {
      return starts_with(base_name(file) + '.', stem);
    };
    if (opened.count(base_name(name)) == 0 && !any_in(watched.files, is_it)) {
      watched.unfound.emplace(DiskTree().resolve(asker).value_or(asker), name);
    }
  }
}

// Whether a process has been started with <value> in one of its variables, and is still there.
bool is_inherited(const std::string &value) {
  return any_in(DiskTree().names_in("/proc"), [&](const std::string &process) {
    std::string variables;
    attempt([&] { variables = read_text("/proc/" + process + "/environ"); });
    return contains(variables, value);
  });
}

// Helpers, such as Python's resource tracker, end soon after the program that has started them.
bool has_left_a_process(const std::string &library) {
  constexpr std::chrono::milliseconds between_looks(20);
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2);
  // A process shows no variables while it becomes another program, so one look is not enough.
  for (int empty_looks = 0; empty_looks < 2;) {
    std::this_thread::sleep_for(between_looks);
    empty_looks = is_inherited(library) ? 0 : empty_looks + 1;
    if (empty_looks == 0 && std::chrono::steady_clock::now() > deadline) {
      return true;
    }
  }
  return false;
}
#endif

} // namespace

Watched watch([[maybe_unused]] const Words &command, [[maybe_unused]] bool is_aside) {
  Watched watched;
#ifndef _WIN32
  const TemporaryFolder scratch;
  const fs::path log = scratch.path() / "loads";
  const std::string audit = to_text(scratch.path() / "audit.so");
  if (contains(audit, ":")) {
    throw std::runtime_error("the loader takes no path with a colon. Set TMPDIR to one without");
  }
  write_text(log, "");
  // The library has no C library to read a variable with, so the path is written into it.
  std::string library(audit_library);
  if (const Size place = library.find("<the path of the log>"); place != std::string::npos) {
    library.replace(place, to_text(log).size() + 1, to_text(log) + '\0');
    write_text(audit, library);
  }
  const std::string others = environment("LD_AUDIT");
  const std::string own_log = environment("CUDA_LOG_FILE");
  const fs::path driver_log = own_log.empty() ? scratch.path() / "driver" : to_path(own_log);
  set_variable("CUDA_LOG_FILE", to_text(driver_log));
  if (!library.empty()) {
    set_variable("LD_AUDIT", audit + (others.empty() ? "" : ':' + others));
  }
  watched.program = find_program(command.at(0));
  watched.status = (is_aside ? run_aside(command) : run_program(command)).status;
  set_variable("LD_AUDIT", others);
  watched.has_left_a_process = has_left_a_process(audit);
  read_log(read_text(log), watched);
  if (watched.files.empty() && is_in(std::array{not_runnable, no_such_command}, watched.status)) {
    throw std::runtime_error("the command has not started, so there is nothing to judge.\n"
                             "  After --, give a program and its arguments. A folder needs no --.");
  }
  constexpr std::ptrdiff_t last_lines = 3;
  const Words lines = split(fs::is_regular_file(driver_log) ? read_text(driver_log) : "", "\r\n");
  watched.driver_log.assign(lines.end() - std::min(last_lines, lines.end() - lines.begin()),
                            lines.end());
#endif
  return watched;
}

} // namespace gencode::doctor
