// The reader on hand-made bytes, for what nvcc cannot be made to write.
#include "../../reader/archive.hpp"
#include "../../reader/kernels.hpp"
#include "../../reader/output.hpp"

#include <cstdio>

using reader::Size;
using reader::View;

namespace {

int failures = 0;

void expect(bool holds, const char *what, const std::string &got = "") {
  if (!holds) {
    std::printf("FAILED: %s\n%s\n", what, got.c_str());
    ++failures;
  }
}

void put(std::string &bytes, Size offset, Size width, Size value) {
  for (Size index = 0; index < width; ++index) {
    bytes[offset + index] = static_cast<char>(value >> (8 * index));
  }
}

std::string ptx_image(Size arch, std::string text, Size flags = 0, Size plain_size = 0) {
  text = ".version 8.7\n.target sm_" + std::to_string(arch) + '\n' + text;
  text.resize((text.size() + 8) / 8 * 8);
  std::string header(64, '\0');
  put(header, 0, 2, 1);
  put(header, 2, 2, 0x101);
  put(header, 4, 4, header.size());
  put(header, 8, 8, text.size());
  put(header, 16, 4, plain_size != 0 ? text.size() : 0);
  put(header, 24, 2, 7);
  put(header, 26, 2, 8);
  put(header, 28, 4, arch);
  put(header, 40, 8, flags);
  put(header, 56, 8, plain_size);
  return header + text;
}

std::string fatbin(const std::string &images) {
  std::string header = std::string(reader::fatbin_magic) + std::string(8, '\0');
  put(header, 8, 8, images.size());
  return header + images;
}

std::string archive(const std::string &name, const std::string &content) {
  std::string header(60, ' ');
  header.replace(0, name.size() + 1, name + '/');
  header.replace(48, std::to_string(content.size()).size(), std::to_string(content.size()));
  header.replace(58, 2, "`\n");
  return "!<arch>\n" + header + content + std::string(content.size() % 2, '\n');
}

// What the reader prints for <bytes>, or why it refuses them.
std::string read(const std::string &bytes) {
  try {
    const reader::Scan scan = reader::scan(View(bytes), "input");
    return reader::describe("input", scan, reader::summarise(scan, {}), false);
  } catch (const reader::Unreadable &problem) {
    return std::string("refused: ") + problem.what();
  }
}

void expect_read(const std::string &bytes, const char *part) {
  const std::string text = read(bytes);
  expect(text.find(part) != std::string::npos, part, text);
}

template <class Action> bool is_refused(Action action) {
  try {
    action();
  } catch (const reader::Unreadable &) {
    return true;
  }
  return false;
}

void test_views() {
  const View view(std::string_view("\1\2\3\4abc\0", 8));
  expect(view.u32(0) == 0x04030201 && view.number(0, 2, true) == 0x0102, "both byte orders");
  expect(view.find("bc", 0) == 5 && view.find("bd", 0) == view.size(), "find");
  expect(is_refused([&] { return view.u32(5); }), "a read past the end");
  expect(is_refused([&] { return view.sub(4, ~Size{0}); }), "a size that wraps around");
  expect(is_refused([&] { return view.table(0, Size{1} << 62, 8); }), "a count that wraps around");
  expect(is_refused([&] { return view.sub(0, 6).sub(4, 4); }), "a part of a part");
}

void test_fatbins() {
  const std::string one = ".visible .entry one()\n{\n}\n";
  const std::string both = one + ".visible .entry two()\n{\n}\n";
  const std::string unit = fatbin(ptx_image(80, both) + ptx_image(90, one));
  expect_read(unit + unit, "|2|2|80-virtual@8.7 90-virtual@8.7|80-virtual@8.7|");
  expect_read(fatbin(ptx_image(90, one, 0x100000)), "90a-virtual");
  expect_read(fatbin(ptx_image(100, one, 0x200000)), "100f-virtual");
  expect_read(unit.substr(0, unit.size() - 8), "refused");
  expect_read(unit + "rubbish!", "refused");
  expect_read(fatbin(ptx_image(80, "not zstd", 0x8000, 100)), "refused");
  expect_read(fatbin(ptx_image(80, "bomb", 0x8000, Size{1} << 40)), "past a cap");

  const std::string data = "data...." + unit + std::string(reader::fatbin_magic) + "no fatbin";
  const auto found = reader::search_fatbins(View(data));
  expect(found.size() == 1 && found[0].offset == 8, "one fatbin among data");
}

void test_archives() {
  std::string bytes = fatbin(ptx_image(80, ".visible .entry one()\n{\n}\n"));
  bytes = archive("k.fatbin", bytes);
  expect_read(bytes, "|one|k.fatbin");
  expect_read(bytes.substr(0, bytes.size() - 2), "refused");
  for (int depth = 0; depth < 4; ++depth) {
    bytes = archive("inner.a", bytes);
  }
  expect_read(bytes, "nested more than 4 deep");
}

void test_text() {
  expect(reader::field("a;b|[c]\\%\n") == "a%4b%5%1c%2%3%0?", "escaping");
  expect(reader::demangle("_Z1kPi") == "k(int*)", "demangling");
  expect(reader::demangle("__nv_static_99__x") == "__nv_static_99__x", "a false prefix");
}

} // namespace

int main() {
  test_views();
  test_fatbins();
  test_archives();
  test_text();
  return failures;
}
