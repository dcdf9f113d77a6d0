// ELF files of any class, byte order and CPU.
#pragma once

#include "host_file.hpp"

namespace reader {

class Elf {
public:
  static constexpr Size cuda_machine = 190;
  static constexpr Size symbol_table = 2;

  struct Header {
    Size name = 0;
    Size type = 0;
    Size flags = 0;
    Size address = 0;
    Size offset = 0;
    Size size = 0;
    Size link = 0;
  };

  explicit Elf(View file);

  [[nodiscard]] Size machine() const { return field(View(head_), 18, 2); }
  [[nodiscard]] Size section_count() const { return count_; }
  [[nodiscard]] Header section(Size index) const;
  // Only the start of a long name.
  [[nodiscard]] std::string_view name(const Header &header) const;
  [[nodiscard]] View bytes(const Header &header) const {
    return file_.sub(header.offset, header.size);
  }
  // The first section of this name; empty if there is none.
  [[nodiscard]] View section_named(std::string_view wanted) const;
  [[nodiscard]] HostFile host_file() const;

private:
  [[nodiscard]] Size field(const View &view, Size offset, Size width) const {
    return view.number(offset, width, big_endian_);
  }
  [[nodiscard]] std::vector<Section> data_segments() const;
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

} // namespace reader
