// What a file holds: the reader's result, and the judge's input.
//
// A unit is one fatbin, the device code of one source file or of one device link. A part stands for
// the kernels that are in the same images, in the same states, of like units. So a library of
// thousands of units is a few dozen parts.
#pragma once

#include "binary/image.hpp"

#include "base/text.hpp"
#include <map>

namespace gencode {

enum class KernelState {
  real,
  unread, // it is taken to be there, but its code has not been looked at
  empty,
  prints,
  traps,
  refused, // it is in PTX that no driver can compile
  missing,
};

// The word of the JSON, and what is said of a kernel in that state.
constexpr std::pair<const char *, const char *> kernel_states[] = {
    {"real", "is real"},      {"unread", "cannot be told from a hollow one, as in a build with -G"},
    {"empty", "is empty"},    {"prints", "only prints"},
    {"traps", "only traps"},  {"refused", "cannot be compiled"},
    {"missing", "is missing"}};

inline const char *state_name(KernelState state) {
  return kernel_states[static_cast<int>(state)].first;
}
inline bool is_hollow(KernelState state) {
  return state == KernelState::empty || state == KernelState::prints || state == KernelState::traps;
}

enum class Holds {
  kernels,
  unlinked, // kernels that went into a device link, and are in none of its images
  data,     // no kernels, but variables or device functions
  unread,   // no image has been opened
};

// The same for a unit wherever it has been copied or linked.
using UnitId = Size;

// What the kernels of a part have in common.
struct PartKey {
  bool is_embedded = false; // among data; the program may choose among such units itself
  Images images;            // those from which the driver chooses
  Images inputs;            // what was compiled, if that went into a device link
  Holds holds = Holds::kernels;
  std::map<Image, KernelState> places; // the images that hold the kernels
  bool is_selected = false;            // the user has named these kernels
  UnitId id = 0;                       // if units are to be kept apart

  [[nodiscard]] Images holders() const;
  [[nodiscard]] bool is_device_linked() const { return !inputs.empty(); }
  // What the compiler made of its source.
  [[nodiscard]] const Images &compiled() const { return is_device_linked() ? inputs : images; }
  bool operator<(const PartKey &other) const;
};

struct Part : PartKey {
  Size units = 0; // a unit counts in the first of its parts
  Size kernels = 0;
  Words names;         // mangled: the first few, or all if they are selected
  Words members;       // the first few members of an archive that hold it
  std::string message; // what one of its hollow kernels says
};

using Parts = std::vector<Part>;

enum class BinaryKind {
  linked,  // a program or a shared library
  archive, // a static library
  object,
  image, // bare GPU code
};

struct Sized {
  std::string name;
  Size bytes = 0;
};

struct Binary {
  std::string name;
  BinaryKind kind = BinaryKind::linked;
  std::string machine; // x86-64, aarch64, other or ""
  Version toolkit;     // that made its machine code
  Parts parts;
  Words hidden;                       // members whose CUDA code only a linker can see
  std::set<std::string> lacks_codecs; // lz4 or zstd, where that was needed and is missing
  bool has_unread_kernels = false;    // whose code was looked at, and could not be followed
  std::set<UnitId> unit_ids;          // if units are kept apart
  std::map<Image, Size> image_bytes;
  std::map<Images, std::map<Image, Size>> bytes_by_unit; // the same, by the images of their units
  std::vector<Sized> largest_units;
  std::vector<Sized> largest_kernels;

  [[nodiscard]] bool has_code() const { return !parts.empty() || !hidden.empty(); }
  // Whether one of its selected kernels matches <glob>.
  [[nodiscard]] bool has_kernel(const std::string &glob) const;
};

inline std::vector<Sized> image_sizes(const Binary &binary) {
  return each_of(binary.image_bytes, [](auto &one) { return Sized{one.first.name(), one.second}; });
}

// What some parts come to.
struct Totals {
  Size kernels = 0;
  Size units = 0;
  Size unread_units = 0;
  Images images; // that hold their code, as a plan would name them
  Words names;   // three at most, demangled
  Words members; // three at most

  void add(const Part &part);
};

Totals totals_of(const Parts &parts);

// The name as it was written, where the C++ library can tell.
std::string demangle(std::string name);

// A demangled <name> without its return type, template arguments and parameters.
std::string bare_name(const std::string &name);

// Whether <glob> matches the kernel with the mangled <name>. It is tried on the whole demangled
// name, and without the return type, the parameters and the template arguments in turn.
bool kernel_matches(const std::string &name, const std::string &glob);

} // namespace gencode
