// The reader on hand-made bytes, for what nvcc cannot be made to write.
#include "binary/reader/codecs.hpp"
#include "binary/reader/fatbin.hpp"
#include "binary/reader/units.hpp"
#include "testing.hpp"

#include <random>

namespace gencode::testing {
namespace {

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
  std::string header = std::string(fatbin_magic) + std::string(8, '\0');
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

// The parts of <bytes>, or why they are refused.
std::string read(const std::string &bytes, const char *name = "input") {
  try {
    const FileKind kind = kind_of(bytes.substr(0, head_size), name);
    std::string text;
    for (const Part &part : read_binary(View(bytes), kind, "", {}).parts) {
      text += '<' + join(part.names, " ") + " in";
      for (const auto &[image, state] : part.places) {
        text += ' ' + image.name() + ' ' + state_name(state);
      }
      text += " x" + std::to_string(part.kernels) + ' ' + join(part.members, " ") + '>';
    }
    return text;
  } catch (const Unreadable &problem) {
    return std::string("refused: ") + problem.what();
  }
}

void expect_read(const std::string &bytes, const char *part) {
  const std::string text = read(bytes);
  expect(contains(text, part), part + (" is not in " + text));
}

void test_views() {
  const View view(std::string_view("\1\2\3\4abc\0", 8));
  expect(view.u32(0) == 0x04030201 && view.number(0, 2, true) == 0x0102, "both byte orders");
  expect(view.find({{"bc"}}, 0) == 5 && view.find({{"bd"}}, 0) == view.size(), "find");
  expect(throws([&] { return view.u32(5); }), "a read past the end");
  expect(throws([&] { return view.sub(4, ~Size{0}); }), "a size that wraps around");
  expect(throws([&] { return view.table(0, Size{1} << 62, 8); }), "a count that wraps around");
  expect(throws([&] { return view.sub(0, 6).sub(4, 4); }), "a part of a part");
}

void test_fatbins() {
  const std::string one = ".visible .entry one()\n{\n}\n";
  const std::string both = one + ".visible .entry two()\n{\n}\n";
  const std::string unit = fatbin(ptx_image(80, both) + ptx_image(90, one));
  expect_read(unit + unit, "in 80-virtual real x2");
  expect_read(fatbin(ptx_image(90, one, 0x100000)), "90a-virtual");
  expect_read(fatbin(ptx_image(100, one, 0x200000)), "100f-virtual");
  expect_read(unit.substr(0, unit.size() - 8), "refused");
  expect_read(unit + "rubbish!", "refused");
  expect_read(fatbin(ptx_image(80, "not zstd", 0x8000, 100)), "refused");
  expect_read(fatbin(ptx_image(80, "bomb", 0x8000, Size{1} << 40)), "past a cap");
}

void test_archives() {
  std::string bytes = fatbin(ptx_image(80, ".visible .entry one()\n{\n}\n"));
  bytes = archive("k.fatbin", bytes);
  expect_read(bytes, "<one in 80-virtual real x1 k.fatbin>");
  expect_read(bytes.substr(0, bytes.size() - 2), "refused");
  for (int depth = 0; depth < 4; ++depth) {
    bytes = archive("inner.a", bytes);
  }
  expect_read(bytes, "nested more than 4 deep");
}

void test_hollow_ptx() {
  const auto with_body = [](const std::string &body) {
    return fatbin(ptx_image(80, ".visible .entry k(.param .u64 k_param_0)\n{\n" + body + "\n}\n"));
  };
  expect_read(with_body("ret;"), "empty");
  expect_read(with_body("//\ntrap;"), "traps");
  expect_read(with_body("ld.param.u64 %rd1, [k_param_0];\nst.global.u32 [%rd1], 1;"), "real");
  expect_read(with_body("st.global.u32 [flag], 1;"), "real");
}

// A random block of LZ4, read at random places, forwards and backwards.
void test_lz4_stream() {
  std::mt19937 random(1);
  std::string packed;
  std::string plain;
  const auto add_length = [&packed](Size length) {
    if (length >= 15) {
      packed += std::string((length - 15) / 255, '\xff') + static_cast<char>((length - 15) % 255);
    }
  };
  for (bool is_last = false; !is_last;) {
    is_last = plain.size() > 5000000;
    const Size literals = (plain.empty() ? 1 : 0) + random() % (random() % 500 == 0 ? 300000 : 30);
    const Size match = random() % (random() % 500 == 0 ? 300000 : 40);
    packed += static_cast<char>(std::min<Size>(literals, 15) << 4U | std::min<Size>(match, 15));
    add_length(literals);
    for (Size index = 0; index < literals; ++index) {
      plain += static_cast<char>(random());
      packed += plain.back();
    }
    if (!is_last) {
      const Size distance =
          1 + random() % std::min<Size>(plain.size(), random() % 2 == 0 ? 20 : 65535);
      packed += {static_cast<char>(distance), static_cast<char>(distance >> 8U)};
      add_length(match);
      for (Size index = 0; index < match + 4; ++index) {
        plain += plain[plain.size() - distance];
      }
    }
  }
  const View stream = stream_lz4(View(packed), plain.size());
  for (int round = 0; round < 20; ++round) {
    const Size offset = random() % plain.size();
    const Size size = random() % std::min<Size>(plain.size() - offset, 400000);
    expect(stream.sub(offset, size).string() == plain.substr(offset, size), "a piece of LZ4");
  }
  expect(stream.string() == plain, "all of it");
  const View cut(std::string_view(packed).substr(0, packed.size() / 2));
  expect(throws([&] { return stream_lz4(cut, plain.size()).string(); }), "LZ4 that is cut short");
}

void test_kinds() {
  for (const char *head : {"", "<!DOCTYPE html>", "version https://git-lfs.github.com/spec/v1\n"}) {
    for (const char *name : {"libk.so", "libk.so.1", "k.whl", "k.dll"}) {
      expect(throws([&] { require_as_named(head, name); }), std::string(name) + " holds " + head);
    }
    expect(!throws([&] { require_as_named(head, "index.html"); }), "a file that is no library");
  }
  expect(!throws([] { require_as_named("/* GNU ld script */\nGROUP ( a.so )", "libk.so"); }),
         "a linker script");
}

} // namespace

void test_reader() {
  test_views();
  test_fatbins();
  test_archives();
  test_hollow_ptx();
  test_lz4_stream();
  test_kinds();
}

} // namespace gencode::testing
