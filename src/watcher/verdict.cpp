#include "watcher/verdict.hpp"

#include "base/lists.hpp"
#include "files/times.hpp"
#include "files/tree.hpp"
#include "process/process.hpp"
#include "products/report.hpp"
#include "watcher/installs.hpp"
#include "watcher/ledger.hpp"
#include "watcher/outputs.hpp"

namespace gencode {
namespace {

bool is_there(const std::string &path) { return path_exists(to_path(path)); }

// A configure script writes a source, compiles it, and removes both. pip removes the whole folder.
bool is_probe(const Output &output) {
  const auto was_removed = [](const std::string &source) {
    return !is_there(source) && is_there(folder_of(source));
  };
  return is_compiler_test(output.binary.name) || any_in(output.sources, is_compiler_test) ||
         (!is_there(output.binary.name) && any_in(output.sources, was_removed));
}

// A call that links also brings in other people's units. Its own have just the archs that it names.
bool is_made_by(const Part &part, const Output &output) {
  std::set<int> archs;
  for (const Image &image : part.is_device_linked() ? part.inputs : part.images) {
    archs.insert(image.arch);
  }
  return archs == output.archs;
}

// What this run knows by itself, and from the record.
class Witness {
public:
  explicit Witness(const Run &run) : run_(run) {
    leads.started = times_of(run.scratch() / "job").changed;
    leads.working_folder = to_text(real_path(fs::current_path()));
    leads.other_folders = own_.builders = run.events("builder");
    leads.has_run_builder = !own_.builders.empty();
    leads.link_folders = run.events("search");
    leads.is_forced = run.job().is_on("force");
    own_.command = join(run.job().all("word"), " ");
    std::set<int> numbers;
    for (const Gpu &gpu : gpus_of(run.job())) {
      numbers.insert(gpu.number);
    }
    for (const int number : numbers) {
      own_.request += std::to_string(number) + ' ';
    }
    add_outputs();
    for (const std::string &path : run.events("made")) {
      if (is_there(path) && !is_compiler_test(path)) {
        leads.claims[to_text(real_path(to_path(path)))] = Claim::made;
      }
    }
  }

  // Another run may be working in the same folder, or have ended there since this one began.
  void add_other_runs() {
    const std::string parent = to_text(run_.scratch().parent_path());
    for (const std::string &name : DiskTree().names_in(parent)) {
      if (const fs::path other = to_path(path_from(parent, name));
          starts_with(name, "gencode.") && other != run_.scratch()) {
        for (const std::string &path : events_in(other, "made")) {
          leads.of_other_runs.insert(to_text(real_path(to_path(path))));
        }
      }
    }
  }

  void add_record() {
    const std::vector<Ledger> ledgers = read_ledgers(leads.working_folder, own_.request);
    const bool is_idle =
        leads.claims.empty() && sources == 0 && leads.packages.empty() && !only_configures();
    const auto is_same_build = [&](const Ledger &other) {
      const bool shares_builder = any_in(other.builders, [this](const std::string &folder) {
        return std::find(own_.builders.begin(), own_.builders.end(), folder) != own_.builders.end();
      });
      return other.command == own_.command || (other.request == own_.request && shares_builder);
    };
    const auto is_same_request = [&](const Ledger &other) { return other.request == own_.request; };
    const std::vector<Ledger> counted =
        only_configures() ? std::vector<Ledger>() : those_in(ledgers, is_same_build);
    // A command that does nothing is taken to stand for the one that has done the work.
    const std::vector<Ledger> alike = those_in(ledgers, is_same_request);
    for (const Ledger &ledger : !is_idle        ? std::vector<Ledger>()
                                : alike.empty() ? ledgers
                                                : alike) {
      append(leads.of_earlier_commands, those_in(ledger.files, is_there));
    }
    for (const Ledger &ledger : ledgers) {
      for (const auto &[id, maker] : ledger.makers) {
        leads.makers.emplace(id, maker).first->second.is_current |= maker.is_current;
      }
      if (ledger.written >= leads.started) {
        leads.of_other_runs.insert(ledger.files.begin(), ledger.files.end());
      }
    }
    for (const Ledger &ledger : counted) {
      for (const std::string &file : those_in(ledger.files, is_there)) {
        // (A compile that was not seen may have made it again.)
        const bool is_new = times_of(to_path(file)).written >= leads.started &&
                            leads.of_other_runs.count(file) == 0;
        leads.claims.emplace(file, is_new ? Claim::made : Claim::recorded);
      }
    }
    leads.may_look_back = is_idle;
  }

