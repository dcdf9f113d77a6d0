// What runs where.
#pragma once

#include "binary/binary.hpp"
#include "judge/facts.hpp"
#include "judge/gpu.hpp"

namespace gencode {

// Whether <image> runs on the capability <number>, as the planner has it in
// modules/model/coverage.cmake. A test compares the two for every pair.
bool serves(const Facts &facts, const Image &image, int number);

enum class Loads { no, maybe, yes };

// Why that is so, where it is not plain.
enum class Reason {
  plain,
  renamed_chip,    // CUDA 12's code for Thor, which now reports another number
  needs_new_name,  // CUDA 13's code for Thor, which an older driver does not know
  unknown_sharing, // SASS of another capability, where one of the two is isolated
  sharing_depends, // the same, where the driver would tell
  ptx_too_new,
  zstd_too_new,
  runtime_too_new, // of a whole file, whose CUDA has a later major than the driver
};

struct Loading {
  Loads loads = Loads::no;
  Reason reason = Reason::plain;
};

// Adds to serves() what a planner need not know: the driver, and where the evidence is open.
Loading loading_of(const Facts &facts, const Image &image, const Gpu &gpu);
// The same as a phrase; empty for a plain reason.
std::string explain(const Facts &facts, Reason reason, const Image &image, const Gpu &gpu);

// The one of <images> that the driver picks among those that it <loads>; null if there is none.
const Image *picked_image(const Facts &facts, const Images &images, const Gpu &gpu,
                          Loads loads = Loads::yes);

// Those of <images> that one of <gpus> may load, under its driver or a later one.
Images loaded_images(const Facts &facts, const Images &images, const Gpus &gpus);

// Whether <part> was compiled for a or f archs alone, and so is meant for only some GPUs.
bool has_only_suffixes(const Part &part);

// <images> as a plan names them. LTO code counts as the SASS that it becomes.
Images as_linked(const Images &images);

// The SASS among <images> into which nvlink can take one of <inputs>.
Images linkable(const Facts &facts, const Images &inputs, const Images &images);

// Leaves the parts of <binary> that matter at run time, with what a device link made of them. A
// link drops the kernels that nothing uses, and also those that it has no code for; only those are
// holes.
void resolve_device_links(const Facts &facts, Binary &binary);

} // namespace gencode
