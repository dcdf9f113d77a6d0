#include "cli/cli.hpp"

#include "check/report.hpp"
#include "check/verify/verify.hpp"
#include "doctor/command.hpp"
#include "run/run.hpp"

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
  if (options.has("compiler")) {
    bridge.require("--compiler", "Or leave it out.");
  } else if (!question.detection || !question.command.empty() || !has_cuda_compiler()) {
    return;
  } else if (const std::string lacking = bridge.missing(); !lacking.empty()) {
    question.notes.push_back("nvcc was not tested: that needs " + lacking + '.');
    return;
  }
  const TemporaryFolder scratch;
  set_variable("_GENCODE_SCRATCH", to_text(scratch.path()));
  Words words = {"x-compiler"};
  append(words,
         !options.has("compiler") ? Words() : Words{"--compiler=" + options.last("compiler")});
  append(words, options.has("quick") ? Words{"--quick"} : Words());
  question.compiler = bridge.ask_for_record(words);
}

} // namespace

int do_check(const Options &options, const Bridge &bridge) {
  const Facts facts;
  const Asked asked = ask_about(facts, options, bridge);
  if (asked.detection && (asked.lacks_native || asked.gpus.empty())) {
    throw std::runtime_error("native in --for finds no GPU.\n  " + asked.detection->message +
                             "\n  Or name the GPUs: --for h100.");
  }
  Inquiry inquiry;
  inquiry.gpus = asked.gpus;
  inquiry.driver = asked.driver;
  inquiry.planned = asked.planned;
  if (options.has("plan")) {
    inquiry.plan = load_plan(facts, options.last("plan"), asked.driver);
  }
  inquiry.old_names = options.given.all("against");
  inquiry.policy = {options.has("allow-partial"), options.has("allow-dispatch"),
                    options.has("x-just-built")};
  inquiry.reading.is_quick = options.has("quick");
  inquiry.reading.globs = options.given.all("kernels");
  if (!inquiry.gpus.empty() && !options.has("sizes") && !options.has("quick") && !inquiry.plan) {
    inquiry.reading.wanted = [&](const Images &images) {
      return loaded_images(facts, images, asked.gpus);
    };
  }
  inquiry.reading.samples_data = !options.has("sizes");
  inquiry.wants_sizes = options.has("sizes");
  Words names = options.operands;
  append(names, those_in(options.rest, [](const std::string &name) { return !name.empty(); }));
  return check_command(facts, names, inquiry, options.has("json"));
}

int do_doctor(Options options, const Bridge &bridge) {
  const Facts facts;
  doctor::Question question;
  question.places = options.operands;
  for (const std::string &place : question.places) {
    if (!path_exists(to_path(place))) {
      throw std::runtime_error(
          in_quotes(printable(place)) + " is no folder, archive or image.\n" +
          "  Name one that holds an environment or an application. A command goes after --.");
    }
  }
  question.command = options.rest;
  if (!options.has("for")) {
    options.given.add("for", "native");
  }
  const Asked asked = ask_about(facts, options, bridge);
  // A finding names its GPU by the label.
  std::set<std::string> labels;
  for (Gpu gpu : asked.gpus) {
    gpu.label = unique_label(gpu, asked.gpus);
    if (labels.insert(gpu.label).second) {
      question.gpus.push_back(gpu);
    }
  }
  question.detection = asked.detection;
  if (!asked.driver.is_known() && asked.detection &&
      is_one_of(asked.detection->status, {"ok", "no-device"})) {
    for (Gpu &gpu : question.gpus) {
      gpu.driver = asked.detection->driver;
    }
  }
  question.is_compiler_given = options.has("compiler");
  question.is_quick = options.has("quick");
  question.is_verbose = options.has("verbose");
  question.allows_unknown = options.has("allow-unknown");
  question.wants_json = options.has("json");
  test_compiler(options, bridge, question);
  return doctor::doctor_command(facts, question);
}

int do_run(const Words &words, const Bridge &bridge) {
  bridge.require("gencode run", "check, doctor and detect work without it.");
  const TemporaryFolder scratch;
  set_variable("_GENCODE_SCRATCH", to_text(scratch.path()));
  const Reply reply = bridge.ask(words);
  set_variable("_GENCODE_SCRATCH", "");
  throw Exit{reply.status == 0 ? supervise(scratch.path(), words) : Ending{reply.status, 0}};
}

int do_job(const fs::path &file) {
  const Record job = Record::load(file);
  return (job.text("task") == "verify" ? verify_command : judge_injected_build)(Facts(), job);
}

} // namespace gencode