  [[nodiscard]] bool only_configures() const {
    const Words words = run_.job().all("word");
    const bool cleans =
        !run_.events("clean").empty() || is_one_of(words.back(), {"clean", "distclean"});
    return sources == 0 && !leads.has_run_builder && run_.events("installer").empty() &&
           (has_probed_ || cleans || !run_.events("configure").empty());
  }

  void save(Words files, const Makers &makers) {
    own_.files = std::move(files);
    own_.makers = makers;
    if (!own_.files.empty()) {
      write_ledger(leads.working_folder, own_);
    }
  }

  Leads leads;
  Size sources = 0; // that nvcc was seen to compile

private:
  void add_outputs() {
    const std::vector<Output> all = recorded_outputs(run_.scratch());
    has_probed_ = any_in(all, is_probe);
    const std::vector<Output> outputs = those_in(all, std::not_fn(is_probe));
    std::set<std::string> names;
    for (const Output &output : outputs) {
      const std::string &path = output.binary.name;
      const Maker maker{Origin::watched,
                        output.sources.size() == 1 ? output.sources.front() : path,
                        path,
                        output.is_declared,
                        true,
                        true};
      names.insert(output.sources.begin(), output.sources.end());
      // An object says more of a unit than a link does.
      for (const UnitId id : output.links ? std::set<UnitId>() : output.binary.unit_ids) {
        leads.makers[id] = maker;
      }
      for (const Part &part : output.binary.parts) {
        if (is_made_by(part, output) && !output.sources.empty()) {
          leads.makers.emplace(part.id, maker);
        }
      }
      if (is_there(path)) {
        leads.claims[path] = Claim::made;
      } else if (output.binary.has_code()) {
        leads.deleted.push_back({output.binary, Claim::deleted});
      }
    }
    sources = names.size();
  }

