#include "kernels.hpp"

#include "elf.hpp"
#include "limits.hpp"

#include <algorithm>

namespace reader {
namespace {

constexpr Size symbol_size = 24;
constexpr Size symbol_object = 1;
constexpr Size symbol_function = 2;
constexpr Size symbol_cuda_object = 13;
constexpr Size symbol_is_entry = 0x10;
constexpr Size ptx_step = Size{1} << 18;
constexpr std::string_view spaces = " \t\r\n";

bool holds_variables(std::string_view section) {
  return starts_with(section, ".nv.global") || section == ".nv.constant3";
}

void read_symbols(const Elf &elf, const Elf::Header &table, Contents &contents) {
  Buffer symbol_buffer;
  Buffer name_buffer;
  const View names = elf.bytes(elf.section(table.link)).load(name_buffer);
  const View symbols = elf.bytes(table).load(symbol_buffer);
  Size name_bytes = 0;
  for (Size at = 0; symbols.holds(at, symbol_size); at += symbol_size) {
    const Size type = symbols.u8(at + 4) & 0xFU;
    const Size section = symbols.u16(at + 6);
    if (section == 0) {
      continue;
    }
    if (type == symbol_function && (symbols.u8(at + 5) & symbol_is_entry) != 0) {
      const std::string_view name = names.c_string(symbols.u32(at), names.size());
      contents.kernels.push_back({std::string(name), symbols.u64(at + 16)});
      name_bytes += name.size();
      if (name_bytes > 4 * names.size()) {
        damaged("the names of an image's kernels overlap");
      }
    } else if (type == symbol_function) {
      contents.has_functions = true;
    } else if ((type == symbol_object || type == symbol_cuda_object) && !contents.has_variables) {
      contents.has_variables =
          section >= elf.section_count() || holds_variables(elf.name(elf.section(section)));
    }
  }
}

// The word at or after <offset>, which ends at white space or punctuation.
std::string_view word_at(std::string_view text, Size offset) {
  const Size start = std::min<Size>(text.size(), text.find_first_not_of(spaces, offset));
  return text.substr(start, text.find_first_of(" \t\r\n(,;{", start) - start);
}

bool is_space(char letter) { return spaces.find(letter) != std::string_view::npos; }

// Looks at the first words of each line that is not indented, as those in a function are.
void find_declarations(std::string_view text, Contents &contents) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    if (!starts_with(line, ".")) {
      continue;
    }
    std::string_view word = word_at(line, 0);
    if (word == ".visible" || word == ".weak" || word == ".common") {
      word = word_at(line, line.find(word) + word.size());
    }
    contents.has_variables |= word == ".global" || word == ".const";
    contents.has_functions |= word == ".func";
  }
}

void read_statements(std::string_view text, Contents &contents) {
  constexpr std::string_view entry = ".entry";
  const View view(text);
  for (Size at = 0; (at = view.find(entry, at, entry.size() - 1)) < text.size();) {
    const bool starts_word = at == 0 || is_space(text[at - 1]);
    const bool is_declaration =
        text.substr(0, at).substr(at - std::min<Size>(at, 10)).find(".extern") !=
        std::string_view::npos;
    at += entry.size();
    if (starts_word && !is_declaration && at < text.size() && is_space(text[at])) {
      contents.kernels.push_back({std::string(word_at(text, at)), 0});
    }
  }
  if (contents.kernels.empty()) {
    find_declarations(text, contents);
  }
}

// Blanks out comments and strings. Returns whether they all end.
bool blank_comments(std::string &text) {
  for (Size at = 0; (at = text.find_first_of("/\"", at)) != std::string::npos;) {
    std::string_view close = "\"";
    if (text[at] == '/') {
      const std::string_view open = std::string_view(text).substr(at, 2);
      if (open != "//" && open != "/*") {
        ++at;
        continue;
      }
      close = open == "//" ? "\n" : "*/";
    }
    const Size end = text.find(close, at + close.size());
    const Size length = std::min(end, text.size()) - at;
    const bool announces = starts_with(word_at(text, at + 2), ".");
    const Size with_close = end == std::string::npos || close == "\n" ? 0 : close.size();
    text.replace(at, length + with_close, length + with_close, ' ');
    if (end == std::string::npos) {
      // A last comment may lack its line end, unless it announces a kernel.
      return close == "\n" && !announces;
    }
    at = end;
  }
  return true;
}

