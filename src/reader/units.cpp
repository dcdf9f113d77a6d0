#include "reader/units.hpp"

#include "base/lists.hpp"
#include "reader/cubin.hpp"
#include "reader/limits.hpp"
#include "reader/ptx.hpp"

#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>

namespace gencode {
namespace {

constexpr unsigned most_threads = 4;
// Up to here, one read of a whole image is cheaper than several of its tables.
constexpr Size small_image = 32768;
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

bool can_open(const Entry &entry) { return entry.image.is_runnable() && !entry.is_obfuscated; }

std::optional<Contents> open_image(const Entry &entry, bool find_hollow, Buffers &buffers) {
  static std::mutex large_mutex;
  std::unique_lock<std::mutex> lock(large_mutex, std::defer_lock);
  Buffers large;
  const Size size = std::max(entry.size, entry.payload.size());
  std::optional<View> bytes = entry.payload;
  if (entry.codec == Codec::zstd && size > streamed_image) {
    bytes = stream_zstd(entry.payload, entry.size);
  } else if (entry.codec != Codec::none) {
    if (size > large_image) {
      lock.lock();
    }
    Buffers &chosen = lock.owns_lock() ? large : buffers;
    bytes = decompress(entry.codec, entry.payload.load(chosen.stored), entry.size, chosen.plain);
  } else if (size <= small_image) {
    bytes = entry.payload.load(buffers.stored);
  }
  if (!bytes) {
    return std::nullopt;
  }
  return entry.image.kind == ImageKind::sass ? read_cubin(*bytes, entry.image.arch, find_hollow)
                                             : read_ptx(*bytes, find_hollow);
}

// The contents of each image of a batch of units, read by whichever thread is free.
class Batch {
public:
  explicit Batch(bool find_hollow) : find_hollow_(find_hollow) {}

  void add(const Entry &entry) { jobs_.push_back({&entry, std::nullopt, nullptr}); }
  [[nodiscard]] bool is_next(const Entry &entry) const {
    return taken_ < jobs_.size() && jobs_[taken_].entry == &entry;
  }

  void run() {
    static const Size wanted = std::min(most_threads, std::thread::hardware_concurrency());
    std::vector<std::thread> helpers;
    constexpr Size worth_a_thread = 8;
    for (Size count = 1; count < wanted && count * worth_a_thread <= jobs_.size(); ++count) {
      try {
        helpers.emplace_back([this] { work(); });
      } catch (const std::system_error &) {
        break; // this thread does all that no other takes
      }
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
    const Entry *entry;
    std::optional<Contents> contents;
    std::exception_ptr failure;
  };

  void work() {
    Buffers buffers;
    for (Size index = next_++; index < jobs_.size(); index = next_++) {
      try {
        jobs_[index].contents = open_image(*jobs_[index].entry, find_hollow_, buffers);
      } catch (...) {
        jobs_[index].failure = std::current_exception();
      }
    }
  }

  bool find_hollow_;
  std::vector<Job> jobs_;
  std::atomic<Size> next_{0};
  Size taken_ = 0;
};

void add_contents(Contents &contents, const Unit &unit, Size index, OpenedUnit &opened) {
  for (Kernel &kernel : contents.kernels) {
    Placement &placement = opened.kernels[std::move(kernel.name)];
    placement.states.resize(unit.entries.size(), KernelState::missing);
    placement.states[index] = kernel.state;
    placement.size += kernel.size;
    if (placement.message.empty()) {
      placement.message = std::move(kernel.message);
    }
  }
  opened.has_open_image = true;
  opened.has_other_code |=
      contents.has_variables || (contents.has_functions && unit.role == Role::relocatable);
  opened.toolkit = std::max(opened.toolkit, contents.toolkit);
}

OpenedUnit gather(const Unit &unit, Batch &batch) {
  OpenedUnit opened;
  std::vector<Size> closed;
  for (Size index = 0; index < unit.entries.size(); ++index) {
    const Entry &entry = unit.entries[index];
    const bool tried = batch.is_next(entry);
    if (std::optional<Contents> contents = tried ? batch.take() : std::nullopt) {
      add_contents(*contents, unit, index, opened);
      continue;
    }
    closed.push_back(index);
    if (tried) {
      opened.missing_codecs.insert(entry.codec);
    }
  }
  opened.has_closed_image = !closed.empty();
  for (auto &[name, placement] : opened.kernels) {
    for (const Size index : closed) {
      placement.states[index] = KernelState::unread;
    }
  }
  return opened;
}

void check_caps(const std::vector<Unit> &units) {
  Size stored = 0;
  Size plain = 0;
  for (const Unit &unit : units) {
    for (const Entry &entry : unit.entries) {
      if (entry.size > limits::image || entry.payload.size() > limits::image) {
        throw Unreadable("is past a cap: an image is larger than 1 GiB");
      }
      stored += entry.stored_size;
      plain += entry.size;
    }
  }
  if (plain > stored * limits::expansion + limits::expansion_allowance) {
    throw Unreadable("is past a cap: its images decompress to more than 256 times their size");
  }
}

// Adds what is to be opened of <unit> to <batch>, and returns its size.
Size add_wanted(const Unit &unit, const ReadOptions &options, Batch &batch) {
  // A tiny unit may hold nothing at all, and is then no gap. But no library embeds such.
  const bool may_be_empty = is_tiny(unit) && !(options.wanted && unit.role == Role::embedded);
  if (options.is_quick && !may_be_empty) {
    return 0;
  }
  const bool takes_all = may_be_empty || !options.wanted;
  const Images wanted = takes_all ? Images() : options.wanted(unit.images());
  Size bytes = 0;
  for (const Entry &entry : unit.entries) {
    if (can_open(entry) && (takes_all || wanted.count(entry.image) != 0)) {
      batch.add(entry);
      bytes += entry.size;
    }
  }
  return bytes;
}

} // namespace

bool is_tiny(const Unit &unit) {
  return all_in(unit.entries, [](const Entry &entry) { return entry.size <= limits::tiny_image; });
}

void open_units(const std::vector<Unit> &units, const ReadOptions &options,
                const std::function<void(Size, OpenedUnit &&)> &take) {
  check_caps(units);
  for (Size start = 0, end = 0; start < units.size(); start = end) {
    Batch batch(!options.is_quick);
    for (Size bytes = 0; end < units.size() && end - start < batch_units && bytes < batch_bytes;
         ++end) {
      bytes += add_wanted(units[end], options, batch);
    }
    batch.run();
    for (Size index = start; index < end; ++index) {
      take(index, gather(units[index], batch));
    }
  }
}

Version sample_toolkit(const std::vector<Unit> &units) {
  const Entry *smallest = nullptr;
  for (const Unit &unit : units) {
    for (const Entry &entry : unit.entries) {
      if (entry.image.kind == ImageKind::sass && can_open(entry) &&
          (smallest == nullptr || entry.size < smallest->size)) {
        smallest = &entry;
      }
    }
  }
  Buffers buffers;
  const auto contents = smallest != nullptr ? open_image(*smallest, false, buffers) : std::nullopt;
  return contents ? contents->toolkit : Version();
}

} // namespace gencode
