#include "doctor/report.hpp"

#include "base/lists.hpp"

namespace gencode::doctor {
namespace {

const char *status_name(Status status) {
  constexpr const char *names[] = {"ok", "warning", "failure"};
  return names[static_cast<int>(status)];
}

bool is_about(const Finding &finding, const Gpu &gpu) {
  return finding.gpu.empty() || finding.gpu == gpu.label;
}

const Package *package_of(const Report &report, const Finding &finding) {
  return finding.package == no_package
             ? nullptr
             : &report.given.environments[finding.environment].packages[finding.package];
}

// Whether some package with GPU code runs, with all that it needs.
bool has_working_package(const Report &report, const Gpu &gpu) {
  const Findings own = those_in(report.findings, [&](const Finding &one) {
    return is_about(one, gpu) && one.package != no_package;
  });
  return any_in(own, [&](const Finding &finding) {
    const Environment &environment = report.given.environments[finding.environment];
    const Package &package = environment.packages[finding.package];
    const std::set<Size> closure = environment.closure_of(finding.package);
    const bool has_code = any_in(environment.libraries, [&](const Library &one) {
      return one.package == finding.package && one.code;
    });
    const bool was_asked_for = package.asker == no_package || package.asker == finding.package;
    const std::set<Size> all = was_asked_for ? closure : environment.closure_of(package.asker);
    return has_code && !is_nvidia(package.role) && !any_in(own, [&](const Finding &other) {
             return other.effect == Effect::all && other.environment == finding.environment &&
                    all.count(other.package) != 0;
           });
  });
}

// In terms of the package that the user asked for.
std::string cause_text(const Report &report, const Finding &finding) {
  std::string text = title_of(finding.subject, finding.version);
  if (const Package *package = package_of(report, finding)) {
    const Environment &environment = report.given.environments[finding.environment];
    if (package->asker != no_package && package->asker != finding.package) {
      const Package &asker = environment.packages[package->asker];
      text = title_of(asker.name, asker.version) + ", through " + text;
    }
    const bool names_itself =
        package->installer == Installer::none && contains(finding.message, package->name);
    text = names_itself && text == package->name ? "" : text;
    const auto &all = report.given.environments;
    if (std::count_if(all.begin(), all.end(), [](auto &one) { return !one.packages.empty(); }) >
        1) {
      text += (text.empty() ? "in " : " in ") + environment.name;
    }
  }
  const Size more = finding.paths.size() - std::min<Size>(finding.paths.size(), 1);
  return (text.empty() ? "" : text + ": ") + finding.message +
         (more == 0 || finding.code == "alternative"
              ? ""
              : " (and " + count_of(more, "more file") + ')');
}

std::string sentence(const std::string &text) { return ends_with(text, ".") ? text : text + '.'; }

std::string labelled(const std::string &label, const Words &lines) {
  constexpr Size width = 7;
  std::string text;
  for (const std::string &line : lines) {
    const std::string start = text.empty() ? label : "";
    text += start + std::string(width - start.size(), ' ') + printable(line) + '\n';
  }
  return text;
}

std::string all_findings(const Report &report) {
  constexpr Size width = 9;
  const std::string indent(width, ' ');
  std::string text;
  for (const Status status : {Status::ok, Status::warning, Status::failure}) {
    for (const Finding &finding :
         those_in(report.findings, [&](auto &one) { return one.status == status; })) {
      const bool needs_gpu = report.given.gpus.size() > 1 && !finding.gpu.empty();
      text += (status_name(status) + indent).substr(0, width) +
              printable(title_of(finding.subject, finding.version) +
                        (needs_gpu ? " on " + finding.gpu : "") + ": " + finding.message) +
              '\n';
      for (const std::string &path : status == Status::ok ? Words() : finding.paths) {
        text += indent + printable(path) + '\n';
      }
      text += finding.fix.empty() ? "" : indent + "fix: " + printable(finding.fix) + '\n';
    }
  }
  return text;
}

std::string answer_phrase(Answer answer) {
  constexpr const char *phrases[] = {"runs", "runs in part", "cannot run",
                                     "nothing here uses a GPU"};
  return phrases[static_cast<int>(answer)];
}

class Summary {
public:
  Summary(const Facts &facts, const Report &report) : facts_(facts), report_(report) {}

  std::string run() {
    const Gpus &gpus = report_.given.gpus;
    std::string text = gpus.empty() ? no_gpu() : gpus.size() == 1 ? one_gpu(gpus[0]) : table();
    Words cure;
    for (const cure::Line &line : report_.cure) {
      cure.push_back(line.text);
      append(cure, line.command.empty() ? Words() : Words{line.command});
    }
    text += labelled("Cure:", cure) + labelled("Note:", notes());
    const Size more = report_.findings.size() - shown_.size();
    return text + (more == 0 ? "" : count_of(more, "more finding") + ": --verbose\n");
  }

private:
  std::string cause(const Finding &finding) {
    shown_.insert(&finding);
    return sentence(cause_text(report_, finding));
  }

  std::string no_gpu() {
    Words causes;
    for (const Finding &finding : report_.findings) {
      append(causes, finding.status == Status::failure ? Words{cause(finding)} : Words());
    }
    return "No GPU can be used.\n" + labelled("Cause:", causes);
  }

  [[nodiscard]] std::string driver_phrase(const GpuAnswer &got) const {
    const auto name = [&](Version driver) {
      const int branch = facts_.branch_of(driver);
      return branch == 0 || facts_.architecture(got.gpu.number).is_tegra
                 ? "for CUDA " + driver.str()
                 : std::to_string(branch);
    };
    if (got.gpu.driver.is_known()) {
      return ", driver " + name(got.gpu.driver);
    }
    const bool asks = got.answer < Answer::fails && got.oldest_driver.is_known();
    return asks ? ", driver " + name(got.oldest_driver) + " or later" : "";
  }

