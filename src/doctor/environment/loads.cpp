#include "doctor/environment/inventory.hpp"

#include "tree/loader.hpp"

namespace gencode {
namespace {

bool can_run(const Binary &binary) {
  const auto has_image = [](const Part &part) {
    return any_in(part.images, [](const Image &image) { return image.kind != ImageKind::lto; });
  };
  // A program may keep images among its data that have no kernels, as profilers do.
  const auto counts = [&](const Part &part) {
    return has_image(part) && !(part.is_embedded && part.holds == Holds::data);
  };
  return (binary.kind == BinaryKind::linked || binary.kind == BinaryKind::image) &&
         any_in(binary.parts, counts);
}

class LoadFollower {
public:
  LoadFollower(const Place &place, const Inventory &inventory, const ReadSettings &settings,
               Environment &environment)
      : place_(place), tree_(*place.tree), inventory_(inventory), settings_(settings),
        result_(environment), packages_(environment.packages),
        sees_system_(tree_.is_file_system || environment.installation.is_here),
        loader_(tree_, search_paths()) {}

  void run() {
    gather_packages();
    const auto has_code = [this] {
      return any_in(result_.libraries, [](const Library &one) { return one.code != nullptr; });
    };
    if (settings_.watched != nullptr) {
      load_watched(*settings_.watched);
    }
    start_with([this](Size index) { return is_asked_for(index); });
    // If that uses no GPU, the user may import what something else has left.
    if (!has_code() && !result_.was_watched) {
      start_with([this](Size index) { return !is_nvidia(packages_[index].role); });
    }
    if (!has_code() && !result_.was_watched && !is_whole_system()) {
      start_with([](Size) { return true; });
    }
    finish_libraries();
    find_compilers();
    find_compat();
    if (!result_.was_watched) {
      find_bare_labels();
    }
  }

private:
  [[nodiscard]] bool is_whole_system() const {
    return tree_.is_file_system && place_.folder.empty();
  }

  SearchPaths search_paths() {
    SearchPaths paths;
    paths.library_path = folders_in(result_.variables, "LD_LIBRARY_PATH");
    paths.dll_path = folders_in(result_.variables, "PATH");
    paths.system = sees_system_ ? system_library_folders(tree_) : Words();
    paths.preloaded = [this](auto &name, auto &user) { return preloaded(name, user); };
    paths.admits = [this](const std::string &folder) {
      return sees_system_ || !place_.is_on_this_machine || lies_in(folder, place_.folder);
    };
    return paths;
  }

  [[nodiscard]] bool is_loose(Size package) const {
    return package == no_package || packages_[package].installer == Installer::none;
  }

  [[nodiscard]] Size package_of(const std::string &real) const {
    const auto found = package_of_.find(real);
    return found == package_of_.end() ? no_package : found->second;
  }

  // The nearest file of that name. Packages and applications load their own by path, conda's Python
  // finds conda's, and some packages load NVIDIA's.
  [[nodiscard]] std::string preloaded(const std::string &name, const std::string &user) const {
    const auto shared_length = [&](const std::string &path) {
      return std::mismatch(path.begin(), path.end(), user.begin(), user.end()).first - path.begin();
    };
    const Size own = package_of(user);
    const bool preloads = has_torch_ || (own != no_package && packages_[own].has(Trait::preloads));
    std::string best;
    for (auto [entry, end] = inventory_.names.equal_range(lower(name)); entry != end; ++entry) {
      const auto &[path, real] = entry->second;
      const Size owner = package_of(real);
      const bool is_near = lies_in(path, folder_of(user)) || lies_in(user, folder_of(path));
      const bool is_known =
          is_loose(owner)
              ? is_near || !is_whole_system()
              : owner == own || (role_of_library(name) != LibraryRole::unknown &&
                                 (preloads || packages_[owner].installer == Installer::conda));
      if (is_known && std::pair(shared_length(best), best) < std::pair(shared_length(path), path)) {
        best = path;
      }
    }
    return best;
  }

  Size add_package(Package package) {
    package.is_idle = result_.was_watched;
    has_torch_ |= package.has(Trait::torch);
    packages_.push_back(std::move(package));
    files_of_.emplace_back();
    return packages_.size() - 1;
  }

