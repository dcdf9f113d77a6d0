// What `gencode doctor` says: the answer for each GPU, its causes, and the cure.
#include "doctor/finding.hpp"

namespace gencode::doctor {
namespace {

constexpr const char *status_names[] = {"ok", "warning", "failure"};

// By Answer: the word of the JSON, and what people read.
constexpr std::tuple<const char *, const char *, Tone> answers[] = {
    {"runs", "runs", Tone::good},
    {"partly", "runs in part", Tone::doubtful},
    {"fails", "cannot run", Tone::bad},
    {"nothing", "nothing here uses a GPU", Tone::plain},
    {"unknown", "cannot tell", Tone::doubtful}};

Cell answer_cell(Answer answer) {
  const auto &[word, phrase, tone] = answers[static_cast<int>(answer)];
  return {phrase, tone};
}

// "torch 2.7.1", or "driver for CUDA 12.2"
std::string title_of(const std::string &name, const std::string &version) {
  return version.empty() ? name : name + (name == "driver" ? " for CUDA " : " ") + version;
}

// Whether some package with GPU code runs, with all that it needs. <own> are those of one GPU.
bool has_working_package(const std::vector<const Finding *> &own) {
  std::set<const Package *> stopped;
  for (const Finding *finding : own) {
    stopped.insert(finding->effect == Effect::all ? finding->owner() : nullptr);
  }
  return any_in(own, [&](const Finding *finding) {
    const Package *package = finding->owner();
    if (package == nullptr || is_nvidia(package->role) || finding->is_compiler ||
        stopped.count(package) != 0 || finding->effect == Effect::unknown ||
        finding->code == Code::unreadable || finding->code == Code::missing_library) {
      return false;
    }
    const Environment &environment = *finding->environment;
    return !any_in(
        environment.closure_of(package->asker == no_package ? finding->package : package->asker),
        [&](Size other) { return stopped.count(&environment.packages[other]) != 0; });
  });
}

// In terms of the package that the user asked for.
std::string cause_text(const Report &report, const Finding &finding, const Gpu *gpu) {
  std::string text = title_of(finding.subject, finding.version);
  if (const Package *package = finding.owner()) {
    if (package->asker != no_package && package->asker != finding.package) {
      const Package &asker = finding.environment->packages[package->asker];
      text = title_of(asker.name, asker.version) + ", through " + text;
    }
    // A file of no package is named by its message.
    text = !finding.paths.empty() && ends_with(finding.paths[0], '/' + text) &&
                   package->installer == Installer::none
               ? ""
               : text;
    text += report.names_environments ? (text.empty() ? "in " : " in ") + finding.environment->name
                                      : "";
  }
  const Size more = finding.paths.size() - std::min<Size>(finding.paths.size(), 1);
  return (text.empty() ? "" : text + ": ") + finding.message +
         (finding.code == Code::no_image && gpu != nullptr ? "; yours is " + gpu->capability : "") +
         (more == 0 || finding.code == Code::alternative
              ? ""
              : " (and " + count_of(more, "more file") + ')');
}

std::string labelled(const std::string &label, const Words &lines) {
  constexpr Size width = 7;
  std::string text;
  for (const std::string &line : lines) {
    text +=
        paragraph(((text.empty() ? label : "") + std::string(width, ' ')).substr(0, width), line);
  }
  return text;
}

std::string all_findings(const Report &report) {
  const std::string indent(std::string_view("warning  ").size(), ' ');
  std::string text;
  for (const Status status : {Status::ok, Status::warning, Status::failure}) {
    for (const Finding &finding :
         those_in(report.findings, [&](auto &one) { return one.status == status; })) {
      const bool needs_gpu = report.gpus.size() > 1 && !finding.gpu.empty();
      text += paragraph((status_names[static_cast<int>(status)] + indent).substr(0, indent.size()),
                        title_of(finding.subject, finding.version) +
                            (needs_gpu ? " on " + finding.gpu : "") + ": " + finding.message);
      for (const std::string &path : status == Status::ok ? Words() : finding.paths) {
        text += paragraph(indent, path);
      }
    }
  }
  return text + '\n';
}

class Summary {
public:
  Summary(const Facts &facts, const Report &report) : facts_(facts), report_(report) {}

