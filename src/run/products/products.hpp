// What a build has left, and the verdict on that: for `gencode run`, and for the last step of an
// injected build.
#pragma once

#include "judge/verdict.hpp"
#include "report/report.hpp"
#include "tree/reading.hpp"

namespace gencode {

enum class Origin {
  watched,    // nvcc was seen to compile it in this run
  unwatched,  // its object is new, but the compile was not seen
  kept,       // its object is older than the run
  ready_made, // this build has no object of it
};

// Where a unit came from.
struct Maker {
  Origin origin = Origin::ready_made;
  std::string name; // of its source if that is known, else of its object
  std::string object;
  bool is_declared = false; // a CMake project has narrowed it, by gencode_sources or its like
  bool is_current = false;  // it is known to have been compiled for this request
};

using Makers = std::map<UnitId, Maker>;

// Why a file is looked at.
enum class Claim {
  made,            // by a compile or a link of this run, or as a target of an injected build
  recorded,        // by an earlier run of this build
  in_build_folder, // of an injected build, and not older than that
  changed,         // during the run, under the working folder
  unpacked,        // the same, but with an old date or among installed packages
  library,         // a program of the build loads it, or the command has installed it
  unknown,
  deleted, // nvcc made it, and it has gone since
};

struct FoundFile {
  Binary binary; // with ids; only its headers have been read
  Claim claim = Claim::unknown;
  std::string package = {}; // that it was installed with
};

// A program, a library, the objects that went into none, or the bare images of one source.
struct Product {
  Words files;
  // More than one only for bare images, of which one is enough for each GPU.
  std::vector<Binary> binaries;
  bool is_library = false; // of others
  bool is_custom = false;  // it lies in an injected build, and is no target's output
};

struct Build {
  std::vector<Product> products;
  Makers makers;
  Words files;                       // that are its own, for the record
  Words hidden;                      // in which the host compiler's LTO hides the GPU code
  std::vector<Binary> unknown;       // other files with GPU code
  bool is_all_that_is_there = false; // as nothing is known of what it has made
  std::vector<Problem> errors;       // files of the build that cannot be read
  Words plain_binaries;              // that it made or installed, without GPU code
  bool has_configured = false;       // a file of a build system has changed

  [[nodiscard]] const Maker &maker_of(const Part &part) const {
    static const Maker nobody;
    const auto found = makers.find(part.id);
    return found == makers.end() ? nobody : found->second;
  }
};

// What is known of a build before any folder is searched.
struct KnownOutputs {
  Size started = ~Size{0}; // the run's start; without a run, no file has changed in it
  Words folders;           // the working folder, and those that make or ninja ran in
  // The jobs of the last steps of injected builds: see modules/inject/last_step.cmake.
  std::vector<Record> injected;
  std::map<std::string, Claim> claims;
  std::map<std::string, std::string> packages; // of the installed files among those
  std::set<std::string> of_other_runs;
  Words of_other_commands; // for this request, which count if this one has left nothing
  Words link_folders;      // in which its links looked for libraries
  std::vector<FoundFile> deleted;
  Makers makers;
  bool is_forced = false;
  bool is_idle = false; // the command was not seen to make anything
  bool has_run_builder = false;
  bool has_made_host_source = false; // by nvcc -cuda, which another compiler then compiles
};

Build collect_build(const Facts &facts, const Gpus &gpus, KnownOutputs known);

// Gives <build>, which has its makers, the products among <files>. <read_fully> gives all of a file
// that turns out to matter. Pure.
void trace(const std::vector<FoundFile> &files, Build &build,
           const std::function<Binary(const Binary &)> &read_fully);

// Whether <path> belongs to a build system's own test of the compiler.
bool is_compiler_test(const std::string &path);
// Whether a CMake project builds <object> for only some GPUs, on purpose.
bool is_declared_narrow(const std::string &object);

// What keeps a part from running.
enum class Cause {
  archs,     // its compile or its device link asked for others
  suffixes,  // the same, and for none without a suffix
  unwatched, // the same, where --force does not reach
  kept,
  ready_made,
  guard, // the source leaves a kernel out
  driver,
  unread,
};

// One product on one GPU.
struct ProductVerdict {
  const Product *product = nullptr;
  Outcome outcome = Outcome::none;
  bool is_ok = true;
  Images loaded;
  std::set<Cause> causes;
  Words lacking;  // the sources, objects or kernels at fault
  Words narrowed; // the sources that are left out on purpose
  Words notes;
  std::string hollow;
};

struct BuildVerdict {
  Gpu gpu;
  std::vector<ProductVerdict> products;
  Outcome outcome = Outcome::none;
  Images loaded;
  bool is_ok = false;
};

// What the verdict and the advice depend on.
struct RunOptions {
  std::string folder;  // to which names are shown relative
  std::string request; // as it was typed
  Words words;         // of `gencode run`, with its command; empty in the last step
  Images planned;      // what this nvcc can build of the request
  Words cmake_builds;  // the folders of those that are injected
  bool is_forced = false;
  bool allows_partial = false;
  bool has_installed = false;
  std::string own_option; // of an injected project, with the value that it should have

  [[nodiscard]] std::string shown(const std::string &path) const {
    return path.substr(starts_with(path, folder + '/') ? folder.size() + 1 : 0);
  }
};

// Pure.
BuildVerdict judge_build(const Facts &facts, const Build &build, const Gpu &gpu,
                         const RunOptions &options);

struct BuildReport {
  Words table; // a line for each GPU
  Words notes;
  Words faults; // it fails if there is any
  Steps advice;

  // Each line follows a line end.
  [[nodiscard]] std::string text() const;
};

BuildReport report_on(const Facts &facts, const Build &build, const Gpus &gpus,
                      const RunOptions &options);

// What to do about <verdicts>, which fail. Each step is to work when it is followed to the letter.
Steps advise(const Build &build, const std::vector<BuildVerdict> &verdicts,
             const RunOptions &options);

// The step that runs the build again, with <more> options.
Step run_again(const std::string &text, const RunOptions &options, const Words &more);

// It prints what is wrong, or any notes, and returns the status.
int judge_injected_build(const Facts &facts, const Record &job);

} // namespace gencode
