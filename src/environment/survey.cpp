#include "environment/survey.hpp"

#include "archives/container.hpp"
#include "archives/unpack.hpp"
#include "base/lists.hpp"
#include "environment/loads.hpp"
#include "files/places.hpp"
#include "process/process.hpp"

namespace gencode {
namespace {

// Those of the user's shell that bear on an environment. Some are the machine's, and do not go with
// the environment to another.
Variables shell_variables(bool is_here, bool is_active) {
  Words names = {"TRITON_PTXAS_PATH", "TRITON_PTXAS_BLACKWELL_PATH", "TRITON_PTXAS-BLACKWELL_PATH",
                 "TRITON_PTXAS.EXE_PATH"};
  if (is_here) {
    append(names, {"PATH", "LD_LIBRARY_PATH", "CUDA_FORCE_PTX_JIT", "CUDA_DISABLE_PTX_JIT"});
  }
  if (is_here || is_active) {
    append(names, {"PYTHONPATH", "PYTHONUSERBASE", "PYTHONNOUSERSITE", "HOME", "APPDATA"});
  }
  Variables variables;
  for (const std::string &name : names) {
    variables[name] = environment(name.c_str());
  }
  return variables;
}

Variables image_variables(const Tree &tree) {
  Variables variables = tree.variables;
  variables.emplace("PATH", "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin");
  variables.emplace("HOME", "/root");
  return variables;
}

void find_project(const Tree &tree, Installation &installation) {
  using Project = Installation::Project;
  const std::string beside = folder_of(installation.prefix);
  if (ends_with(beside, "/.pixi/envs")) {
    installation.project = Project::pixi;
    installation.project_folder = folder_of(folder_of(beside));
  } else if (base_name(installation.prefix) == ".venv" && tree.has(beside + "/pyproject.toml")) {
    installation.project_folder = beside;
    installation.project = tree.has(beside + "/poetry.lock") ? Project::poetry : Project::none;
    installation.project = tree.has(beside + "/uv.lock") ? Project::uv : installation.project;
  }
}

std::string conda_client(const std::string &last_used, bool is_on_this_machine) {
  for (const std::string &client : Words{last_used, "micromamba", "mamba", "conda"}) {
    if (!client.empty() && is_on_this_machine && !find_program(client).empty()) {
      return client;
    }
  }
  return last_used.empty() ? "conda" : last_used;
}

class EnvironmentFinder {
public:
  EnvironmentFinder(const Facts &facts, const SurveyOrder &order)
      : order_(order), curiosity_{facts, {}, {}, order.is_here} {
    curiosity_.whole.is_quick = order.is_quick;
    curiosity_.whole.wanted = [&](const Images &images) {
      return loaded_images(facts, images, order.gpus);
    };
    curiosity_.headers = curiosity_.whole;
    curiosity_.headers.is_quick = curiosity_.headers.trusts_sections = true;
    interest_ = [this](const std::string &path) { return wanted_of(path); };
  }

  Surveyed run() {
    if (order_.places.empty()) {
      add_active();
    }
    for (const std::string &name : order_.places) {
      add_named(machine_place(to_text(fs::absolute(to_path(name))), name));
    }
    return std::move(result_);
  }

private:
  [[nodiscard]] Wanted wanted_of(const std::string &path) const {
    Wanted wanted;
    want_inventory(path, wanted);
    wanted.text |= is_part_of_image(path);
    // Archives among an image's files are loaded by nothing.
    wanted.members =
        is_part_of_image(path) || (is_archive_name(path) && split(path, "/").size() <= 2);
    if (has_loadable_name(path) || may_be_program(path)) {
      const LibraryRole role = role_of_library(base_name(path));
      wanted.links = true;
      wanted.code = &curiosity_.options_for(path);
      wanted.mentions = role == LibraryRole::unknown || contains(path, "nvrtc");
    }
    return wanted;
  }

  void add_active() {
    const Variables variables = shell_variables(order_.is_here, true);
    const DiskTree machine;
    std::optional<Python> python;
    // The Python package names its own, and the wheel gencode-doctor puts us among a venv's
    // scripts.
    for (const std::string &prefix : {environment("VIRTUAL_ENV"), environment("CONDA_PREFIX"),
                                      environment("_GENCODE_PYTHON_PREFIX")}) {
      if (const auto real = machine.resolve(prefix); !python && !prefix.empty() && real) {
        python = python_in(machine, *real, variables);
      }
    }
    if (const std::string own = folder_of(folder_of(to_text(own_program())));
        !python && machine.has(own + "/pyvenv.cfg")) {
      python = python_in(machine, own, variables);
    }
    Variables with_path = variables;
    with_path["PATH"] = environment("PATH");
    python = python ? python : python_on_path(machine, with_path);
    if (!python) {
      result_.notes.emplace_back("No environment is active, and there is no Python on PATH. To "
                                 "judge packages, pass their folder: gencode doctor <folder>");
      return;
    }
    const Place place =
        machine_place(python->prefix, python->is_own_prefix ? python->prefix : python->program);
    add_environment({place.tree, place.folder, place.folder, true}, python, variables,
                    python->is_own_prefix, place.name);
  }

