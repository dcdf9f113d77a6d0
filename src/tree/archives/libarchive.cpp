#include "tree/archives/libarchive.hpp"

#include "base/libraries.hpp"

#include <algorithm>
#include <climits>
#include <clocale>
#include <cstdio>
#include <map>

namespace gencode {
namespace {

// From archive.h and archive_entry.h.
constexpr int archive_eof = 1;
constexpr int archive_warn = -20;
constexpr int archive_fatal = -30;
constexpr int archive_format_family = 0xFF0000;
constexpr int archive_format_tar = 0x30000;
constexpr unsigned short regular_file = 0100000;
constexpr unsigned short directory = 0040000;
constexpr unsigned short any_execute = 0111;

constexpr Size archive_step = 65536;

void *from_libarchive(const std::string &name) {
  return find_function({"libarchive.so.13", "archive.dll", "libarchive-13.dll"},
                       ("archive_" + name).c_str());
}

// Calls archive_<name>.
template <class Result, class... Arguments>
Result call(const std::string &name, Arguments... arguments) {
  static std::map<std::string, void *> functions;
  void *&function = functions[name];
  if (function == nullptr && (function = from_libarchive(name)) == nullptr) {
    lacks_library("libarchive", "libarchive13");
  }
  return reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...);
}

Words abilities_for(FileKind kind) {
  switch (kind) {
  case FileKind::zip:
    // Read from its start, a zip file that has lost its end would seem whole.
    return {"format_zip_seekable"};
  case FileKind::seven_zip:
    return {"format_7zip"};
  case FileKind::compressed:
    return {"format_raw",  "format_empty", "filter_bzip2", "filter_xz",       "filter_lzma",
            "filter_lzip", "filter_zstd",  "filter_lz4",   "filter_compress", "filter_rpm"};
  default:
    return {"format_tar", "format_cpio", "format_ar", "format_cab", "format_rar"};
  }
}

// What archive_entry_<what> gives.
std::string text_of(void *entry, const std::string &what) {
#ifdef _WIN32
  const auto *wide = call<const wchar_t *>("entry_" + what + "_w", entry);
  const std::wstring name = wide != nullptr ? wide : L"";
  // Where an archive names no encoding, each byte becomes a character. From Linux they are UTF-8.
  const std::string bytes(name.begin(), name.end());
  const bool are_bytes = all_in(name, [](wchar_t one) { return one <= UCHAR_MAX; });
  return are_bytes && to_text(to_path(bytes)) == bytes ? bytes : to_text(name);
#else
  const auto *name = call<const char *>("entry_" + what, entry);
  return name != nullptr ? name : "";
#endif
}

// The same as a path, without its dots.
std::string path_of(void *entry, const std::string &what) {
  return join(those_in(split(text_of(entry, what), "/"),
                       [](const std::string &part) { return part != "." && part != ".."; }),
              "/");
}

} // namespace

Archive::Archive(Stream &input, FileKind kind) : stream_(&input) { open(kind); }

Archive::Archive(View input, FileKind kind) : view_(std::move(input)) { open(kind); }

void Archive::open(FileKind kind) {
  // libarchive gives names in the locale's encoding, and a container has no locale.
  static const char *const locale = std::setlocale(LC_CTYPE, "C.UTF-8");
  static_cast<void>(locale);
  handle_ = {call<void *>("read_new"), [](void *handle) { return call<int>("read_free", handle); }};
  for (const std::string &ability : abilities_for(kind)) {
    call<int>("read_support_" + ability, handle_.get());
  }
  call<int>("read_set_read_callback", handle_.get(), &on_read);
  if (stream_ == nullptr) {
    call<int>("read_set_seek_callback", handle_.get(), &on_seek);
  }
  call<int>("read_set_callback_data", handle_.get(), static_cast<void *>(this));
  if (const int status = call<int>("read_open1", handle_.get()); status < archive_warn) {
    fail(status);
  }
}

std::ptrdiff_t Archive::on_read(void * /*archive*/, void *self, const void **bytes) {
  Archive &own = *static_cast<Archive *>(self);
  try {
    char *memory = own.buffer_.reserve(archive_step);
    *bytes = memory;
    if (own.stream_ != nullptr) {
      return static_cast<std::ptrdiff_t>(own.stream_->read(memory, archive_step));
    }
    const Size size = std::min(archive_step, own.view_.size() - own.position_);
    own.view_.copy(own.position_, size, memory);
    own.position_ += size;
    return static_cast<std::ptrdiff_t>(size);
  } catch (...) {
    own.failure_ = std::current_exception();
    return -1;
  }
}

std::int64_t Archive::on_seek(void * /*archive*/, void *self, std::int64_t offset, int whence) {
  Archive &own = *static_cast<Archive *>(self);
  const Size start = whence == SEEK_END ? own.view_.size() : own.position_;
  const Size position = static_cast<Size>(offset) + (whence == SEEK_SET ? 0 : start);
  if (position > own.view_.size()) {
    return archive_fatal;
  }
  own.position_ = position;
  return static_cast<std::int64_t>(position);
}

void Archive::fail(std::int64_t status) {
  is_broken_ = status <= archive_fatal || failure_;
  if (failure_) {
    std::rethrow_exception(failure_);
  }
  const char *reason = call<const char *>("error_string", handle_.get());
  throw Unreadable("is truncated or damaged, or packed in a way that libarchive cannot open (" +
                   std::string(trim(reason != nullptr ? reason : "it gives no reason")) + ")");
}

std::optional<ArchiveMember> Archive::next() {
  for (void *entry = nullptr;;) {
    forget_ahead();
    // (A warning is about owners, or about a name that cannot be converted.)
    const int status = call<int>("read_next_header", handle_.get(), &entry);
    if (status == archive_eof) {
      lacks_end_mark_ =
          (call<int>("format", handle_.get()) & archive_format_family) == archive_format_tar &&
          call<std::int64_t>("filter_bytes", handle_.get(), 0) ==
              call<std::int64_t>("read_header_position", handle_.get());
      return std::nullopt;
    }
    if (status != 0 && status != archive_warn) {
      fail(archive_fatal);
    }
    const auto type = call<unsigned short>("entry_filetype", entry);
    ArchiveMember member{
        path_of(entry, "pathname"), path_of(entry, "hardlink"),
        text_of(entry, "symlink"),  static_cast<Size>(call<std::int64_t>("entry_size", entry)),
        type == directory,          (call<unsigned short>("entry_perm", entry) & any_execute) != 0};
    ++count_;
    if (member.name.empty() && !member.is_folder) {
      member.name = "member " + std::to_string(count_);
    }
    if (!member.same_as.empty() || !member.target.empty() || member.is_folder ||
        type == regular_file) {
      return member;
    }
  }
}

Size Archive::produce(char *destination, Size size) {
  if (count_ == 0) {
    return 0;
  }
  const auto count = call<std::ptrdiff_t>("read_data", handle_.get(),
                                          static_cast<void *>(destination), std::size_t{size});
  if (count < 0) {
    fail(count);
  }
  return static_cast<Size>(count);
}

} // namespace gencode
