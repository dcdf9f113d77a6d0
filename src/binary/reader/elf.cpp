#include "binary/reader/elf.hpp"

#include <utility>

namespace gencode {

Elf::Elf(View file) : file_(std::move(file)), head_(file_.first(elf::header_size_64).string()) {
  const View head(head_);
  word_ = head.u8(elf::ei_class) == elf::class_32 ? 4 : 8;
  big_endian_ = head.u8(elf::ei_data) == elf::data_big_endian;
  // From e_entry on, the offsets depend on the class.
  const Size e_phoff = elf::e_entry + word_;
  const Size e_shoff = e_phoff + word_;
  const Size e_phentsize = e_shoff + word_ + 6;
  const Size e_phnum = e_phentsize + 2;
  const Size e_shentsize = e_phnum + 2;
  const Size e_shnum = e_shentsize + 2;
  const Size e_shstrndx = e_shnum + 2;
  segment_size_ = field(head, e_phentsize, 2);
  segments_ = file_.table(field(head, e_phoff, word_), field(head, e_phnum, 2), segment_size_);
  const Size offset = field(head, e_shoff, word_);
  header_size_ = field(head, e_shentsize, 2);
  if (offset == 0) {
    return;
  }
  if (header_size_ < 16 + 6 * word_) {
    damaged("its section headers are too small");
  }
  // Numbers that do not fit the file's header are in the first section's.
  count_ = field(head, e_shnum, 2);
  if (count_ == 0) {
    table_ = file_.sub(offset, header_size_).load(table_buffer_);
    count_ = section(0).size;
  }
  table_ = file_.table(offset, count_, header_size_).load(table_buffer_);
  const Size names = field(head, e_shstrndx, 2);
  names_ = bytes(section(names == elf::shn_xindex ? section(0).link : names)).load(names_buffer_);
}

Elf::Header Elf::section(Size index) const {
  Size at = index * header_size_;
  const auto next = [&](Size width) { return field(table_, std::exchange(at, at + width), width); };
  return {next(4), next(4), next(word_), next(word_), next(word_), next(word_), next(4), next(4)};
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

std::vector<Section> Elf::segments(Size type) const {
  std::vector<Section> sections;
  Buffer buffer;
  const View table = segments_.load(buffer);
  for (Size at = 0; at < table.size(); at += segment_size_) {
    const Size p_filesz = field(table, at + 4 * word_, word_);
    // (A file of debug symbols keeps the headers of segments that it has lost.)
    if (field(table, at, 4) == type && p_filesz != 0) {
      const Size p_offset = field(table, at + word_, word_);
      const Size p_vaddr = field(table, at + 2 * word_, word_);
      sections.push_back({"", file_.sub(p_offset, p_filesz), p_vaddr, true});
    }
  }
  return sections;
}

std::vector<std::pair<Size, Size>> Elf::dynamic_entries() const {
  constexpr Size longest = 65536;
  const std::vector<Section> found = segments(elf::pt_dynamic);
  Buffer buffer;
  const View table = found.empty() ? View() : found.front().bytes.first(longest).load(buffer);
  std::vector<std::pair<Size, Size>> entries;
  for (Size at = 0; table.holds(at, 2 * word_) && field(table, at, word_) != 0; at += 2 * word_) {
    entries.emplace_back(field(table, at, word_), field(table, at + word_, word_));
  }
  return entries;
}

View Elf::at_address(Size address) const {
  for (const Section &segment : segments(elf::pt_load)) {
    if (address - segment.address < segment.bytes.size()) {
      return segment.bytes.from(address - segment.address);
    }
  }
  return {};
}

std::string Elf::machine_name() const {
  if (machine() == elf::em_aarch64) {
    return "aarch64";
  }
  return machine() == elf::em_x86_64 ? "x86-64" : "other";
}

View Elf::dynamic_relocations() const {
  for (Size index = 1; index < count_; ++index) {
    if (const Header header = section(index);
        header.type == elf::sht_rela && name(header) == ".rela.dyn") {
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
  const bool linked = !is_relocatable();
  Buffer buffer;
  const View records = segment.bytes.load(buffer);
  // Index by offset in words, since the linker may leave gaps between the records.
  std::vector<Size> index_at(records.size() / word_ + 1, 0);
  for (Size at = 0; records.holds(at, wrapper_size); at += word_) {
    if (field(records, at, 4) == wrapper_magic) {
      const Size pointer = linked ? field(records, at + wrapper_pointer, word_) : 0;
      found.push_back({field(records, at + 4, 4) == wrapper_of_device_link, pointer});
      index_at[(at + wrapper_pointer) / word_] = found.size();
    }
  }
  // In position-independent code, the pointers are the addends of relocations without a symbol.
  constexpr Size batch = elf::rela_size_64 * 4096;
  const View relocations = linked ? dynamic_relocations() : View();
  for (Size start = 0; start < relocations.size(); start += batch) {
    const View some = relocations.from(start).first(batch).load(buffer);
    for (Size at = 0; some.holds(at, elf::rela_size_64); at += elf::rela_size_64) {
      const Size slot = (field(some, at, word_) - segment.address) / word_;
      if (slot < index_at.size() && index_at[slot] != 0) {
        const bool has_symbol = field(some, at + elf::r_info_64, word_) >> 32U != 0;
        found[index_at[slot] - 1].address =
            has_symbol ? 0 : field(some, at + elf::r_addend_64, word_);
      }
    }
  }
  return found;
}

HostFile Elf::host_file() const {
  HostFile host;
  host.machine = machine_name();
  // Its section headers may have been stripped.
  if (count_ == 0) {
    host.sections = segments(elf::pt_load);
  }
  for (Size index = 1; index < count_; ++index) {
    const Header header = section(index);
    if (header.type == elf::sht_null || header.type == elf::sht_nobits) {
      continue;
    }
    const bool is_data = header.type == elf::sht_progbits &&
                         (header.flags & (elf::shf_alloc | elf::shf_execinstr)) == elf::shf_alloc;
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

} // namespace gencode
