#include "binary/reader/scan.hpp"

#include "binary/reader/contents.hpp"
#include "binary/reader/elf.hpp"
#include "binary/reader/host_file.hpp"
#include "binary/reader/limits.hpp"

namespace gencode {
namespace {

constexpr std::string_view registration = "__cudaRegister";

bool hides_cuda_code(const Section &section) {
  return (starts_with(section.name, ".gnu.lto_.symtab") && section.bytes.mentions(registration)) ||
         (section.name == ".llvm.offloading" && section.bytes.mentions("nvptx"));
}

// A PE image cuts the names of sections to eight letters.
Role role_of(const Section &section) {
  if (starts_with(section.name, ".nv_fatb")) {
    return Role::plain;
  }
  return starts_with(section.name, "__nv_rel") ? Role::relocatable : Role::embedded;
}

class Scanner {
public:
  Scanner(Scan &result, fs::path folder, bool trusts_sections)
      : result_(result), folder_(std::move(folder)), trusts_sections_(trusts_sections) {}

  // NOLINTNEXTLINE(misc-no-recursion): bounded by limits::nesting
  void add(const View &file, FileKind kind, const std::string &member, int depth) {
    switch (kind) {
    case FileKind::elf:
      add_elf(file, member);
      break;
    case FileKind::pe:
      note_kind(file.has(0, "MZ") ? BinaryKind::linked : BinaryKind::object);
      add_host(read_pe(file), file.size(), member);
      break;
    case FileKind::static_library:
      note_kind(BinaryKind::archive);
      add_archive(file, member, depth);
      break;
    case FileKind::fatbin:
      for (Fatbin &fatbin : read_fatbins(file)) {
        add_unit(Role::plain, member, std::move(fatbin.entries));
      }
      break;
    case FileKind::ptx:
      add_unit(Role::plain, member, {bare_ptx(file, result_.texts.emplace_back())});
      break;
    case FileKind::bitcode:
      note_kind(BinaryKind::object);
      if (file.mentions(registration) || file.mentions("nvptx")) {
        result_.hidden.push_back(member);
      }
      break;
    case FileKind::other:
    case FileKind::bundle:
      break;
    default:
      throw Unreadable("is packed, and cannot be opened inside a static library");
    }
  }

private:
  // The outermost file decides.
  void note_kind(BinaryKind kind) {
    result_.kind = result_.kind == BinaryKind::image ? kind : result_.kind;
  }

  void add_unit(Role role, const std::string &member, std::vector<Entry> entries) {
    result_.units.push_back({role, member, std::move(entries), false});
  }

  void add_elf(const View &file, const std::string &member) {
    const Elf host(file);
    if (host.machine() == elf::em_cuda) {
      add_unit(Role::plain, member, {bare_cubin(file)});
    } else {
      note_kind(host.is_relocatable() ? BinaryKind::object : BinaryKind::linked);
      add_host(host.host_file(), file.size(), member);
    }
  }

  // A program that keeps the same kernels as PTX for several archs chooses among them, as the
  // driver does within a unit.
  void add_text(Entry entry, const std::string &member) {
    Words key = {member};
    for (const Kernel &kernel : read_ptx(entry.payload, false).kernels) {
      key.push_back(kernel.name);
    }
    std::sort(key.begin() + 1, key.end());
    const auto [known, is_new] = unit_with_kernels_.emplace(key, result_.units.size());
    if (is_new || result_.units[known->second].entries.size() == limits::images_in_unit) {
      known->second = result_.units.size();
      add_unit(Role::embedded, member, {});
    }
    result_.units[known->second].entries.push_back(std::move(entry));
  }

  // A program picks among its cubins by the GPU.
  void add_cubin(Entry entry, const std::string &member) {
    const auto [known, is_new] =
        unit_with_kernels_.emplace(Words{member, ""}, result_.units.size());
    if (is_new) {
      add_unit(Role::embedded, member, {});
      result_.units.back().is_collection = true;
    }
    // Past the cap, only one for another arch says something new.
    Unit &unit = result_.units[known->second];
    if (unit.entries.size() < limits::images_in_unit / 2 ||
        (unit.entries.size() < limits::images_in_unit && unit.images().count(entry.image) == 0)) {
      unit.entries.push_back(std::move(entry));
    }
  }

  // Returns the fatbins among <data>, and adds its cubins and the PTX that it keeps as text.
  std::vector<Fatbin> search(const View &data, const std::string &member) {
    std::vector<Fatbin> fatbins;
    for (Size at = 0;
         (at = data.find({{fatbin_magic, 1}, ptx_target, cubin_start}, at)) < data.size();) {
      if (data.has(at, fatbin_magic)) {
        try {
          fatbins.push_back(read_fatbin(data, at));
        } catch (const Unreadable &) {
          // The magic number by itself, as in code that reads fatbins.
          at += fatbin_magic.size();
        }
      } else if (data.has(at, cubin_start.text)) {
        if (std::optional<Entry> cubin = embedded_cubin(data, at)) {
          add_cubin(std::move(*cubin), member);
        }
      } else if (auto entry = embedded_ptx(data, at, result_.texts.emplace_back())) {
        add_text(std::move(*entry), member);
      } else {
        result_.texts.pop_back();
      }
    }
    return fatbins;
  }

