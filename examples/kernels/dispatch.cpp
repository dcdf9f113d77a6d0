#include "tile.hpp"
#include "tile_gpus.hpp"

// The macros say which kernels were built, and the header says on which GPUs each one runs.
tile::Kernel tile::choose(int major, int minor) {
#ifdef HAVE_HOPPER
  if (gencode::hopper::runs_on(major, minor)) {
    return {"wgmma", launch_hopper};
  }
#endif
#ifdef HAVE_TMEM
  if (gencode::tmem::runs_on(major, minor)) {
    return {"tcgen05", launch_tmem};
  }
#endif
#ifdef HAVE_SCALED
  if (gencode::scaled::runs_on(major, minor)) {
    return {"block-scaled", launch_scaled};
  }
#endif
  if (gencode::runs_on(major, minor)) {
    return {"baseline", launch_baseline};
  }
  return {"none", nullptr};
}
