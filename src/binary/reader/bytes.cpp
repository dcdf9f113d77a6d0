#include "binary/reader/bytes.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <mutex>

#ifndef _WIN32
#include <unistd.h>
#endif

namespace gencode {

void damaged(const std::string &what) { throw Unreadable("is damaged: " + what); }

char *Buffer::reserve(Size size) {
  if (size > capacity_ || !data_) {
    data_.reset();
    data_.reset(new char[size + 1]); // NOLINT(modernize-make-unique): that would clear it
    capacity_ = size;
  }
  return data_.get();
}

namespace {

// It is read rather than mapped, so that what has been read does not stay in our memory.
class File : public Source {
public:
  explicit File(const fs::path &path) {
#ifdef _WIN32
    file_.reset(_wfopen(path.c_str(), L"rb"));
#else
    file_.reset(std::fopen(path.c_str(), "rb"));
#endif
    if (!file_) {
      throw Unreadable("cannot be opened for reading");
    }
  }

  // Headers are read in many small pieces that lie together, and those share a call of the system.
  void read(Size offset, Size size, char *destination) override {
    if (size > near_.size()) {
      require(read_some(offset, size, destination) == size);
      return;
    }
    const std::lock_guard<std::mutex> lock(near_mutex_);
    if (offset < near_start_ || offset + size > near_end_) {
      near_start_ = offset;
      near_end_ = offset + read_some(offset, near_.size(), near_.data());
    }
    require(offset + size <= near_end_);
    std::memcpy(destination, near_.data() + (offset - near_start_), size);
  }

private:
  static void require(bool is_whole) {
    if (!is_whole) {
      throw Unreadable("cannot be read to its end");
    }
  }

  Size read_some(Size offset, Size size, char *destination) {
#ifdef _WIN32
    const std::lock_guard<std::mutex> lock(mutex_);
    _fseeki64(file_.get(), static_cast<long long>(offset), SEEK_SET);
    return std::fread(destination, 1, size, file_.get());
#else
    return std::max<ssize_t>(pread(fileno(file_.get()), destination, size, off_t(offset)), 0);
#endif
  }

  std::array<char, 1024> near_{};
  Size near_start_ = 0;
  Size near_end_ = 0;
  std::mutex near_mutex_;
  std::unique_ptr<std::FILE, int (*)(std::FILE *)> file_{nullptr, std::fclose};
#ifdef _WIN32
  std::mutex mutex_;
#endif
};

} // namespace

View View::open(const fs::path &path) {
  std::error_code error;
  const Size size = fs::file_size(path, error);
  if (error) {
    throw Unreadable(error == std::errc::permission_denied ? "cannot be opened for reading"
                                                           : "is missing, or is no regular file");
  }
  return {std::make_shared<File>(path), size};
}

void View::require(Size offset, Size size) const {
  if (!holds(offset, size)) {
    throw Unreadable("is truncated or damaged: it is shorter than its own headers say");
  }
}

void View::copy(Size offset, Size size, char *destination) const {
  require(offset, size);
  if (source_) {
    source_->read(start_ + offset, size, destination);
  } else if (size > 0) {
    std::memcpy(destination, memory_ + start_ + offset, size);
  }
}

View View::sub(Size offset, Size size) const {
  require(offset, size);
  View part = *this;
  part.start_ += offset;
  part.size_ = size;
  return part;
}

View View::from(Size offset) const { return sub(offset, size_ - std::min(offset, size_)); }

View View::first(Size size) const { return sub(0, std::min(size, size_)); }

View View::table(Size offset, Size count, Size entry_size) const {
  const bool overflows = entry_size != 0 && count > size_ / entry_size;
  return sub(offset, overflows ? size_ + 1 : count * entry_size);
}

View View::load(Buffer &buffer) const {
  if (!source_) {
    return *this;
  }
  char *memory = buffer.reserve(size_);
  copy(0, size_, memory);
  return View(std::string_view(memory, size_));
}

std::string_view View::text() const {
  if (source_) {
    throw std::logic_error("text() needs a view of memory");
  }
  return size_ == 0 ? std::string_view() : std::string_view(memory_ + start_, size_);
}

std::string_view View::c_string(Size offset, Size longest) const {
  const std::string_view rest = from(offset).first(longest).text();
  return rest.substr(0, rest.find('\0'));
}

std::string View::string() const {
  std::string result(size_, '\0');
  copy(0, size_, result.data());
  return result;
}

bool View::has(Size offset, std::string_view bytes) const {
  return holds(offset, bytes.size()) && sub(offset, bytes.size()).string() == bytes;
}

Size Needle::find_in(std::string_view bytes, Size offset) const {
  // A block is passed over unless it has two of the bytes in their places. Compilers vectorise
  // that.
  constexpr Size block = 64;
  const Size other = rare == 0 ? text.size() - 1 : 0;
  const char rare_byte = text[rare];
  const char other_byte = text[other];
  for (; offset + block + text.size() <= bytes.size(); offset += block) {
    const char *const start = bytes.data() + offset;
    unsigned char may_match = 0;
    for (Size at = 0; at < block; ++at) {
      may_match |= static_cast<unsigned char>(start[at + rare] == rare_byte) &
                   static_cast<unsigned char>(start[at + other] == other_byte);
    }
    if (may_match != 0) {
      if (const Size at = bytes.substr(offset, block + text.size() - 1).find(text);
          at != std::string_view::npos) {
        return offset + at;
      }
    }
  }
  return bytes.find(text, offset);
}

Size View::find(std::initializer_list<Needle> needles, Size offset) const {
  // The steps grow, so that a near match is cheap and a far one takes few reads.
  constexpr Size longest_step = Size{1} << 18;
  constexpr Size longest_needle = 32;
  Size step = 256;
  Buffer buffer;
  for (; offset < size_; offset += step, step = std::min(step * 4, longest_step)) {
    const std::string_view chunk = from(offset).first(step + longest_needle).load(buffer).text();
    Size first = step;
    for (const Needle &needle : needles) {
      first = std::min(first, needle.find_in(chunk.substr(0, first + longest_needle)));
    }
    if (first < step) {
      return offset + first;
    }
  }
  return size_;
}

Size View::number(Size offset, Size width, bool big_endian) const {
  std::array<char, sizeof(Size)> copied{};
  width = std::min<Size>(width, copied.size());
  require(offset, width);
  const char *bytes = source_ ? copied.data() : memory_ + start_ + offset;
  if (source_) {
    copy(offset, width, copied.data());
  }
  Size value = 0;
  for (Size index = 0; index < width; ++index) {
    value = value << 8U | static_cast<unsigned char>(bytes[big_endian ? index : width - 1 - index]);
  }
  return value;
}

} // namespace gencode
