#include "doctor/environment/inventory.hpp"

#include "base/process.hpp"
#include "tree/archives/place.hpp"
#include "tree/places.hpp"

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
  const std::string user = tree.user.substr(0, tree.user.find(':'));
  for (const std::string &line : split(tree.text("/etc/passwd"), "\n")) {
    // name:x:uid:gid:comment:home:shell, where the comment may be empty.
    const Words cells = split(line, ":");
    if (cells.size() > 4 && (cells[0] == user || cells[2] == user)) {
      variables.emplace("HOME", cells[cells.size() - 2]);
    }
  }
  variables.emplace("HOME", "/root");
  return variables;
}

std::string manifest_beside(const Tree &tree, const std::string &prefix) {
  const std::string beside = folder_of(prefix);
  const bool is_locked = tree.has(beside + "/uv.lock") || tree.has(beside + "/poetry.lock");
  return ends_with(beside, "/.pixi/envs")            ? "pixi.toml"
         : base_name(prefix) == ".venv" && is_locked ? "pyproject.toml"
                                                     : "";
}

// The Python whose packages a command has loaded: its own, or else that of the last such file.
Python python_of_run(const Tree &tree, const Watched &watched, const Variables &variables) {
  std::string prefix;
  Words sites;
  for (const std::string &file : watched.files) {
    for (std::string folder = folder_of(file); !folder.empty(); folder = folder_of(folder)) {
      if (is_one_of(base_name(folder), {"site-packages", "dist-packages"})) {
        add_once(sites, folder);
      } else if (is_prefix(tree, folder)) {
        prefix = sites.empty() || lies_in(sites.back(), folder) ? folder : prefix;
        break;
      }
    }
  }
  if (const auto own = tree.resolve(folder_of(folder_of(watched.program)));
      own && is_prefix(tree, *own)) {
    prefix = *own;
  }
  Python python = !prefix.empty()  ? python_in(tree, prefix, variables)
                  : !sites.empty() ? python_of_site(tree, sites.back())
                                   : Python();
  for (const std::string &site : sites) {
    add_once(python.sites, site);
  }
  return python;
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
      : order_(order), settings_{facts, {}, {}, order.watched} {
    settings_.whole.is_quick = order.is_quick;
    settings_.whole.samples_data = true;
    settings_.whole.wanted = [&](const Images &images) {
      return loaded_images(facts, images, order.gpus);
    };
    settings_.headers = settings_.whole;
    settings_.headers.is_quick = settings_.headers.trusts_sections = true;
    interest_ = [this](const std::string &path) { return wanted_of(path); };
  }

  Surveyed run() {
    if (order_.watched != nullptr) {
      const Variables variables = shell_variables(true, true);
      add_python(python_of_run(DiskTree(), *order_.watched, variables), variables);
    } else if (order_.places.empty()) {
      add_active();
    }
    for (const std::string &name : order_.places) {
      const Place place = machine_place(to_text(fs::absolute(to_path(name))), name);
      // conda keeps its packages' libraries and records outside site-packages.
      const std::string prefix = python_of_site(*place.tree, place.folder).prefix;
      const bool is_condas =
          base_name(place.folder) == "site-packages" && place.tree->has(prefix + "/conda-meta");
      add_named(is_condas ? machine_place(prefix, prefix) : place);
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
      wanted.code = &settings_.options_for(path);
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
    const auto is_own = [&](const std::string &site) { return lies_in(site, python->prefix); };
    if (machine.has(python->program) && !python->is_own_prefix && !python->version.is_known() &&
        !any_in(python->sites, is_own)) {
      result_.unread.push_back({python->program, "only starts another Python, as pyenv's shims do, "
                                                 "so its packages were not found."});
    }
    add_python(*python, variables);
  }

  void add_python(const Python &python, const Variables &variables) {
    const Place place = machine_place(python.prefix, "");
    add_environment({place.tree, place.folder, place.folder, true}, python, variables,
                    python.is_own_prefix, python.is_own_prefix ? python.prefix : python.program);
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
      reading->require_whole();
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
    environment.was_watched = order_.watched != nullptr;
    describe(place, inventory, environment);
    follow_loads(place, inventory, settings_, environment);
    for (const Problem &problem : inventory.unsearched) {
      // Every system has folders that are closed to its users.
      (place.tree->is_file_system || environment.was_watched ? result_.unsearched : result_.unread)
          .push_back({place.shown(problem.path), problem.message});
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
    for (const std::string &site : inventory.other_sites) {
      add_environment(inner(site), std::nullopt, variables, true, place.shown(site));
    }
    // An image's command may activate another environment than that of its PATH.
    Words others;
    for (const std::string &prefix : inventory.inner_prefixes) {
      if (!python || (place.tree->is_file_system && !has_gpu_package)) {
        add_folder(inner(prefix));
      } else {
        others.push_back(place.shown(prefix));
      }
    }
    if (constexpr Size most = 8; !others.empty() && order_.watched == nullptr) {
      result_.notes.push_back("Not judged, as they are environments of their own: " +
                              some_of(others, most));
    }
    // Where nothing else is, the archives are what was meant.
    if (!has_code && !python && inventory.records.empty() && inventory.inner_prefixes.empty()) {
      for (const std::string &archive : inventory.archives) {
        if (place.is_on_this_machine || wanted_of(archive).members) {
          add_named(inner(archive));
        } else if (!place.tree->is_file_system) {
          result_.unread.push_back({place.shown(archive), "lies too deep to be opened."});
        }
      }
    }
  }

  void describe(const Place &place, Inventory &inventory, Environment &environment) const {
    const Tree &tree = *place.tree;
    Python &python = inventory.python;
    Installation &installation = environment.installation;
    const CondaHistory history = read_history(tree, python.prefix);
    for (PackageRecord &record : inventory.records) {
      if (python.program.empty() && !record.package.site.empty()) {
        python = python_of_site(tree, record.package.site);
      }
      if (record.package.installer == Installer::conda) {
        record.package.is_requested = history.requested.count(plain_name(record.package.name)) != 0;
      }
      if (!record.platform.empty() &&
          (environment.platform.empty() || record.package.has(Trait::torch))) {
        environment.platform = record.platform;
      }
      environment.python = std::max(environment.python, record.python);
      installation.manifest = std::max(installation.manifest, record.manifest);
    }
    environment.python = python.version.is_known() ? python.version : environment.python;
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
    installation.is_windows = starts_with(environment.platform, "windows") ||
                              ends_with(python.program, ".exe") ||
                              (is_on_windows && place.is_on_this_machine);
    installation.is_here = order_.is_here && place.is_on_this_machine;
    installation.manifest = std::max(installation.manifest, manifest_beside(tree, python.prefix));
  }

  const SurveyOrder &order_;
  ReadSettings settings_;
  Interest interest_;
  Surveyed result_;
};

} // namespace

Surveyed survey_environments(const Facts &facts, const SurveyOrder &order) {
  return EnvironmentFinder(facts, order).run();
}

} // namespace gencode
