#include "doctor/treatment.hpp"

#include "base/lists.hpp"
#include "doctor/change.hpp"

namespace gencode::doctor {
namespace {

// Whether a cure is to end it.
bool is_fault(const Finding &finding) {
  return finding.status == Status::failure || finding.code == "no-cuda";
}

int cost_of(const Findings &findings) {
  int sum = 0;
  for (const Finding &finding : findings) {
    // A PyTorch that runs only by PTX is worth replacing, if something is to be changed anyway.
    const bool is_slow = finding.code == "ptx" && is_torch(finding.subject);
    sum += is_fault(finding) ? cost::failure : is_slow ? cost::other_build : 0;
  }
  return sum;
}

// The changes to one environment.
struct Course {
  std::vector<Change> changes;
  int cost = 0;
};

struct Plan {
  Version driver; // unknown to keep it
  std::vector<Course> courses;
  int cost = 0;
};

Case with_driver(Case given, Version driver) {
  for (Gpu &gpu : given.gpus) {
    gpu.driver = driver.is_known() ? driver : gpu.driver;
  }
  return given;
}

// <alone> has one environment.
Course course_from(const Facts &facts, Case alone, const Change *first) {
  Environment &environment = alone.environments.at(0);
  Course course;
  const auto take = [&](const Change &change) {
    change.apply(environment);
    course.changes.push_back(change);
    course.cost += change.cost;
  };
  if (first != nullptr) {
    take(*first);
  }
  std::set<std::tuple<Size, std::string, std::string>> tried;
  for (;;) {
    Findings findings = those_in(examine(facts, alone),
                                 [](const Finding &one) { return one.package != no_package; });
    // What stops a package comes before its compilers, and that before what it has brought.
    std::stable_sort(
        findings.begin(), findings.end(), [&](const Finding &one, const Finding &other) {
          return std::pair(one.is_compiler, is_nvidia(environment.packages[one.package].role)) <
                 std::pair(other.is_compiler, is_nvidia(environment.packages[other.package].role));
        });
    std::optional<Change> next;
    for (const Finding &finding : findings) {
      if (!next && is_fault(finding) &&
          tried.emplace(finding.package, finding.code, finding.gpu).second) {
        next = change_for(facts, environment, alone.gpus, finding);
      }
    }
    if (!next) {
      course.cost += cost_of(findings);
      return course;
    }
    take(*next);
  }
}

// <known> are the faults of <alone>, and may hold those of other GPUs too.
Course best_course(const Facts &facts, const Case &alone, const Findings &known) {
  const Environment &environment = alone.environments.at(0);
  const std::set<Size> family = moves_with_torch(environment);
  const Findings faults = those_in(known, [&](const Finding &one) {
    return family.count(one.package) != 0 &&
           any_in(alone.gpus, [&one](const Gpu &gpu) { return gpu.label == one.gpu; });
  });
  Course best = course_from(facts, alone, nullptr);
  if (faults.empty()) {
    return best;
  }
  const bool is_broken = any_in(faults, [](const Finding &one) {
    return is_one_of(one.code, {"unreadable", "missing-library", "missing-symbol"});
  });
  for (const Change &change : torch_changes(facts, environment, alone.gpus, is_broken)) {
    // The last resort for PyTorch is a search, which must not win by saying nothing of extensions.
    Course course = course_from(facts, alone, &change);
    const bool is_search = any_in(best.changes, [&](const Change &one) {
      return one.steps.at(0).text == torch_to_look_for(facts, environment, alone.gpus);
    });
    if (course.cost < best.cost || is_search) {
      best = std::move(course);
    }
  }
  return best;
}

// A GPU beside another CPU needs an installation of its own, which cures nothing for the others.
Course course_for_each_cpu(const Facts &facts, Case alone) {
  const Findings faults = those_in(examine(facts, alone), is_fault);
  const auto is_elsewhere = [&faults](const Gpu &gpu) {
    return any_in(faults, [&gpu](const Finding &one) {
      return one.code == "wrong-cpu" && one.gpu == gpu.label;
    });
  };
  const Gpus elsewhere = those_in(alone.gpus, is_elsewhere);
  alone.gpus = those_in(alone.gpus, std::not_fn(is_elsewhere));
  Course course = alone.gpus.empty() ? Course() : best_course(facts, alone, faults);
  if (!elsewhere.empty()) {
    alone.gpus = elsewhere;
    const Course other = course_from(facts, alone, nullptr);
    course.changes.insert(course.changes.end(), other.changes.begin(), other.changes.end());
    course.cost += other.cost;
  }
  return course;
}

Plan plan_with(const Facts &facts, const Case &given, Version driver) {
  Plan plan{driver, {}, driver.is_known() ? cost::driver : 0};
  Case alone = with_driver({given.gpus, {}, given.is_here}, driver);
  plan.cost += cost_of(examine(facts, alone));
  for (const Environment &environment : given.environments) {
    alone.environments = {environment};
    plan.cost += plan.courses.emplace_back(course_for_each_cpu(facts, alone)).cost;
  }
  return plan;
}

// The last driver that serves all <gpus>; unknown if there is no end.
Version last_driver_for(const Facts &facts, const Gpus &gpus) {
  Version last;
  for (const Gpu &gpu : gpus) {
    const Version own = facts.architecture(gpu.number).last_driver;
    last = own.is_known() && (!last.is_known() || own < last) ? own : last;
  }
  return last;
}

// Those that something asks for, and those from which on other builds can run.
std::set<Version> drivers_to_try(const Facts &facts, const Case &given, const Findings &findings) {
  const Version present = given.gpus.at(0).driver;
  const Version last = last_driver_for(facts, given.gpus);
  std::set<Version> drivers;
  for (const Finding &finding : findings) {
    drivers.insert(finding.driver);
  }
  for (const Gpu &gpu : given.gpus) {
    drivers.insert({facts.first_toolkit(gpu.number), facts.architecture(gpu.number).joins});
  }
  for (const Toolkit &toolkit : facts.toolkits()) {
    drivers.insert({toolkit.version.major, 0});
  }
  return those_in(drivers, [&](Version driver) {
    const bool has_dropped = last.is_known() && last < present;
    return present.is_known() && driver.is_known() &&
           (has_dropped ? driver.str() == last.str()
                        : present < driver && !(last.is_known() && last < driver));
  });
}

class Presenter {
public:
  Presenter(const Facts &facts, const Case &given, bool is_wsl, Findings &findings)
      : facts_(facts), findings_(findings), is_wsl_(is_wsl) {
    result_.after = given;
  }

