#include "tree/loader.hpp"

#include "binary/known_libraries.hpp"

#include <unordered_set>

namespace gencode {
namespace {

// NOLINTNEXTLINE(misc-no-recursion): each file is read once
void read_loader_configuration(const Tree &tree, const std::string &file, Words &read,
                               Words &folders) {
  const std::string real = tree.resolve(file).value_or("");
  if (is_in(read, real)) {
    return;
  }
  read.push_back(real);
  for (const std::string &line : split(tree.text(file), "\r\n")) {
    const std::string entry(trim(line.substr(0, line.find('#'))));
    if (starts_with(entry, "/")) {
      folders.push_back(entry);
    } else if (starts_with(entry, "include")) {
      const std::string glob = path_from(folder_of(file), split(entry, " \t").back());
      for (const std::string &name : tree.names_in(folder_of(glob))) {
        if (matches_glob(name, base_name(glob))) {
          read_loader_configuration(tree, folder_of(glob) + '/' + name, read, folders);
        }
      }
    }
  }
}

} // namespace

Words system_library_folders(const Tree &tree) {
  Words read;
  Words folders;
  read_loader_configuration(tree, "/etc/ld.so.conf", read, folders);
  for (const std::string start : {"/lib", "/usr/lib"}) {
    append(folders,
           {start + "/x86_64-linux-gnu", start + "/aarch64-linux-gnu", start + "64", start});
  }
  return folders;
}

const Reading &Loader::read(const std::string &real) {
  std::shared_ptr<const Reading> &reading = readings_[real];
  if (!reading) {
    Wanted wanted;
    wanted.links = true;
    reading = tree_.read(real, wanted);
  }
  return *reading;
}

Words Loader::expanded(const Words &folders, const std::string &origin) const {
  Words all;
  for (const std::string &folder : folders) {
    const std::string plain = replaced(folder, "${ORIGIN}", "$ORIGIN");
    if (starts_with(plain, "$ORIGIN")) {
      all.push_back(replaced(plain, "$ORIGIN", origin));
    } else if (starts_with(plain, "/") && paths_.admits(plain)) {
      all.push_back(plain);
    }
  }
  return all;
}

Loader::Loaded Loader::loaded_from(const std::string &folder, const std::string &real,
                                   const Words &inherited) {
  const Linkage &links = read(real).links;
  Loaded loaded{real, folder, links.runpath.empty() ? expanded(links.rpath, folder) : Words()};
  append(loaded.rpath, links.is_windows ? Words{folder} : Words());
  for (const std::string &other : inherited) {
    add_once(loaded.rpath, other);
  }
  return loaded;
}

std::string Loader::file_in(const std::string &folder, const std::string &name,
                            const Linkage &user) {
  const auto [known, is_new] = resolved_.try_emplace(path_from(folder, name));
  if (is_new) {
    std::string path = known->first;
    for (const std::string &other : user.is_windows ? tree_.names_in(folder) : Words()) {
      path = lower(other) == lower(name) ? path_from(folder, other) : path;
    }
    known->second = tree_.has(path, NodeKind::file) ? tree_.resolve(path).value_or("") : "";
  }
  // The loader passes over a library for another CPU.
  const std::string real = known->second;
  return real.empty() || is_one_of(read(real).links.machine, {"", user.machine}) ? real : "";
}

std::optional<Loader::Loaded> Loader::find(const Loaded &user, const std::string &name) {
  const Linkage &links = read(user.real).links;
  Words folders = links.runpath.empty() ? user.rpath : Words();
  append(folders, links.is_windows ? paths_.dll_path : paths_.library_path);
  append(folders, expanded(links.runpath, user.origin));
  if (const std::string own = paths_.preloaded ? paths_.preloaded(name, user.real) : "";
      !own.empty()) {
    folders.push_back(folder_of(own));
  }
  append(folders, links.is_windows ? Words() : paths_.system);
  if (contains(name, "/")) {
    folders = expanded({folder_of(name)}, user.origin);
  }
  for (const std::string &folder : folders) {
    if (const std::string real = file_in(folder, base_name(name), links); !real.empty()) {
      return loaded_from(folder, real, user.rpath);
    }
  }
  return std::nullopt;
}

Load Loader::load(const std::string &start) {
  Load result{{start}, {}};
  std::vector<Loaded> queue = {loaded_from(folder_of(start), start, {})};
  // What has been loaded under a name is not looked for again.
  std::unordered_set<std::string> known = {start, read(start).links.soname};
  for (Size index = 0; index < queue.size(); ++index) {
    for (const std::string &name : read(queue[index].real).links.needed) {
      if (known.count(name) != 0) {
        continue;
      }
      const std::optional<Loaded> found = find(queue[index], name);
      if (!found) {
        add_once(result.missing, name);
        continue;
      }
      if (known.insert(found->real).second) {
        queue.push_back(*found);
        result.files.push_back(found->real);
      }
      known.insert({name, read(found->real).links.soname});
    }
  }
  return result;
}

std::string Loader::open(const std::string &start, const std::string &name) {
  const std::optional<Loaded> found = find(loaded_from(folder_of(start), start, {}), name);
  return found ? found->real : "";
}

Words own_libraries(const std::string &file, const Words &folders) {
  const DiskTree machine;
  SearchPaths paths;
  paths.system = those_in(folders, [](const std::string &one) {
    return !starts_with(one, "/lib") && !starts_with(one, "/usr/lib");
  });
  return those_in(Loader(machine, paths).load(file).files, [&](const std::string &library) {
    return library != file && role_of_library(base_name(library)) == LibraryRole::unknown;
  });
}

} // namespace gencode