  // npm's packages are known by their folders.
  Size package_for_loose(const std::string &real) {
    constexpr std::string_view mark = "/node_modules/";
    const Size at = real.rfind(mark);
    if (at == std::string::npos || (at + 1 < place_.folder.rfind('/') && !result_.was_watched)) {
      return add_package(Package::named(base_name(real), "", Installer::none));
    }
    const Size start = at + mark.size();
    const Size end = real.find('/', real[start] == '@' ? real.find('/', start) + 1 : start);
    const auto [known, is_new] = npm_packages_.try_emplace(real.substr(0, end));
    if (is_new) {
      known->second =
          add_package(Package::named(real.substr(start, end - start), "", Installer::none));
    }
    return known->second;
  }

  void add_file(const std::string &real, Size package) {
    package = package == no_package ? package_for_loose(real) : package;
    package_of_[real] = package;
    files_of_[package].push_back(real);
  }

  // A frozen application may have dropped Torch's record.
  Size torch_of(const std::string &version_file) {
    const std::string site = folder_of(folder_of(version_file));
    for (Size index = 0; index < packages_.size(); ++index) {
      if (packages_[index].has(Trait::torch) && packages_[index].site == site) {
        return index;
      }
    }
    const std::string text = tree_.text(version_file);
    const Words words =
        split(text.substr(std::min(text.size(), text.find("__version__ ="))), "'\"");
    Package torch = Package::named("torch", words.size() > 1 ? words[1] : "", Installer::pip);
    torch.site = site;
    return add_package(torch);
  }

  void gather_packages() {
    for (const PackageRecord &record : inventory_.records) {
      add_package(record.package);
      if (record.package.is_requested &&
          !is_one_of(record.package.name, {"pip", "setuptools", "wheel"})) {
        installers_with_requests_.insert(record.package.installer);
      }
    }
    std::map<std::string, Size> torch_in;
    for (const std::string &file : inventory_.torch_versions) {
      const Size torch = torch_in[folder_of(file)] = torch_of(file);
      if (contains_any(tree_.text(file), {"\ncuda = None", "\ncuda: Optional[str] = None",
                                          "\ncuda: str | None = None"})) {
        packages_[torch].torch_version = place_.shown(file);
      }
    }
    for (const InstalledFile &file : inventory_.files) {
      Size package = file.record;
      for (const auto &[folder, torch] : torch_in) {
        package = package == no_package && lies_in(file.path, folder) ? torch : package;
      }
      add_file(file.path, package);
    }
    for (Size index = 0; index < inventory_.records.size(); ++index) {
      add_declared_needs(inventory_.records[index], packages_[index]);
    }
  }

  void add_declared_needs(const PackageRecord &record, Package &package) const {
    for (const std::string &name : record.requirements) {
      if (const auto found = inventory_.record_named.find(name);
          found != inventory_.record_named.end()) {
        package.needs.insert(found->second);
      }
    }
    // What does not say may need any of NVIDIA's.
    for (Size other = 0; !record.has_metadata && other < inventory_.records.size(); ++other) {
      if (!is_nvidia(package.role) && is_nvidia(packages_[other].role)) {
        package.needs.insert(other);
      }
    }
  }

  [[nodiscard]] bool is_asked_for(Size index) const {
    const Package &package = packages_[index];
    if (index >= inventory_.records.size()) {
      return !is_nvidia(package.role) || !is_whole_system();
    }
    const PackageRecord &record = inventory_.records[index];
    const auto named = inventory_.record_named.find(plain_name(package.name));
    if (named != inventory_.record_named.end() && named->second != index &&
        files_of_[index].empty()) {
      return false; // another of its name has taken its place
    }
    const bool would_say =
        record.notes_requests && installers_with_requests_.count(package.installer) != 0;
    // People import Torch, whatever has brought it.
    return package.is_requested || package.has(Trait::torch) ||
           (!would_say && !is_nvidia(package.role));
  }

