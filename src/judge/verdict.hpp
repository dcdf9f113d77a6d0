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

// A part that the GPU does not get, or may not. It points into its binary.
struct Gap : PartVerdict {
  const Part *part = nullptr;
  // Not even a library that chooses its kernels by GPU can do without it.
  bool is_general = false;
  // It holds no kernel, or the program picks it by itself, or it is for a or f archs alone, or for
  // newer GPUs while most kernels run.
  bool is_for_other_gpus = false;
  // It is all that a compile can give: LTO code, or CUDA 12's code for Thor.
  bool is_best_possible = false;
  bool is_built_for_gpu = false; // so building it for the GPU is no cure
};

struct Verdict {
  Outcome outcome = Outcome::none;
  Images images;         // that the driver loads
  Images general_images; // those of them that the units with the most majors have
  Version isa;           // of the newest PTX among them
  std::vector<Gap> gaps;
  std::set<Reason> reasons; // for which images do not load, or may not
  Size kernels = 0;         // of all that was judged
  Totals missing;           // the kernels that cannot run
  Size missing_units = 0;   // that have no image at all
  Hollow hollow;
  bool is_mostly_hollow = false;
  std::vector<SelectedKernel> selected;
  bool lacks_selected = false; // one of those is not real
  bool has_hidden_code = false;
  Words unread; // phrases for what could not be read
  Words notes;  // those, and all else that the user should know

  [[nodiscard]] bool has(Reason reason) const { return reasons.count(reason) != 0; }
  // It falls short, but only in units that may be meant for other GPUs.
  [[nodiscard]] bool dispatches() const;
};

using PartTest = std::function<bool(const Part &)>;

// With a test <counts>, the other parts are left out.
Verdict judge(const Facts &facts, const Binary &binary, const Gpu &gpu,
              const PartTest &counts = {});

// Which gaps pass. The commands differ only in this.
struct Policy {
  bool partial = false;    // all, where something runs: --allow-partial
  bool dispatch = false;   // those outside the general code: --allow-dispatch
  bool just_built = false; // those that are the best possible
  bool other_gpus = false; // those outside the general code that are for other GPUs
  bool chooses = false;    // as dispatch, and kernels that a guard leaves out of an image
};

bool passes(const Verdict &verdict, Policy policy);
// The outcome, if the gaps that <policy> leaves to the library are no gaps.
Outcome outcome_under(const Verdict &verdict, Policy policy);

// The oldest driver after that of <gpu> under which <binary> passes; unknown if there is none, or
// if that driver has dropped the GPU.
Version curing_driver(const Facts &facts, const Binary &binary, Gpu gpu, Policy policy);

// The general code of a library, which tells what GPUs it means to serve: the parts whose units are
// built for the most majors.
struct GeneralCode {
  std::set<const Part *> parts;
  Size majors = 1;
};

GeneralCode general_code(const Binary &binary, const PartTest &counts = {});

} // namespace gencode
