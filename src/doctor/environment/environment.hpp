// What a user's program would load: the result of reading, and all that the doctor goes by.
#pragma once

#include "binary/known_libraries.hpp"
#include "judge/coverage.hpp"
#include "tree/tree.hpp"

#include <deque>

namespace gencode {

// A package is known by its index in its environment.
constexpr Size no_package = ~Size{0};

enum class Installer { none, pip, uv, conda };

// What data/packages.tsv says of a package.
enum class Trait {
  torch,
  companion,   // of PyTorch: it moves with that
  triton,      // only torch.compile and kernels of the user's need it
  chooses,     // its kernels by GPU, so that some may be missing
  preloads,    // the libraries of NVIDIA's packages
  opens_nvrtc, // by hand
  compiles,    // its kernels at run time, in a way that is not judged
};

// A file of no package stands for itself, as a package without an installer.
struct Package {
  std::string name;
  std::string version;
  std::string build;   // for conda
  std::string channel; // the same
  Installer installer = Installer::none;
  LibraryRole role = LibraryRole::unknown;
  std::set<Trait> traits;
  std::string site;         // the folder of Python's path that it is in
  std::string source;       // the folder or URL that it was built from, as pip takes it
  bool is_from_url = false; // so an index may not have it
  bool is_editable = false;
  bool is_local_build = false; // its wheel was not made for an index
  bool keeps_objects = false;  // in its source, so that its next build would do nothing
  bool is_labelled = false;    // its name, version or build says that it is for CUDA
  bool is_requested = false;   // the user asked its installer for it

  bool is_loaded = false;
  bool is_idle = false;       // the command that was watched has not loaded it
  bool is_relied_on = false;  // it was asked for, is linked, or is a dependency of such a one
  Size asker = no_package;    // the package that the user asked for, and that has brought it
  std::set<Size> needs;       // what it declares or links
  Size linked_files = 0;      // its programs and libraries
  bool uses_cuda = false;     // one of those links or opens a library of CUDA
  std::string torch_version;  // the path of torch/version.py, if that says there is no CUDA
  bool is_only_label = false; // it is labelled for CUDA, and neither holds nor loads any

  // With the role and the traits of that name.
  static Package named(const std::string &name, const std::string &version, Installer installer);
  [[nodiscard]] bool has(Trait trait) const { return traits.count(trait) != 0; }
};

struct MissingLibrary {
  std::string name;
  bool is_certain = false;   // the system that it will run on cannot supply it
  std::string other;         // another major of it, which is there
  bool is_installed = false; // but where the loader does not look
  bool is_vital = false;     // the loader was seen to fail, and programs do not do without it
};

// A file that is loaded, and that has GPU code or a fault, or links Torch.
struct Library {
  std::string path; // as it is shown
  std::string name; // the end of that, enough to tell it from the others
  Size package = no_package;
  LibraryRole role = LibraryRole::unknown;
  std::string machine;
  Size size = 0;
  bool is_program = false;
  bool is_linked = false; // another file needs it
  std::shared_ptr<const Binary> code;
  std::string error;                   // why it cannot be read
  bool is_damaged = false;             // that is its own fault, and it is no test data
  bool is_closed = false;              // it may not be opened
  std::vector<MissingLibrary> missing; // in all that it loads
  bool links_torch = false;
  std::string missing_symbol;
  std::string shadows; // a package's own copy, in whose place it was loaded
  // The same for alternatives, of which the program picks one.
  std::string choice;
};

// A ptxas or an NVRTC.
struct Compiler {
  std::string path; // in the tree
  std::string shown;
  Version version;
  Size package = no_package;
  bool is_nvrtc = false;
  bool is_linked = false;
  bool is_on_path = false;
  Size needs_ptx = no_package; // it asks this NVRTC for PTX alone, which the driver must compile
};

// How an environment was installed, and so how it can be changed.
struct Installation {
  enum class Form {
    folder,
    image,  // it is changed in its Dockerfile
    sealed, // a frozen application or an archive, which only its maker can change
  };

  Form form = Form::folder;
  // pyproject.toml or pixi.toml, if that lists the packages. Its next sync undoes an installer.
  std::string manifest;
  std::string prefix;
  std::string python; // the program; empty if it is not known
  bool has_pip = true;
  bool is_externally_managed = false; // pip refuses to change it
  std::string conda_client = "conda";
  bool is_windows = false;
  bool is_here = false; // on the machine that has the GPUs
};

struct Environment {
  std::string name;
  Installation installation;
  Version python;
  std::string platform; // as data/torch_builds.tsv names it; empty if it is not known
  std::vector<Package> packages;
  std::vector<Library> libraries;
  std::vector<Compiler> compilers;
  std::map<std::string, std::string> variables; // that its processes have
  Version compat_driver;                        // of an image's cuda-compat
  bool was_watched = false;

  // The first loaded package with <trait>.
  [[nodiscard]] Size find(Trait trait) const;
  // <package>, and all that it needs in the end.
  [[nodiscard]] std::set<Size> closure_of(Size package) const;
  [[nodiscard]] std::string variable(const std::string &key) const;
};

// What a command and its children have loaded.
struct Watched {
  std::string program;
  Words files;                                     // where they really are
  Words lost;                                      // that were loaded, and cannot be found now
  std::multimap<std::string, std::string> unfound; // names, by the file that asked for them
  int status = 0;
  bool has_left_a_process = false; // running, which may yet load anything
  Words driver_log;                // its last lines
};

struct SurveyOrder {
  Words places; // without any, the active environment, or that of the Python on PATH
  Gpus gpus;
  bool is_here = false; // they are this machine's
  bool is_quick = false;
  const Watched *watched = nullptr; // which takes the place of those places
};

struct Surveyed {
  std::deque<Environment> environments; // each is to be judged apart
  std::vector<Problem> unread;          // named places, and packages in them
  std::vector<Problem> unsearched;      // folders and records within an environment
  Words notes;
};

// Finds the environments in what a user has named, and reads what each would load.
Surveyed survey_environments(const Facts &facts, const SurveyOrder &order);

} // namespace gencode