  void start_with(const std::function<bool(Size)> &is_start) {
    std::vector<Size> queue;
    const bool only_nvidia_is_left = result_.libraries.empty();
    for (Size index = 0; index < packages_.size(); ++index) {
      if (!packages_[index].is_loaded && is_start(index)) {
        queue.insert(packages_[index].has(Trait::torch) ? queue.begin() : queue.end(), index);
      }
    }
    const bool has_others =
        any_in(queue, [this](Size one) { return !is_nvidia(packages_[one].role); });
    for (const Size start : queue) {
      Package &package = packages_[start];
      package.asker = start;
      package.is_relied_on =
          !is_nvidia(package.role) || is_loose(start) || (only_nvidia_is_left && !has_others);
    }
    for (Size next = 0; next < queue.size(); ++next) {
      const Size index = queue[next];
      if (packages_[index].is_loaded || packages_[index].role == LibraryRole::tool) {
        continue;
      }
      packages_[index].is_loaded = true;
      for (const std::string &file : Words(files_of_[index])) {
        load_file(file, index);
      }
      for (const Size needed : packages_[index].needs) {
        Package &other = packages_[needed];
        other.asker = other.asker == no_package ? packages_[index].asker : other.asker;
        other.is_relied_on |= !is_nvidia(packages_[index].role);
        queue.push_back(needed);
      }
    }
  }

  void load_watched(const Watched &watched) {
    bool has_driver = false;
    for (const std::string &file : watched.files) {
      const LibraryRole role = role_of_library(base_name(file));
      has_driver |= role == LibraryRole::driver;
      if (role == LibraryRole::driver || role == LibraryRole::tool) {
        continue;
      }
      if (package_of(file) == no_package) {
        const auto project = std::find_if(packages_.begin(), packages_.end(), [&](auto &one) {
          return one.is_editable && !one.source.empty() && lies_in(file, one.source);
        });
        add_file(file, project == packages_.end() ? no_package : project - packages_.begin());
      }
      Package &package = packages_[package_of(file)];
      package.is_loaded = package.is_relied_on = true;
      package.is_idle = false;
      load_file(file, package_of(file));
    }
    // The first is the command's program, which may open the driver by hand, as Numba does.
    if (const Size program = package_of(watched.files.front()); program != no_package) {
      packages_[program].uses_cuda |= has_driver;
    }
  }

  // What the loader was seen to do takes the place of what it would do.
  void add_observed(const Watched &watched, const Linkage &links, Library &library) {
    library.missing.clear();
    for (auto [entry, end] = watched.unfound.equal_range(library.path); entry != end; ++entry) {
      const std::string name = base_name(entry->second);
      const LibraryRole role = role_of_library(name);
      const bool is_needed = is_in(links.needed, entry->second);
      // What a program opens by hand, it may try under several names.
      const bool has_other = any_in(watched.files, [&](const std::string &file) {
        return library_stem(base_name(file)) == library_stem(name);
      });
      if (role == LibraryRole::unknown ? is_needed && library.code
                                       : role != LibraryRole::driver && (is_needed || !has_other)) {
        MissingLibrary &missing = library.missing.emplace_back(missing_library(name));
        missing.is_certain = is_needed || watched.status != 0;
        missing.is_vital = missing.is_certain && role != LibraryRole::optional;
      }
    }
    const auto own = inventory_.names.find(lower(links.soname));
    if (own != inventory_.names.end() && is_nvidia(library.role) && is_loose(library.package) &&
        !is_loose(package_of(own->second.second))) {
      library.shadows = own->second.first;
    }
  }

  const MissingLibrary &missing_library(const std::string &name) {
    const auto [known, is_new] = missing_.try_emplace(name, MissingLibrary{name, sees_system_, ""});
    MissingLibrary &missing = known->second;
    for (auto other = inventory_.names.begin(); is_new && other != inventory_.names.end();
         ++other) {
      if (other->first == lower(name)) {
        missing.is_installed |= !is_loose(package_of(other->second.second));
      } else if (library_stem(other->first) == library_stem(name) &&
                 !ends_with(other->first, ".so")) {
        missing.is_certain = true;
        missing.other =
            missing.other.empty() ? other->first : std::min(other->first, missing.other);
      }
    }
    missing.is_certain &= !missing.is_installed;
    return missing;
  }

