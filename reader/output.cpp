#include "output.hpp"

#include <cstdlib>

#if __has_include(<cxxabi.h>)
#include <cxxabi.h>
#endif

namespace reader {
namespace {

std::string spaced(const ImageNames &names) {
  std::string text;
  for (const std::string &name : names) {
    text += (text.empty() ? "" : " ") + name;
  }
  return text;
}

std::string tabbed(const std::vector<std::string> &names) {
  std::string text;
  for (const std::string &name : names) {
    text += (text.empty() ? "" : "\t") + field(demangle(name));
  }
  return text;
}

std::string record(std::initializer_list<std::string> fields) {
  std::string line;
  for (const std::string &each : fields) {
    line += each + '|';
  }
  line.back() = '\n';
  return line;
}

const char *word_for(Holds holds) {
  constexpr const char *words[] = {"kernels", "unlinked", "data", "unread"};
  return words[static_cast<int>(holds)];
}

const char *word_for(const Scan &scan, const Summary &summary) {
  if (scan.kind == FileKind::packed) {
    return "packed";
  }
  if (scan.is_object) {
    return "object";
  }
  const bool is_host_code = !scan.machine.empty() || scan.kind == FileKind::archive;
  return is_host_code || summary.image_bytes.empty() ? "binary" : "image";
}

} // namespace

std::string field(std::string_view text) {
  constexpr std::string_view special = "%[]\\;|";
  std::string escaped;
  for (const char letter : text) {
    if (const Size index = special.find(letter); index != std::string_view::npos) {
      escaped += '%' + std::to_string(index);
    } else {
      escaped += static_cast<unsigned char>(letter) < ' ' ? '?' : letter;
    }
  }
  return escaped;
}

std::string demangle(std::string name) {
  // Relocatable code puts a module's id, of the given length, before a static name.
  constexpr std::string_view prefix = "__nv_static_";
  if (starts_with(name, prefix)) {
    char *end = nullptr;
    const Size length = std::strtoul(name.c_str() + prefix.size(), &end, 10);
    const auto digits_end = static_cast<Size>(end - name.c_str());
    if (length < name.size() && digits_end + length + 2 < name.size()) {
      name.erase(0, digits_end + length + 2);
    }
  }
#if __has_include(<cxxabi.h>)
  if (starts_with(name, "_Z")) {
    const std::unique_ptr<char, void (*)(void *)> plain(
        abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
    if (plain) {
      return plain.get();
    }
  }
#endif
  return name;
}

std::string describe(const std::string &name, const Scan &scan, const Summary &summary,
                     bool sizes) {
  using std::to_string;
  std::string text = record({"file", field(name), word_for(scan, summary), scan.machine,
                             summary.toolkit == 0 ? "" : to_string(summary.toolkit)});
  for (const auto &[key, part] : summary.parts) {
    text += record({"part", word_for(key.holds), to_string(part.units), to_string(part.kernels),
                    spaced(key.images), spaced(key.places), spaced(key.inputs),
                    key.embedded ? "embedded" : "", to_string(key.id), tabbed(part.kernel_names),
                    tabbed(part.members)});
  }
  for (const std::string &member : scan.hidden) {
    text += record({"hidden", field(member.empty() ? name : member)});
  }
  for (const Codec codec : summary.missing_codecs) {
    text += record({"lacks", codec_name(codec)});
  }
  for (const auto &[image, bytes] : summary.image_bytes) {
    text += record({"size", "image", to_string(bytes), image});
  }
  if (sizes) {
    for (const auto &[bytes, unit] : summary.largest_units) {
      text += record({"size", "unit", to_string(bytes), tabbed({unit})});
    }
    for (const auto &[bytes, kernel] : summary.largest_kernels) {
      text += record({"size", "kernel", to_string(bytes), tabbed({kernel})});
    }
  }
  return text;
}

} // namespace reader
