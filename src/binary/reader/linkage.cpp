#include "binary/reader/linkage.hpp"

#include "binary/known_libraries.hpp"
#include "binary/reader/elf.hpp"
#include "binary/reader/host_file.hpp"
#include "binary/reader/limits.hpp"

#include <functional>

namespace gencode {
namespace {

constexpr Size longest_link_name = 4096;

bool has_to_do_with_torch(const Linkage &links, std::string_view name) {
  const auto is_torch = [](std::string_view one) {
    return role_of_library(one) == LibraryRole::torch;
  };
  return is_torch(name) || any_in(links.needed, is_torch);
}

// Whether the mangled <name> is in one of Torch's namespaces, or in its C interface.
bool is_torch_symbol(std::string_view name) {
  if (!starts_with(name, "_Z")) {
    return starts_with(name, "aoti_torch_");
  }
  const std::string_view rest =
      name.substr(std::min(name.size(), name.find_first_not_of("_ZNKTIVS")));
  const std::string_view spaces[] = {"3c10", "2at", "5torch", "6caffe2"};
  return any_in(spaces, [rest](std::string_view space) { return starts_with(rest, space); });
}

bool is_nvrtc_name(std::string_view name) { return library_stem(name) == "nvrtc"; }

void note_compiler_import(std::string_view name, Linkage &links) {
  links.takes_ptx |= name == "nvrtcGetPTX";
  links.takes_machine_code |= name == "nvrtcGetCUBIN" || contains(name, "nvJitLink");
}

std::string name_at(const View &bytes, Size offset) {
  constexpr Size usual = 128;
  std::string text = bytes.from(offset).first(usual).string();
  if (text.find('\0') == std::string::npos) {
    text = bytes.from(offset).first(longest_link_name).string();
  }
  return text.substr(0, text.find('\0'));
}

void add_needed(Linkage &links, std::string name) {
  if (links.needed.size() == limits::needed_libraries) {
    throw Unreadable("is past a cap: it needs more than 1,024 libraries");
  }
  links.needed.push_back(std::move(name));
}

void read_elf_symbols(const Elf &file, Linkage &links) {
  const View section = file.section_named(".dynsym");
  Buffer symbols_buffer;
  Buffer names_buffer;
  const View symbols = section.load(symbols_buffer);
  const View names = file.section_named(".dynstr").load(names_buffer);
  for (Size at = 0; symbols.holds(at, elf::sym_size_64); at += elf::sym_size_64) {
    const std::string_view name = names.c_string(symbols.u32(at), longest_link_name);
    if (!is_torch_symbol(name)) {
      note_compiler_import(name, links);
      continue;
    }
    if (symbols.u16(at + elf::st_shndx_64) != 0) {
      links.torch_exports.push_back(symbol_hash(name));
    } else if (symbols.u8(at + 4) >> 4U != elf::stb_weak &&
               links.torch_imports.size() < limits::imported_symbols) {
      links.torch_imports.emplace_back(name);
    }
  }
}

Linkage elf_linkage(const View &bytes, std::string_view name) {
  const Elf file(bytes);
  Linkage links;
  if (file.is_relocatable() || file.machine() == elf::em_cuda) {
    return links;
  }
  links.machine = file.machine_name();
  const std::vector<std::pair<Size, Size>> entries = file.dynamic_entries();
  View strings;
  for (const auto &[tag, value] : entries) {
    strings = tag == elf::dt_strtab ? file.at_address(value) : strings;
  }
  for (const auto &[tag, value] : entries) {
    if (tag == elf::dt_needed) {
      add_needed(links, name_at(strings, value));
    } else if (tag == elf::dt_soname) {
      links.soname = name_at(strings, value);
    } else if (tag == elf::dt_rpath || tag == elf::dt_runpath) {
      (tag == elf::dt_rpath ? links.rpath : links.runpath) = split(name_at(strings, value), ":");
    }
  }
  links.is_program = !is_library_name(name) && links.soname.empty();
  if (has_to_do_with_torch(links, name) || any_in(links.needed, is_nvrtc_name)) {
    read_elf_symbols(file, links);
  }
  return links;
}

// The tables of a PE image, by their addresses.
class PeTables {
public:
  explicit PeTables(const View &file) : file_(file), host_(read_pe(file)) {
    constexpr Size e_lfanew = 60;
    constexpr Size coff_size = 24;
    optional_header_ = file.u32(e_lfanew) + coff_size;
  }

