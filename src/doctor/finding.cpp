#include "doctor/finding.hpp"

#include "base/lists.hpp"

#include <set>

namespace gencode::doctor {
namespace {

const char *status_name(Status status) {
  constexpr const char *names[] = {"ok", "warning", "failure"};
  return names[static_cast<int>(status)];
}

std::string line_for(Status status, const std::string &text) {
  constexpr Size width = 9;
  std::string line = status_name(status);
  return line.append(width - line.size(), ' ') + printable(text) + '\n';
}

std::string title_of(const Finding &finding) {
  return finding.subject + (finding.version.empty() ? "" : ' ' + finding.version);
}

// Findings with one fix come together, above it.
std::string with_fix(const Findings &alike, bool is_verbose) {
  std::string text;
  Words others;
  for (Size index = 0; index < alike.size(); ++index) {
    if (index < 2 || is_verbose || !is_package(alike[index])) {
      text += line_for(alike[index].status, title_of(alike[index]) + ": " + alike[index].message);
    } else {
      add_once(others, alike[index].subject);
    }
  }
  constexpr Size most_named = 8;
  text +=
      others.empty() ? "" : line_for(alike[0].status, "likewise " + some_of(others, most_named));
  return text + (alike[0].fix.empty() ? "" : "         fix: " + printable(alike[0].fix) + '\n');
}

} // namespace

bool is_package(const Finding &finding) {
  return !is_one_of(finding.subject, {"gpu", "driver", "nvcc", "host-compiler"});
}

bool has_failure(const Findings &findings) {
  return any_in(findings, [](const Finding &one) { return one.status == Status::failure; });
}

std::string as_text(const Findings &findings, const Words &notes, bool is_verbose) {
  std::set<std::string> healthy;
  std::set<std::string> troubled;
  for (const Finding &finding : those_in(findings, is_package)) {
    (finding.status == Status::ok ? healthy : troubled).insert(finding.subject);
  }
  healthy = those_in(healthy, [&](const std::string &name) { return troubled.count(name) == 0; });
  // The worst comes last, where the eye lands.
  std::string text;
  for (const Status status : {Status::ok, Status::warning, Status::failure}) {
    std::set<std::string> fixes;
    for (const Finding &finding : findings) {
      if (finding.status != status ||
          (status == Status::ok && is_package(finding) && !is_verbose)) {
        continue;
      }
      const auto is_alike = [&](const Finding &other) {
        return other.status == status && other.fix == finding.fix;
      };
      if (finding.fix.empty()) {
        text += with_fix({finding}, is_verbose);
      } else if (fixes.insert(finding.fix).second) {
        text += with_fix(those_in(findings, is_alike), is_verbose);
      }
    }
    if (status == Status::ok && !healthy.empty() && !is_verbose) {
      text += line_for(status, count_of(healthy.size(), "package") +
                                   " with GPU code or a compiler; --verbose lists them");
    }
  }
  for (const std::string &note : notes) {
    text += printable(note) + '\n';
  }
  return text;
}

Json as_json(const Findings &findings, const Words &notes) {
  std::vector<Json> entries;
  for (const Finding &finding : findings) {
    entries.push_back(Json::object({{"subject", Json::text(finding.subject)},
                                    {"version", Json::text(finding.version)},
                                    {"gpu", Json::text(finding.gpu)},
                                    {"status", Json::text(status_name(finding.status))},
                                    {"code", Json::text(finding.code)},
                                    {"message", Json::text(finding.message)},
                                    {"fix", Json::text(finding.fix)}}));
  }
  return Json::document({{"ok", Json::boolean(!has_failure(findings))},
                         {"findings", Json::array(entries)},
                         {"notes", Json::texts(notes)}});
}

} // namespace gencode::doctor
