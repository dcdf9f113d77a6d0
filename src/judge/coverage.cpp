#include "judge/coverage.hpp"

namespace gencode {
namespace {

// Whether NVIDIA's tools let an isolated arch share SASS after all.
bool may_share(const Architecture &arch) {
  return arch.joins.is_known() || (arch.is_isolated && !arch.is_tegra);
}

// For SASS that <gpu> would take if neither arch were isolated.
Loading despite_isolation(const Facts &facts, const Architecture &arch, const Image &image,
                          const Gpu &gpu) {
  if (image.kind != ImageKind::sass || image.suffix != Suffix::none ||
      major_of(image.arch) != major_of(gpu.number) || image.arch > gpu.number ||
      !(may_share(arch) || may_share(facts.architecture(image.arch)))) {
    return {};
  }
  if (!arch.joins.is_known()) {
    return {Loads::maybe, Reason::unknown_sharing};
  }
  if (!gpu.driver.is_known()) {
    return {Loads::maybe, Reason::sharing_depends};
  }
  return {gpu.driver < arch.joins ? Loads::no : Loads::yes};
}

Loading by_architecture(const Facts &facts, const Image &image, const Gpu &gpu) {
  const int newest = facts.newest_name(gpu.number);
  const Architecture &arch = facts.architecture(newest);
  int number = gpu.number;
  // Thor reports the name of its driver's time.
  if (arch.other_name != 0 && gpu.driver.is_known()) {
    number = gpu.driver < arch.first_toolkit ? arch.other_name : newest;
  }
  if (image.arch == arch.other_name && number == newest) {
    return {Loads::maybe, Reason::renamed_chip};
  }
  if (serves(facts, image, number)) {
    return {Loads::yes};
  }
  if (arch.other_name != 0 && image.arch == newest) {
    return {gpu.driver.is_known() ? Loads::no : Loads::yes, Reason::needs_new_name};
  }
  return despite_isolation(facts, arch, image, gpu);
}

} // namespace

bool serves(const Facts &facts, const Image &image, int number) {
  if (!image.is_runnable() || number < image.arch) {
    return false;
  }
  if (number == image.arch || (image.kind == ImageKind::ptx && image.suffix == Suffix::none)) {
    return true;
  }
  return image.suffix != Suffix::exact && major_of(number) == major_of(image.arch) &&
         !facts.architecture(number).is_isolated && !facts.architecture(image.arch).is_isolated;
}

Loading loading_of(const Facts &facts, const Image &image, const Gpu &gpu) {
  const bool counts = image.is_runnable() && image.kind != gpu.ignored_kind;
  const Loading loading = counts ? by_architecture(facts, image, gpu) : Loading();
  if (loading.loads == Loads::no || !gpu.driver.is_known()) {
    return loading;
  }
  if (image.isa.is_known() && gpu.driver < facts.driver_for_ptx(image.isa)) {
    return {Loads::no, Reason::ptx_too_new};
  }
  if (image.is_zstd && gpu.driver < facts.driver_for_zstd()) {
    return {Loads::no, Reason::zstd_too_new};
  }
  return loading;
}

std::string explain(const Facts &facts, Reason reason, const Image &image, const Gpu &gpu) {
  const int newest = facts.newest_name(gpu.number);
  const Architecture &arch = facts.architecture(newest);
  const std::string code = "sm_" + std::to_string(image.arch) + " code";
  switch (reason) {
  case Reason::renamed_chip:
    return "whether CUDA 12's " + code + " loads on a Thor that reports " + dotted(newest) +
           " is unknown";
  case Reason::needs_new_name:
    return code + " needs a CUDA " + arch.first_toolkit.str() + " driver";
  case Reason::unknown_sharing:
    return "whether sm_" + std::to_string(newest) + " takes " + code + " is unknown";
  case Reason::sharing_depends:
    return "other 8.x SASS runs on Orin only from CUDA " + arch.joins.str() +
           " (JetPack 7.2) on, and the driver is not known";
  case Reason::ptx_too_new:
    return "its PTX (" + image.name() + ") needs a driver for CUDA " +
           facts.driver_for_ptx(image.isa).str() + ", not " + gpu.driver.str();
  case Reason::zstd_too_new:
    return "its images are compressed with zstd, which needs a driver for " +
           facts.driver_name(facts.driver_for_zstd()) + ", not " + gpu.driver.str();
  default:
    return "";
  }
}

const Image *picked_image(const Facts &facts, const Images &images, const Gpu &gpu, Loads loads) {
  // It prefers SASS to PTX, and then the last in our order.
  const Image *best = nullptr;
  for (const Image &image : images) {
    if ((image.kind == ImageKind::sass || best == nullptr || best->kind != ImageKind::sass) &&
        loading_of(facts, image, gpu).loads == loads) {
      best = &image;
    }
  }
  return best;
}

Images loaded_images(const Facts &facts, const Images &images, const Gpus &gpus) {
  Images loaded;
  for (Gpu gpu : gpus) {
    for (const Version driver : {gpu.driver, Version()}) {
      gpu.driver = driver;
      const Image *image = picked_image(facts, images, gpu);
      image = image != nullptr ? image : picked_image(facts, images, gpu, Loads::maybe);
      if (image != nullptr) {
        loaded.insert(*image);
      }
    }
  }
  return loaded;
}

// nvcc's -arch=sm_90a adds plain PTX, which does not make the code general.
bool has_only_suffixes(const Part &part) {
  const Images &images = part.compiled();
  return all_in(images, [&](const Image &image) {
    return image.suffix != Suffix::none ||
           (image.kind == ImageKind::ptx && any_in(images, [&](const Image &other) {
              return other.arch == image.arch && other.suffix != Suffix::none;
            }));
  });
}

Images as_linked(const Images &images) {
  Images plain;
  for (Image image : as_planned(images)) {
    image.kind = image.kind == ImageKind::lto ? ImageKind::sass : image.kind;
    plain.insert(image);
  }
  return plain;
}

Images linkable(const Facts &facts, const Images &inputs, const Images &images) {
  return those_in(images, [&](const Image &image) {
    return image.kind == ImageKind::sass && any_in(inputs, [&](Image input) {
             input.kind = input.kind == ImageKind::lto ? ImageKind::ptx : input.kind;
             return serves(facts, input, image.arch) &&
                    (image.suffix == Suffix::exact || input.suffix != Suffix::exact);
           });
  });
}

void resolve_device_links(const Facts &facts, Binary &binary) {
  Parts live;
  for (Part &part : binary.parts) {
    if (part.is_device_linked() && part.holds != Holds::kernels) {
      const Images linked = linkable(facts, part.inputs, part.images);
      if (part.holds == Holds::unlinked && !linked.empty()) {
        continue;
      }
      for (const Image &image : linked) {
        part.places.emplace(image, KernelState::unread);
      }
    }
    live.push_back(std::move(part));
  }
  binary.parts = std::move(live);
}

} // namespace gencode
