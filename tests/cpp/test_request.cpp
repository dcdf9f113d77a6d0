// The requests that the program reads itself, against what the CMake parser makes of them.
#include "cli/cli.hpp"
#include "testing.hpp"

#include <random>

namespace gencode::testing {
namespace {

std::string described(const Items &items) {
  Words gpus;
  for (const Item &item : items) {
    const Gpu &gpu = item.gpu;
    add_once(gpus,
             item.is_native ? "native" : join({gpu.label, gpu.capability, gpu.cpu, gpu.item}, "|"));
  }
  return join(gpus, " & ");
}

} // namespace

void test_request() {
  for (const auto &[text, driver] : {std::pair{"580", "13.0"},
                                     {" r570.86.15 ", "12.8"},
                                     {"572.1", "12.8"},
                                     {"13", "13.0"},
                                     {"12.8.93", "12.8"}}) {
    expect_same(parse_driver(facts(), text).str(), driver, text);
  }
  for (const char *text : {"", "390", "13.", "12.80", "r13", "5800", "new", "0", "-580"}) {
    expect(throws([text] { parse_driver(facts(), text); }), text);
  }
  expect_same(described(parse_plain_request("5.0 9.0").value()), "5.0|5.0||5.0 & 9.0|9.0||9.0");
  expect_same(described(parse_plain_request("Jetson AGX Thor,sm_90a").value()),
              "Jetson AGX Thor|11.0|aarch64|Jetson AGX Thor & sm_90a|9.0||9.0");
  for (const char *text : {"ampere", "h100+", "h100 -thor", "h100 80gb x", "", "90"}) {
    expect(!parse_plain_request(text), text);
  }
}

// Writes seeded requests that the program reads, each with its result, for
// integration/names_agree.cmake.
void test_names() {
  std::mt19937 random(1);
  Words names = {"native", "9.0", "12.0f", "sm_90a", "SM_80", "10.1", "5.0", "7.5", "sm_121"};
  const Size numbers = names.size();
  for (const Record &row : read_table("names")) {
    names.push_back(row.text("name"));
  }
  const auto spelling = [&] {
    std::string name = names[random() % (random() % 4 == 0 ? numbers : names.size())];
    const Size digit = name.find_first_of("0123456789", 1);
    if (digit != std::string::npos && random() % 2 == 0) {
      name.insert(digit, 1, "- _"[random() % 3]);
    }
    if (random() % 4 == 0) {
      name += Words{" 80GB", "-SXM4-40GB", " Laptop GPU", " PCIe", " Mobile"}[random() % 5];
    }
    return random() % 6 == 0 ? "NVIDIA " + name : name;
  };
  std::string table;
  Size count = 0;
  for (int round = 0; round < 700; ++round) {
    std::string request = spelling();
    for (Size more = random() % 3; more > 0; --more) {
      request += Words{" ", ",", ", "}[random() % 3] + spelling();
    }
    if (const std::optional<Items> items = parse_plain_request(request)) {
      table += request + '\t' + described(*items) + '\n';
      ++count;
    }
  }
  expect(count > 300, "most of them are plain");
  write_text("requests.txt", table);
}

} // namespace gencode::testing