  // NOLINTNEXTLINE(misc-no-recursion): bounded by limits::nesting
  void add_named(const Place &place) {
    const std::string error = attempt([&] {
      if (place.tree->kind_at(place.folder) == NodeKind::folder) {
        add_folder(seen_from_inside(place, cpu_of(order_.gpus), interest_));
        return;
      }
      Wanted wanted;
      wanted.members = true;
      const auto reading = read_and_unpack(*place.tree, place.folder, wanted, interest_);
      if (!reading->error.empty()) {
        throw Unreadable(reading->error.substr(0, reading->error.size() - 1));
      }
      if (!reading->members) {
        throw Unreadable("is no folder, archive or image. For one binary, use gencode check");
      }
      add_folder(seen_from_inside({reading->members, "", place.name, false}, cpu_of(order_.gpus),
                                  interest_));
    });
    if (!error.empty()) {
      result_.unread.push_back({place.name, error});
    }
  }

  [[nodiscard]] Variables variables_in(const Place &place) const {
    if (!place.is_on_this_machine) {
      return place.tree->is_file_system ? image_variables(*place.tree) : Variables();
    }
    const auto is_active = [&](const char *name) {
      return !environment(name).empty() && place.tree->resolve(environment(name)) == place.folder;
    };
    return shell_variables(order_.is_here, is_active("VIRTUAL_ENV") || is_active("CONDA_PREFIX"));
  }

  // NOLINTNEXTLINE(misc-no-recursion)
  void add_folder(const Place &place) {
    const Tree &tree = *place.tree;
    const Variables variables = variables_in(place);
    std::optional<Python> python;
    if (is_prefix(tree, place.folder)) {
      python = python_in(tree, place.folder, variables);
    } else if (tree.is_file_system && place.folder.empty()) {
      python = python_on_path(tree, variables);
    }
    add_environment(place, python, variables, true, place.name);
  }

  // NOLINTNEXTLINE(misc-no-recursion)
  void add_environment(const Place &place, const std::optional<Python> &python,
                       const Variables &variables, bool walks_folder, const std::string &name) {
    Inventory inventory = take_inventory(
        *place.tree, walks_folder ? std::optional(place.folder) : std::nullopt, python);
    Environment environment;
    environment.name = name;
    environment.variables = variables;
    describe(place, inventory, environment);
    follow_loads(place, inventory, curiosity_, environment);
    for (const Problem &problem : inventory.unsearched) {
      result_.unsearched.push_back({place.shown(problem.path), problem.message});
    }
    const bool has_code =
        any_in(environment.libraries, [](const Library &one) { return one.code != nullptr; });
    const bool has_gpu_package = any_in(environment.libraries, [&](const Library &one) {
      return one.code && environment.packages[one.package].installer != Installer::none;
    });
    result_.environments.push_back(std::move(environment));
    const auto inner = [&](const std::string &path) {
      return Place{place.tree, place.tree->resolve(path).value_or(path), place.shown(path),
                   place.is_on_this_machine};
    };
    // An image's command may activate another environment than that of its PATH.
    Words others;
    for (const std::string &prefix : inventory.inner_prefixes) {
      if (!python || (place.tree->is_file_system && !has_gpu_package)) {
        add_folder(inner(prefix));
      } else {
        others.push_back(place.shown(prefix));
      }
    }
    if (constexpr Size most = 8; !others.empty()) {
      result_.notes.push_back("Not judged, as they are environments of their own: " +
                              some_of(others, most));
    }
    // Where nothing else is, the archives are what was meant.
    if (!has_code && !python && inventory.records.empty() && inventory.inner_prefixes.empty()) {
      for (const std::string &archive : inventory.archives) {
        if (place.is_on_this_machine || wanted_of(archive).members) {
          add_named(inner(archive));
        }
      }
    }
  }

  void describe(const Place &place, Inventory &inventory, Environment &environment) const {
    const Tree &tree = *place.tree;
    Python &python = inventory.python;
    const CondaHistory history = read_history(tree, python.prefix);
    for (PackageRecord &record : inventory.records) {
      if (python.program.empty() && !record.package.site.empty()) {
        python = python_of_site(tree, record.package.site);
      }
      if (record.package.installer == Installer::conda) {
        record.is_requested = history.requested.count(plain_name(record.package.name)) != 0;
      }
      if (!record.platform.empty() &&
          (environment.platform.empty() || is_torch(record.package.name))) {
        environment.platform = record.platform;
      }
      environment.python = std::max(environment.python, record.python);
    }
    environment.python = python.version.is_known() ? python.version : environment.python;
    Installation &installation = environment.installation;
    if (inventory.is_frozen || (!place.is_on_this_machine && !tree.is_file_system)) {
      installation.form = Installation::Form::sealed;
    } else if (!place.is_on_this_machine) {
      installation.form = Installation::Form::image;
    }
    installation.prefix = python.prefix;
    installation.python = python.program;
    installation.has_pip =
        !tree.has(python.program) || python.sites.empty() ||
        any_in(python.sites, [&](const std::string &site) { return tree.has(site + "/pip"); });
    installation.is_externally_managed =
        !python.is_own_prefix &&
        tree.has(python.prefix + "/lib/python" + python.version.str() + "/EXTERNALLY-MANAGED");
    installation.conda_client = conda_client(history.client, place.is_on_this_machine);
    installation.is_windows =
        starts_with(environment.platform, "windows") || ends_with(python.program, ".exe");
    installation.is_here = order_.is_here && place.is_on_this_machine;
    find_project(tree, installation);
  }

  const SurveyOrder &order_;
  Curiosity curiosity_;
  Interest interest_;
  Surveyed result_;
};

} // namespace

Surveyed survey_environments(const Facts &facts, const SurveyOrder &order) {
  return EnvironmentFinder(facts, order).run();
}

bool is_under_wsl() {
  return !environment("WSL_DISTRO_NAME").empty() || path_exists("/usr/lib/wsl/lib");
}

} // namespace gencode
