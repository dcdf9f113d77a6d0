#include "binary/reader/contents.hpp"

#include "binary/reader/limits.hpp"

#include <algorithm>

namespace gencode {
namespace {

constexpr Size not_found = std::string_view::npos;
constexpr Needle entry_directive{".entry", 5};

// The word at or after <offset>, which ends at white space or punctuation.
std::string_view word_at(std::string_view text, Size offset) {
  Size start = std::min<Size>(offset, text.size());
  while (start < text.size() && is_space(text[start])) {
    ++start;
  }
  const auto ends_word = [](char letter) {
    return is_space(letter) || letter == '(' || letter == ',' || letter == ';' || letter == '{';
  };
  text.remove_prefix(start);
  return text.substr(0, std::find_if(text.begin(), text.end(), ends_word) - text.begin());
}

std::string_view directive(std::string_view text, std::string_view name) {
  const Size at = text.find(name);
  return at == not_found ? std::string_view() : word_at(text, at + name.size());
}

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

// The bytes of static shared memory that a kernel surely takes, by the first lines of <text>. What
// is declared outside any kernel may be for several, so there only the largest counts.
Size shared_bytes(std::string_view text, bool is_in_kernel) {
  constexpr Size enough = 4096;
  constexpr std::string_view declaration = ".shared .align ";
  text = text.substr(0, enough);
  text = text.substr(0, std::min(Needle{"\n}", 1}.find_in(text), entry_directive.find_in(text)));
  Size bytes = 0;
  for (Size at = 0; (at = Needle{declaration, 2}.find_in(text, at)) != not_found;
       at += declaration.size()) {
    const std::string_view line = text.substr(at, text.find(';', at) - at);
    const Size bits = leading_number(word_at(line, line.find(" .", declaration.size()) + 3));
    const Size own =
        contains(line, "[") ? leading_number(line.substr(line.find('[') + 1)) * bits / 8 : 0;
    bytes = is_in_kernel ? bytes + own : std::max(bytes, own);
  }
  return bytes;
}

// Reads the kernels that start between <start> and <end> of <text>.
void read_kernels(std::string_view text, Size start, Size end, bool find_hollow,
                  Contents &contents) {
  const std::string_view searched = text.substr(0, end + entry_directive.text.size() - 1);
  for (Size at = start; (at = entry_directive.find_in(searched, at)) != not_found;) {
    const bool starts_word = at == 0 || is_space(text[at - 1]);
    const bool is_declaration =
        contains(text.substr(0, at).substr(at - std::min<Size>(at, 10)), ".extern");
    at += entry_directive.text.size();
    if (starts_word && !is_declaration && at < text.size() && is_space(text[at])) {
      const std::string_view name = word_at(text, at);
      Kernel &kernel = contents.kernels.emplace_back();
      kernel.name = name;
      if (find_hollow) {
        find_hollow_ptx(text, name.data() + name.size() - text.data(), kernel);
        contents.shared_bytes =
            std::max(contents.shared_bytes, shared_bytes(text.substr(at), true));
      }
    }
  }
  if (contents.kernels.empty()) {
    find_declarations(text.substr(start, end - start), contents);
  }
}

// The end of the comment or string at <at>, which is not_found if it has none; or <at> itself if
// there is neither.
Size end_of_comment(std::string_view text, Size at) {
  const std::string_view open = text.substr(at, text[at] == '"' ? 1 : 2);
  if (open != "\"" && open != "//" && open != "/*") {
    return at;
  }
  if (open == "//") {
    return text.find('\n', at);
  }
  const std::string_view close = open == "/*" ? "*/" : open;
  const Size end = text.find(close, at + open.size());
  return end == not_found ? end : end + close.size();
}

// Blanks out comments and strings. Returns whether they all end.
bool blank_comments(std::string &text) {
  for (Size at = 0; (at = text.find_first_of("/\"", at)) != not_found;) {
    const Size end = end_of_comment(text, at);
    // A last comment may lack its line end, unless it announces a kernel.
    const bool may_be_last = text.compare(at, 2, "//") == 0 && end == not_found &&
                             !starts_with(word_at(text, at + 2), ".");
    const Size length = std::min<Size>(end, text.size()) - at;
    text.replace(at, length, length, ' ');
    if (end == not_found) {
      return may_be_last;
    }
    at = std::max(end, at + 1);
  }
  return true;
}

bool is_whole_ptx(std::string_view text) {
  const auto count = [&](char letter) { return std::count(text.begin(), text.end(), letter); };
  const Size last_entry = text.rfind(".entry");
  const Size end = text.find_last_not_of(" \t\r");
  return count('{') == count('}') && count('(') == count(')') && end != not_found &&
         (text[end] == '\n' || text[end] == '}' || text[end] == ';') &&
         (last_entry == not_found || text.find_first_of("};", last_entry) != not_found);
}

// What the first directives of <text> say, if they are as PTX must have them.
std::optional<Image> image_of_text(std::string_view text) {
  const std::string_view version = directive(text, ".version");
  std::string_view target = directive(text, ".target");
  target.remove_prefix(std::min(target.size(), target.find('_') + 1));
  Image image = Image::parse(std::string(target) + "-virtual");
  image.isa = Version::parse(version);
  if (image.arch < 10 || image.arch > 9999 || image.arch_name() != target || version.size() > 4 ||
      image.isa.str() != version || version.empty()) {
    return std::nullopt;
  }
  return image;
}

struct ModuleSpan {
  Size length = 0;      // up to the end of its last whole statement or function
  bool is_over = false; // what follows is no part of it
};

// How far the module that <text> starts with goes. A Rust string has no end mark, so the module
// ends where a function is followed by no directive.
ModuleSpan span_of_module(std::string_view text) {
  ModuleSpan span;
  int depth = 0;
  bool is_between = false;
  for (Size at = 0; at < text.size() && !span.is_over; ++at) {
    const char letter = text[at];
    if (const Size end = letter == '/' || letter == '"' ? end_of_comment(text, at) : at;
        end != at) {
      at = std::min<Size>(end, text.size()) - 1;
    } else if (is_between && !is_space(letter) && letter != ';' &&
               (letter != '.' || word_at(text, at) == ".version")) {
      span.is_over = at + 1 < text.size();
    } else if (!is_between || letter == '.') {
      depth += static_cast<int>(letter == '{') - static_cast<int>(letter == '}');
      is_between = depth == 0 && (letter == '}' || letter == ';');
      span = {is_between ? at + 1 : span.length, depth < 0};
    }
  }
  return span;
}

// Whether <text> has gaps that printf or a template engine is to fill. Registers start with % too.
bool is_template(std::string_view text) {
  for (Size at = 0; (at = text.find('%', at)) != not_found && at + 2 < text.size(); ++at) {
    const auto after = static_cast<unsigned char>(text[at + 2]);
    if (text[at + 1] == '%' ||
        (contains("sdu", text.substr(at + 1, 1)) && std::isalnum(after) == 0 && after != '<')) {
      return true;
    }
  }
  return contains_any(text, {"${", "{{", ".entry {", ".entry %", ".entry $"});
}

} // namespace

Contents read_ptx(const View &ptx, bool find_hollow) {
  constexpr Size step = 4 * longest_hollow_ptx;
  Contents contents;
  Buffer buffer;
  const std::string_view start = ptx.first(step).load(buffer).text();
  if (directive(start, ".target").empty()) {
    damaged("an image of PTX has no .target");
  }
  // In a build with -G, every kernel looks as if it worked.
  const std::string_view target = start.substr(start.find(".target"));
  find_hollow = find_hollow && !contains(target.substr(0, target.find('\n')), "debug");
  contents.shared_bytes = shared_bytes(target, false);
  if (ptx.is_in_memory() || ptx.size() <= step) {
    const std::string_view text = ptx.is_in_memory() ? ptx.text() : start;
    read_kernels(text, 0, text.size(), find_hollow, contents);
    return contents;
  }
  // The window keeps a little of what is behind, and enough ahead to hold a hollow kernel.
  constexpr Size behind = 16;
  std::string window(start);
  Size first = 0;
  for (Size at = step; at < ptx.size(); at += step, first = behind) {
    const Size end = window.size() - longest_hollow_ptx;
    read_kernels(window, first, end, find_hollow, contents);
    window.erase(0, end - behind).append(ptx.from(at).first(step).load(buffer).text());
  }
  read_kernels(window, first, window.size(), find_hollow, contents);
  return contents;
}

Entry bare_ptx(const View &file, std::string &text) {
  if (file.size() > limits::image) {
    throw Unreadable("is past a cap: an image is larger than 1 GiB");
  }
  text = file.string();
  text.resize(std::min(text.size(), text.find('\0')));
  const bool comments_end = blank_comments(text);
  const std::optional<Image> image = image_of_text(text);
  if (!image) {
    damaged("it has no .version and .target, as PTX must");
  }
  if (!comments_end || !is_whole_ptx(text)) {
    throw Unreadable("is truncated: its text stops in the middle of something");
  }
  return {*image, View(text), Codec::none, text.size(), file.size(), false};
}

std::optional<Entry> embedded_ptx(const View &data, Size &offset, std::string &text) {
  constexpr Size longest_head = 256;
  const Size target = offset;
  offset += ptx_target.text.size();
  const Size earliest = target - std::min(target, longest_head);
  const std::string before = data.sub(earliest, target - earliest).string();
  const Size version = before.rfind(".version");
  if (version == not_found || before.find('\0', version) != not_found) {
    return std::nullopt;
  }
  const View rest = data.from(earliest + version).first(limits::image);
  ModuleSpan span;
  for (Size step = 4096; !span.is_over; step *= 4) {
    text = rest.first(step).string();
    text.resize(std::min(text.size(), text.find('\0')));
    span = span_of_module(text);
    if (!span.is_over && text.size() < step) {
      // All up to the end mark has been read, and is not searched again.
      offset = std::max(offset, earliest + version + text.size());
      break;
    }
  }
  offset = std::max(offset, earliest + version + span.length);
  text.resize(span.length);
  blank_comments(text);
  const std::optional<Image> image = image_of_text(text);
  const bool is_generated = contains(before, "// Generated by ");
  if (!image || !contains(text, ".entry") || !is_whole_ptx(text) ||
      (!is_generated && is_template(text))) {
    return std::nullopt;
  }
  return Entry{*image, View(text), Codec::none, text.size(), text.size(), false};
}

} // namespace gencode
