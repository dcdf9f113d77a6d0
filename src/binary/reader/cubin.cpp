#include "binary/reader/contents.hpp"

#include "binary/reader/hollow_sass.hpp"

#include <algorithm>

namespace gencode {
namespace {

// CUDA 12 writes this ABI up to sm_90, and the next from there on.
constexpr Size old_abi = 7;
constexpr Size old_flag_suffix_a = 0x800;
constexpr Size new_flag_suffix_a = 0x8;
constexpr Size cuinfo_toolkit = 28;
constexpr Size longest_names = Size{1} << 24;

bool holds_variables(const Elf &cubin, Size index) {
  if (index >= cubin.section_count()) {
    return true;
  }
  const std::string_view section = cubin.name(cubin.section(index));
  return starts_with(section, ".nv.global") || section == ".nv.constant3";
}

// Returns the symbol of each kernel.
std::vector<Size> read_symbols(const Elf &cubin, const Symbols &symbols, Contents &contents) {
  std::vector<Size> kernels;
  Size name_bytes = 0;
  for (Size index = 0; index < symbols.count(); ++index) {
    const Symbol symbol = symbols.at(index);
    if (symbol.section == 0) {
      continue;
    }
    if (symbol.type == elf::stt_func && symbol.is_entry) {
      contents.kernels.push_back(
          {std::string(symbols.name(symbol)), symbol.size, KernelState::unread, ""});
      kernels.push_back(index);
      name_bytes += contents.kernels.back().name.size();
      if (name_bytes > 4 * symbols.bytes_of_names()) {
        damaged("the names of an image's kernels overlap");
      }
    } else if (symbol.type == elf::stt_func) {
      contents.has_functions = true;
    } else if (symbol.type == elf::stt_object || symbol.type == elf::stt_cuda_object) {
      contents.has_variables = contents.has_variables || holds_variables(cubin, symbol.section);
    }
  }
  return kernels;
}

Version toolkit_of(const Elf &cubin, const View &head) {
  Size number = 0;
  if (head.u8(elf::ei_abiversion) == old_abi) {
    number = head.u32(elf::e_version);
  } else if (const View note = cubin.section_named(".note.nv.cuinfo");
             note.holds(cuinfo_toolkit, 4)) {
    number = note.u32(cuinfo_toolkit);
  }
  constexpr Size most_plausible = 999;
  const int plausible = number <= most_plausible ? static_cast<int>(number) : 0;
  return {plausible / 10, plausible % 10};
}

} // namespace

Contents read_cubin(const View &cubin, int arch, bool find_hollow) {
  const std::string start = cubin.first(elf::header_size_64).string();
  const View head(start);
  if (!head.has(0, "\177ELF\2")) {
    damaged("an image of machine code is no ELF file");
  }
  const Elf file(cubin);
  const Symbols symbols(file);
  Contents contents;
  const std::vector<Size> kernel_symbols = read_symbols(file, symbols, contents);
  contents.toolkit = toolkit_of(file, head);
  // In a build with -G, every kernel looks as if it worked.
  if (find_hollow && !kernel_symbols.empty() && file.section_named(".debug_info").size() == 0) {
    find_hollow_sass(file, symbols, arch, kernel_symbols, contents.kernels);
  }
  return contents;
}

std::optional<Contents> read_kernel_names(const View &cubin) {
  using namespace std::string_view_literals;
  // Only a kernel has a bank for its parameters.
  constexpr Needle bank{"\0.nv.constant0."sv, 13};
  // The table of the symbols' names follows, and starts in the same way.
  constexpr Needle table_start{"\0.shstrtab\0"sv, 8};
  constexpr Size shortest_step = 4096;
  thread_local std::string names;
  names.clear();
  Size end = std::string::npos;
  while (end == std::string::npos) {
    const Size before = names.size();
    const View more = cubin.from(before).first(std::max(shortest_step, before / 4));
    names.resize(before + more.size());
    more.copy(0, more.size(), &names[before]);
    if (more.size() == 0 || before > longest_names ||
        !View(names).has(elf::header_size_64, table_start.text)) {
      return std::nullopt;
    }
    end = table_start.find_in(names, before == 0 ? elf::header_size_64 + 1
                                                 : before - table_start.text.size());
  }
  Contents contents;
  const std::string_view table = std::string_view(names).substr(0, end);
  for (Size at = 0; (at = bank.find_in(table, at)) != std::string::npos;) {
    at += bank.text.size();
    contents.kernels.emplace_back().name = table.substr(at, table.find('\0', at) - at);
  }
  return contents.kernels.empty() ? std::nullopt : std::optional(std::move(contents));
}

std::optional<Entry> embedded_cubin(const View &data, Size &offset) {
  constexpr Size e_phoff = 32;
  constexpr Size e_shoff = 40;
  constexpr Size e_phentsize = 54;
  constexpr Size e_shentsize = 58;
  const View rest = data.from(offset);
  offset += cubin_start.text.size();
  try {
    if (rest.u16(elf::e_machine) != elf::em_cuda) {
      return std::nullopt;
    }
    const auto end_of = [&](Size start, Size sizes) {
      return rest.u64(start) + rest.u16(sizes) * rest.u16(sizes + 2);
    };
    const View file = rest.sub(0, std::max({end_of(e_phoff, e_phentsize),
                                            end_of(e_shoff, e_shentsize), elf::header_size_64}));
    offset += file.size() - cubin_start.text.size();
    Entry entry = bare_cubin(file);
    return read_cubin(file, entry.image.arch, false).kernels.empty() ? std::nullopt
                                                                     : std::optional(entry);
  } catch (const Unreadable &) {
    return std::nullopt; // a header by itself, as in code that writes cubins
  }
}

Entry bare_cubin(const View &file) {
  const Elf cubin(file);
  const Size flags = file.u32(elf::e_flags_64);
  const bool is_old = file.u8(elf::ei_abiversion) == old_abi;
  Image image;
  image.kind = ImageKind::sass;
  image.arch = static_cast<int>((is_old ? flags : flags >> 8U) & 0xFFU);
  if (image.arch < 10) {
    damaged("it names no architecture");
  }
  // Only the assembler's note of its own options has the f.
  const std::string options = cubin.section_named(".note.nv.tkinfo").first(4096).string();
  if (contains(options, "sm_" + image.arch_name() + 'f')) {
    image.suffix = Suffix::family;
  } else if ((flags & (is_old ? old_flag_suffix_a : new_flag_suffix_a)) != 0 ||
             cubin.section_named(".nv.compat").has(0, "\2\11\1")) {
    image.suffix = Suffix::exact;
  }
  return {image, file, Codec::none, file.size(), file.size(), false};
}

} // namespace gencode
