// The doctor's findings and cures, on models of environments.
#include "doctor/cure.hpp"
#include "judge/verdict.hpp"
#include "parts.hpp"
#include "testing.hpp"
#include "tree/loader.hpp"

#include <random>

namespace gencode::testing {
namespace {

using doctor::Finding;
using doctor::Findings;

Size add_package(Environment &environment, const std::string &name, const std::string &version) {
  Package &package =
      environment.packages.emplace_back(Package::named(name, version, Installer::pip));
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

Findings examined(const Surveyed &surveyed, const Gpus &gpus) {
  Findings findings;
  Words idle;
  for (const Gpu &gpu : gpus) {
    append(findings, doctor::examine(facts(), surveyed, gpu, false, idle));
  }
  return findings;
}

std::string troubles(const Findings &findings, const std::string &gpu = "") {
  Words words;
  for (const Finding &one : findings) {
    if (one.status != doctor::Status::ok && (gpu.empty() || one.gpu == gpu)) {
      words.push_back(one.subject +
                      (one.status == doctor::Status::failure ? " fails " : " warns ") +
                      std::string(doctor::code_names[static_cast<int>(one.code)]));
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
    return troubles(examined({{environment}, {}, {}, {}}, {gpu}));
  };
  const Gpu h100 = numbered_gpu(90);
  const auto nothing = [](Environment &) {};
  expect_same(with(h100, nothing), "");
  expect_same(with(numbered_gpu(120), nothing), "ops fails no-image");
  expect_same(with(numbered_gpu(80, {11, 8}), nothing),
              "driver fails driver-too-old, ops fails driver-too-old");
  const auto with_holes = [&](Size holes, const char *name = "ops") {
    return with(h100, [holes, name](Environment &e) {
      e.packages[0].traits = Package::named(name, "1", Installer::pip).traits;
      const Part whole = but(kernel_in("80-real 90-real"), "90-real", KernelState::real, 100);
      e.libraries.clear();
      add_library(e, 0, "_C.so", {whole, but(whole, "90-real", KernelState::missing, holes)});
    });
  };
  expect_same(with_holes(5, "vllm"), "", "a row of data says that it chooses");
  expect_same(with_holes(5), "ops warns partial");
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
              "ops fails partial", "one wide unit does not vouch");
  const auto beside_curand = [&](const char *name, bool has_ops) {
    return with(h100, [&](Environment &e) {
      e.libraries.resize(has_ops ? 1 : 0);
      add_library(e, add_package(e, "nvidia-curand", "1"), "libcurand.so.10",
                  {kernel_in("90-real")});
      const Size user = add_package(e, name, "1");
      e.packages[user].uses_cuda = true;
      e.packages[user].asker = user;
    });
  };
  expect_same(beside_curand("binding", false), "binding warns unseen");
  expect_same(beside_curand("binding", true), "");
  expect_same(beside_curand("pycuda", true), "pycuda warns unseen");
  const auto in_image = [&](const std::function<void(Environment &)> &change) {
    return with(numbered_gpu(80, {11, 8}), change);
  };
  expect_same(in_image([](auto &e) {
                e.compat_driver = {12, 8};
              }),
              "cuda-compat warns cuda-compat");
  expect_same(in_image([](auto &e) {
                add_library(e, add_package(e, "nvidia-nccl-cu12", "2"), "libnccl.so.2",
                            {kernel_in("80-real")});
              }),
              "driver fails driver-too-old, ops fails driver-too-old, "
              "nvidia-nccl-cu12 warns driver-too-old",
              "an optional library hides no fault of the driver");
  expect_same(with(numbered_gpu(90, {12, 4}),
                   [](auto &e) { e.variables["NVIDIA_REQUIRE_CUDA"] = "cuda>=12.8 brand=x"; }),
              "image warns image-requirement");
}

void test_commands() {
  const Words words = {"C:/it's $x/python.exe", "torch>=2"};
  expect_same(command_step("", words, false, {"A=b c"}).command,
              R"(A="b c" 'C:/it'\''s $x/python.exe' "torch>=2")");
  expect_same(command_step("", words, true, {"A.B="}).command,
              "${env:A.B} = $null; & 'C:/it''s $x/python.exe' 'torch>=2'");
  Installation where;
  where.python = "python";
  const auto command = [&] {
    return doctor::install_step("Do.", "x", where, Installer::pip, {"x"}).command;
  };
  expect_same(command(), "python -m pip install x");
  where.manifest = "pyproject.toml";
  expect_same(command(), "");
  where.manifest = "";
  where.form = Installation::Form::sealed;
  expect_same(command(), "");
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
void expect_published(const std::string &command, const Environment &environment, const Gpus &gpus,
                      const std::string &what) {
  expect(any_in(read_table("torch_builds"),
                [&](const Record &build) {
                  const auto has_python = [&](const Record &release) {
                    return release.text("torch") == build.text("torch") &&
                           is_in_range(environment.python, release.text("pythons"));
                  };
                  const Binary code = binary_of(code_of_row(build), toolkit_of_row(build));
                  return contains(command, "torch==" + build.text("torch") + ".0+" +
                                               build.text("variant")) &&
                         ends_with(command, '/' + build.text("variant")) &&
                         build.text("platform") == environment.platform &&
                         any_in(read_table("torch_releases"), has_python) &&
                         all_in(gpus, [&](const Gpu &gpu) {
                           return judge(facts(), code, gpu).outcome == Outcome::sass;
                         });
                }),
         what + ": no such build serves: " + command);
}

void test_a_wanted_build_can_exist() {
  const auto wanted = [](int number, Version driver) {
    return doctor::wanted_build(facts(), {numbered_gpu(number, driver)});
  };
  expect(contains(wanted(110, {}), "sm_110"), "Thor");
  expect(contains(wanted(110, {12, 8}), "sm_101"), "Thor under CUDA 12");
  expect(contains(wanted(101, {13, 0}), "sm_110"), "Thor under CUDA 13");
  const auto offers_builds = [](const Gpu &gpu) {
    Environment environment;
    add_library(environment, add_package(environment, "ops", "1"), "_C.so",
                {kernel_in("80-real 90-real")});
    const Surveyed surveyed{{environment}, {}, {}, {}};
    Findings findings = examined(surveyed, {gpu});
    return contains(doctor::cure(facts(), {gpu}, false, findings).at(0).text, "sm_");
  };
  expect(offers_builds(numbered_gpu(80, {11, 4})), "an older build spares the driver");
  expect(!offers_builds(numbered_gpu(90, {11, 4})), "no build helps a driver older than the GPU");
}

void test_each_failure_has_a_step_in_its_order() {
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
    environment.installation.python = "python";
    const Surveyed surveyed{{environment}, {}, {}, {}};
    Gpus gpus = {numbered_gpu(pick(numbers), driver)};
    const std::string alone = troubles(examined(surveyed, gpus));
    if (const int other = pick(numbers); random() % 3 == 0 && other != gpus[0].number) {
      gpus.push_back(numbered_gpu(other, driver));
    }
    const std::string what = "round " + std::to_string(round);
    Findings findings = examined(surveyed, gpus);
    expect_same(troubles(findings, gpus[0].label), alone, what + ": each GPU is judged alone");
    const Steps steps = doctor::cure(facts(), gpus, false, findings);
    for (const Finding &finding : those_in(findings, &Finding::is_fault)) {
      expect(!finding.fix.empty() && !steps.empty(), what + ": a failure has a fix");
    }
    bool has_torch = false;
    for (const Step &step : steps) {
      if (constexpr std::string_view mark = "Install the driver for CUDA ";
          starts_with(step.text, mark)) {
        expect(&step == steps.data(), what + ": the driver is first");
        for (Gpu &gpu : gpus) {
          gpu.driver = Version::parse(step.text.substr(mark.size()));
          const Version last = facts().architecture(gpu.number).last_driver;
          expect(!last.is_known() || !(last < gpu.driver),
                 what + ": the driver has dropped the GPU");
        }
      } else if (contains(step.command, "torch==")) {
        ++installs;
        has_torch = true;
        expect_published(step.command, environment, gpus, what);
      } else if (contains(step.command, "gencode run")) {
        expect(has_torch || !contains(troubles(findings), "torch fails no-image"),
               what + ": PyTorch is first");
      }
    }
  }
  expect(installs > 20, "the cures install PyTorch");
}

} // namespace

void test_doctor() {
  test_findings();
  test_commands();
  test_a_wanted_build_can_exist();
  test_each_failure_has_a_step_in_its_order();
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
