// Reads archives through libarchive, which is loaded when it is first needed.
#pragma once

#include "binary/reader/file_kind.hpp"
#include "tree/archives/stream.hpp"

#include <exception>
#include <optional>

namespace gencode {

struct ArchiveMember {
  std::string name;
  std::string same_as; // the name of an earlier member, if this is a hard link
  std::string target;  // of a symbolic link
  Size size = 0;       // 0 if the archive does not say
  bool is_folder = false;
  bool is_executable = false;
};

// As a stream, it gives the bytes of the member that next() has named.
class Archive : public Stream {
public:
  // Of the kind `packed`, or `compressed`: that has one member without a name.
  Archive(Stream &input, FileKind kind);
  // Of a kind that ends with its directory.
  Archive(View input, FileKind kind);

  // The next file, folder or link. Throws Unreadable.
  std::optional<ArchiveMember> next();
  // Whether a failure has left nothing more to be read.
  [[nodiscard]] bool is_broken() const { return is_broken_; }
  // Whether it is a tar file whose last member is followed by nothing.
  [[nodiscard]] bool lacks_end_mark() const { return lacks_end_mark_; }

private:
  void open(FileKind kind);
  Size produce(char *destination, Size size) override;
  [[noreturn]] void fail(std::int64_t status);
  static std::ptrdiff_t on_read(void *archive, void *self, const void **bytes);
  static std::int64_t on_seek(void *archive, void *self, std::int64_t offset, int whence);

  Stream *stream_ = nullptr;
  View view_;
  Size position_ = 0;
  Buffer buffer_;
  std::exception_ptr failure_; // of the input; it cannot be thrown through C
  std::unique_ptr<void, int (*)(void *)> handle_{nullptr, nullptr};
  Size count_ = 0;
  bool is_broken_ = false;
  bool lacks_end_mark_ = false;
};

} // namespace gencode
