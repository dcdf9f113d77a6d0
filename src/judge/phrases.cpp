#include "judge/phrases.hpp"

#include "binary/binary.hpp"

namespace gencode {
namespace {

// "8.0 to 9.0 and 12.0". The Jetsons do not break a range, unless <gpu> is one.
std::string served_capabilities(const Facts &facts, const Images &images, const Gpu &gpu) {
  const auto is_served = [&](int number) {
    return any_in(images, [&](const Image &image) { return serves(facts, image, number); });
  };
  Words ranges;
  std::string first;
  for (const auto &[number, arch] : facts.architectures()) {
    if (is_served(number)) {
      ranges.resize(ranges.size() + (first.empty() ? 1 : 0));
      ranges.back() = first.empty() ? dotted(number) : first + " to " + dotted(number);
      first = first.empty() ? dotted(number) : first;
    } else if (number == gpu.number || (arch.has_products && !arch.is_isolated)) {
      first.clear();
    }
  }
  if (!first.empty() && is_served(future_gpu)) {
    ranges.back() = first + " or later";
  }
  return listed(ranges);
}

} // namespace

std::string describe_lack(const Facts &facts, const Binary &binary, const Verdict &verdict,
                          const Gpu &gpu) {
  Images held;
  for (const Part *part : general_code(binary).parts) {
    held.merge(part->holders());
  }
  const std::string served = served_capabilities(facts, held, gpu);
  if (verdict.general_images.empty() && !served.empty() &&
      picked_image(facts, held, gpu) == nullptr) {
    return "was built for GPUs of capability " + served;
  }
  if (verdict.outcome == Outcome::none) {
    return "has no code for this GPU";
  }
  const bool has_kernels = verdict.missing.kernels > 0;
  return "has no code for this GPU in " +
         std::to_string(has_kernels ? verdict.missing.kernels : verdict.missing_units) +
         " of its " +
         (has_kernels ? count_of(verdict.kernels, "kernel")
                      : count_of(totals_of(binary.parts).units, "unit"));
}

std::string describe_hollow(const Verdict &verdict) {
  constexpr Size longest_name = 40;
  const Hollow &hollow = verdict.hollow;
  Words names;
  for (const std::string &name : hollow.names) {
    add_once(names, shorten(bare_name(name), longest_name));
  }
  const bool is_one = hollow.kernels == 1;
  std::string text = std::to_string(hollow.kernels) + " of its " +
                     count_of(verdict.kernels, "kernel") + (is_one ? " does" : " do");
  if (hollow.kernels == verdict.kernels) {
    text = is_one ? "its only kernel does"
                  : "all of its " + count_of(hollow.kernels, "kernel") + " do";
  }
  text += " nothing on this GPU (hollow: " + join(names, ", ") +
          (hollow.kernels > hollow.names.size() ? ", ...)" : ")");
  if (!hollow.real_in.empty()) {
    text += "; real in " + some_of(names_of(hollow.real_in), 4);
  }
  if (!hollow.message.empty()) {
    text += std::string(is_one ? "; it says " : "; one says ") + in_quotes(hollow.message);
  }
  return text;
}

bool lacks_suffix(const Facts &facts, const Hollow &hollow, const Gpu &gpu) {
  const auto is_exact = [](const Image &image) { return image.suffix == Suffix::exact; };
  const auto is_own = [&](const Image &image) {
    return facts.newest_name(image.arch) == facts.newest_name(gpu.number);
  };
  const Images own = those_in(hollow.real_in, is_own);
  // Code that is real on other archs, and not on this one, has a guard that does not list it.
  return facts.architecture(gpu.number).first_toolkit_exact.is_known() &&
         !any_in(hollow.loaded, is_exact) && (hollow.real_in.empty() || any_in(own, is_exact));
}

std::string cure_for_hollow(const Facts &facts, const Hollow &hollow, const Gpu &gpu) {
  const std::string arch = "sm_" + std::to_string(gpu.number);
  const bool is_ptx = images_of_kind(hollow.loaded, ImageKind::sass).empty();
  const std::string stays = is_ptx ? "PTX that was hollow when it was built stays so; " : "";
  if (lacks_suffix(facts, hollow, gpu)) {
    const bool is_sure = !hollow.real_in.empty() || contains(hollow.message, arch + 'a');
    return stays + (is_sure ? "they need" : "they may need") + " the suffix a: build for " + arch +
           'a';
  }
  const bool is_other_arch = !any_in(hollow.loaded, [&](const Image &image) {
    return facts.newest_name(image.arch) == facts.newest_name(gpu.number);
  });
  if (is_other_arch) {
    return stays + "build for " + arch + " itself, and see that the source's guards on " +
           "__CUDA_ARCH__ list it";
  }
  if (hollow.real_in.empty()) {
    return stays + "no arch of this build has them real, so see what the source needs";
  }
  return stays + "a guard on __CUDA_ARCH__ in the source does not list " + arch;
}

std::string driver_phrase(const Facts &facts, Version driver) {
  const int branch = facts.branch_of(driver);
  return branch == 0 ? "a driver for CUDA " + driver.str() : "driver " + std::to_string(branch);
}

Words describe_selected(const Verdict &verdict) {
  Words faults;
  for (const SelectedKernel &kernel : verdict.selected) {
    if (kernel.state != KernelState::real) {
      constexpr Size longest_name = 70;
      faults.push_back(shorten(kernel.name, longest_name) + ' ' +
                       kernel_states[static_cast<int>(kernel.state)].second);
    }
  }
  return faults;
}

Words describe_missing_codecs(const Binary &binary) {
  Words notes;
  for (const std::string &codec : binary.lacks_codecs) {
    notes.push_back("lib" + codec + " is missing, so compressed units are judged by their " +
                    "headers. Install it (Debian and Ubuntu: " +
                    (codec == "lz4" ? "liblz4-1" : "libzstd1") + ").");
  }
  return notes;
}

} // namespace gencode
