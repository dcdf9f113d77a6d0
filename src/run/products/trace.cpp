// Which of the files that were found are a build's products.
#include "run/products/products.hpp"
#include "tree/tree.hpp"

namespace gencode {
namespace {

using FoundFiles = std::vector<FoundFile>;

template <class Test> bool any_maker(const Build &build, const Binary &binary, Test test) {
  return any_in(binary.unit_ids, [&](UnitId id) {
    const auto found = build.makers.find(id);
    return found != build.makers.end() && std::invoke(test, found->second);
  });
}

bool is_the_builds_own(const FoundFile &file, const FoundFiles &all, const Build &build) {
  // A build folder for each request is no fault.
  const auto is_superseded = [&](const Maker &maker) {
    return !maker.is_current && any_in(build.makers, [&](const auto &other) {
      return other.second.is_current && other.second.name == maker.name;
    });
  };
  const auto is_original = [&](const FoundFile &other) {
    return other.claim == Claim::unknown && other.binary.unit_ids == file.binary.unit_ids &&
           base_name(other.binary.name) == base_name(file.binary.name);
  };
  switch (file.claim) {
  case Claim::recorded:
    return !any_maker(build, file.binary, is_superseded) ||
           any_maker(build, file.binary, std::not_fn(is_superseded));
  case Claim::in_build_folder:
  case Claim::changed:
    return !any_in(all, is_original);
  case Claim::unpacked:
  case Claim::library:
    return any_maker(build, file.binary, &Maker::is_current);
  default:
    return file.claim == Claim::made ||
           (file.claim == Claim::unknown && build.is_all_that_is_there);
  }
}

// A ready-made package may have modules for single GPUs beside its main library.
FoundFiles main_libraries(const FoundFiles &libraries) {
  const auto rank = [](const Binary &binary) {
    return std::pair(general_code(binary).majors, binary.unit_ids.size());
  };
  std::map<std::string, FoundFile> main;
  for (const FoundFile &file : libraries) {
    FoundFile &known =
        main.emplace(file.package.empty() ? file.binary.name : file.package, file).first->second;
    known = rank(known.binary) < rank(file.binary) ? file : known;
  }
  return each_of(main, [](const auto &one) { return one.second; });
}

// A link stands for its objects. Returns the units of all <files>.
std::set<UnitId> drop_what_is_linked(FoundFiles &files) {
  std::set<UnitId> linked;
  for (const BinaryKind kind : {BinaryKind::linked, BinaryKind::archive, BinaryKind::object}) {
    std::set<UnitId> more;
    for (FoundFile &file : files) {
      if (Binary &binary = file.binary; binary.kind == kind) {
        binary.parts =
            those_in(binary.parts, [&](const Part &part) { return linked.count(part.id) == 0; });
        more.insert(binary.unit_ids.begin(), binary.unit_ids.end());
      }
    }
    linked.merge(more);
  }
  return linked;
}

// The same for the bare images of one source. Where that is not known, its kernels tell it.
std::string product_key(const Binary &binary, const Build &build) {
  if (binary.kind != BinaryKind::image) {
    return binary.kind == BinaryKind::linked ? "file " + binary.name : "objects";
  }
  const Part &part = binary.parts.front();
  const Maker &maker = build.maker_of(part);
  return "images " + (maker.name != maker.object ? maker.name
                      : part.names.empty()
                          ? folder_of(binary.name)
                          : *std::min_element(part.names.begin(), part.names.end()));
}

} // namespace

void trace(const FoundFiles &files, Build &build,
           const std::function<Binary(const Binary &)> &read_fully) {
  const auto is_own = [&](const FoundFile &file) { return is_the_builds_own(file, files, build); };
  const auto others = [&](Claim claim) {
    return those_in(files,
                    [&](const FoundFile &file) { return file.claim == claim && !is_own(file); });
  };
  FoundFiles own = those_in(files, is_own);
  build.files = each_of(build.is_all_that_is_there ? FoundFiles() : own,
                        [](auto &one) { return one.binary.name; });
  own = own.empty() ? others(Claim::deleted) : own;
  const bool has_linked =
      any_in(own, [](const auto &one) { return one.binary.kind == BinaryKind::linked; });
  const bool has_only_objects =
      all_in(own, [](const auto &one) { return one.binary.kind == BinaryKind::object; });
  append(own, main_libraries(others(Claim::library)));
  const std::set<UnitId> judged = drop_what_is_linked(own);
  for (const FoundFile &file : others(Claim::unknown)) {
    if (!all_in(file.binary.unit_ids, [&](UnitId id) { return judged.count(id) != 0; })) {
      build.unknown.push_back(file.binary);
    }
  }
  std::map<std::string, Product> products;
  for (const FoundFile &file : own) {
    append(build.hidden,
           file.binary.hidden.empty() || has_linked ? Words() : Words{file.binary.name});
    // An old object that went into nothing may be of a source that the project has dropped.
    const bool is_unsure =
        file.claim == Claim::in_build_folder ||
        (file.claim == Claim::recorded && !any_maker(build, file.binary, &Maker::is_current));
    if (file.binary.parts.empty() ||
        (file.binary.kind == BinaryKind::object && is_unsure && !has_only_objects)) {
      continue;
    }
    const std::vector<UnitId> left = each_of(file.binary.parts, &Part::id);
    Binary binary = file.claim == Claim::deleted ? file.binary : read_fully(file.binary);
    binary.hidden.clear();
    binary.parts = those_in(binary.parts, [&](const Part &part) { return is_in(left, part.id); });
    if (binary.parts.empty()) {
      continue;
    }
    Product &product = products[product_key(binary, build)];
    product.files.push_back(binary.name);
    product.is_custom = file.claim == Claim::in_build_folder;
    product.is_library = file.claim == Claim::library && !is_own(file);
    if (binary.kind == BinaryKind::image || product.binaries.empty()) {
      product.binaries.push_back(binary);
    } else {
      append(product.binaries[0].parts, binary.parts);
      product.binaries[0].toolkit = std::max(product.binaries[0].toolkit, binary.toolkit);
    }
  }
  build.products = each_of(products, [](const auto &one) { return one.second; });
}

} // namespace gencode