  std::string run(bool counts_the_rest) {
    const Gpus &gpus = report_.gpus;
    std::string text = gpus.empty()       ? no_gpu()
                       : gpus.size() == 1 ? one_gpu(gpus[0])
                                          : several_gpus();
    if (constexpr Size most = 8; causes_.size() > most) {
      causes_[most] = "And " + std::to_string(causes_.size() - most) + " more.";
      causes_.resize(most + 1);
    }
    text += labelled("Cause:", causes_);
    for (const Step &step : report_.cure) {
      text += labelled(&step == report_.cure.data() ? "Cure:" : "", {step.text});
      text += step.command.empty() ? "" : "         " + printable(step.command) + '\n';
    }
    text += labelled("Note:", notes());
    const Size more = report_.findings.size() - shown_.size();
    return text +
           (more == 0 || !counts_the_rest ? "" : count_of(more, "more finding") + ": --verbose\n");
  }

private:
  std::string cause(const Finding &finding, const Gpu *gpu = nullptr) {
    shown_.insert(&finding);
    const std::string text = cause_text(report_, finding, gpu);
    return ends_with(text, ".") ? text : text + '.';
  }

  std::string no_gpu() {
    for (const Finding &finding : report_.findings) {
      append(causes_, finding.is_fault() ? Words{cause(finding)} : Words());
    }
    return painted({"No GPU can be used.", Tone::bad}) + '\n';
  }

  // "580", "580 or later", or "" if there is nothing to say.
  [[nodiscard]] std::string driver_of(const Gpu &gpu, const GpuAnswer &got) const {
    const Version driver = gpu.driver.is_known() ? gpu.driver : got.oldest_driver;
    const int branch = facts_.branch_of(driver);
    const bool asks = got.answer < Answer::fails && driver.is_known();
    const std::string name = branch == 0 || facts_.architecture(gpu.number).is_tegra
                                 ? "for CUDA " + driver.str()
                                 : std::to_string(branch);
    return gpu.driver.is_known() ? name : asks ? name + " or later" : "";
  }

  std::string one_gpu(const Gpu &gpu) {
    const GpuAnswer got = report_.answer_for(gpu);
    const std::string driver = driver_of(gpu, got);
    std::string text = printable(gpu.title()) + (driver.empty() ? "" : ", driver " + driver) +
                       ": " + painted(answer_cell(got.answer)) + ".\n";
    if (!got.causes.empty() && !got.causes[0]->symptom.empty()) {
      text += labelled("Error:", {in_quotes(got.causes[0]->symptom)});
    }
    causes_ = each_of(got.causes, [&](const Finding *one) { return cause(*one, &gpu); });
    return text;
  }

  static Cell cell_of(const Finding &finding) {
    const Cell cells[] = {{finding.code == Code::ptx ? "PTX" : "ok", Tone::good},
                          {"PART", Tone::doubtful},
                          {"MAYBE", Tone::doubtful},
                          {"NO", Tone::bad}};
    return cells[static_cast<int>(finding.effect)];
  }

  // A row for each package that was asked for. GPUs that fail in the same way share a cause.
  std::string several_gpus() {
    const Gpus &gpus = report_.gpus;
    std::map<std::string, std::map<std::string, const Finding *>> worst;
    for (const Finding &finding : report_.findings) {
      if (const Package *package = finding.owner();
          package != nullptr && (!is_nvidia(package->role) || finding.effect != Effect::none)) {
        const Finding *&known = worst[title_of(finding.subject, finding.version)][finding.gpu];
        known = known == nullptr || known->effect < finding.effect ? &finding : known;
      }
    }
    std::vector<std::vector<Cell>> rows = {{{}}};
    append(rows[0], each_of(gpus, [](const Gpu &gpu) { return Cell{gpu.title()}; }));
    for (const auto &entry : worst) {
      append(rows.emplace_back(1, Cell{entry.first}), each_of(gpus, [&](const Gpu &gpu) {
               const auto found = entry.second.find(gpu.label);
               return found == entry.second.end() ? Cell() : cell_of(*found->second);
             }));
    }
    std::vector<Cell> drivers = {{"driver"}};
    std::vector<Cell> verdicts = {{"all"}};
    std::map<std::string, Words> gpus_of_cause;
    for (const Gpu &gpu : gpus) {
      const GpuAnswer got = report_.answer_for(gpu);
      drivers.push_back({driver_of(gpu, got)});
      verdicts.push_back(answer_cell(got.answer));
      for (const Finding *finding : got.causes) {
        Words &labels = gpus_of_cause[cause(*finding)];
        append(causes_, labels.empty() ? Words{cause(*finding)} : Words());
        labels.push_back(gpu.label);
      }
    }
    causes_ = each_of(
        causes_, [&](const auto &one) { return "On " + listed(gpus_of_cause[one]) + ", " + one; });
    append(rows, {drivers, verdicts});
    return grid(rows) + (causes_.empty() ? "" : "\n");
  }

