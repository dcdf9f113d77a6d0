// What a file holds: the reader's result, and the judge's input.
//
// A unit is one fatbin, the device code of one source file or of one device link. A part stands for
// the kernels that are in the same images, in the same states, of like units. So a library of
// thousands of units is a few dozen parts.
#pragma once

#include "model/image.hpp"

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

const char *state_name(KernelState state);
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
  std::set<UnitId> unit_ids;          // if units are kept apart
  std::map<Image, Size> image_bytes;
  std::vector<Sized> largest_units;
  std::vector<Sized> largest_kernels;

  [[nodiscard]] bool has_code() const { return !parts.empty() || !hidden.empty(); }
  // Whether one of its selected kernels matches <glob>.
  [[nodiscard]] bool has_kernel(const std::string &glob) const;
};

std::vector<Sized> image_sizes(const Binary &binary);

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

} // namespace gencode