  const Run &run_;
  Ledger own_;
  bool has_probed_ = false;
};

Circumstances circumstances_of(const Run &run, const Words &words) {
  const Record &job = run.job();
  Circumstances circumstances;
  circumstances.folder = to_text(real_path(fs::current_path()));
  circumstances.request = job.text("request");
  circumstances.words = words;
  circumstances.planned = parse_images(job.text("planned"));
  circumstances.is_forced = job.is_on("force");
  circumstances.allows_partial = job.is_on("allow-partial");
  circumstances.has_installed = !run.events("installer").empty();
  return circumstances;
}

std::string heading(const Witness &witness, const Collected &found, const Record &job) {
  const bool has_products = !found.build.products.empty();
  if (witness.sources > 0) {
    return "nvcc compiled " + count_of(witness.sources, "source") +
           (has_products ? "." : ", to no GPU code that can be checked.");
  }
  const auto is_new = [](const auto &claim) { return claim.second == Claim::made; };
  const auto is_unwatched = [](const auto &maker) {
    return maker.second.origin == Origin::unwatched;
  };
  if (has_products && !any_in(witness.leads.claims, is_new) &&
      !any_in(found.build.makers, is_unwatched)) {
    return "nothing was rebuilt, so this is about what was there.";
  }
  return (job.text("unwatched").empty() ? "no compile by nvcc was seen"
                                        : "nvcc was not watched, since " + job.text("unwatched")) +
         (has_products ? ". This is about the files that the build left."
                       : ", and there is no new GPU code to check.");
}

} // namespace

int judge_run(const Facts &facts, const Run &run, const Words &words) {
  const Record &job = run.job();
  const Gpus gpus = gpus_of(job);
  Witness witness(run);
  Leads &leads = witness.leads;
  for (const std::string &path : those_in(run.events("last-step"), is_there)) {
    leads.injected.push_back(Record::load(to_path(path)));
  }
  leads.packages = installed_files(run.events("installer"), leads.started);
  for (const auto &[path, package] : leads.packages) {
    leads.claims.emplace(path, Claim::library);
  }
  witness.add_other_runs();
  witness.add_record();
  Collected found = collect_build(facts, gpus, leads);
  // What the command has only fetched does not make up for what it has built without GPU code.
  const bool has_built = !run.events("made").empty();
  const bool has_code =
      !found.build.hidden.empty() || any_in(found.build.products, [&](const Product &one) {
        return !has_built || !one.is_library || leads.packages.count(one.files.front()) == 0;
      });
  const bool only_configures =
      witness.only_configures() || (found.has_configured && witness.sources == 0 &&
                                    !leads.has_run_builder && leads.packages.empty());
  Words files = found.build.files;
  append(files, those_in(found.plain_binaries,
                         [&](const std::string &path) { return leads.packages.count(path) == 0; }));
  witness.save(only_configures ? Words() : files, those_in(found.build.makers, [](const auto &one) {
                 return one.second.is_current || is_there(one.second.object);
               }));
  if (has_code || only_configures || job.is_on("allow-empty")) {
    found.plain_binaries.clear();
  }
  // A run within a run makes the outer one's files too.
  for (const std::string &scratch : job.all("scratch")) {
    for (const std::string &file : to_path(scratch) == run.scratch() ? Words() : files) {
      Run(to_path(scratch)).log("made", file);
    }
  }
  const BuildReport report = report_on(facts, found, gpus, circumstances_of(run, words));
  remark(heading(witness, found, job) + report.text("  "));
  if (const Words macros = run.events("macro"); !macros.empty()) {
    remark("warning: " + some_of(macros, 4) +
           " may still name an arch that --force has replaced. " +
           "Set the build's own option for its archs too.");
  }
  return report.is_ok ? 0 : 1;
}

void remember_run(const Run &run) {
  Witness witness(run);
  witness.add_record();
  Words files;
  for (const auto &[path, claim] : witness.leads.claims) {
    files.push_back(path);
  }
  witness.save(witness.sources == 0 ? Words() : files, witness.leads.makers);
}

void explain_failure(const Facts &facts, const Run &run, const Words &words) {
  const Circumstances circumstances = circumstances_of(run, words);
  const Version toolkit = Version::parse(run.job().text("torch-toolkit"));
  BuildReport report;
  const Version torch =
      run.events("failed").empty() ? cuda_of_torch(run.events("installer")) : Version();
  const Words plain_archs = run.events("assembler");
  if (!run.events("no-arch").empty() && !circumstances.is_forced) {
    report.faults = {
        "The build has given nvcc an empty arch, as one does that looks for a GPU and finds none."};
    report.add_advice(facts,
                      {run_again("Replace the archs of each call.", circumstances, {"--force"})});
  } else if (!plain_archs.empty()) {
    const int arch = static_cast<int>(leading_number(plain_archs.back()));
    const std::string name = "sm_" + std::to_string(arch);
    Images suffixed =
        those_in(circumstances.planned, [arch](const Image &one) { return one.arch != arch; });
    suffixed.insert(Image::parse(std::to_string(arch) + "a-real"));
    const bool is_planned = names_of(suffixed) == names_of(circumstances.planned);
    report.faults = {"If ptxas has refused an instruction on " + name + ", that needs " + name +
                     "a."};
    report.add_advice(
        facts, {run_again("Build with the suffix.", circumstances,
                          is_planned ? Words{"--force"}
                                     : Words{"--for", join(names_of(suffixed), ","), "--force"})});
  } else if (torch.is_known() && toolkit.is_known() && torch.major != toolkit.major) {
    report.faults = {"PyTorch is for CUDA " + torch.str() +
                     ", and builds no extension with the nvcc of CUDA " + toolkit.str() + '.'};
    report.add_advice(facts, {{"If that is the error, point CUDA_HOME at a toolkit of CUDA " +
                                   std::to_string(torch.major) + '.',
                               {}}});
  } else if (torch.is_known() && run.job().is_on("torch-refuses")) {
    report.faults = {"PyTorch refuses an arch of this request, as \"Unknown CUDA arch\"."};
    report.add_advice(
        facts, {run_again("If that is the error, get past it.", circumstances, {"--force"})});
  } else {
    run_program(run.script("explain_failure", run.scratch() / "events"));
    return;
  }
  remark("the command has failed." + report.text("  "));
}

} // namespace gencode