  std::string one_gpu(const Gpu &gpu) {
    const GpuAnswer got = report_.answer_for(gpu);
    std::string head = gpu.title() + driver_phrase(got) + ": " + answer_phrase(got.answer) + '.';
    if (!got.causes.empty() && !got.causes[0]->symptom.empty()) {
      head += " The error is " + in_quotes(got.causes[0]->symptom) + '.';
    }
    Words causes;
    for (Size index = 0; index < got.causes.size() && index < 3; ++index) {
      causes.push_back(cause(*got.causes[index]));
    }
    return printable(head) + '\n' + labelled("Cause:", causes);
  }

  std::string table() {
    std::vector<Words> rows;
    for (const Gpu &gpu : report_.given.gpus) {
      const GpuAnswer got = report_.answer_for(gpu);
      rows.push_back({gpu.title() + driver_phrase(got), answer_phrase(got.answer),
                      got.causes.empty() ? "" : cause(*got.causes[0])});
    }
    std::string text;
    for (const std::string &row : columns(rows, "")) {
      text += printable(row) + '\n';
    }
    return text;
  }

  // What the user may have to see to, though it is no fault of the files.
  Words notes() {
    Words lines;
    std::set<std::string> codes;
    for (const Finding &finding : report_.findings) {
      if (finding.is_noted && report_.is_ok() && codes.insert(finding.code).second) {
        lines.push_back(cause(finding));
      }
    }
    append(lines, report_.notes);
    return lines;
  }

  const Facts &facts_;
  const Report &report_;
  std::set<const Finding *> shown_;
};

} // namespace

bool Report::is_ok() const {
  return !any_in(findings, [](const Finding &one) { return one.status == Status::failure; });
}

GpuAnswer Report::answer_for(const Gpu &gpu) const {
  GpuAnswer got{gpu, Answer::nothing, {}, {}};
  std::vector<const Finding *> troubles;
  bool has_no_driver = false;
  for (const Finding &finding : findings) {
    if (!is_about(finding, gpu)) {
      continue;
    }
    got.answer = finding.package != no_package ? Answer::runs : got.answer;
    got.oldest_driver = finding.subject == "driver" ? finding.driver : got.oldest_driver;
    has_no_driver |= finding.package == no_package && finding.effect == Effect::all;
    if (finding.effect != Effect::none) {
      troubles.push_back(&finding);
    }
  }
  const auto rank = [this](const Finding *finding) {
    const Package *package = package_of(*this, *finding);
    return std::tuple(finding->status, finding->effect, package == nullptr,
                      package != nullptr && !is_nvidia(package->role), is_torch(finding->subject));
  };
  std::stable_sort(troubles.begin(), troubles.end(),
                   [&](auto *one, auto *other) { return rank(other) < rank(one); });
  std::set<std::string> fixes;
  got.causes =
      those_in(troubles, [&](const Finding *one) { return fixes.insert(one->fix).second; });
  if (!troubles.empty()) {
    const bool has_failure = troubles[0]->status == Status::failure;
    got.answer = has_no_driver || (has_failure && !has_working_package(*this, gpu))
                     ? Answer::fails
                     : Answer::partly;
  }
  return got;
}

std::string as_text(const Facts &facts, const Report &report, bool is_verbose) {
  std::string summary = Summary(facts, report).run();
  if (!is_verbose) {
    return summary;
  }
  const bool has_count = ends_with(summary, "--verbose\n");
  return all_findings(report) + '\n' +
         summary.substr(0,
                        has_count ? summary.rfind('\n', summary.size() - 2) + 1 : summary.size());
}

Json as_json(const Report &report) {
  constexpr const char *verdicts[] = {"runs", "partly", "fails", "nothing"};
  std::vector<Json> gpus;
  for (const Gpu &gpu : report.given.gpus) {
    const GpuAnswer got = report.answer_for(gpu);
    gpus.push_back(Json::object(
        {{"item", Json::text(gpu.label)},
         {"capability", Json::text(gpu.capability)},
         {"verdict", Json::text(verdicts[static_cast<int>(got.answer)])},
         {"cause", Json::text(got.causes.empty() ? "" : cause_text(report, *got.causes[0]))},
         {"oldest_driver", Json::text(got.oldest_driver.str())}}));
  }
  std::vector<Json> cure;
  for (const cure::Line &line : report.cure) {
    cure.push_back(
        Json::object({{"text", Json::text(line.text)}, {"command", Json::text(line.command)}}));
  }
  std::vector<Json> findings;
  for (const Finding &finding : report.findings) {
    findings.push_back(Json::object({{"subject", Json::text(finding.subject)},
                                     {"version", Json::text(finding.version)},
                                     {"gpu", Json::text(finding.gpu)},
                                     {"status", Json::text(status_name(finding.status))},
                                     {"code", Json::text(finding.code)},
                                     {"message", Json::text(finding.message)},
                                     {"fix", Json::text(finding.fix)},
                                     {"paths", Json::texts(finding.paths)}}));
  }
  return Json::document({{"ok", Json::boolean(report.is_ok())},
                         {"gpus", Json::array(gpus)},
                         {"cure", Json::array(cure)},
                         {"findings", Json::array(findings)},
                         {"notes", Json::texts(report.notes)}});
}

} // namespace gencode::doctor
