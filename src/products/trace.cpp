#include "products/trace.hpp"

#include "base/lists.hpp"
#include "files/tree.hpp"
#include "judge/verdict.hpp"

namespace gencode {
namespace {

using Sightings = std::vector<Sighting>;

// Each function named like a sentence is a row of the table in docs/inject.md.
class Tracer {
public:
  explicit Tracer(Evidence evidence) : evidence_(std::move(evidence)) {
    build_.makers = std::move(evidence_.makers);
    for (const auto &[id, maker] : build_.makers) {
      current_sources_.insert(maker.is_current ? maker.name : "");
    }
  }

  Build run(const std::function<Binary(const Binary &)> &read_fully) {
    Sightings own =
        those_in(evidence_.files, [this](const Sighting &file) { return is_the_builds_own(file); });
    for (const Sighting &file : own) {
      build_.files.push_back(file.binary.name);
    }
    own = deleted_outputs_count_if_nothing_survives(what_is_there_counts_if_nothing_is_known(own));
    const bool has_linked =
        any_in(own, [](const Sighting &one) { return one.binary.kind == BinaryKind::linked; });
    for (const Sighting &file : own) {
      append(build_.hidden,
             file.binary.hidden.empty() || has_linked ? Words() : Words{file.binary.name});
    }
    for (const Sighting &file : libraries_count_by_their_main_file()) {
      own.push_back(file);
    }
    a_link_stands_for_its_objects(own);
    for (Sighting &file :
         those_in(own, [&](const Sighting &one) { return !is_left_over(one, own); })) {
      std::set<UnitId> left;
      for (const Part &part : file.binary.parts) {
        left.insert(part.id);
      }
      file.binary = file.claim == Claim::deleted ? file.binary : read_fully(file.binary);
      file.binary.hidden.clear();
      file.binary.parts =
          those_in(file.binary.parts, [&](const Part &part) { return left.count(part.id) != 0; });
      add_to_product(file, own);
    }
    for (auto &[key, product] : products_) {
      build_.products.push_back(std::move(product));
    }
    return std::move(build_);
  }

private:
  template <class Test> [[nodiscard]] bool any_maker(const Binary &binary, Test test) const {
    return any_in(binary.unit_ids, [&](UnitId id) {
      const auto found = build_.makers.find(id);
      return found != build_.makers.end() && test(found->second);
    });
  }

  [[nodiscard]] bool has_maker(const Binary &binary) const {
    return any_maker(binary, [](const Maker &) { return true; });
  }

  [[nodiscard]] Sightings claimed(Claim claim) const {
    return those_in(evidence_.files, [claim](const Sighting &file) { return file.claim == claim; });
  }

  [[nodiscard]] bool is_the_builds_own(const Sighting &file) const {
    switch (file.claim) {
    case Claim::made:
      return true;
    case Claim::recorded:
      return !another_request_has_been_built_anew(file);
    case Claim::standing:
    case Claim::changed:
      return !is_only_a_copy(file);
    case Claim::unpacked:
    case Claim::library:
      return any_maker(file.binary, [](const Maker &maker) { return maker.is_current; });
    default:
      return false;
    }
  }

  // A build folder for each request is no fault.
  [[nodiscard]] bool another_request_has_been_built_anew(const Sighting &file) const {
    return has_maker(file.binary) && !any_maker(file.binary, [this](const Maker &maker) {
             return maker.is_current || current_sources_.count(maker.name) == 0;
           });
  }

  [[nodiscard]] bool is_only_a_copy(const Sighting &file) const {
    return any_in(evidence_.files, [&](const Sighting &other) {
      return other.claim == Claim::old && other.binary.unit_ids == file.binary.unit_ids &&
             base_name(other.binary.name) == base_name(file.binary.name);
    });
  }

  Sightings what_is_there_counts_if_nothing_is_known(const Sightings &own) {
    if (!own.empty() || !evidence_.looks_back) {
      return own;
    }
    build_.is_guessed = true;
    // A library of which no object is here is a vendor's, unless there is nothing else.
    const Sightings old = claimed(Claim::old);
    const Sightings made =
        those_in(old, [this](const Sighting &one) { return has_maker(one.binary); });
    return any_in(made, [](const Sighting &one) { return one.binary.kind == BinaryKind::linked; })
               ? made
               : old;
  }

