#include "cli/cli.hpp"

namespace gencode {
namespace {

#if defined(__aarch64__) || defined(_M_ARM64)
constexpr const char *own_cpu = "aarch64";
#elif defined(__x86_64__) || defined(_M_X64)
constexpr const char *own_cpu = "x86-64";
#else
constexpr const char *own_cpu = "";
#endif

bool has_catalog(const Options &options) {
  return options.has("catalog") || !environment("GENCODE_CATALOG").empty();
}

// See modules/cli/x-gpus.cmake.
Items items_from_cmake(const Options &options, const std::string &request, const Bridge &bridge,
                       Images &planned) {
  if (options.has("exact") || has_catalog(options)) {
    bridge.require(options.has("exact") ? "--exact" : "A catalog", "Or leave it out.");
  }
  constexpr Size longest = 60;
  bridge.require("Reading " + in_quotes(printable(shorten(request, longest))),
                 "Or give a plain name or a capability: rtx-5090, 12.0.");
  Words words = {"x-gpus", "--for=" + request};
  append(words, options.has("exact") ? Words{"--exact"} : Words());
  append(words, options.has("exact") ? options.planning : Words());
  append(words, options.has("catalog") ? Words{"--catalog=" + options.last("catalog")} : Words());
  const Record answer = bridge.ask_for_record(words);
  planned = parse_images(answer.text("planned"));
  Items items;
  for (const Record *record : answer.records("gpu")) {
    Item &item = items.emplace_back();
    item.gpu = gpu_of(*record);
    item.is_native = record->is_on("native");
    item.is_optional = record->is_on("optional");
    for (const std::string &number : split(record->text("without"), " ")) {
      item.excluded.insert(static_cast<int>(leading_number(number)));
    }
  }
  return items;
}

void add_gpu(Gpu gpu, Version driver, Gpus &gpus) {
  gpu.driver = driver;
  if (!any_in(gpus, [&](const Gpu &other) {
        return other.label == gpu.label && other.number == gpu.number;
      })) {
    gpus.push_back(gpu);
  }
}

void add_native(const Facts &facts, const Item &item, Asked &asked) {
  const Detection &detection =
      asked.detection ? *asked.detection : asked.detection.emplace(detect());
  asked.lacks_native |= detection.gpus.empty() && !item.is_optional;
  for (const DetectedGpu &found : detection.gpus) {
    if (item.excluded.count(facts.newest_name(found.number)) == 0) {
      Gpu gpu = detected_gpu(found.name, found.number);
      gpu.cpu = own_cpu;
      add_gpu(gpu, asked.driver.is_known() ? asked.driver : detection.driver, asked.gpus);
    }
  }
}

} // namespace

Asked ask_about(const Facts &facts, const Options &options, const Bridge &bridge) {
  Asked asked;
  if (options.has("driver")) {
    asked.driver = parse_driver(facts, options.last("driver"));
  }
  const std::string request = join(options.given.all("for"), "\n");
  if (request.empty()) {
    return asked;
  }
  const std::optional<Items> items =
      options.has("exact") || has_catalog(options) ? std::nullopt : parse_plain_request(request);
  for (const Item &item :
       items ? *items : items_from_cmake(options, request, bridge, asked.planned)) {
    refuse_unknown_number(facts, item.gpu);
    item.is_native ? add_native(facts, item, asked) : add_gpu(item.gpu, asked.driver, asked.gpus);
  }
  if (asked.gpus.empty() && (!asked.detection || !asked.detection->gpus.empty())) {
    throw std::runtime_error("Nothing is left of --for.\n  Exclude less.");
  }
  return asked;
}

} // namespace gencode
