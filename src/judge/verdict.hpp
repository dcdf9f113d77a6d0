// Whether the code of a binary runs on a GPU. Every command asks here. Pure.
#pragma once

#include "judge/coverage.hpp"

namespace gencode {

// From best to worst.
enum class Outcome { sass, ptx, uncertain, partial, none };

// SASS, PTX, uncertain, partial or none.
const char *outcome_name(Outcome outcome);

// What a GPU gets of one part.
enum class Service {
  served,   // the driver picks an image that holds it
  hole,     // it picks one that does not
  doubtful, // it may load one that does
  unknown,  // an image of an unknown kind might be picked
  lto,      // there is only code for a link that is still to come
  lacking,  // there is no image for it
};

struct PartVerdict {
  Service service = Service::lacking;
  const Image *image = nullptr; // that is loaded, or may be
  KernelState state = KernelState::missing;
};

PartVerdict judge_part(const Facts &facts, const Part &part, const Gpu &gpu);

// The kernels that are in the loaded images and do nothing there.
struct Hollow {
  Size kernels = 0;
  // Those of them that trap, print, or are real in another image. The others may be meant so.
  Size suspects = 0;
  Words names;    // the first few, demangled
  Images loaded;  // in which they are hollow
  Images real_in; // other images, in which they are not
  std::string message;
};

struct SelectedKernel {
  std::string name; // demangled
  KernelState state = KernelState::real;
};

struct Verdict {
  Outcome outcome = Outcome::none;
  // What its widest units say, as they do for a library that chooses its kernels by GPU.
  Outcome as_library = Outcome::none;
  Images images;          // that the driver loads
  Images library_images;  // those of them that the widest units have
  Version isa;            // of the newest PTX among them
  Totals missing;         // the kernels that cannot run
  Size missing_units = 0; // that have no image at all
  Hollow hollow;
  bool is_mostly_hollow = false;
  std::vector<SelectedKernel> selected;
  bool lacks_selected = false;     // one of those is not real
  bool runtime_is_too_new = false; // for the driver
  bool is_built_for_gpu = true;    // what is not served has been compiled for the GPU all the same
  bool only_rename_is_open = true; // nothing but Thor's new number makes it uncertain
  bool awaits_link = false;        // some code is LTO code that a link can make fit
  Words unread;                    // phrases for what could not be read
  Words notes;                     // those, and all else that the user should know

  // It falls short, but only in units that may be meant for other GPUs.
  [[nodiscard]] bool dispatches() const {
    return outcome > Outcome::ptx && as_library <= Outcome::ptx;
  }
};

Verdict judge(const Facts &facts, const Binary &binary, const Gpu &gpu);

// Whether so many <hollow> kernels, of <all>, are a fault in themselves.
bool is_mostly_hollow(const Hollow &hollow, Size all);

// The parts of <binary> that tell which GPUs a library means to serve: those whose units are built
// for the most majors. Sets <majors> to that number.
std::vector<const Part *> widest_parts(const Binary &binary, Size &majors);

} // namespace gencode
