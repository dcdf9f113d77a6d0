#include "judge/phrases.hpp"

#include "base/lists.hpp"
#include "model/kernel_names.hpp"

namespace gencode {

std::string describe_hollow(const Hollow &hollow, Size all) {
  constexpr Size longest_name = 40;
  Words names;
  for (const std::string &name : hollow.names) {
    add_once(names, shorten(bare_name(name), longest_name));
  }
  const bool is_one = hollow.kernels == 1;
  std::string text = std::to_string(hollow.kernels) + " of " + count_of(all, "kernel") +
                     (is_one ? " is" : " are") + " hollow in " +
                     some_of(names_of(hollow.loaded), 3) + " (" + join(names, ", ") +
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

Words describe_selected(const Verdict &verdict) {
  constexpr const char *phrases[] = {"",
                                     " cannot be told from a hollow one, as in a build with -G",
                                     " is empty",
                                     " only prints",
                                     " only traps",
                                     " cannot be compiled",
                                     " is missing"};
  Words faults;
  for (const SelectedKernel &kernel : verdict.selected) {
    if (kernel.state != KernelState::real) {
      constexpr Size longest_name = 150;
      faults.push_back(shorten(kernel.name, longest_name) +
                       phrases[static_cast<int>(kernel.state)]);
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
