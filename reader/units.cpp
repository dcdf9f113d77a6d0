#include "units.hpp"

#include "kernels.hpp"
#include "limits.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>

namespace reader {
namespace {

constexpr unsigned most_threads = 4;
// Larger zstd images are never whole in memory.
constexpr Size streamed_image = 8 * limits::mebibyte;
// LZ4 cannot do that, so its larger images are opened one at a time.
constexpr Size large_image = 16 * limits::mebibyte;
// Units are opened in batches, so that memory does not grow with the file either.
constexpr Size batch_units = 512;
constexpr Size batch_bytes = 512 * limits::mebibyte;

struct Buffers {
  Buffer stored;
  Buffer plain;
};

bool can_open(const Image &image) {
  return (image.kind == ImageKind::sass || image.kind == ImageKind::ptx) && !image.is_obfuscated;
}

std::optional<Contents> open_image(const Image &image, Buffers &buffers) {
  static std::mutex large_mutex;
  std::unique_lock<std::mutex> lock(large_mutex, std::defer_lock);
  Buffers large;
  const Size size = std::max(image.size, image.payload.size());
  std::optional<View> bytes = image.payload;
  if (image.codec == Codec::zstd && size > streamed_image) {
    bytes = stream_zstd(image.payload, image.size);
  } else if (image.codec != Codec::none) {
    if (size > large_image) {
      lock.lock();
    }
    Buffers &chosen = lock.owns_lock() ? large : buffers;
    bytes = decompress(image.codec, image.payload.load(chosen.stored), image.size, chosen.plain);
  } else if (size <= limits::tiny_image) {
    bytes = image.payload.load(buffers.stored);
  }
  if (!bytes) {
    return std::nullopt;
  }
  return image.kind == ImageKind::sass ? read_cubin(*bytes) : read_ptx(*bytes);
}

// The contents of each image of a batch of units, read by whichever thread is free.
class Batch {
public:
  void add(const Image &image) { jobs_.push_back({&image, std::nullopt, nullptr}); }
  [[nodiscard]] Size size() const { return jobs_.size(); }

  void run() {
    const Size wanted = std::min(most_threads, std::thread::hardware_concurrency());
    std::vector<std::thread> helpers;
    constexpr Size worth_a_thread = 8;
    for (Size count = 1; count < wanted && count * worth_a_thread <= jobs_.size(); ++count) {
      helpers.emplace_back([this] { work(); });
    }
    work();
    for (std::thread &helper : helpers) {
      helper.join();
    }
  }

  // The results, in the order of add().
  std::optional<Contents> take() {
    Job &job = jobs_[taken_++];
    if (job.failure) {
      std::rethrow_exception(job.failure);
    }
    return std::move(job.contents);
  }

private:
  struct Job {
    const Image *image;
    std::optional<Contents> contents;
    std::exception_ptr failure;
  };

  void work() {
    Buffers buffers;
    for (Size index = next_++; index < jobs_.size(); index = next_++) {
      try {
        jobs_[index].contents = open_image(*jobs_[index].image, buffers);
      } catch (...) {
        jobs_[index].failure = std::current_exception();
      }
    }
  }

  std::vector<Job> jobs_;
  std::atomic<Size> next_{0};
  Size taken_ = 0;
};

OpenedUnit gather(const Unit &unit, bool was_opened, Batch &batch) {
  OpenedUnit opened;
  std::vector<Size> closed;
  for (Size index = 0; index < unit.images.size(); ++index) {
    const Image &image = unit.images[index];
    const bool tried = was_opened && can_open(image);
    std::optional<Contents> contents = tried ? batch.take() : std::nullopt;
    if (!contents) {
      closed.push_back(index);
      if (tried) {
        opened.missing_codecs.insert(image.codec);
      }
      continue;
    }
    for (Kernel &kernel : contents->kernels) {
      Placement &placement = opened.kernels[std::move(kernel.name)];
      placement.in_image.resize(unit.images.size());
      placement.in_image[index] = true;
      placement.size += kernel.size;
    }
    opened.has_other_code |=
        contents->has_variables || (contents->has_functions && unit.role == Role::relocatable);
    opened.toolkit = std::max(opened.toolkit, contents->toolkit);
  }
  opened.has_closed_image = !closed.empty();
  for (auto &[name, placement] : opened.kernels) {
    for (const Size index : closed) {
      placement.in_image[index] = true;
    }
  }
  return opened;
}

void check_caps(const std::vector<Unit> &units) {
  Size stored = 0;
  Size plain = 0;
  for (const Unit &unit : units) {
    for (const Image &image : unit.images) {
      if (image.size > limits::image || image.payload.size() > limits::image) {
        throw Unreadable("is past a cap: an image is larger than 1 GiB");
      }
      stored += image.stored_size;
      plain += image.size;
    }
  }
  if (plain > stored * limits::expansion + limits::expansion_allowance) {
    throw Unreadable("is past a cap: its images decompress to more than 256 times their size");
  }
}

} // namespace

bool is_tiny(const Unit &unit) {
  return std::all_of(unit.images.begin(), unit.images.end(),
                     [](const Image &image) { return image.size <= limits::tiny_image; });
}

void open_units(const std::vector<Unit> &units, bool quick,
                const std::function<void(Size, OpenedUnit &&)> &take) {
  check_caps(units);
  const auto opens = [quick](const Unit &unit) { return !quick || is_tiny(unit); };
  for (Size start = 0, end = 0; start < units.size(); start = end) {
    Batch batch;
    for (Size bytes = 0; end < units.size() && end - start < batch_units && bytes < batch_bytes;
         ++end) {
      for (const Image &image : units[end].images) {
        if (opens(units[end]) && can_open(image)) {
          batch.add(image);
          bytes += image.size;
        }
      }
    }
    batch.run();
    for (Size index = start; index < end; ++index) {
      take(index, gather(units[index], opens(units[index]), batch));
    }
  }
}

} // namespace reader
