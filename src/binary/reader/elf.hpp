// ELF files of any class, byte order and CPU.
#pragma once

#include "binary/reader/host_file.hpp"

namespace gencode {

// The numbers of the ELF specification, by their names there.
namespace elf {

constexpr Size ei_class = 4;
constexpr Size ei_data = 5;
constexpr Size ei_abiversion = 8;
constexpr Size e_type = 16;
constexpr Size e_machine = 18;
constexpr Size e_version = 20;
constexpr Size e_entry = 24;
constexpr Size e_flags_64 = 48;
constexpr Size header_size_64 = 64;
constexpr Size class_32 = 1;
constexpr Size data_big_endian = 2;
constexpr Size et_rel = 1;
constexpr Size em_x86_64 = 62;
constexpr Size em_aarch64 = 183;
constexpr Size em_cuda = 190;
constexpr Size pt_load = 1;
constexpr Size pt_dynamic = 2;
constexpr Size dt_needed = 1;
constexpr Size dt_strtab = 5;
constexpr Size dt_soname = 14;
constexpr Size dt_rpath = 15;
constexpr Size dt_runpath = 29;
constexpr Size stb_weak = 2;
constexpr Size st_shndx_64 = 6;
constexpr Size shn_xindex = 0xFFFF;
constexpr Size sht_null = 0;
constexpr Size sht_progbits = 1;
constexpr Size sht_symtab = 2;
constexpr Size sht_rela = 4;
constexpr Size sht_nobits = 8;
constexpr Size sht_rel = 9;
constexpr Size sht_cuda_info = 0x70000000;
constexpr Size shf_alloc = 2;
constexpr Size shf_execinstr = 4;
constexpr Size stt_object = 1;
constexpr Size stt_func = 2;
constexpr Size stt_cuda_object = 13;
constexpr Size sto_cuda_entry = 0x10;
constexpr Size sym_size_64 = 24;
constexpr Size rel_size_64 = 16;
constexpr Size rela_size_64 = 24;
constexpr Size r_info_64 = 8;
constexpr Size r_addend_64 = 16;

} // namespace elf

class Elf {
public:
  struct Header {
    Size name = 0;
    Size type = 0;
    Size flags = 0;
    Size address = 0;
    Size offset = 0;
    Size size = 0;
    Size link = 0;
    Size info = 0;
  };

  explicit Elf(View file);

  [[nodiscard]] Size machine() const { return field(View(head_), elf::e_machine, 2); }
  [[nodiscard]] bool is_relocatable() const {
    return field(View(head_), elf::e_type, 2) == elf::et_rel;
  }
  [[nodiscard]] Size section_count() const { return count_; }
  [[nodiscard]] Header section(Size index) const;
  // Without reading the rest of its header.
  [[nodiscard]] Size section_type(Size index) const {
    return field(table_, index * header_size_ + 4, 4);
  }
  // Only the start of a long name.
  [[nodiscard]] std::string_view name(const Header &header) const;
  [[nodiscard]] View bytes(const Header &header) const {
    return file_.sub(header.offset, header.size);
  }
  // The first section of this name; empty if there is none.
  [[nodiscard]] View section_named(std::string_view wanted) const;
  [[nodiscard]] std::string machine_name() const;
  [[nodiscard]] HostFile host_file() const;
  // The tags and values that the loader reads.
  [[nodiscard]] std::vector<std::pair<Size, Size>> dynamic_entries() const;
  // The bytes from <address> to the end of its segment; empty if it is in none.
  [[nodiscard]] View at_address(Size address) const;

private:
  [[nodiscard]] Size field(const View &view, Size offset, Size width) const {
    return view.number(offset, width, big_endian_);
  }
  [[nodiscard]] std::vector<Section> segments(Size type) const;
  [[nodiscard]] View dynamic_relocations() const;
  [[nodiscard]] std::vector<Wrapper> wrappers(const Section &segment) const;

  View file_;
  std::string head_;
  bool big_endian_ = false;
  Size word_ = 0;
  Size count_ = 0;
  Size header_size_ = 0;
  Buffer table_buffer_;
  Buffer names_buffer_;
  View table_;
  View names_;
  View segments_;
  Size segment_size_ = 0;
};

} // namespace gencode