  // Returns the index of the unit at each address.
  std::map<Size, Size> add_sections(const HostFile &host, const std::string &member) {
    std::map<Size, Size> unit_at;
    // cuFFT has a section without kernels, and keeps its code among its data.
    constexpr Size without_kernels = 4096;
    const bool searches = !trusts_sections_ || !any_in(host.sections, [](const Section &section) {
      return role_of(section) != Role::embedded && section.bytes.size() > without_kernels;
    });
    for (const Section &section : host.sections) {
      const Role role = role_of(section);
      if (role == Role::embedded && !(section.is_data && searches)) {
        continue;
      }
      for (Fatbin &fatbin :
           role == Role::embedded ? search(section.bytes, member) : read_fatbins(section.bytes)) {
        unit_at[section.address + fatbin.offset] = result_.units.size();
        add_unit(role, member, std::move(fatbin.entries));
      }
    }
    return unit_at;
  }

  static Role registered(Role role, const Wrapper &wrapper) {
    if (wrapper.is_device_link) {
      return Role::link;
    }
    return role == Role::embedded ? Role::plain : role;
  }

  static void refuse_overlaps(const HostFile &host, Size file_size) {
    Size section_bytes = 0;
    for (const Section &section : host.sections) {
      section_bytes += section.bytes.size();
    }
    if (section_bytes > 2 * file_size) {
      damaged("its sections overlap");
    }
  }

  void add_host(const HostFile &host, Size file_size, const std::string &member) {
    refuse_overlaps(host, file_size);
    const Size before = result_.units.size();
    const std::map<Size, Size> unit_at = add_sections(host, member);
    const Size count = result_.units.size() - before;
    for (const Wrapper &wrapper : host.wrappers) {
      const auto found = unit_at.find(wrapper.address);
      if (trusts_sections_ && found == unit_at.end()) {
        continue;
      }
      if (wrapper.address == 0 ? count == 0 && has_fatbin_section(host) : found == unit_at.end()) {
        damaged("its host code registers a fatbin that is not there");
      }
      if (wrapper.address != 0 || (count == 1 && host.wrappers.size() == 1)) {
        Role &role = result_.units[wrapper.address == 0 ? before : found->second].role;
        role = registered(role, wrapper);
      }
    }
    result_.machine = count > 0 || result_.machine.empty() ? host.machine : result_.machine;
    if (count == 0 && any_in(host.sections, hides_cuda_code)) {
      result_.hidden.push_back(member);
    }
  }

  static bool has_fatbin_section(const HostFile &host) {
    return any_in(host.sections,
                  [](const Section &section) { return role_of(section) != Role::embedded; });
  }

  // NOLINTNEXTLINE(misc-no-recursion)
  void add_archive(const View &file, const std::string &outer, int depth) {
    if (depth == limits::nesting) {
      throw Unreadable("is past a cap: archives are nested more than 4 deep");
    }
    for (Member &member : read_static_library(file)) {
      const std::string name = outer.empty() ? member.name : outer + '/' + member.name;
      try {
        if (member.is_outside) {
          const fs::path path = (folder_ / to_path(member.name)).lexically_normal();
          if (!outside_.insert(path).second) {
            continue;
          }
          member.bytes = open_outside(path);
        }
        const std::string head = member.bytes.first(head_size).string();
        add(member.bytes, kind_of(head, member.name), name, depth + 1);
      } catch (const Unreadable &problem) {
        throw Unreadable("has a member, " + member.name + ", that " + problem.what());
      }
    }
  }

  // A thin archive may have more members than a process may have open files.
  View open_outside(const fs::path &path) {
    constexpr Size most_open_files = 200;
    View file = View::open(path);
    if (outside_.size() <= most_open_files) {
      return file;
    }
    return View(result_.texts.emplace_back(file.string()));
  }

  Scan &result_;
  fs::path folder_;
  bool trusts_sections_;
  std::set<fs::path> outside_;
  std::map<Words, Size> unit_with_kernels_; // among those of PTX text
};

} // namespace

Images Unit::images() const {
  Images images;
  for (const Entry &entry : entries) {
    images.insert(entry.image);
  }
  return images;
}

Scan scan(const View &file, FileKind kind, const fs::path &folder, bool trusts_sections) {
  Scan result;
  Scanner(result, folder, trusts_sections).add(file, kind, "", 0);
  return result;
}

} // namespace gencode