  void follow_links(const std::string &file, Library &library) {
    const Load load = loader_.load(file);
    const Linkage &links = loader_.read(file).links;
    for (const std::string &other : load.files) {
      if (links.takes_ptx && !links.takes_machine_code && !is_nvidia(library.role) &&
          is_nvrtc(other)) {
        needs_ptx_.emplace(other, library.package);
      }
      const LibraryRole role = role_of_library(base_name(other));
      // Of the system's own libraries, only NVIDIA's and Torch's hold GPU code.
      const bool is_system = starts_with(other, "/lib") || starts_with(other, "/usr/lib");
      if (package_of(other) == no_package && role != LibraryRole::driver &&
          (role != LibraryRole::unknown || !is_system)) {
        add_file(other, no_package);
      }
      if (const Size owner = package_of(other); owner != no_package && other != file) {
        linked_.insert(other);
        packages_[owner].is_relied_on = true;
        packages_[library.package].needs.insert(owner);
      }
      packages_[library.package].uses_cuda |= is_nvidia(role) && other != file;
    }
    for (const std::string &name : load.missing) {
      const LibraryRole role = role_of_library(name);
      packages_[library.package].uses_cuda |= role != LibraryRole::unknown;
      if (role != LibraryRole::unknown && role != LibraryRole::driver &&
          role != LibraryRole::tool) {
        library.missing.push_back(missing_library(name));
      }
    }
  }

  void load_file(const std::string &file, Size package) {
    const Reading &linked = loader_.read(file);
    // Nobody starts the programs that come with NVIDIA's libraries, and what lies about in a whole
    // system and is no program or library is test data.
    const bool is_stray = is_whole_system() && is_loose(package) &&
                          (linked.kind != FileKind::elf || ends_with(file, ".cubin"));
    if (is_stray || (linked.links.is_program && is_nvidia(packages_[package].role))) {
      return;
    }
    Library library;
    library.path = file;
    library.package = package;
    library.role = role_of_library(base_name(file));
    library.machine = linked.links.machine;
    library.size = linked.size;
    library.is_program = linked.links.is_program;
    library.links_torch = any_in(linked.links.needed, [](const std::string &name) {
      return role_of_library(name) == LibraryRole::torch;
    });
    library.error = linked.error;
    if (!library.machine.empty()) {
      ++packages_[package].linked_files;
      follow_links(file, library);
    }
    // NVIDIA's compilers are large, and hold nothing that a GPU loads.
    const bool is_compiler = is_nvidia(library.role) &&
                             contains_any(lower(base_name(file)), {"nvrtc", "nvjitlink", "nvvm"});
    if (library.error.empty() && linked.kind != FileKind::other && !is_compiler) {
      Wanted wanted;
      wanted.code = packages_[package].is_idle ? &settings_.headers : &settings_.options_for(file);
      const std::shared_ptr<const Reading> reading = tree_.read(file, wanted);
      library.error = reading->error;
      Binary code = reading->binary ? *reading->binary : Binary();
      resolve_device_links(settings_.facts, code);
      library.code = can_run(code) ? std::make_shared<Binary>(std::move(code)) : nullptr;
    }
    library.is_closed = linked.is_closed;
    library.is_damaged =
        !library.error.empty() && library.size > 0 &&
        (linked.kind == FileKind::elf || is_library_name(file) ||
         (is_loose(package) && linked.kind != FileKind::bundle && !is_packed(linked.kind)));
    if (result_.was_watched && !packages_[package].is_idle) {
      add_observed(*settings_.watched, linked.links, library);
    }
    if (library.code || library.links_torch || !library.missing.empty() || !library.error.empty() ||
        !library.shadows.empty()) {
      result_.libraries.push_back(std::move(library));
    }
  }

  [[nodiscard]] std::string first_missing_symbol(const Library &library,
                                                 const std::vector<const Linkage *> &offers) {
    for (const std::string &symbol : loader_.read(library.path).links.torch_imports) {
      const Size hash = symbol_hash(symbol);
      if (!any_in(offers, [hash](const Linkage *other) {
            return std::binary_search(other->torch_exports.begin(), other->torch_exports.end(),
                                      hash);
          })) {
        return symbol;
      }
    }
    return "";
  }

  void finish_libraries() {
    std::vector<const Linkage *> offers;
    for (const auto &[file, package] : package_of_) {
      if (packages_[package].is_loaded && !loader_.read(file).links.torch_exports.empty()) {
        offers.push_back(&loader_.read(file).links);
      }
    }
    // What a Torch that is not whole would offer is not known.
    const bool is_torch_whole = !any_in(result_.libraries, [](const Library &one) {
      return one.role == LibraryRole::torch && !one.error.empty();
    });
    for (Library &library : result_.libraries) {
      library.is_linked = linked_.count(library.path) != 0;
      library.is_damaged &= library.is_linked || !is_whole_system() || !is_loose(library.package);
      const bool finds_torch = library.links_torch && !any_in(library.missing, [](const auto &one) {
                                 return role_of_library(one.name) == LibraryRole::torch;
                               });
      if (is_torch_whole && finds_torch && library.role != LibraryRole::torch &&
          !packages_[library.package].has(Trait::torch)) {
        library.missing_symbol = first_missing_symbol(library, offers);
      }
    }
    tell_choices_apart(place_.folder, result_);
    for (Library &library : result_.libraries) {
      library.path = place_.shown(library.path);
    }
  }

