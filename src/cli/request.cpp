#include "cli/cli.hpp"

#include "base/record.hpp"

#include <regex>

namespace gencode {
namespace {

constexpr std::string_view digits = "0123456789";

// As _gencode_name_key gives it.
std::string name_key(const std::string &name) {
  std::string key = lower(name);
  for (const char *brand : {"nvidia", "geforce", "tesla"}) {
    key = replaced(key, brand, "");
  }
  return join(split(key, "- _./(),:"), "");
}

// The GPU of <key>, called <name>. The table is searched as text, since parsing it would take
// longer than checking a small file.
std::optional<Gpu> device_with_key(const std::string &key, const std::string &name) {
  const std::string_view table = data_file("names.tsv");
  const Size at = table.find('\n' + key + '\t');
  if (at == std::string_view::npos) {
    return std::nullopt;
  }
  const Words cells = split(table.substr(at, table.find('\n', at + 1) - at), "\r\n\t");
  const auto number = static_cast<int>(leading_number(cells.at(1)));
  return Gpu{name, dotted(number), number, {}, cpu_of_triple(cells.at(2)), name};
}

// As _gencode_drop_decoration does.
std::string without_decoration(const std::string &words) {
  static const auto rules = [] {
    std::vector<std::pair<std::regex, std::string>> all;
    for (const Record &row : read_table("decorations")) {
      all.emplace_back(row.text("pattern"), row.text("becomes"));
    }
    return all;
  }();
  for (const auto &[pattern, becomes] : rules) {
    if (std::regex_search(words, pattern)) {
      return std::regex_replace(words, pattern, becomes);
    }
  }
  return "";
}

// As _gencode_match_devices does for products.
std::optional<Gpu> named_device(const std::string &name) {
  constexpr int first_maxwell = 50;
  constexpr int first_pascal = 60;
  const std::string whole = join(split(lower(name), "- _./(),:"), " ");
  std::string words = whole;
  std::optional<Gpu> gpu = device_with_key(lower(name), name);
  while (!gpu && !words.empty() && !(gpu = device_with_key(name_key(words), name))) {
    words = without_decoration(words);
  }
  if (!gpu || words == whole || gpu->number >= first_pascal) {
    return gpu;
  }
  // Up to Maxwell, a dropped word may have changed the chip. A laptop's has an M after its number.
  const std::string key = name_key(words);
  if (any_in(read_table("lookalikes"), [&](const Record &row) {
        return std::regex_match(name_key(name), std::regex(row.text("key")));
      })) {
    return std::nullopt;
  }
  if (!contains_any(whole, {" laptop", " mobile", " notebook"}) || ends_with(key, "m") ||
      ends_with(key, "mx")) {
    return gpu;
  }
  const std::optional<Gpu> mobile = device_with_key(key + 'm', name);
  return mobile || gpu->number < first_maxwell ? mobile : gpu;
}

// 9.0, 12.0f or sm_90a.
std::optional<Gpu> numbered(const std::string &word) {
  std::string text = lower(word);
  text.resize(text.size() - (ends_with(text, "a") || ends_with(text, "f") ? 1 : 0));
  const std::string number = join(split(text, "sm_."), "");
  if (number.size() < 2 || number.size() > 3 || number[0] == '0' ||
      number.find_first_not_of(digits) != std::string::npos) {
    return std::nullopt;
  }
  Gpu gpu = numbered_gpu(static_cast<int>(leading_number(number)));
  if (text != gpu.label && text != gpu.capability) {
    return std::nullopt;
  }
  gpu.label = word;
  return gpu;
}

bool add_item(const std::string &name, Items &items) {
  Item item;
  item.is_native = name == "native";
  item.gpu.label = name;
  if (!item.is_native) {
    std::optional<Gpu> gpu = numbered(name);
    // (Without its punctuation, "5.0 9.0" would be a GeForce.)
    const bool is_numbers = name.find_first_not_of("0123456789. af") == std::string::npos &&
                            contains_any(name, {".", " "});
    if (!gpu && (is_numbers || !(gpu = named_device(name)))) {
      return false;
    }
    item.gpu = *gpu;
  }
  items.push_back(item);
  return true;
}

} // namespace

std::optional<Items> parse_plain_request(const std::string &request) {
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyz0123456789-_./(),; \r\n";
  constexpr Size longest = 500;
  const Words words = split(request, ",; \r\n");
  // A long number in a row is nvidia-smi's, and a minus starts another tool's flag.
  if (words.empty() || request.size() > longest ||
      lower(request).find_first_not_of(plain) != std::string::npos ||
      any_in(words, [](const std::string &word) { return word[0] == '-'; })) {
    return std::nullopt;
  }
  Items items;
  for (const std::string &piece : split(request, ",;\r\n")) {
    const Words parts = split(piece, " ");
    if (!parts.empty() && !add_item(join(parts, " "), items) &&
        !all_in(parts, [&](const std::string &part) { return add_item(part, items); })) {
      return std::nullopt;
    }
  }
  return items;
}

void refuse_unknown_number(const Facts &facts, const Gpu &gpu) {
  const bool is_toolkit =
      gpu.label == gpu.capability && facts.branch_of(Version::parse(gpu.label)) != 0;
  const bool is_future = gpu.number / 10 > facts.architectures().rbegin()->first / 10;
  if (facts.architecture(gpu.number).number == 0 && numbered(gpu.label) &&
      (is_toolkit || !is_future)) {
    throw std::runtime_error(
        in_quotes(gpu.label) +
        (is_toolkit ? " is a CUDA version, not a capability."
                    : " is no capability that Gencode knows.") +
        "\n  Name the GPU, as in --for h100. A driver's version goes in --driver.");
  }
}

Gpu detected_gpu(const std::string &name, int number) {
  Gpu gpu = numbered_gpu(number);
  gpu.label = name;
  if (const std::optional<Gpu> known = named_device(name); known && known->number == number) {
    gpu.item = name;
  }
  return gpu;
}

Version parse_driver(const Facts &facts, const std::string &text) {
  constexpr Size most_minor = 9;
  std::string plain = lower(trim(text));
  const bool is_branch = starts_with(plain, "r");
  plain.erase(0, is_branch ? 1 : 0);
  const Words parts = split(plain, ".");
  const bool is_dotted = !parts.empty() && join(parts, ".") == plain && plain[0] != '0' &&
                         join(parts, "").find_first_not_of(digits) == std::string::npos;
  if (is_dotted && parts[0].size() == 3) {
    const Version driver = facts.driver_of_release(Version::parse(plain));
    if (!driver.is_known()) {
      throw std::runtime_error("Driver " + parts[0] + " is older than Gencode's tables, which " +
                               "start at " + std::to_string(facts.toolkits().front().branch) +
                               ".\n  Give its CUDA version, which nvidia-smi shows.");
    }
    return driver;
  }
  if (!is_dotted || is_branch || parts[0].size() > 2 || parts.size() > 3 ||
      (parts.size() > 1 && leading_number(parts[1]) > most_minor)) {
    throw std::runtime_error(in_quotes(printable(text)) + " is not a CUDA version.\n  Write it " +
                             "as 13.0, or give the driver's number: 580.");
  }
  return Version::parse(plain);
}

} // namespace gencode
