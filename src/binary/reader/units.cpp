#include "binary/reader/units.hpp"

#include "binary/reader/contents.hpp"
#include "binary/reader/limits.hpp"

#include <atomic>
#include <exception>
#include <system_error>
#include <thread>

namespace gencode {
namespace {

constexpr unsigned most_threads = 4;
// Up to here, one read of a whole image is cheaper than several of its tables.
constexpr Size small_image = 32768;
// Larger images are never whole in memory.
constexpr Size streamed_image = 8 * limits::mebibyte;
// Units are opened in batches, so that memory does not grow with the file either.
constexpr Size batch_units = 512;
constexpr Size batch_bytes = 512 * limits::mebibyte;

struct Buffers {
  Buffer stored;
  Buffer plain;
};

bool can_open(const Entry &entry) { return entry.image.is_runnable() && !entry.is_obfuscated; }

enum class Depth { names, kernels, code };

std::optional<Contents> open_image(const Entry &entry, Depth depth, Buffers &buffers) {
  if (depth == Depth::names && entry.image.kind == ImageKind::sass) {
    const std::optional<View> start = stream(entry.codec, entry.payload, entry.size);
    if (std::optional<Contents> contents = start ? read_kernel_names(*start) : std::nullopt) {
      return contents;
    }
  }
  const bool find_hollow = depth == Depth::code;
  const Size size = std::max(entry.size, entry.payload.size());
  std::optional<View> bytes = entry.payload;
  if (size > streamed_image) {
    bytes = stream(entry.codec, entry.payload, entry.size);
  } else if (entry.codec != Codec::none) {
    bytes = decompress(entry.codec, entry.payload.load(buffers.stored), entry.size, buffers.plain);
  } else if (size <= small_image) {
    bytes = entry.payload.load(buffers.stored);
  }
  if (!bytes) {
    return std::nullopt;
  }
  Contents contents = entry.image.kind == ImageKind::sass
                          ? read_cubin(*bytes, entry.image.arch, find_hollow)
                          : read_ptx(*bytes, find_hollow);
  contents.has_unread_kernels = find_hollow && any_in(contents.kernels, [](const Kernel &kernel) {
                                  return kernel.state == KernelState::unread;
                                });
  return contents;
}

// The contents of each image of a batch of units, read by whichever thread is free.
class Batch {
public:
  void add(const Entry &entry, Depth depth) {
    jobs_.push_back({&entry, depth, std::nullopt, nullptr});
  }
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
    Depth depth;
    std::optional<Contents> contents;
    std::exception_ptr failure;
  };

  void work() {
    Buffers buffers;
    for (Size index = next_++; index < jobs_.size(); index = next_++) {
      try {
        jobs_[index].contents = open_image(*jobs_[index].entry, jobs_[index].depth, buffers);
      } catch (...) {
        jobs_[index].failure = std::current_exception();
      }
    }
  }

  std::vector<Job> jobs_;
  std::atomic<Size> next_{0};
  Size taken_ = 0;
};

void add_contents(Contents &contents, const Unit &unit, Size index, OpenedUnit &opened) {
  // ptxas refuses the whole of such PTX, unless it is for a suffix a.
  constexpr Size most_shared_bytes = Size{48} * 1024;
  const bool is_refused = contents.shared_bytes > most_shared_bytes &&
                          unit.entries[index].image.suffix != Suffix::exact;
  for (Kernel &kernel : contents.kernels) {
    if (is_refused) {
      kernel.state = KernelState::refused;
    }
    Placement &placement = opened.kernels[std::move(kernel.name)];
    placement.states.resize(unit.entries.size(),
                            unit.is_collection ? KernelState::unread : KernelState::missing);
    placement.states[index] = kernel.state;
    placement.size += kernel.size;
    if (placement.message.empty()) {
      placement.message = std::move(kernel.message);
    }
  }
  opened.has_other_code |=
      contents.has_variables || (contents.has_functions && unit.role == Role::relocatable);
  opened.has_unread_kernels |= contents.has_unread_kernels;
  opened.toolkit = std::max(opened.toolkit, contents.toolkit);
}

// A kernel that prints wherever it is, and does not speak of an arch or of a lack, is meant to.
void treat_plain_printf_as_real(Placement &kernel) {
  const auto prints = [](KernelState state) {
    return state == KernelState::prints || state == KernelState::missing;
  };
  if (all_in(kernel.states, prints) &&
      !contains_any(' ' + lower(kernel.message),
                    {" no ", " not ", "without", "sm_", "sm9", "sm8", "sm1", "arch", "comput",
                     "capab", "support", "requir", "need"})) {
    std::replace(kernel.states.begin(), kernel.states.end(), KernelState::prints,
                 KernelState::real);
    kernel.message.clear();
  }
}

OpenedUnit gather(const Unit &unit, const ReadOptions &options, Batch &batch) {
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
    opened.has_closed_image |= tried || options.is_quick || !can_open(entry);
    if (tried) {
      opened.missing_codecs.insert(entry.codec);
    }
  }
  opened.has_closed_image |= closed.size() == unit.entries.size() && !closed.empty();
  for (auto &[name, placement] : opened.kernels) {
    for (const Size index : closed) {
      placement.states[index] = KernelState::unread;
    }
    treat_plain_printf_as_real(placement);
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

// Adds what is to be opened of <unit> to <batch>, and returns its size. <lone> counts the units of
// one image.
Size add_wanted(const Unit &unit, const ReadOptions &options, std::map<Image, Size> &lone,
                Batch &batch) {
  // A tiny unit may hold nothing at all, and is then no gap. But no library embeds such.
  if (options.is_quick && (!is_tiny(unit) || (options.wanted && unit.role == Role::embedded))) {
    return 0;
  }
  const Images images = options.wanted || options.samples_data ? unit.images() : Images();
  const Images wanted = options.wanted ? options.wanted(images) : Images();
  // A library picks by itself among the lone images in its data, and cuFFT has thousands. The first
  // for each arch show whether they are hollow.
  constexpr Size enough = 64;
  if (options.samples_data && unit.role == Role::embedded && images.size() == 1 &&
      !unit.is_collection && ++lone[*images.begin()] > enough) {
    return 0;
  }
  Size bytes = 0;
  for (const Entry &entry : unit.entries) {
    const bool is_wanted = !options.wanted || wanted.count(entry.image) != 0;
    // PTX has the kernels of the machine code that was made of it, and no table of them.
    const bool is_implied =
        !is_wanted && entry.image.kind == ImageKind::ptx && any_in(images, [&](const Image &other) {
          return other.kind == ImageKind::sass && other.arch == entry.image.arch;
        });
    if (can_open(entry) && !is_implied) {
      batch.add(entry, options.is_quick ? Depth::kernels : is_wanted ? Depth::code : Depth::names);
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
  std::map<Image, Size> lone;
  for (Size start = 0, end = 0; start < units.size(); start = end) {
    Batch batch;
    for (Size bytes = 0; end < units.size() && end - start < batch_units && bytes < batch_bytes;
         ++end) {
      bytes += add_wanted(units[end], options, lone, batch);
    }
    batch.run();
    for (Size index = start; index < end; ++index) {
      take(index, gather(units[index], options, batch));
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
  const auto contents =
      smallest != nullptr ? open_image(*smallest, Depth::kernels, buffers) : std::nullopt;
  return contents ? contents->toolkit : Version();
}

} // namespace gencode
