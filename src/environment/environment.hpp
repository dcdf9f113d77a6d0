// What a user's program would load: the result of reading, and all that the doctor goes by.
#pragma once

#include "model/binary.hpp"
#include "model/installation.hpp"
#include "model/known_libraries.hpp"

#include <memory>

namespace gencode {

// A package is known by its index in its environment.
constexpr Size no_package = ~Size{0};

// A file of no package stands for itself, as a package without an installer.
struct Package {
  std::string name;
  std::string version;
  Installer installer = Installer::none;
  LibraryRole role = LibraryRole::unknown;
  std::string site;   // the folder of Python's path that it is in
  std::string source; // the folder or URL that it was built from, as pip takes it
  bool is_editable = false;
  bool is_local_build = false; // its wheel was not made for an index
  std::string label;  // cuda or gpu, if its name, version or build says that it is for CUDA
  Words kept_objects; // folders that would make its next build do nothing

  bool is_loaded = false;
  bool is_relied_on = false;  // it was asked for, is linked, or is a dependency of such a one
  Size asker = no_package;    // the package that the user asked for, and that has brought it
  std::set<Size> needs;       // what it declares or links
  Size linked_files = 0;      // its programs and libraries
  std::string torch_version;  // the path of torch/version.py, if that says there is no CUDA
  bool is_only_label = false; // it is labelled for CUDA, and neither holds nor loads any
};

struct MissingLibrary {
  std::string name;
  bool is_certain = false; // the system that it will run on cannot supply it
  std::string other;       // another major of it, which is there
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
  std::string error; // why it cannot be read
  bool is_damaged = false;
  std::vector<MissingLibrary> missing; // in all that it loads
  bool links_torch = false;
  std::string missing_symbol;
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
  Size ptx_taker = no_package; // it asks this NVRTC for PTX alone, which the driver must compile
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
  Version compat_driver;                        // of a cuda-compat on its library path

  // The first loaded package with one of these <names>.
  [[nodiscard]] Size find(std::initializer_list<std::string_view> names) const;
  // <package>, and all that it needs in the end.
  [[nodiscard]] std::set<Size> closure_of(Size package) const;
  [[nodiscard]] std::string variable(const std::string &key) const;
};

// conda has two packages for it.
inline bool is_torch(const std::string &name) {
  return is_one_of(name, {"torch", "pytorch", "libtorch"});
}

} // namespace gencode
