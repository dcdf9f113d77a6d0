#include "tree/archives/stream.hpp"

#include "base/libraries.hpp"

#include <algorithm>

namespace gencode {
namespace {

class ViewStream : public Stream {
public:
  explicit ViewStream(View bytes) : rest_(std::move(bytes)) {}

private:
  Size produce(char *destination, Size size) override {
    size = std::min(size, rest_.size());
    rest_.copy(0, size, destination);
    rest_ = rest_.from(size);
    return size;
  }

  View rest_;
};

// z_stream, of zlib.h.
struct Inflation {
  const char *next_in;
  unsigned avail_in;
  unsigned long total_in;
  char *next_out;
  unsigned avail_out;
  unsigned long total_out;
  const char *message;
  void *private_parts[4];
  int data_type;
  unsigned long checksum;
  unsigned long reserved;
};

template <class Function> Function *from_zlib(const char *name) {
  void *function = find_function({"libz.so.1", "zlib1.dll", "zlib.dll"}, name);
  if (function == nullptr) {
    lacks_library("zlib", "zlib1g");
  }
  return reinterpret_cast<Function *>(function);
}

class GzipStream : public Stream {
public:
  explicit GzipStream(Stream &packed) : packed_(packed) {
    constexpr int gzip_with_largest_window = 31;
    if (zlib().start(&state_, gzip_with_largest_window, "1.2", sizeof state_) != 0) {
      throw std::bad_alloc();
    }
  }
  GzipStream(const GzipStream &) = delete;
  GzipStream &operator=(const GzipStream &) = delete;
  ~GzipStream() override { end_(&state_); }

private:
  struct Library {
    int (*start)(Inflation *, int, const char *,
                 int) = from_zlib<int(Inflation *, int, const char *, int)>("inflateInit2_");
    int (*run)(Inflation *, int) = from_zlib<int(Inflation *, int)>("inflate");
    int (*restart)(Inflation *) = from_zlib<int(Inflation *)>("inflateReset");
    int (*end)(Inflation *) = from_zlib<int(Inflation *)>("inflateEnd");
  };

  static const Library &zlib() {
    static const Library library;
    return library;
  }

  Size produce(char *destination, Size size) override {
    constexpr Size step = 16384;
    constexpr int stream_end = 1;
    state_.next_out = destination;
    state_.avail_out = static_cast<unsigned>(size);
    while (state_.avail_out == size) {
      if (state_.avail_in == 0) {
        char *input = input_.reserve(step);
        state_.next_in = input;
        state_.avail_in = static_cast<unsigned>(packed_.read(input, step));
      }
      // Several streams may follow each other, and padding the last.
      if (is_between_ && (state_.avail_in == 0 || *state_.next_in != '\x1F')) {
        return 0;
      }
      const int status = zlib().run(&state_, 0);
      is_between_ = status == stream_end;
      if (is_between_) {
        zlib().restart(&state_);
      } else if (status != 0) {
        throw Unreadable(std::string("is truncated or damaged: ") +
                         (state_.message != nullptr ? state_.message : "it stops early"));
      }
    }
    return size - state_.avail_out;
  }

  Stream &packed_;
  int (*end_)(Inflation *) = zlib().end;
  Inflation state_{};
  Buffer input_;
  bool is_between_ = false;
};

} // namespace

Size Stream::read(char *destination, Size size) {
  if (ahead_.empty()) {
    return produce(destination, size);
  }
  size = ahead_.copy(destination, size);
  ahead_.erase(0, size);
  return size;
}

std::string Stream::peek(Size size) {
  for (Size count = 1; ahead_.size() < size && count > 0;) {
    std::string more(size - ahead_.size(), '\0');
    count = produce(more.data(), more.size());
    ahead_.append(more, 0, count);
  }
  return ahead_.substr(0, size);
}

std::unique_ptr<Stream> stream_of(View bytes) {
  return std::make_unique<ViewStream>(std::move(bytes));
}

std::unique_ptr<Stream> gunzip(Stream &packed) { return std::make_unique<GzipStream>(packed); }

void lacks_library(const std::string &library, const std::string &debian_package) {
  throw Unreadable("cannot be opened without " + library + ". Install it (Debian and Ubuntu: " +
                   debian_package + "; conda: " + library + ")");
}

} // namespace gencode