bool is_whole_ptx(std::string_view text) {
  const auto count = [&](char letter) { return std::count(text.begin(), text.end(), letter); };
  const Size last_entry = text.rfind(".entry");
  const Size end = text.find_last_not_of(" \t\r");
  return count('{') == count('}') && count('(') == count(')') && end != std::string_view::npos &&
         (text[end] == '\n' || text[end] == '}' || text[end] == ';') &&
         (last_entry == std::string_view::npos ||
          text.find_first_of("};", last_entry) != std::string_view::npos);
}

bool is_arch(std::string_view text) {
  const Size digits = std::min(text.size(), text.find_first_not_of("0123456789"));
  const std::string_view suffix = text.substr(digits);
  return digits >= 2 && digits <= 4 && text[0] != '0' &&
         (suffix.empty() || suffix == "a" || suffix == "f");
}

std::string_view directive(std::string_view text, std::string_view name) {
  const Size at = text.find(name);
  return at == std::string_view::npos ? std::string_view() : word_at(text, at + name.size());
}

} // namespace

Contents read_cubin(const View &cubin) {
  const std::string start = cubin.first(64).string();
  const View head(start);
  if (!head.has(0, "\177ELF\2")) {
    damaged("an image of machine code is no ELF file");
  }
  const Elf elf(cubin);
  Contents contents;
  for (Size index = 1; index < elf.section_count(); ++index) {
    const Elf::Header header = elf.section(index);
    if (header.type == Elf::symbol_table) {
      read_symbols(elf, header, contents);
      break;
    }
  }
  if (head.u8(8) == 7) {
    contents.toolkit = head.u32(20);
  } else if (const View note = elf.section_named(".note.nv.cuinfo"); note.holds(28, 4)) {
    contents.toolkit = note.u32(28);
  }
  constexpr Size most_plausible = 999;
  contents.toolkit = contents.toolkit <= most_plausible ? contents.toolkit : 0;
  return contents;
}

Contents read_ptx(const View &ptx) {
  Contents contents;
  Buffer buffer;
  std::string lines;
  for (Size at = 0; at == 0 || at < ptx.size(); at += ptx_step) {
    const std::string_view more = ptx.from(at).first(ptx_step).load(buffer).text();
    if (at == 0 && directive(more, ".target").empty()) {
      damaged("an image of PTX has no .target");
    }
    // A statement's end is a safe place to stop, unlike a line's.
    const Size cut = at + ptx_step < ptx.size() ? more.rfind(';') + 1 : more.size();
    if (cut > 0) {
      const Size first = lines.empty() ? 0 : std::min(cut - 1, more.find(';')) + 1;
      read_statements(lines.append(more.substr(0, first)), contents);
      read_statements(more.substr(first, cut - first), contents);
      lines.clear();
    }
    lines += more.substr(cut);
  }
  return contents;
}

Image bare_cubin(const View &file) {
  const Elf elf(file);
  const Size flags = file.u32(48);
  const bool old_abi = file.u8(8) == 7;
  std::string arch = std::to_string((old_abi ? flags : flags >> 8U) & 0xFFU);
  if (!is_arch(arch)) {
    damaged("it names no architecture");
  }
  // Only the assembler's note of its own options has the f.
  const std::string options = elf.section_named(".note.nv.tkinfo").first(4096).string();
  if (options.find("sm_" + arch + 'f') != std::string::npos) {
    arch += 'f';
  } else if ((flags & (old_abi ? 0x800U : 0x8U)) != 0 ||
             elf.section_named(".nv.compat").has(0, "\2\11\1")) {
    arch += 'a';
  }
  return {ImageKind::sass, arch + "-real", file, Codec::none, file.size(), file.size(), false};
}

Image bare_ptx(const View &file, std::string &text) {
  if (file.size() > limits::image) {
    throw Unreadable("is past a cap: an image is larger than 1 GiB");
  }
  text = file.string();
  text.resize(std::min(text.size(), text.find('\0')));
  const bool comments_end = blank_comments(text);
  const std::string_view version = directive(text, ".version");
  std::string_view target = directive(text, ".target");
  target.remove_prefix(std::min(target.size(), target.find('_') + 1));
  const Size dot = version.find('.');
  if (!is_arch(target) || dot == 0 || dot > 2 || version.size() != dot + 2 ||
      version.find_first_not_of("0123456789.") != std::string_view::npos || version.back() == '.') {
    damaged("it has no .version and .target, as PTX must");
  }
  if (!comments_end || !is_whole_ptx(text)) {
    throw Unreadable("is truncated: its text stops in the middle of something");
  }
  const std::string name = std::string(target) + "-virtual@" + std::string(version);
  return {ImageKind::ptx, name, View(text), Codec::none, text.size(), file.size(), false};
}

} // namespace reader