  // It is that of the major in the package's name, and may be the system's.
  void add_opened_nvrtc() {
    for (Size index = 0; index < inventory_.records.size() && !result_.was_watched; ++index) {
      const std::string name = packages_[index].name;
      if (packages_[index].is_loaded && packages_[index].has(Trait::opens_nvrtc) &&
          !files_of_[index].empty()) {
        const Size major = leading_number(name.substr(std::min(name.size(), name.find('1'))));
        const std::string real =
            loader_.open(files_of_[index].front(), "libnvrtc.so." + std::to_string(major));
        if (!real.empty() && package_of(real) == no_package) {
          add_file(real, no_package);
        }
        if (!real.empty()) {
          packages_[package_of(real)].is_loaded = packages_[package_of(real)].is_relied_on = true;
          packages_[index].needs.insert(package_of(real));
        }
      }
    }
  }

  void find_compilers() {
    add_opened_nvrtc();
    for (const auto &[file, package] : package_of_) {
      if (is_nvrtc(file) && packages_[package].is_loaded) {
        const auto taker = needs_ptx_.find(file);
        result_.compilers.push_back({file, place_.shown(file), nvrtc_version(tree_, file), package,
                                     true, linked_.count(file) != 0, false,
                                     taker == needs_ptx_.end() ? no_package : taker->second});
      }
    }
    for (Compiler &ptxas : find_ptxas(place_, inventory_, result_.variables)) {
      ptxas.package = package_of(tree_.resolve(ptxas.path).value_or(""));
      result_.compilers.push_back(ptxas);
    }
  }

  // NVIDIA's container toolkit looks in the first of these folders by itself.
  void find_compat() {
    constexpr std::string_view start = "libcuda.so.";
    Words folders = {"/usr/local/cuda/compat"};
    append(folders, folders_in(result_.variables, "LD_LIBRARY_PATH"));
    for (const std::string &folder : place_.is_on_this_machine ? Words() : folders) {
      for (const std::string &name : tree_.names_in(folder)) {
        const Version release =
            Version::parse(starts_with(name, start) ? name.substr(start.size()) : "");
        if (release.major > 1) {
          result_.compat_driver = settings_.facts.driver_of_release(release);
        }
      }
    }
  }

  void find_bare_labels() {
    std::set<Size> with_code;
    for (const Library &library : result_.libraries) {
      with_code.insert(library.code || !library.error.empty() ? library.package : no_package);
    }
    for (Size index = 0; index < inventory_.records.size(); ++index) {
      Package &package = packages_[index];
      if (!package.is_labelled || !package.is_loaded || package.linked_files == 0 ||
          is_nvidia(package.role) || package.has(Trait::triton) || package.uses_cuda ||
          any_in(result_.closure_of(index), [&](Size other) {
            // NVIDIA's libraries that it only declares prove nothing.
            return with_code.count(other) != 0 && !is_nvidia(packages_[other].role);
          })) {
        continue;
      }
      package.uses_cuda = any_in(files_of_[index], [this](const std::string &file) {
        return mentions_of(tree_, file).opens_cuda;
      });
      package.is_only_label = !package.uses_cuda;
    }
  }

  const Place &place_;
  const Tree &tree_;
  const Inventory &inventory_;
  const ReadSettings &settings_;
  Environment &result_;
  std::vector<Package> &packages_;
  bool sees_system_;
  Loader loader_;
  std::vector<Words> files_of_;
  std::map<std::string, Size> package_of_;
  std::set<Installer> installers_with_requests_;
  std::set<std::string> linked_;
  std::map<std::string, Size> needs_ptx_; // by their NVRTC
  std::map<std::string, MissingLibrary> missing_;
  std::map<std::string, Size> npm_packages_; // by their folders
  bool has_torch_ = false;
};

} // namespace

void follow_loads(const Place &place, const Inventory &inventory, const ReadSettings &settings,
                  Environment &environment) {
  LoadFollower(place, inventory, settings, environment).run();
}

} // namespace gencode
