#include "binary/reader/host_file.hpp"

#include <cstdlib>

namespace gencode {
namespace {

using namespace std::string_view_literals;

constexpr Size pe_x86_64 = 0x8664;
constexpr Size pe_aarch64 = 0xAA64;
constexpr Size pe_section_size = 40;
constexpr Size pe_code = 0x20000020;
constexpr Size pe_initialised_data = 0x40;

struct CoffHeader {
  Size machine = 0;
  Size sections = 0;
  Size count = 0;
  Size strings = 0;
  Size base = 0;
  bool is_image = false;
};

// The header of /bigobj, which CUDA projects often need. Import stubs start alike, with version 0.
bool is_big_object(const View &head) {
  return head.has(0, "\0\0\xFF\xFF"sv) && head.has(12, "\xC7\xA1\xBA\xD1\xEE\xBA\xA9\x4B");
}

CoffHeader coff_header(const View &file) {
  if (is_big_object(file)) {
    return {file.u16(6), 56, file.u32(44), file.u32(48) + 20 * file.u32(52), 0, false};
  }
  CoffHeader header;
  header.is_image = file.has(0, "MZ");
  const Size at = header.is_image ? file.u32(60) + 4 : 0;
  header.machine = file.u16(at);
  header.count = file.u16(at + 2);
  header.strings = file.u32(at + 8) + 18 * file.u32(at + 12);
  header.sections = at + 20 + file.u16(at + 16);
  if (header.is_image && file.u16(at + 20) == 0x20B) {
    header.base = file.u64(at + 44);
  }
  return header;
}

std::string section_name(const View &file, const CoffHeader &header, const View &entry) {
  std::string name(entry.c_string(0, 8));
  if (starts_with(name, "/") && header.strings != 0) {
    const Size offset = std::strtoul(name.c_str() + 1, nullptr, 10);
    const std::string start = file.from(header.strings + offset).first(32).string();
    name = start.substr(0, start.find('\0'));
  }
  return name;
}

} // namespace

bool is_pe_image(const View &head) {
  return head.has(0, "MZ") && head.holds(60, 4) && head.has(head.u32(60), "PE\0\0"sv);
}

bool is_coff_object(const View &head) {
  if (is_big_object(head)) {
    return true;
  }
  // There is no magic number, so also ask for few sections and no optional header.
  return head.holds(0, 20) && (head.u16(0) == pe_x86_64 || head.u16(0) == pe_aarch64) &&
         head.u16(2) != 0 && head.u16(16) == 0;
}

HostFile read_pe(const View &file) {
  const CoffHeader header = coff_header(file);
  HostFile host;
  host.machine = header.machine == pe_x86_64 ? "x86-64" : "other";
  if (header.machine == pe_aarch64) {
    host.machine = "aarch64";
  }
  Buffer buffer;
  const View table = file.table(header.sections, header.count, pe_section_size).load(buffer);
  for (Size at = 0; at < table.size(); at += pe_section_size) {
    const View entry = table.sub(at, pe_section_size);
    if (entry.u32(20) == 0) {
      continue;
    }
    Section section;
    section.name = section_name(file, header, entry);
    section.bytes = file.sub(entry.u32(20), entry.u32(16));
    if (header.is_image && entry.u32(8) != 0) {
      section.bytes = section.bytes.first(entry.u32(8));
    }
    section.address = header.base + entry.u32(12);
    section.is_data = (entry.u32(36) & (pe_code | pe_initialised_data)) == pe_initialised_data;
    host.sections.push_back(section);
  }
  for (const Section &section : host.sections) {
    if (!starts_with(section.name, ".nvFatBi")) {
      continue;
    }
    const View records = section.bytes.load(buffer);
    for (Size at = 0; records.holds(at, wrapper_size); at += 8) {
      if (records.u32(at) == wrapper_magic) {
        const Size pointer = header.base != 0 ? records.u64(at + wrapper_pointer) : 0;
        host.wrappers.push_back({records.u32(at + 4) == wrapper_of_device_link, pointer});
      }
    }
    break;
  }
  return host;
}

} // namespace gencode
