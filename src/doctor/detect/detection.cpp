#include "doctor/detect/detection.hpp"

#include "base/process.hpp"
#include "base/record.hpp"
#include "binary/image.hpp"
#include "doctor/detect/probe.hpp"
#include "json/json.hpp"

#include <cstdlib>

#include <algorithm>

namespace gencode {
namespace {

// In the probe's order: the key in JSON, and the title in the table.
constexpr std::pair<const char *, const char *> limit_names[] = {
    {"multiprocessors", "SMs"},
    {"threads_per_block", "threads"},
    {"warp_size", "warp"},
    {"registers_per_block", "registers"},
    {"shared_memory_per_block", "shared"},
    {"shared_memory_per_block_optin", "shared opt-in"},
    {"l2_bytes", "L2"}};

std::string time_limit() {
  std::string seconds = environment("GENCODE_DETECT_TIMEOUT");
  if (seconds.find_first_not_of("0123456789.") == std::string::npos &&
      std::strtod(seconds.c_str(), nullptr) > 0) {
    return seconds;
  }
  if (!seconds.empty()) {
    remark("warning: GENCODE_DETECT_TIMEOUT is " + in_quotes(printable(seconds)) +
           ", not seconds. Using 20.");
  }
  return "20";
}

// A status line is made up where the probe gives none.
std::string probe_output() {
  const std::string seconds = time_limit();
  const Captured got =
      capture_program({to_text(own_program()), "--x-probe"},
                      {true, std::strtod(seconds.c_str(), nullptr), probe::report});
  if (got.has_timed_out) {
    return "gencode: status timeout no answer in " + seconds + " s";
  }
  if (got.ending.status != 0 || !contains(got.output, "gencode: status ")) {
    return "gencode: status crash the probe ended with: " + std::to_string(got.ending.status);
  }
  return got.output;
}

// What follows the first <count> words of <line>.
std::string after_words(std::string_view line, Size count) {
  for (; count > 0; --count) {
    line.remove_prefix(std::min(line.size() - 1, line.find(' ')) + 1);
  }
  return std::string(line);
}

void explain(const std::string &detail, Detection &detection) {
  const char *visible = std::getenv("CUDA_VISIBLE_DEVICES");
  detection.is_hidden = detection.status == "no-device" && visible != nullptr;
  for (const Record &row : read_table("detection")) {
    if (row.text("status") == detection.status && matches_glob(detail, row.text("detail"))) {
      detection.message =
          replaced(row.text("message"), "{}", detail) +
          (detection.is_hidden ? " CUDA_VISIBLE_DEVICES is " + in_quotes(visible) + '.' : "");
      detection.cure = row.text("cure");
      return;
    }
  }
}

Json detection_json(const Detection &detection) {
  std::vector<Json> gpus;
  for (const DetectedGpu &gpu : detection.gpus) {
    Json::Fields fields = {{"name", Json::text(gpu.name)},
                           {"capability", Json::text(dotted(gpu.number))}};
    for (Size index = 0; index < gpu.limits.size(); ++index) {
      fields.emplace_back(limit_names[index].first, Json::number(gpu.limits[index]));
    }
    gpus.push_back(Json::object(fields));
  }
  return Json::document({{"status", Json::text(detection.status)},
                         {"message", Json::text(detection.message)},
                         {"driver_version", Json::text(detection.driver.str())},
                         {"gpus", Json::array(gpus)}});
}

std::string detection_text(const Detection &detection) {
  std::vector<Words> table = {{"name", "capability"}};
  for (const auto &[key, title] : limit_names) {
    table.front().emplace_back(title);
  }
  for (const DetectedGpu &gpu : detection.gpus) {
    table.push_back({printable(gpu.name), dotted(gpu.number)});
    for (const Size limit : gpu.limits) {
      table.back().push_back(std::to_string(limit));
    }
  }
  return "driver for CUDA " + detection.driver.str() + '\n' + join(columns(table, "  "), "\n");
}

} // namespace

Detection detect() {
  constexpr Size first_limit = 4;
  constexpr Size name_at = first_limit + std::size(limit_names);
  constexpr int per_major = 1000;
  constexpr Size most_major = 99;
  Detection detection;
  std::string detail;
  for (const std::string &whole : split(probe_output(), "\r\n")) {
    // (The driver may print too.)
    const std::string line = whole.substr(std::min(whole.size(), whole.find("gencode: ")));
    const Words words = split(line, " ");
    if (words.size() > 2 && words[1] == "driver") {
      const auto number = static_cast<int>(leading_number(words[2]));
      detection.driver = {number / per_major, number % per_major / 10};
    } else if (words.size() > 2 && words[1] == "status") {
      detection.status = words[2];
      detail = after_words(line, 3);
    } else if (words.size() >= name_at && words[1] == "gpu") {
      const Size major = leading_number(words[2]);
      if (major == 0 || major > most_major || words[3].size() != 1) {
        detection.status = "driver-error";
        detail = "it gives " + words[2] + '.' + words[3] + " as a capability";
        break;
      }
      DetectedGpu &gpu = detection.gpus.emplace_back();
      gpu.name = after_words(line, name_at);
      gpu.number = static_cast<int>(leading_number(words[2] + words[3]));
      for (Size at = first_limit; at < name_at; ++at) {
        gpu.limits.push_back(leading_number(words[at]));
      }
    }
  }
  if (detection.status != "ok") {
    detection.gpus.clear();
    explain(detail, detection);
  }
  return detection;
}

int detect_command(bool wants_json) {
  const Detection detection = detect();
  if (!detection.message.empty()) {
    remark(printable(detection.message));
  }
  if (wants_json || detection.message.empty()) {
    print((wants_json ? detection_json(detection).str() : detection_text(detection)) + '\n');
  }
  return detection.message.empty() ? 0 : 1;
}

} // namespace gencode
