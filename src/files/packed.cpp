// Streams archives and compressed files, and those within them.
#include "files/libarchive.hpp"
#include "files/reading.hpp"
#include "reader/limits.hpp"

#include <algorithm>
#include <fstream>
#include <mutex>

namespace gencode {
namespace {

constexpr Size packed_step = Size{1} << 17;

// The bytes of a stream, to be read in any order: in memory, or if too many in a nameless file.
class HeldBytes : public Source {
public:
  explicit HeldBytes(Size expected) {
    if (expected > limits::member_in_memory) {
      move_to_disk();
    } else {
      memory_.reserve(expected > 0 ? expected : limits::member_in_memory);
    }
  }

  void add(std::string_view bytes) {
    size_ += bytes.size();
    if (!file_.is_open() && size_ > limits::member_in_memory) {
      move_to_disk();
    }
    if (file_.is_open()) {
      write(bytes);
    } else {
      memory_ += bytes;
    }
  }

  // It lasts as long as <self> does.
  static View view(const std::shared_ptr<HeldBytes> &self) {
    return self->file_.is_open() ? View(self, self->size_) : View(self->memory_);
  }

  void read(Size offset, Size size, char *destination) override {
    const std::lock_guard<std::mutex> lock(mutex_);
    file_.pubseekpos(static_cast<std::streamoff>(offset));
    const auto count = static_cast<std::streamsize>(size);
    if (file_.sgetn(destination, count) != count) {
      fail();
    }
  }

private:
  void move_to_disk() {
    folder_ = std::make_unique<TemporaryFolder>();
    const fs::path path = folder_->path() / "member";
    file_.pubsetbuf(nullptr, 0);
    if (file_.open(path, std::ios::in | std::ios::out | std::ios::trunc | std::ios::binary) ==
        nullptr) {
      fail();
    }
    folder_->remove(); // which Windows puts off until the file is closed
    write(memory_);
    std::string().swap(memory_);
  }

  void write(std::string_view bytes) {
    const auto count = static_cast<std::streamsize>(bytes.size());
    if (file_.sputn(bytes.data(), count) != count) {
      fail();
    }
  }

  [[noreturn]] void fail() const {
    throw Unreadable("is too large for memory, and " + to_text(folder_->path().parent_path()) +
                     " has no room for it. Set TMPDIR to a folder that has");
  }

  std::unique_ptr<TemporaryFolder> folder_;
  std::string memory_;
  std::filebuf file_;
  std::mutex mutex_;
  Size size_ = 0;
};

// Something in an archive or a compressed file, or that file itself.
struct Packed {
  std::string name;     // as it is shown
  std::string own_name; // which tells what it should be; without the ending of a compression
  Size size = 0;        // 0 if that is not known
  int depth = 0;        // how many archives it is in
  int compressions = 0; // how many times it has been decompressed since
};

class Unpacker {
public:
  Unpacker(Size size, const ReadOptions &options, Reading &reading)
      : allowance_(size * limits::unpacking + limits::unpacking_allowance), options_(options),
        reading_(reading) {}

  // NOLINTNEXTLINE(misc-no-recursion): bounded by limits::nesting
  void read_archive(Archive &&archive, const Packed &packed) {
    if (packed.depth == limits::nesting) {
      throw Unreadable("is past a cap: archives are nested more than 4 deep");
    }
    std::vector<FoundBinary> &binaries = reading_.binaries;
    const auto first = static_cast<std::ptrdiff_t>(binaries.size());
    while (const std::optional<ArchiveMember> member = archive.next()) {
      const std::string name = packed.name + '/' + member->name;
      if (member->same_as.empty() || member->size > 0) {
        read_member(archive, {name, member->name, member->size, packed.depth + 1, 0});
        continue;
      }
      const std::string target = packed.name + '/' + member->same_as;
      const auto same = std::find_if(binaries.begin() + first, binaries.end(),
                                     [&](const Binary &other) { return other.name == target; });
      if (same != binaries.end()) {
        binaries.emplace_back(FoundBinary(*same)).name = name;
      }
    }
    std::stable_sort(binaries.begin() + first, binaries.end(),
                     [](const Binary &one, const Binary &other) {
                       return to_path(one.name) < to_path(other.name);
                     });
    if (archive.lacks_end_mark()) {
      reading_.warnings.push_back(
          {packed.name, "has no end mark, so it may have been cut between two members."});
    }
  }