  Linkage read(std::string_view name) {
    Linkage links;
    links.machine = host_.machine;
    links.is_windows = true;
    links.is_program = !is_library_name(name);
    if (file_.u16(optional_header_) == magic_64) {
      read_imports(links);
      if (has_to_do_with_torch(links, name)) {
        read_exports(links);
      }
    }
    return links;
  }

private:
  static constexpr Size magic_64 = 0x20B;
  static constexpr Size image_base = 24;
  static constexpr Size exports_entry = 112;
  static constexpr Size imports_entry = 120;

  [[nodiscard]] View at(Size relative) const {
    const Size address = file_.u64(optional_header_ + image_base) + relative;
    for (const Section &section : host_.sections) {
      if (relative != 0 && address - section.address < section.bytes.size()) {
        return section.bytes.from(address - section.address);
      }
    }
    return {};
  }

  void read_imports(Linkage &links) const {
    constexpr Size entry_size = 20;
    constexpr Size name_field = 12;
    Size count = 0;
    for (View entry = at(file_.u32(optional_header_ + imports_entry));
         entry.holds(0, entry_size) && entry.u32(name_field) != 0; entry = entry.from(entry_size)) {
      add_needed(links, name_at(at(entry.u32(name_field)), 0));
      const bool is_torch = role_of_library(links.needed.back()) == LibraryRole::torch;
      const bool is_compiler = contains_any(lower(links.needed.back()), {"nvrtc", "nvjitlink"});
      for (View slot = is_torch || is_compiler ? at(entry.u32(0)) : View();
           slot.holds(0, sizeof(Size)) && slot.u64(0) != 0 && count++ < limits::imported_symbols;
           slot = slot.from(sizeof(Size))) {
        // (A name follows a hint of two bytes.)
        const std::string name = name_at(at(slot.u64(0)), 2);
        note_compiler_import(name, links);
        links.torch_imports.push_back(is_torch ? name : "");
      }
    }
    links.torch_imports = those_in(links.torch_imports, std::not_fn(&std::string::empty));
  }

  void read_exports(Linkage &links) const {
    constexpr Size count_field = 24;
    constexpr Size names_field = 32;
    const View table = at(file_.u32(optional_header_ + exports_entry));
    if (!table.holds(names_field, 4)) {
      return;
    }
    Buffer buffer;
    const View names = at(table.u32(names_field)).table(0, table.u32(count_field), 4).load(buffer);
    for (Size offset = 0; offset < names.size(); offset += 4) {
      links.torch_exports.push_back(symbol_hash(name_at(at(names.u32(offset)), 0)));
    }
  }

  View file_;
  HostFile host_;
  Size optional_header_ = 0;
};

} // namespace

Linkage read_linkage(const View &file, FileKind kind, std::string_view name) {
  Linkage links;
  if (kind == FileKind::elf) {
    links = elf_linkage(file, name);
  } else if (kind == FileKind::pe && file.has(0, "MZ")) {
    links = PeTables(file).read(name);
  }
  std::sort(links.torch_exports.begin(), links.torch_exports.end());
  return links;
}

Mentions read_mentions(const View &file) {
  constexpr Needle mark{", V1", 2};
  constexpr Size before = 16;
  Mentions mentions;
  for (Size at = before; (at = file.find({mark}, at)) < file.size(); ++at) {
    if (contains(file.sub(at - before, before).string(), "release ")) {
      mentions.release = Version::parse(file.from(at + 3).first(before).string());
      mentions.opens_cuda = true;
      return mentions;
    }
  }
  mentions.opens_cuda =
      file.find({{"libcuda", 4}, {"nvcuda.dll", 1}, {"libnv", 4}, {"cudart64", 1}}, 0) <
      file.size();
  return mentions;
}

} // namespace gencode
