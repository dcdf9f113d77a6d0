// What happens in place of one call of nvcc.
#include "run/run.hpp"

namespace gencode {
namespace {

#ifndef _WIN32
// Writes all that bears on the archs of <call> to a file, which calls that are alike share. Its
// lines are for modules/run/calls.cmake.
fs::path describe_for_cmake(const Run &run, const std::string &nvcc, const Call &call) {
  Words lines = {nvcc, call.kind, call.links ? "TRUE" : "FALSE",
                 call.has_lto_option ? "TRUE" : "FALSE", call.host_compiler};
  append(lines, call.arch_flags);
  std::string text;
  for (const std::string &line : lines) {
    text += printable(line) + '\n';
  }
  fs::path file = run.scratch() / ("call-" + digest_of(text));
  if (!path_exists(file)) {
    write_text(file, text);
  }
  return file;
}

// Returns nothing if CMake has refused, and said why.
std::optional<Record> ask_cmake(const Run &run, const fs::path &description) {
  const fs::path answer = fs::path(description).concat(".answer");
  if (!path_exists(answer)) {
    run_program(run.script("force_call", description));
  }
  return path_exists(answer) ? std::optional(Record::load(answer)) : std::nullopt;
}

void log_likely_cause(const Run &run, const Call &call, int status) {
  // nvcc ends as the step that failed does, and only ptxas and nvlink end so.
  constexpr int status_of_ptxas = 255;
  const std::string flags = join(call.arch_flags, ",") + ',';
  if (contains_any(flags, {"compute_,", "sm_,"})) {
    run.log("no-arch", "");
  }
  for (const int arch :
       status == status_of_ptxas && !call.sources.empty() ? call.archs() : std::set<int>()) {
    if (Facts().architecture(arch).first_toolkit_exact.is_known() &&
        !contains(flags, std::to_string(arch) + 'a')) {
      run.log("assembler", std::to_string(arch));
    }
  }
}
#endif

bool names_arch(const std::string &macro, int arch) {
  const std::string major = std::to_string(arch / 10);
  const std::string minor = std::to_string(arch % 10);
  for (const char *dot : {"", ".", "_"}) {
    const std::string spelling = std::string(major).append(dot).append(minor);
    for (Size at = 0; (at = macro.find(spelling, at + 1)) != std::string::npos;) {
      const Size end = at + spelling.size() + (macro[at + spelling.size()] == '0' ? 1 : 0);
      if (!is_digit(macro[at - 1]) && !is_digit(macro[end])) {
        return true;
      }
    }
  }
  return false;
}

} // namespace

Words stale_macros(const Words &macros, const std::set<int> &old, const std::set<int> &now) {
  return those_in(macros, [&](const std::string &macro) {
    return contains_any('_' + lower(macro),
                        {"arch", "_sm", "_cc", "compute", "capab", "gpu", "cuda"}) &&
           any_in(old, [&](int arch) { return now.count(arch) == 0 && names_arch(macro, arch); });
  });
}

#ifndef _WIN32
int watch_nvcc(const Run &run, const std::string &program, Words words, Size index) {
  const auto first_argument = words.begin() + static_cast<std::ptrdiff_t>(index) + 1;
  const NvccOptions options;
  CommandLine line{environment("NVCC_PREPEND_FLAGS"), Words(first_argument, words.end()),
                   environment("NVCC_APPEND_FLAGS")};
  Call call = read_call(options, line);
  const auto describe = [&] {
    const bool is_nvcc = to_path(program).filename() == "nvcc";
    return describe_for_cmake(run, is_nvcc ? program : find_program(words[index], program), call);
  };
  if (run.job().is_on("force") && call.kind != "other") {
    const std::optional<Record> answer = ask_cmake(run, describe());
    if (!answer) {
      return 1;
    }
    if (!answer->all("flag").empty()) {
      const std::set<int> old = call.archs();
      line = replace_archs(options, line, {answer->all("flag"), answer->is_on("drop-lto")},
                           run.scratch());
      call = read_call(options, line);
      for (const std::string &macro : stale_macros(call.macros, old, call.archs())) {
        run.log("macro", "-D" + macro);
      }
      words.erase(first_argument, words.end());
      append(words, line.words);
      set_variable("NVCC_PREPEND_FLAGS", std::string(trim(line.prepended)));
      set_variable("NVCC_APPEND_FLAGS", std::string(trim(line.appended)));
    }
  }
  // A run beside this one must not take a file that is half written for its own.
  for (const auto &[path, sources] : call.outputs) {
    run.log("made", to_text(fs::absolute(path)));
  }
  for (Size at = 1; call.links && at < words.size(); ++at) {
    if (starts_with(words[at], "-L")) {
      const std::string folder =
          words[at] == "-L" && at + 1 < words.size() ? words[at + 1] : words[at].substr(2);
      run.log("search", to_text(fs::current_path() / to_path(folder)));
    }
  }
  const Ending ending = run_program(words, program);
  if (ending.status != 0 && ending.signal == 0) {
    run.log("failed", to_text(describe()));
    log_likely_cause(run, call, ending.status);
  } else if (ending.status == 0 && !call.outputs.empty()) {
    record_outputs(run, call);
  }
  return end_as(ending);
}
#endif

} // namespace gencode
