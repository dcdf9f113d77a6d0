// Bounded access to bytes. Every read of an input goes through View, which checks it.
#pragma once

#include "base/system.hpp"

#include <memory>
#include <stdexcept>

namespace gencode {

// Why an input cannot be read, as the rest of a sentence that starts with its name.
class Unreadable : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

[[noreturn]] void damaged(const std::string &what);

// Memory that is reused from one load to the next, and never cleared.
class Buffer {
public:
  char *reserve(Size size);

private:
  std::unique_ptr<char[]> data_;
  Size capacity_ = 0;
};

// Bytes that are not in memory. Only View reads them, and only within their size.
class Source {
public:
  virtual ~Source() = default;
  virtual void read(Size offset, Size size, char *destination) = 0;
};

// Bytes to search for. That is quickest if text[rare] is rare.
struct Needle {
  std::string_view text;
  Size rare = 0;

  // Its first offset in <bytes> from <offset> on, or npos.
  [[nodiscard]] Size find_in(std::string_view bytes, Size offset = 0) const;
};

// A range of a source or of memory. A view of memory does not own it.
class View {
public:
  View() = default;
  explicit View(std::string_view memory) : memory_(memory.data()), size_(memory.size()) {}
  View(std::shared_ptr<Source> source, Size size) : source_(std::move(source)), size_(size) {}
  static View open(const fs::path &path);

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] bool holds(Size offset, Size size) const {
    return offset <= size_ && size <= size_ - offset;
  }
  [[nodiscard]] View sub(Size offset, Size size) const;
  [[nodiscard]] View from(Size offset) const;
  // The first <size> bytes, or all if there are fewer.
  [[nodiscard]] View first(Size size) const;
  [[nodiscard]] View table(Size offset, Size count, Size entry_size) const;

  // The same bytes in memory, which is <buffer> unless they were there already.
  [[nodiscard]] View load(Buffer &buffer) const;
  [[nodiscard]] bool is_in_memory() const { return !source_; }
  // These two are for views of memory.
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] std::string_view c_string(Size offset, Size longest) const;

  void copy(Size offset, Size size, char *destination) const;
  [[nodiscard]] std::string string() const;
  [[nodiscard]] bool has(Size offset, std::string_view bytes) const;
  // The offset of the first of <needles> at or after <offset>, or size().
  [[nodiscard]] Size find(std::initializer_list<Needle> needles, Size offset) const;
  [[nodiscard]] bool mentions(std::string_view text) const { return find({{text}}, 0) < size_; }

  [[nodiscard]] Size number(Size offset, Size width, bool big_endian = false) const;
  [[nodiscard]] Size u8(Size offset) const { return number(offset, 1); }
  [[nodiscard]] Size u16(Size offset) const { return number(offset, 2); }
  [[nodiscard]] Size u32(Size offset) const { return number(offset, 4); }
  [[nodiscard]] Size u64(Size offset) const { return number(offset, sizeof(Size)); }

private:
  void require(Size offset, Size size) const;

  std::shared_ptr<Source> source_;
  const char *memory_ = nullptr;
  Size start_ = 0;
  Size size_ = 0;
};

} // namespace gencode
