#include "check/verify/verify.hpp"

#include "binary/binary.hpp"
#include "judge/phrases.hpp"
#include "judge/plan.hpp"
#include "tree/reading.hpp"

namespace gencode {
namespace {

Images lacking(const Images &wanted, const Images &held) {
  return without(wanted, as_linked(held));
}

// The same for a device link. Only SASS counts, and sm_N and sm_Nf stand for each other, as they do
// for nvlink.
Images lacking_in_link(const Images &wanted, Images held) {
  for (Image image : Images(held)) {
    if (image.suffix != Suffix::exact) {
      image.suffix = image.suffix == Suffix::none ? Suffix::family : Suffix::none;
      held.insert(image);
    }
  }
  return lacking(images_of_kind(wanted, ImageKind::sass), held);
}

class Verification {
public:
  Verification(const Facts &facts, const Record &job)
      : facts_(facts), job_(job), own_(planned_source(job)) {
    for (const Record *source : job.records("source")) {
      sources_.push_back(planned_source(*source));
    }
    options_.globs = unmatched_ = job.all("kernels");
  }

  // Returns what is wrong, or "".
  std::string run() {
    Words objects = split(read_text(job_.path("objects")), "\r\n");
    std::sort(objects.begin(), objects.end());
    objects.erase(std::unique(objects.begin(), objects.end()), objects.end());
    for (const std::string &object : objects) {
      verify_object(object);
    }
    const std::string file = job_.text("file");
    if (!file.empty() && (job_.is_on("links") || !hidden_.empty() || !unmatched_.empty())) {
      verify_product(file);
    }
    return complaint();
  }

private:
  std::optional<Binary> read(const std::string &path) {
    std::optional<Binary> binary;
    const std::string error = attempt([&] { binary = read_unpacked(to_path(path), options_); });
    if (!error.empty()) {
      add_once(faults_, path + ' ' + error);
    }
    return binary;
  }

  void add_fault(const std::string &what, const Images &images, const Words &names) {
    constexpr Size longest = 120;
    if (!images.empty()) {
      add_once(faults_, what + " lacks " + join(names_of(images), ", ") +
                            (names.empty() ? "" : shorten(", in " + join(names, ", "), longest)));
    }
  }

  // With CMake's SHORT object names, a unit need only hold the plan of one of the sources.
  [[nodiscard]] const PlannedSource &likely_source(const Part &part) const {
    for (const PlannedSource &source : sources_) {
      if (lacking(source.images, part.holders()).empty()) {
        return source;
      }
    }
    return own_;
  }

  void verify_kernels(const Part &part, const PlannedSource &source, const std::string &what) {
    Binary alone;
    alone.parts = {part};
    unmatched_ =
        those_in(unmatched_, [&](const std::string &glob) { return !alone.has_kernel(glob); });
    for (const int number : part.is_selected ? source.gpus : std::vector<int>()) {
      const Gpu gpu = numbered_gpu(number);
      const Verdict verdict = judge(facts_, alone, gpu);
      if (verdict.lacks_selected) {
        const bool is_hollow = verdict.hollow.kernels > 0;
        add_once(hollow_,
                 what + ", on " + gpu.label + ": " + some_of(describe_selected(verdict), 3) +
                     (is_hollow ? "; " + cure_for_hollow(facts_, verdict.hollow, gpu) : ""));
      }
    }
  }

  void verify_units(Binary &binary, const PlannedSource *source) {
    has_read_image_ = true;
    std::string what = binary.name;
    if (source != nullptr) {
      what = source->file + (source->group.empty() ? "" : " (group " + source->group + ')');
    }
    resolve_device_links(facts_, binary);
    for (const Part &part : binary.parts) {
      const PlannedSource &plan = source != nullptr ? *source : likely_source(part);
      add_fault(what, lacking(plan.images, part.holders()), totals_of({part}).names);
      verify_kernels(part, plan, what);
    }
  }

  void verify_object(const std::string &path) {
    std::optional<Binary> binary = read(path);
    if (binary && !binary->hidden.empty()) {
      hidden_.push_back(path);
    } else if (binary && !binary->image_bytes.empty()) {
      verify_units(*binary, source_of(path, sources_));
    }
  }

  void verify_link(const Binary &binary) {
    Images wanted = own_.images;
    for (const PlannedSource &source : sources_) {
      wanted.insert(source.images.begin(), source.images.end());
    }
    Images linked;
    for (const Part &part : those_in(binary.parts, &Part::is_device_linked)) {
      linked.insert(part.images.begin(), part.images.end());
    }
    if (const Images images = lacking_in_link(wanted, linked); !linked.empty() && !images.empty()) {
      add_fault("its device link", images, {});
      return;
    }
    for (const Part &part : binary.parts) {
      if (part.holds == Holds::kernels && part.is_device_linked()) {
        // What a dependency was never compiled for is not ours to judge.
        add_fault(
            "its device link",
            without(lacking_in_link(wanted, part.holders()), lacking_in_link(wanted, part.inputs)),
            totals_of({part}).names);
      }
    }
  }

  void verify_product(const std::string &path) {
    std::optional<Binary> binary = read(path);
    if (!binary) {
      return;
    }
    if (!hidden_.empty() && binary->hidden.empty() && !binary->image_bytes.empty()) {
      verify_units(*binary, nullptr);
      hidden_.clear();
      return;
    }
    if (job_.is_on("links")) {
      verify_link(*binary);
    }
    // The kernels of LTO code, and those of a dependency, can only be seen here.
    const Words globs = unmatched_;
    resolve_device_links(facts_, *binary);
    for (Part part : binary->parts) {
      part.names = those_in(part.names, [&](const std::string &name) {
        return any_in(globs, [&](const std::string &glob) { return kernel_matches(name, glob); });
      });
      verify_kernels(part, likely_source(part), path);
    }
  }

  [[nodiscard]] std::string complaint() const {
    const std::string target = "Target " + job_.text("target");
    if (!faults_.empty()) {
      return target + " does not hold the images planned for it:\n    " + join(faults_, "\n    ") +
             "\n  Look for code that sets its CUDA_ARCHITECTURES or adds arch flags after Gencode.";
    }
    if (!hidden_.empty()) {
      return target + " cannot be verified: the host compiler's LTO hides the GPU code of " +
             some_of(hidden_, 3) +
             ".\n  Add -Xcompiler=-ffat-lto-objects, or verify what the target is linked into.";
    }
    if (!has_read_image_ && !sources_.empty()) {
      return target + " cannot be verified: it has CUDA files, and no image was found.";
    }
    if (!hollow_.empty()) {
      return target + " has KERNELS that are not real on each of their GPUs:\n    " +
             join(hollow_, "\n    ");
    }
    // A group that the request leaves out takes its kernels with it.
    if (!unmatched_.empty() && !job_.is_on("has-unbuilt-group")) {
      return target + " has no kernel that KERNELS " + in_quotes(unmatched_.front()) + " matches.";
    }
    return "";
  }

  const Facts &facts_;
  const Record &job_;
  PlannedSource own_;
  std::vector<PlannedSource> sources_;
  ReadOptions options_;
  Words faults_;
  Words hollow_;
  Words hidden_;
  Words unmatched_;
  bool has_read_image_ = false;
};

} // namespace

int verify_command(const Facts &facts, const Record &job) {
  const std::string complaint = Verification(facts, job).run();
  print(complaint);
  return complaint.empty() ? 0 : 1;
}

} // namespace gencode
