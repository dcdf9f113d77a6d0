#include "binary/reader/codecs.hpp"

#include "base/libraries.hpp"

#include <algorithm>

namespace gencode {
namespace {

constexpr const char *wrong_size = "an image does not decompress to the size in its header";

template <class Function> Function *from_zstd(const char *name) {
  return reinterpret_cast<Function *>(
      find_function({"libzstd.so.1", "zstd.dll", "libzstd.dll"}, name));
}

// These two give the number of bytes written, or one that no image has.
std::optional<Size> run_zstd(std::string_view packed, char *out, Size size) {
  using std::size_t;
  static auto *const create = from_zstd<void *()>("ZSTD_createDCtx");
  static auto *const release = from_zstd<size_t(void *)>("ZSTD_freeDCtx");
  static auto *const run =
      from_zstd<size_t(void *, void *, size_t, const void *, size_t)>("ZSTD_decompressDCtx");
  if (create == nullptr || release == nullptr || run == nullptr) {
    return std::nullopt;
  }
  thread_local const std::unique_ptr<void, size_t (*)(void *)> context(create(), release);
  return run(context.get(), out, size, packed.data(), packed.size());
}

std::optional<Size> run_lz4(std::string_view packed, char *out, Size size) {
  static auto *const run = reinterpret_cast<int (*)(const char *, char *, int, int)>(
      find_function({"liblz4.so.1", "lz4.dll", "liblz4.dll"}, "LZ4_decompress_safe"));
  if (run == nullptr) {
    return std::nullopt;
  }
  return static_cast<Size>(
      run(packed.data(), out, static_cast<int>(packed.size()), static_cast<int>(size)));
}

class ZstdStream : public Source {
public:
  struct Cursor {
    const void *data;
    std::size_t size;
    std::size_t position;
  };
  struct Library {
    void *(*create)() = from_zstd<void *()>("ZSTD_createDStream");
    std::size_t (*release)(void *) = from_zstd<std::size_t(void *)>("ZSTD_freeDStream");
    std::size_t (*restart)(void *) = from_zstd<std::size_t(void *)>("ZSTD_initDStream");
    std::size_t (*run)(void *, Cursor *, Cursor *) =
        from_zstd<std::size_t(void *, Cursor *, Cursor *)>("ZSTD_decompressStream");
  };

  ZstdStream(const Library &library, View packed)
      : library_(library), stream_(std::move(spare())), packed_(std::move(packed)) {
    if (!stream_) {
      stream_ = {library.create(), library.release};
    }
  }
  ZstdStream(const ZstdStream &) = delete;
  ZstdStream &operator=(const ZstdStream &) = delete;
  ~ZstdStream() override { spare() = std::move(stream_); }

  void read(Size offset, Size size, char *destination) override {
    if (offset < given_ || given_ == 0) {
      library_.restart(stream_.get());
      given_ = taken_ = 0;
      input_ = {};
    }
    while (given_ < offset) {
      give(std::min(step, offset - given_), skipped_.reserve(step));
    }
    give(size, destination);
  }

private:
  using Handle = std::unique_ptr<void, std::size_t (*)(void *)>;
  static constexpr Size step = Size{1} << 15;

  // A new one costs more than the start of an image does.
  static Handle &spare() {
    thread_local Handle handle(nullptr, nullptr);
    return handle;
  }

  void give(Size size, void *destination) {
    for (Cursor output{destination, size, 0}; output.position < size;) {
      if (input_.position == input_.size) {
        const std::string_view more = packed_.from(taken_).first(step).load(input_buffer_).text();
        input_ = {more.data(), more.size(), 0};
        taken_ += more.size();
      }
      const Size before = input_.position + output.position;
      library_.run(stream_.get(), &output, &input_);
      if (input_.position + output.position == before) {
        damaged(wrong_size);
      }
    }
    given_ += size;
  }

  const Library &library_;
  Handle stream_;
  View packed_;
  Buffer input_buffer_;
  Buffer skipped_;
  Cursor input_{};
  Size taken_ = 0;
  Size given_ = 0;
};

} // namespace

std::optional<View> stream(Codec codec, const View &packed, Size size) {
  if (codec != Codec::zstd) {
    return codec == Codec::lz4 ? stream_lz4(packed, size) : packed;
  }
  static const ZstdStream::Library library;
  if (library.run == nullptr) {
    return std::nullopt;
  }
  return View(std::make_shared<ZstdStream>(library, packed), size);
}

const char *codec_name(Codec codec) { return codec == Codec::lz4 ? "lz4" : "zstd"; }

std::optional<View> decompress(Codec codec, const View &packed, Size size, Buffer &buffer) {
  char *out = buffer.reserve(size);
  const auto written = (codec == Codec::lz4 ? run_lz4 : run_zstd)(packed.text(), out, size);
  if (!written) {
    return std::nullopt;
  }
  if (*written != size) {
    damaged(wrong_size);
  }
  return View(std::string_view(out, size));
}

} // namespace gencode
