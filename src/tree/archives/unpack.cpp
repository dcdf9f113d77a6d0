
#include "binary/reader/limits.hpp"
#include "tree/archives/libarchive.hpp"
#include "tree/archives/packed_tree.hpp"
#include "tree/archives/place.hpp"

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
  std::string path; // which tells what it should be; without the ending of a compression
  Wanted wanted;
  Size size = 0;        // 0 if that is not known
  int depth = 0;        // how many archives it is in
  int compressions = 0; // how many times it has been decompressed since
};

class Unpacker {
public:
  Unpacker(Size size, const Interest &interest)
      : allowance_(size * limits::unpacking + limits::unpacking_allowance), interest_(interest) {}

  // NOLINTNEXTLINE(misc-no-recursion): bounded by limits::nesting
  void read_archive(Archive &&archive, const Packed &packed, Reading &reading) {
    if (packed.depth == limits::nesting) {
      throw Unreadable("is past a cap: archives are nested more than 4 deep");
    }
    const auto tree = std::make_shared<PackedTree>();
    while (const std::optional<ArchiveMember> member = archive.next()) {
      // (Each folder that a path implies takes as much memory as a member.)
      const bool has_folder = tree->kind_at(folder_of('/' + member->name)) == NodeKind::folder;
      members_ += has_folder ? 1 : split(member->name, "/").size();
      if (members_ > limits::members) {
        is_past_cap_ = true;
        throw Unreadable("is past a cap: it has more than 1,000,000 members");
      }
      if (member->is_folder) {
        tree->add_folder(member->name);
      } else if (!member->target.empty()) {
        tree->add_link(member->name, member->target);
      } else if (!member->same_as.empty() && member->size == 0) {
        tree->add_hard_link(member->name, member->same_as);
      } else {
        const std::string path = '/' + member->name;
        tree->add_file(
            member->name, member->is_executable,
            read_member(archive, {path, interest_(path), member->size, packed.depth + 1}));
      }
    }
    if (archive.lacks_end_mark()) {
      reading.warning = "has no end mark, so it may have been cut between two members.";
    }
    reading.members = tree;
  }

  // It stops after the head of what is not wanted.
  // NOLINTNEXTLINE(misc-no-recursion)
  void read_stream(Stream &stream, const Packed &packed, Reading &reading) {
    std::string head = stream.peek(head_size);
    head = is_shell_script(head) ? stream.peek(script_head_size) : head;
    const FileKind kind = reading.kind = kind_of(head, packed.path);
    const Wanted &wanted = packed.wanted;
    const bool is_plain = kind == FileKind::other || kind == FileKind::bundle;
    if (is_plain && is_part_of_image(packed.path) && head == std::string(head_size, '\0')) {
      reading.members = std::make_shared<PackedTree>(); // a tar file without members
    } else if (is_plain && !wanted.text && !(wanted.mentions && starts_with(head, "#!"))) {
      require_as_named(head, packed.path);
    } else if (is_packed(kind) && !wanted.members) {
      return;
    } else if (kind == FileKind::gzip || kind == FileKind::compressed) {
      read_compressed(stream, packed, reading);
    } else if (kind == FileKind::packed) {
      read_archive(Archive(stream, kind), packed, reading);
      drain(stream);
    } else if (starts_with(head, "!<thin>")) {
      reading.warning = "is a thin archive: its members count only if they are packed beside it.";
    } else {
      read_whole(stream, packed, reading);
    }
  }

private:
  // Null if there is nothing to say of it.
  // NOLINTNEXTLINE(misc-no-recursion)
  std::shared_ptr<const Reading> read_member(Archive &archive, const Packed &member) {
    Reading reading;
    try {
      charge(member.size, false);
      if (member.wanted.needs_binary() || member.wanted.text || member.wanted.members) {
        read_stream(archive, member, reading);
      }
      drain(archive); // for its checksum
    } catch (const Unreadable &problem) {
      if (archive.is_broken() || is_past_cap_) {
        throw;
      }
      reading.error = problem.what() + std::string(".");
    }
    const bool says_nothing = reading.error.empty() && reading.warning.empty() &&
                              reading.text.empty() && reading.links.machine.empty() &&
                              !reading.mentions.opens_cuda && !reading.binary && !reading.members;
    return says_nothing ? nullptr : std::make_shared<Reading>(std::move(reading));
  }

  // NOLINTNEXTLINE(misc-no-recursion)
  void read_compressed(Stream &stream, Packed packed, Reading &reading) {
    if (++packed.compressions > limits::nesting) {
      throw Unreadable("is past a cap: it is compressed more than 4 times");
    }
    if (const Size dot = packed.path.rfind('.'); contains(base_name(packed.path), ".")) {
      packed.path.resize(dot);
    }
    packed.size = 0;
    const FileKind kind = reading.kind;
    try {
      if (kind == FileKind::gzip) {
        read_stream(*gunzip(stream), packed, reading);
      } else {
        Archive plain(stream, kind);
        plain.next();
        read_stream(plain, packed, reading);
      }
    } catch (const Unreadable &) {
      reading.kind = kind;
      throw;
    }
  }

  // NOLINTNEXTLINE(misc-no-recursion)
  void read_whole(Stream &stream, const Packed &packed, Reading &reading) {
    const auto held = std::make_shared<HeldBytes>(packed.size);
    drain(stream, held.get());
    const View bytes = HeldBytes::view(held);
    if (is_packed(reading.kind)) {
      read_archive(Archive(bytes, reading.kind), packed, reading);
    } else {
      reading = read_file(bytes, packed.path, packed.wanted);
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
  Size members_ = 0;
  const Interest &interest_;
  Buffer buffer_;
};

} // namespace

Reading unpack(const View &file, const std::string &name, const Interest &interest) {
  Unpacker unpacker(file.size(), interest);
  Packed packed{name, interest(name), file.size()};
  packed.wanted.members = true;
  Reading reading;
  const std::string error = attempt([&] {
    reading.kind = kind_of(file.first(head_size).string(), name);
    if (reading.kind == FileKind::zip || reading.kind == FileKind::seven_zip) {
      unpacker.read_archive(Archive(file, reading.kind), packed, reading);
    } else {
      unpacker.read_stream(*stream_of(file), packed, reading);
    }
  });
  reading.error += error;
  return reading;
}

std::shared_ptr<const Reading> read_and_unpack(const Tree &tree, const std::string &real,
                                               const Wanted &wanted, const Interest &interest) {
  std::shared_ptr<const Reading> reading = tree.read(real, wanted);
  const fs::path path = tree.on_disk(real);
  if (wanted.members && is_packed(reading->kind) && !path.empty() && reading->error.empty()) {
    reading = std::make_shared<Reading>(unpack(View::open(path), real, interest));
  }
  return reading;
}

} // namespace gencode
