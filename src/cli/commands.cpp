#include "cli/commands.hpp"

#include "check/command.hpp"
#include "check/saved.hpp"
#include "cli/asked.hpp"
#include "doctor/command.hpp"
#include "process/process.hpp"
#include "products/report.hpp"
#include "verify/verify.hpp"
#include "watcher/supervise.hpp"

namespace gencode {
namespace {

// As modules/host/programs.cmake looks for one, so that CMake is only started if there is.
bool has_cuda_compiler() {
  bool is_found = !environment("CUDACXX").empty() || !find_program("nvcc").empty();
  for (const char *home : {"CUDA_PATH", "CUDA_HOME"}) {
    is_found |=
        !environment(home).empty() && !find_program(environment(home) + "/bin/nvcc").empty();
  }
  return is_found;
}

void test_compiler(const Options &options, const Bridge &bridge, doctor::Question &question) {
  if (!options.compiler.empty()) {
    bridge.require("--compiler", "Or leave it out.");
  } else if (!question.detection || !has_cuda_compiler()) {
    return;
  } else if (const std::string lacking = bridge.missing(); !lacking.empty()) {
    question.notes.push_back("nvcc was not tested: that needs " + lacking + '.');
    return;
  }
  const TemporaryFolder scratch;
  set_variable("_GENCODE_SCRATCH", to_text(scratch.path()));
  Words words = {"x-compiler"};
  append(words, options.compiler.empty() ? Words() : Words{"--compiler=" + options.compiler});
  append(words, options.is_quick ? Words{"--quick"} : Words());
  question.compiler = bridge.ask_for_record(words);
}

} // namespace

int do_check(const Options &options, const Bridge &bridge) {
  const Facts facts;
  const Asked asked = ask_about(facts, options, bridge);
  if (asked.detection && (!asked.unmet.empty() || asked.gpus.empty())) {
    throw std::runtime_error("native in --for finds no GPU.\n  " + asked.detection->message +
                             "\n  Or name the GPUs: --for h100.");
  }
  Inquiry inquiry;
  inquiry.gpus = asked.gpus;
  inquiry.driver = asked.driver;
  inquiry.planned = asked.planned;
  if (!options.plan.empty()) {
    inquiry.plan = load_plan(facts, options.plan);
  }
  inquiry.old_names = options.old_names;
  inquiry.allowed = {options.allows_partial, options.allows_dispatch, options.is_just_built};
  inquiry.reading.is_quick = options.is_quick;
  inquiry.reading.globs = options.kernels;
  if (!inquiry.gpus.empty() && !options.wants_sizes && !options.is_quick && !inquiry.plan) {
    inquiry.reading.wanted = [&](const Images &images) {
      return loaded_images(facts, images, asked.gpus);
    };
  }
  inquiry.wants_sizes = options.wants_sizes;
  return check_command(facts, options.operands, inquiry, options.wants_json);
}

int do_doctor(Options options, const Bridge &bridge) {
  const Facts facts;
  doctor::Question question;
  question.places = options.operands;
  for (const std::string &place : question.places) {
    if (!path_exists(to_path(place))) {
      throw std::runtime_error(in_quotes(printable(place)) + " is no folder, archive or image.\n" +
                               "  Name one that holds an environment or an application.");
    }
  }
  options.request = options.request.empty() ? "native" : options.request;
  const Asked asked = ask_about(facts, options, bridge);
  question.gpus = asked.gpus;
  question.driver = asked.driver;
  question.detection = asked.detection;
  if (!asked.driver.is_known() && asked.detection &&
      is_one_of(asked.detection->status, {"ok", "no-device"})) {
    question.driver = asked.detection->driver;
    for (Gpu &gpu : question.gpus) {
      gpu.driver = question.driver;
    }
  }
  question.is_compiler_given = !options.compiler.empty();
  question.is_quick = options.is_quick;
  question.is_verbose = options.is_verbose;
  question.wants_json = options.wants_json;
  test_compiler(options, bridge, question);
  return doctor::doctor_command(facts, question);
}

int do_run(const Words &words, const Bridge &bridge) {
  bridge.require("gencode run", "check, doctor and detect work without it.");
  const TemporaryFolder scratch;
  set_variable("_GENCODE_SCRATCH", to_text(scratch.path()));
  set_variable("_GENCODE_PROGRAM", to_text(own_program()));
  const Reply reply = bridge.ask(words);
  set_variable("_GENCODE_SCRATCH", "");
  set_variable("_GENCODE_PROGRAM", "");
  throw Exit{reply.status == 0 ? supervise(scratch.path(), words) : Ending{reply.status, 0}};
}

int do_job(const fs::path &file) {
  const Record job = Record::load(file);
  return (job.text("task") == "verify" ? verify_command : judge_injected_build)(Facts(), job);
}

} // namespace gencode
