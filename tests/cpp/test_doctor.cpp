// The doctor's findings and cures, on models of environments.
#include "base/lists.hpp"
#include "doctor/report.hpp"
#include "doctor/treatment.hpp"
#include "files/loader.hpp"
#include "judge/verdict.hpp"
#include "parts.hpp"
#include "testing.hpp"

#include <random>

namespace gencode::testing {
namespace {

using doctor::Finding;
using doctor::Findings;

Size add_package(Environment &environment, const std::string &name, const std::string &version) {
  Package &package = environment.packages.emplace_back();
  package.name = name;
  package.version = version;
  package.installer = Installer::pip;
  package.role = role_of_package(name);
  package.site = "/site";
  package.is_loaded = package.is_relied_on = true;
  return environment.packages.size() - 1;
}

Library &add_library(Environment &environment, Size package, const std::string &name, Parts parts,
                     Version toolkit = {12, 8}) {
  Library &library = environment.libraries.emplace_back();
  library.path = library.name = library.choice = name;
  library.package = package;
  library.role = role_of_library(name);
  library.machine = "x86-64";
  library.code = std::make_shared<Binary>(binary_of(std::move(parts), toolkit));
  return library;
}

std::string troubles(const Findings &findings, const std::string &gpu = "") {
  Words words;
  for (const Finding &one : findings) {
    if (one.status != doctor::Status::ok && (gpu.empty() || one.gpu == gpu)) {
      words.push_back(one.subject +
                      (one.status == doctor::Status::failure ? " fails " : " warns ") + one.code);
    }
  }
  return join(words, ", ");
}

void test_findings() {
  const auto with = [](const Gpu &gpu, const std::function<void(Environment &)> &change) {
    Environment environment;
    add_library(environment, add_package(environment, "ops", "1"), "_C.so",
                {kernel_in("80-real 90-real")});
    change(environment);
    return troubles(doctor::examine(facts(), {{gpu}, {environment}, false}));
  };
  const Gpu h100 = numbered_gpu(90);
  const auto nothing = [](Environment &) {};
  expect_same(with(h100, nothing), "");
  expect_same(with(numbered_gpu(120), nothing), "ops fails no-image");
  expect_same(with(numbered_gpu(80, {11, 8}), nothing),
              "driver fails driver-too-old, ops fails driver-too-old");
  const auto with_holes = [&](Size holes) {
    return with(h100, [holes](Environment &e) {
      const Part whole = but(kernel_in("80-real 90-real"), "90-real", KernelState::real, 100);
      e.libraries.clear();
      add_library(e, 0, "_C.so", {whole, but(whole, "90-real", KernelState::missing, holes)});
    });
  };
  expect_same(with_holes(5), "");
  expect_same(with_holes(50), "ops warns partial");
  Gpu grace = h100;
  grace.cpu = "aarch64";
  expect_same(with(grace, nothing), "ops fails wrong-cpu");
  expect_same(with(h100,
                   [](auto &e) {
                     e.libraries[0].missing = {{"libcudart.so.12", true, ""}};
                   }),
              "ops fails missing-library");
  expect_same(with(h100,
                   [](auto &e) {
                     e.libraries[0].missing = {{"libcudart.so.12", false, ""}};
                   }),
              "ops warns missing-library");
  expect_same(with(h100, [](auto &e) { e.libraries[0].missing_symbol = "_ZN3c10x"; }),
              "ops fails missing-symbol");
  expect_same(with(h100, [](auto &e) { e.variables["CUDA_FORCE_PTX_JIT"] = "1"; }),
              "ops fails jit-variable");
  expect_same(with(h100, [](auto &e) { add_library(e, 0, "side.so", {kernel_in("100a-real")}); }),
              "ops warns partial");
  expect_same(with(h100,
                   [](auto &e) {
                     add_library(e, 0, "other.so", {kernel_in("120-real")}).choice = "_C.so";
                   }),
              "ops warns alternative");
  expect_same(
      with(h100, [](auto &e) { e.packages[add_package(e, "fake-gpu", "1")].is_only_label = true; }),
      "fake-gpu fails no-gpu-code");
  expect_same(with(h100,
                   [](auto &e) {
                     add_library(e, add_package(e, "nvidia-nccl-cu12", "2"), "libnccl.so.2",
                                 {kernel_in("100-real")});
                   }),
              "nvidia-nccl-cu12 warns partial");
  expect_same(with(h100,
                   [](auto &e) {
                     const Size torch = add_package(e, "torch", "2.8.0");
                     e.packages[torch].torch_version = "version.py";
                     e.packages[0].needs = {torch};
                   }),
              "torch fails no-cuda");
  expect_same(with(h100,
                   [](auto &e) {
                     Part narrow = kernel_in("80-real");
                     narrow.kernels = 100;
                     e.libraries.clear();
                     add_library(e, 0, "_C.so", {kernel_in("80-real 90-real"), narrow});
                   }),
              "ops fails no-image", "one wide unit does not vouch");
}

void test_commands() {
  Installation where;
  where.python = "/my env/$x/python";
  const cure::Step step{"Do.",
                        cure::Install{Installer::pip, {{"torch", "==2.8.*", ""}}, "", false, {}}};
  expect_same(cure::line_for(facts(), step, where).command,
              "'/my env/$x/python' -m pip install --upgrade \"torch==2.8.*\"");
  where.is_windows = true;
  where.python = "C:/50%/python.exe";
  expect_same(cure::line_for(facts(), step, where).command,
              R"("C:\50"^%"\python.exe" -m pip install --upgrade "torch==2.8.*")");
  where.form = Installation::Form::sealed;
  expect_same(cure::line_for(facts(), step, where).command, "");
}

void test_a_board_does_not_hide_the_cure_for_others() {
  Environment environment;
  add_library(environment, add_package(environment, "ops", "1"), "_C.so", {kernel_in("80-real")});
  Gpu board = numbered_gpu(121);
  board.cpu = "aarch64";
  const doctor::Case given{{board, numbered_gpu(70), numbered_gpu(90)}, {environment}, false};
  Findings findings = doctor::examine(facts(), given);
  const std::vector<cure::Line> lines = doctor::treat(facts(), given, false, findings).lines;
  expect(lines.size() == 2 && contains(lines[0].text, "holds sm_70 and sm_90,") &&
             contains(lines[1].text, "aarch64 that holds sm_121,"),
         "each CPU has its own step");
}

Parts code_of_row(const Record &build) {
  std::string images;
  for (const std::string &arch : split(build.text("archs"), ";")) {
    images += std::to_string(leading_number(replaced(arch, ".", ""))) + "-real ";
  }
  return {kernel_in(images)};
}

Version toolkit_of_row(const Record &build) {
  const auto number = static_cast<int>(leading_number(build.text("variant").substr(2)));
  return {number / 10, number % 10};
}

// What a pip line installs is looked up here by itself, and not by the doctor's model.
void expect_published(const std::string &command, const doctor::Case &after,
                      const std::string &what) {
  const Environment &environment = after.environments[0];
  expect(any_in(read_table("torch_builds"),
                [&](const Record &build) {
                  const auto has_python = [&](const Record &release) {
                    return release.text("torch") == build.text("torch") &&
                           is_in_range(environment.python, release.text("pythons"));
                  };
                  const Binary code = binary_of(code_of_row(build), toolkit_of_row(build));
                  return contains(command, "torch==" + build.text("torch") + ".*") &&
                         ends_with(command, '/' + build.text("variant")) &&
                         build.text("platform") == environment.platform &&
                         any_in(read_table("torch_releases"), has_python) &&
                         all_in(after.gpus, [&](const Gpu &gpu) {
                           return judge(facts(), code, gpu).outcome == Outcome::sass;
                         });
                }),
         what + ": no such build serves: " + command);
}

void test_no_cure_leaves_a_failure_unnamed() {
  std::mt19937 random(1);
  const auto pick = [&random](const auto &list) { return list[random() % list.size()]; };
  const std::vector<Record> builds = read_table("torch_builds");
  const std::vector<int> numbers = {35, 52, 61, 70, 75, 80, 87, 89, 90, 100, 103, 110, 120, 121};
  const std::vector<Version> drivers = {{}, {11, 4}, {12, 2}, {12, 6}, {12, 8}, {13, 0}, {13, 2}};
  Size installs = 0;
  for (int round = 0; round < 150; ++round) {
    const Record build = pick(builds);
    Environment environment;
    environment.python = {3, 8 + static_cast<int>(random() % 7)};
    environment.platform = build.text("platform");
    const Size torch =
        add_package(environment, "torch", build.text("torch") + ".0+" + build.text("variant"));
    add_library(environment, torch, "libtorch_cuda.so", code_of_row(build), toolkit_of_row(build));
    if (random() % 2 == 0) {
      const Size ops = add_package(environment, "ops", "1");
      environment.packages[ops].is_local_build = true;
      add_library(environment, ops, "_C.so", {kernel_in("80-real 90-real 120-real")}).links_torch =
          true;
    }
    const Version driver = pick(drivers);
    doctor::Case given{{numbered_gpu(pick(numbers), driver)}, {environment}, false};
    const Gpu first = given.gpus[0];
    const std::string alone = troubles(doctor::examine(facts(), given));
    if (const int other = pick(numbers); random() % 3 == 0 && other != first.number) {
      given.gpus.push_back(numbered_gpu(other, driver));
    }
    const std::string what = "round " + std::to_string(round);
    Findings findings = doctor::examine(facts(), given);
    expect_same(troubles(findings, first.label), alone, what + ": each GPU is judged alone");
    const doctor::Treatment treatment = doctor::treat(facts(), given, false, findings);
    for (const Finding &finding : findings) {
      expect(finding.status != doctor::Status::failure || !finding.fix.empty(),
             what + ": a failure has a fix");
    }
    std::string all;
    for (const cure::Line &line : treatment.lines) {
      all += line.text + '\n';
      if (contains(line.command, "torch==")) {
        ++installs;
        expect_published(line.command, treatment.after, what);
      }
    }
    for (const Finding &left : doctor::examine(facts(), treatment.after)) {
      expect(left.status != doctor::Status::failure ||
                 contains(all, left.subject + " on " + left.gpu),
             what + " leaves " + left.message);
      expect(left.code != "driver-too-new" || !(driver < treatment.after.gpus[0].driver),
             what + ": the driver has dropped the GPU");
    }
  }
  expect(installs > 20, "the cures install PyTorch");
}

} // namespace

void test_doctor() {
  test_findings();
  test_commands();
  test_a_board_does_not_hide_the_cure_for_others();
  test_no_cure_leaves_a_failure_unnamed();
}

void test_loads() {
  const DiskTree machine;
  Size whole = 0;
  for (const std::string &line : split(read_text("loads.txt"), "\n")) {
    const Words cells = split(line, "|");
    SearchPaths paths;
    paths.library_path = split(cells.at(1), ":");
    const Load load = Loader(machine, paths).load(cells.at(0));
    Words wanted = {cells[0]};
    for (Size index = 2; index < cells.size(); ++index) {
      add_once(wanted, cells[index] == "missing" ? "" : to_text(real_path(to_path(cells[index]))));
    }
    // The real loader stops at the first that is missing, where ldd makes up a library.
    const bool is_whole = !contains(line, "|missing");
    whole += is_whole && wanted.size() > 2 ? 1 : 0;
    expect_same(load.missing.empty() ? join(load.files, " ") : "missing",
                is_whole ? join(wanted, " ") : "missing", line);
  }
  expect(whole > 10, "some loads are whole");
}

} // namespace gencode::testing