  // It stops after the head of what is neither a binary nor an archive.
  // NOLINTNEXTLINE(misc-no-recursion)
  void read_stream(Stream &stream, const Packed &packed) {
    const std::string head = stream.peek(head_size);
    const FileKind kind = kind_of(head, packed.own_name);
    if (kind == FileKind::other) {
      require_as_named(head, packed.own_name);
    } else if (kind == FileKind::gzip || kind == FileKind::compressed) {
      read_compressed(stream, kind, packed);
    } else if (kind == FileKind::packed) {
      read_archive(Archive(stream, kind), packed);
      drain(stream);
    } else if (starts_with(head, "!<thin>")) {
      reading_.warnings.push_back({packed.name, "is a thin archive: its members count only if they "
                                                "are packed beside it."});
    } else {
      read_whole(stream, kind, packed);
    }
  }

private:
  // NOLINTNEXTLINE(misc-no-recursion)
  void read_member(Archive &archive, const Packed &member) {
    try {
      charge(member.size, false);
      read_stream(archive, member);
      drain(archive); // for its checksum
    } catch (const Unreadable &problem) {
      if (archive.is_broken() || is_past_cap_) {
        throw;
      }
      reading_.errors.push_back({member.name, problem.what() + std::string(".")});
    }
  }

  // NOLINTNEXTLINE(misc-no-recursion)
  void read_compressed(Stream &stream, FileKind kind, Packed packed) {
    if (++packed.compressions > limits::nesting) {
      throw Unreadable("is past a cap: it is compressed more than 4 times");
    }
    packed.own_name = to_text(to_path(packed.own_name).stem());
    packed.size = 0;
    if (kind == FileKind::gzip) {
      read_stream(*gunzip(stream), packed);
    } else {
      Archive plain(stream, kind);
      plain.next();
      read_stream(plain, packed);
    }
  }

  // NOLINTNEXTLINE(misc-no-recursion)
  void read_whole(Stream &stream, FileKind kind, const Packed &packed) {
    const auto held = std::make_shared<HeldBytes>(packed.size);
    drain(stream, held.get());
    const View bytes = HeldBytes::view(held);
    if (is_packed(kind)) {
      read_archive(Archive(bytes, kind), packed);
    } else if (Binary binary = read_binary(bytes, kind, {}, options_);
               !binary.image_bytes.empty() || binary.has_code()) {
      binary.name = packed.name;
      reading_.binaries.push_back({std::move(binary), packed.depth > 0});
    }
  }

  void drain(Stream &stream, HeldBytes *held = nullptr) {
    char *memory = buffer_.reserve(packed_step);
    while (const Size count = stream.read(memory, packed_step)) {
      charge(count, true);
      if (held != nullptr) {
        held->add({memory, count});
      }
    }
  }

  void charge(Size bytes, bool are_read) {
    if (bytes > allowance_) {
      is_past_cap_ = true;
      throw Unreadable("is past a cap: it unpacks to more than 200 times its size and 1 GiB");
    }
    allowance_ -= are_read ? bytes : 0;
  }

  Size allowance_;
  bool is_past_cap_ = false;
  const ReadOptions &options_;
  Reading &reading_;
  Buffer buffer_;
};

} // namespace

void read_packed(const View &file, const std::string &name, const ReadOptions &options,
                 Reading &reading) {
  Unpacker unpacker(file.size(), options, reading);
  const Packed packed{name, name, file.size(), 0, 0};
  const FileKind kind = kind_of(file.first(head_size).string(), name);
  if (kind == FileKind::zip || kind == FileKind::seven_zip) {
    unpacker.read_archive(Archive(file, kind), packed);
  } else {
    unpacker.read_stream(*stream_of(file), packed);
  }
}

} // namespace gencode