  [[nodiscard]] Sightings deleted_outputs_count_if_nothing_survives(const Sightings &own) const {
    return own.empty() ? claimed(Claim::deleted) : own;
  }

  // A ready-made package may have modules for single GPUs beside that.
  [[nodiscard]] Sightings libraries_count_by_their_main_file() const {
    std::map<std::string, Sighting> main;
    const auto rank = [](const Binary &binary) {
      Size majors = 0;
      widest_parts(binary, majors);
      return std::pair(majors, binary.unit_ids.size());
    };
    for (const Sighting &file : claimed(Claim::library)) {
      if (!is_the_builds_own(file)) {
        Sighting &known = main.emplace(file.package.empty() ? file.binary.name : file.package, file)
                              .first->second;
        known = rank(known.binary) < rank(file.binary) ? file : known;
      }
    }
    Sightings files;
    for (const auto &[name, file] : main) {
      files.push_back(file);
    }
    return files;
  }

  static void a_link_stands_for_its_objects(Sightings &files) {
    std::set<UnitId> linked;
    for (const BinaryKind kind : {BinaryKind::linked, BinaryKind::archive, BinaryKind::object}) {
      std::set<UnitId> more;
      for (Sighting &file : files) {
        if (Binary &binary = file.binary; binary.kind == kind) {
          binary.parts =
              those_in(binary.parts, [&](const Part &part) { return linked.count(part.id) == 0; });
          more.insert(binary.unit_ids.begin(), binary.unit_ids.end());
        }
      }
      linked.merge(more);
    }
    files = those_in(files, [](const Sighting &file) { return !file.binary.parts.empty(); });
  }

  // An old object that went into nothing may be of a source that the project has dropped.
  [[nodiscard]] bool is_left_over(const Sighting &file, const Sightings &all) const {
    const bool is_unsure =
        file.claim == Claim::standing ||
        (file.claim == Claim::recorded && !any_maker(file.binary, std::mem_fn(&Maker::is_current)));
    return file.binary.kind == BinaryKind::object && is_unsure &&
           any_in(all,
                  [](const Sighting &other) { return other.binary.kind != BinaryKind::object; });
  }

  // Where the source is not known, its kernels tell it.
  [[nodiscard]] std::string source_of_file(const Binary &binary) const {
    const Part &part = binary.parts.front();
    const Maker &maker = build_.maker_of(part);
    if (maker.name != maker.object) {
      return maker.name;
    }
    return part.names.empty() ? folder_of(binary.name)
                              : *std::min_element(part.names.begin(), part.names.end());
  }

  void add_to_product(const Sighting &file, const Sightings &all) {
    const Binary &binary = file.binary;
    if (binary.parts.empty()) {
      return;
    }
    // A script that compiles one source again and again, and keeps nothing, is trying archs.
    const bool is_tried = file.claim == Claim::deleted && any_in(all, [&](const Sighting &other) {
                            return other.binary.unit_ids != binary.unit_ids &&
                                   source_of_file(other.binary) == source_of_file(binary);
                          });
    const bool is_choice = binary.kind == BinaryKind::image || is_tried;
    std::string key = build_.is_guessed ? "objects " + folder_of(binary.name) : "objects";
    if (is_choice) {
      key = "images " + source_of_file(binary);
    } else if (binary.kind == BinaryKind::linked ||
               (binary.kind == BinaryKind::archive && build_.is_guessed)) {
      key = "file " + binary.name;
    }
    Product &product = products_[key];
    product.files.push_back(binary.name);
    product.is_library = file.claim == Claim::library && !is_the_builds_own(file);
    product.is_custom = file.claim == Claim::standing;
    if (is_choice || product.binaries.empty()) {
      product.binaries.push_back(binary);
      return;
    }
    Binary &pool = product.binaries.front();
    pool.parts.insert(pool.parts.end(), binary.parts.begin(), binary.parts.end());
    pool.toolkit = std::max(pool.toolkit, binary.toolkit);
  }

  Evidence evidence_;
  Build build_;
  std::set<std::string> current_sources_;
  std::map<std::string, Product> products_;
};

} // namespace

const Maker &Build::maker_of(const Part &part) const {
  static const Maker nobody;
  const auto found = makers.find(part.id);
  return found == makers.end() ? nobody : found->second;
}

Build trace(Evidence evidence, const std::function<Binary(const Binary &)> &read_fully) {
  return Tracer(std::move(evidence)).run(read_fully);
}

} // namespace gencode