  Treatment run(const Plan &plan) {
    Case &now = result_.after;
    if (plan.driver.is_known()) {
      const bool is_newer = now.gpus[0].driver < plan.driver;
      const cure::ChangeDriver driver{
          plan.driver, last_driver_for(facts_, now.gpus),
          all_in(now.gpus,
                 [&](const Gpu &gpu) { return facts_.architecture(gpu.number).is_tegra; }),
          is_newer && all_in(now.gpus, [&](const Gpu &gpu) { return allows_compat(facts_, gpu); })};
      now = with_driver(now, plan.driver);
      add({{"", driver}},
          now.environments.empty() ? Installation() : now.environments[0].installation);
    }
    bool is_likely = false;
    for (Size index = 0; index < plan.courses.size(); ++index) {
      for (const Change &change : plan.courses[index].changes) {
        change.apply(now.environments[index]);
        add(change.steps, now.environments[index].installation);
        is_likely |= change.is_likely;
      }
    }
    add_what_is_left();
    if (is_likely) {
      result_.lines.push_back(
          {"Then run gencode doctor again, since an index does not say which GPUs a build has.",
           ""});
    }
    return std::move(result_);
  }

private:
  // The <steps> have been applied.
  void add(const std::vector<cure::Step> &steps, Installation installation) {
    installation.is_wsl = is_wsl_;
    Words briefs;
    bool has_only_commands = true;
    for (const cure::Step &step : steps) {
      const cure::Line line = cure::line_for(facts_, step, installation);
      briefs.push_back(line.brief());
      has_only_commands &= !line.command.empty();
      if (!any_in(result_.lines,
                  [&](const cure::Line &other) { return other.brief() == line.brief(); })) {
        result_.lines.push_back(line);
      }
    }
    std::set<std::tuple<Size, std::string, std::string, std::string>> left;
    for (const Finding &finding : examine(facts_, result_.after)) {
      left.emplace(finding.environment, finding.subject, finding.gpu,
                   is_fault(finding) ? "" : finding.code);
    }
    for (Size index = 0; index < findings_.size(); ++index) {
      Finding &finding = findings_[index];
      if (finding.status != Status::ok && cured_.count(index) == 0 &&
          left.count({finding.environment, finding.subject, finding.gpu,
                      is_fault(finding) ? "" : finding.code}) == 0) {
        cured_.insert(index);
        finding.fix = join(briefs, has_only_commands ? " && " : " ");
      }
    }
  }

  [[nodiscard]] std::string why_no_cure() const {
    const Gpus &gpus = result_.after.gpus;
    const Version last = last_driver_for(facts_, gpus);
    for (const Gpu &gpu : gpus) {
      if (last.is_known() && last < facts_.first_toolkit(gpu.number)) {
        return "No one driver serves all of these GPUs: " + gpu.title() +
               " is newer than the last for another.";
      }
    }
    if (!fitting_toolkits(facts_, gpus).empty()) {
      return "No cure is known for that.";
    }
    return gpus.size() > 1
               ? "No one toolkit builds for all of these GPUs. Keep an environment for each."
               : "No toolkit that Gencode knows builds for this GPU.";
  }

  void add_what_is_left() {
    Words names;
    for (const Finding &finding : those_in(examine(facts_, result_.after), is_fault)) {
      add_once(names, finding.subject + " on " + finding.gpu);
    }
    if (names.empty()) {
      return;
    }
    const std::string why = why_no_cure();
    result_.lines.push_back({(result_.lines.empty() ? "There is none for " : "That leaves ") +
                                 join(names, ", ") + ". " + why,
                             ""});
    for (Size index = 0; index < findings_.size(); ++index) {
      findings_[index].fix =
          is_fault(findings_[index]) && cured_.count(index) == 0 ? why : findings_[index].fix;
    }
  }

  const Facts &facts_;
  Findings &findings_;
  bool is_wsl_;
  Treatment result_;
  std::set<Size> cured_;
};

} // namespace

Treatment treat(const Facts &facts, const Case &given, bool is_wsl, Findings &findings) {
  for (Finding &finding : findings) {
    if (is_one_of(finding.code, {"partial", "hollow"}) && finding.effect == Effect::part) {
      const Gpus own =
          those_in(given.gpus, [&](const Gpu &gpu) { return gpu.label == finding.gpu; });
      finding.fix = "If that part is used, get a build of it that holds " +
                    archs_and_toolkits(facts, own) + '.';
    }
  }
  if (!any_in(findings, is_fault)) {
    return {{}, given};
  }
  Plan best = plan_with(facts, given, {});
  for (const Version driver : drivers_to_try(facts, given, findings)) {
    if (best.cost > cost::driver) {
      Plan plan = plan_with(facts, given, driver);
      if (plan.cost < best.cost) {
        best = std::move(plan);
      }
    }
  }
  return Presenter(facts, given, is_wsl, findings).run(best);
}

} // namespace gencode::doctor
