// The symbol table of a cubin.
#pragma once

#include "binary/reader/elf.hpp"

namespace gencode {

struct Symbol {
  Size name = 0; // its offset
  Size type = 0;
  bool is_entry = false;
  Size section = 0; // 0 if it is defined elsewhere
  Size value = 0;
  Size size = 0;
};

class Symbols {
public:
  explicit Symbols(const Elf &cubin) {
    for (Size index = 1; index < cubin.section_count(); ++index) {
      if (cubin.section_type(index) == elf::sht_symtab) {
        const Elf::Header header = cubin.section(index);
        names_ = cubin.bytes(cubin.section(header.link)).load(names_buffer_);
        table_ = cubin.bytes(header).load(table_buffer_);
        break;
      }
    }
  }

  [[nodiscard]] Size count() const { return table_.size() / elf::sym_size_64; }
  [[nodiscard]] Size bytes_of_names() const { return names_.size(); }
  [[nodiscard]] Symbol at(Size index) const {
    const View entry = table_.sub(index * elf::sym_size_64, elf::sym_size_64);
    const Size st_info = entry.u8(4);
    const Size st_other = entry.u8(5);
    return {entry.u32(0), st_info & 0xFU, (st_other & elf::sto_cuda_entry) != 0,
            entry.u16(6), entry.u64(8),   entry.u64(16)};
  }
  [[nodiscard]] std::string_view name(const Symbol &symbol) const {
    return names_.c_string(symbol.name, names_.size());
  }

private:
  Buffer names_buffer_;
  Buffer table_buffer_;
  View names_;
  View table_;
};

} // namespace gencode