  // What the user may have to see to, though it is no fault of the files.
  Words notes() {
    Words lines;
    std::set<Code> codes;
    for (const Finding &finding : report_.findings) {
      const bool is_minor = finding.code == Code::alternative || finding.code == Code::ptx;
      if (finding.is_noted && (!is_minor || causes_.empty()) && codes.insert(finding.code).second) {
        lines.push_back(cause(finding));
      }
    }
    append(lines, report_.notes);
    return lines;
  }

  const Facts &facts_;
  const Report &report_;
  Words causes_;
  std::set<const Finding *> shown_;
};

} // namespace

bool Report::is_ok() const {
  return !any_in(findings, [this](const Finding &one) {
    return one.is_fault() || (one.effect == Effect::unknown && !allows_unknown);
  });
}

GpuAnswer Report::answer_for(const Gpu &gpu) const {
  GpuAnswer got;
  std::vector<const Finding *> own;
  for (const Finding &finding : findings) {
    if (finding.gpu.empty() || finding.gpu == gpu.label) {
      own.push_back(&finding);
      got.answer = finding.owner() != nullptr && finding.code != Code::unreadable ? Answer::runs
                                                                                  : got.answer;
      got.oldest_driver = finding.subject == "driver" ? finding.driver : got.oldest_driver;
    }
  }
  const auto rank = [](const Finding *finding) {
    const Package *package = finding->owner();
    return std::tuple(finding->is_fault(), finding->effect, package == nullptr,
                      package != nullptr && !is_nvidia(package->role),
                      package != nullptr && package->has(Trait::torch));
  };
  auto troubles = those_in(own, [](const Finding *one) { return one->effect != Effect::none; });
  std::stable_sort(troubles.begin(), troubles.end(),
                   [&](auto *one, auto *other) { return rank(other) < rank(one); });
  if (troubles.empty()) {
    return got;
  }
  // Beside a fault, doubts are no cause; nor are NVIDIA's libraries, where their cure is another's.
  const bool has_fault = troubles[0]->is_fault();
  std::set<std::string> fixes;
  got.causes = those_in(troubles, [&](const Finding *one) {
    const bool is_new = fixes.insert(one->fix).second;
    return one->is_fault() == has_fault &&
           (is_new || one->owner() == nullptr || !is_nvidia(one->owner()->role));
  });
  const bool has_no_driver = any_in(troubles, [](const Finding *one) {
    return one->owner() == nullptr && one->effect == Effect::all;
  });
  got.answer = has_no_driver || (has_fault && !has_working_package(own)) ? Answer::fails
               : troubles[0]->effect == Effect::unknown                  ? Answer::unknown
                                                                         : Answer::partly;
  return got;
}

std::string as_text(const Facts &facts, const Report &report, bool is_verbose) {
  return (is_verbose ? all_findings(report) : "") + Summary(facts, report).run(!is_verbose);
}

Json as_json(const Report &report) {
  const auto gpu_json = [&](const Gpu &gpu) {
    const GpuAnswer got = report.answer_for(gpu);
    return Json::object(
        {{"item", Json::text(gpu.label)},
         {"capability", Json::text(gpu.capability)},
         {"verdict", Json::text(std::get<0>(answers[static_cast<int>(got.answer)]))},
         {"cause", Json::text(got.causes.empty() ? "" : cause_text(report, *got.causes[0], &gpu))},
         {"oldest_driver", Json::text(got.oldest_driver.str())}});
  };
  const auto step_json = [](const Step &step) {
    return Json::object({{"text", Json::text(step.text)}, {"command", Json::text(step.command)}});
  };
  const auto finding_json = [](const Finding &finding) {
    return Json::object(
        {{"subject", Json::text(finding.subject)},
         {"version", Json::text(finding.version)},
         {"gpu", Json::text(finding.gpu)},
         {"status", Json::text(status_names[static_cast<int>(finding.status)])},
         {"code", Json::text(std::string(code_names[static_cast<int>(finding.code)]))},
         {"message", Json::text(finding.message)},
         {"fix", Json::text(finding.fix)},
         {"paths", Json::texts(finding.paths)}});
  };
  return Json::document({{"ok", Json::boolean(report.is_ok())},
                         {"gpus", Json::array(each_of(report.gpus, gpu_json))},
                         {"cure", Json::array(each_of(report.cure, step_json))},
                         {"findings", Json::array(each_of(report.findings, finding_json))},
                         {"notes", Json::texts(report.notes)}});
}

} // namespace gencode::doctor
