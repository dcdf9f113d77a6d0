#include "bytes.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>
#include <mutex>

namespace reader {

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
  explicit File(const std::filesystem::path &path) {
    stream_.pubsetbuf(nullptr, 0);
    if (stream_.open(path, std::ios::in | std::ios::binary) == nullptr) {
      throw Unreadable("cannot be opened for reading");
    }
  }

  void read(Size offset, Size size, char *destination) override {
    const std::lock_guard<std::mutex> lock(mutex_);
    const auto count = static_cast<std::streamsize>(size);
    stream_.pubseekpos(static_cast<std::streamoff>(offset), std::ios::in);
    if (stream_.sgetn(destination, count) != count) {
      throw Unreadable("cannot be read to its end");
    }
  }

private:
  std::filebuf stream_;
  std::mutex mutex_;
};

} // namespace

View View::open(const std::filesystem::path &path) {
  std::error_code error;
  const Size size = std::filesystem::file_size(path, error);
  if (error) {
    throw Unreadable("is missing, or is no regular file");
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

Size View::find(std::string_view needle, Size offset, Size anchor) const {
  // The steps grow, so that a near match is cheap and a far one takes few reads.
  constexpr Size longest_step = Size{1} << 18;
  Size step = 256;
  Buffer buffer;
  for (; holds(offset, needle.size()); offset += step, step = std::min(step * 4, longest_step)) {
    const std::string_view chunk = from(offset).first(step + needle.size() - 1).load(buffer).text();
    for (Size at = chunk.find(needle[anchor], anchor); at != std::string_view::npos;
         at = chunk.find(needle[anchor], at + 1)) {
      if (chunk.substr(at - anchor, needle.size()) == needle) {
        return offset + at - anchor;
      }
    }
  }
  return size_;
}

Size View::number(Size offset, Size width, bool big_endian) const {
  std::array<char, sizeof(Size)> bytes{};
  width = std::min<Size>(width, bytes.size());
  copy(offset, width, bytes.data());
  Size value = 0;
  for (Size index = 0; index < width; ++index) {
    value = value << 8U | static_cast<unsigned char>(bytes[big_endian ? index : width - 1 - index]);
  }
  return value;
}

} // namespace reader
