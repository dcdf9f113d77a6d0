// Bytes that can only be read from their start to their end.
#pragma once

#include "binary/reader/bytes.hpp"

namespace gencode {

class Stream {
public:
  virtual ~Stream() = default;
  // Gives up to <size> bytes, and none at the end. Throws Unreadable.
  Size read(char *destination, Size size);
  // The next <size> bytes, or all if there are fewer. They stay to be read.
  std::string peek(Size size);

protected:
  void forget_ahead() { ahead_.clear(); }

private:
  virtual Size produce(char *destination, Size size) = 0;

  std::string ahead_;
};

std::unique_ptr<Stream> stream_of(View bytes);

// What the gzip stream <packed> stands for. This is zlib's work, as libarchive checks no CRC here.
std::unique_ptr<Stream> gunzip(Stream &packed);

// For a library that cannot be loaded.
[[noreturn]] void lacks_library(const std::string &library, const std::string &debian_package);

} // namespace gencode
