#include "elf.hpp"

#include <utility>

namespace reader {
namespace {

constexpr Size elf_relocatable = 1;
constexpr Size elf_addends = 4;
constexpr Size elf_no_bytes = 8;
constexpr Size elf_bytes = 1;
constexpr Size elf_loaded = 2;
constexpr Size elf_code = 4;

} // namespace

Elf::Elf(View file) : file_(std::move(file)), head_(file_.first(64).string()) {
  const View head(head_);
  word_ = head.u8(4) == 1 ? 4 : 8;
  big_endian_ = head.u8(5) == 2;
  const Size sizes = 28 + 3 * word_;
  segment_size_ = field(head, sizes + 2, 2);
  segments_ = file_.table(field(head, 24 + word_, word_), field(head, sizes + 4, 2), segment_size_);
  const Size offset = field(head, 24 + 2 * word_, word_);
  header_size_ = field(head, sizes + 6, 2);
  if (offset == 0) {
    return;
  }
  if (header_size_ < 16 + 6 * word_) {
    damaged("its section headers are too small");
  }
  // Numbers that do not fit the file's header are in the first section's.
  count_ = field(head, sizes + 8, 2);
  if (count_ == 0) {
    table_ = file_.sub(offset, header_size_).load(table_buffer_);
    count_ = section(0).size;
  }
  table_ = file_.table(offset, count_, header_size_).load(table_buffer_);
  const Size names = field(head, sizes + 10, 2);
  names_ = bytes(section(names == 0xFFFF ? section(0).link : names)).load(names_buffer_);
}

Elf::Header Elf::section(Size index) const {
  const Size at = index * header_size_;
  Header header;
  header.name = field(table_, at, 4);
  header.type = field(table_, at + 4, 4);
  header.flags = field(table_, at + 8, word_);
  header.address = field(table_, at + 8 + word_, word_);
  header.offset = field(table_, at + 8 + 2 * word_, word_);
  header.size = field(table_, at + 8 + 3 * word_, word_);
  header.link = field(table_, at + 8 + 4 * word_, 4);
  return header;
}

std::string_view Elf::name(const Header &header) const { return names_.c_string(header.name, 32); }

View Elf::section_named(std::string_view wanted) const {
  for (Size index = 1; index < count_; ++index) {
    const Header header = section(index);
    if (name(header) == wanted) {
      return bytes(header);
    }
  }
  return {};
}

// For a file whose section headers have been stripped.
std::vector<Section> Elf::data_segments() const {
  std::vector<Section> sections;
  for (Size at = 0; at < segments_.size(); at += segment_size_) {
    if (field(segments_, at, 4) == 1) {
      const Size size = field(segments_, at + 4 * word_, word_);
      sections.push_back({"", file_.sub(field(segments_, at + word_, word_), size), 0, true});
    }
  }
  return sections;
}

View Elf::dynamic_relocations() const {
  for (Size index = 1; index < count_; ++index) {
    if (const Header header = section(index);
        header.type == elf_addends && name(header) == ".rela.dyn") {
      return bytes(header);
    }
  }
  return {};
}

std::vector<Wrapper> Elf::wrappers(const Section &segment) const {
  std::vector<Wrapper> found;
  if (word_ != 8) {
    return found;
  }
  const bool linked = field(View(head_), 16, 2) != elf_relocatable;
  Buffer buffer;
  const View records = segment.bytes.load(buffer);
  // Index by offset in words, since the linker may leave gaps between the records.
  std::vector<Size> index_at(records.size() / word_ + 1, 0);
  for (Size at = 0; records.holds(at, wrapper_size); at += word_) {
    if (field(records, at, 4) == wrapper_magic) {
      const Size pointer = linked ? field(records, at + wrapper_pointer, word_) : 0;
      found.push_back({field(records, at + 4, 4) == 2, pointer});
      index_at[(at + wrapper_pointer) / word_] = found.size();
    }
  }
  // In position-independent code, the pointers are the addends of relocations without a symbol.
  constexpr Size relocation_size = 24;
  const View relocations = linked ? dynamic_relocations() : View();
  for (Size start = 0; start < relocations.size(); start += relocation_size << 12U) {
    const View some = relocations.from(start).first(relocation_size << 12U).load(buffer);
    for (Size at = 0; some.holds(at, relocation_size); at += relocation_size) {
      const Size slot = (field(some, at, word_) - segment.address) / word_;
      if (slot < index_at.size() && index_at[slot] != 0) {
        const bool has_symbol = field(some, at + 8, word_) >> 32U != 0;
        found[index_at[slot] - 1].address = has_symbol ? 0 : field(some, at + 16, word_);
      }
    }
  }
  return found;
}

HostFile Elf::host_file() const {
  HostFile host;
  host.machine = machine() == 62 ? "x86-64" : "other";
  if (machine() == 183) {
    host.machine = "aarch64";
  }
  if (count_ == 0) {
    host.sections = data_segments();
  }
  for (Size index = 1; index < count_; ++index) {
    const Header header = section(index);
    if (header.type == 0 || header.type == elf_no_bytes) {
      continue;
    }
    const bool is_data =
        header.type == elf_bytes && (header.flags & (elf_loaded | elf_code)) == elf_loaded;
    host.sections.push_back({std::string(name(header)), bytes(header), header.address, is_data});
  }
  for (const Section &section : host.sections) {
    if (section.name == ".nvFatBinSegment") {
      host.wrappers = wrappers(section);
      break;
    }
  }
  return host;
}

} // namespace reader
