#include "products/gather.hpp"

#include "base/lists.hpp"
#include "files/places.hpp"
#include "files/walk.hpp"
#include "products/assemble.hpp"
#include "products/narrowing.hpp"

namespace gencode {
namespace {

// A configure script writes a source, compiles it, and removes both. pip removes the whole folder.
bool is_probe(const Output &output) {
  const auto was_removed = [](const std::string &source) {
    return !path_exists(to_path(source)) && path_exists(to_path(source).parent_path());
  };
  return is_compiler_test(output.binary.name) || any_in(output.sources, is_compiler_test) ||
         (!path_exists(to_path(output.binary.name)) && any_in(output.sources, was_removed));
}

// A call that links also brings in other people's units. Its own have just the archs that it names.
bool is_made_by(const Part &part, const Output &output) {
  std::set<int> archs;
  for (const Image &image : part.is_device_linked() ? part.inputs : part.images) {
    archs.insert(image.arch);
  }
  return !output.links || archs == output.archs;
}

class Gatherer {
public:
  Gatherer(const Facts &facts, const Gpus &gpus, Evidence evidence)
      : facts_(facts), gpus_(gpus), evidence_(std::move(evidence)) {}

  Gathered run() {
    const bool has_probed = any_in(evidence_.outputs, is_probe);
    evidence_.outputs = those_in(evidence_.outputs, std::not_fn(is_probe));
    learn_from_outputs();
    survey_ = survey(evidence_.scope);
    std::vector<Piece> pieces = read_recent();
    Pieces what = Pieces::built;
    if (pieces.empty() && result_.errors.empty() && result_.sources > 0) {
      pieces = deleted_outputs();
      what = Pieces::deleted;
    } else if (pieces.empty() && result_.errors.empty() &&
               !evidence_.scope.working_folder.empty() &&
               (evidence_.has_run_builder ||
                !(has_probed || evidence_.has_configured || survey_.has_configured))) {
      pieces = read_older();
      what = Pieces::unchanged;
    }
    learn_from_links();
    result_.build.products = assemble(std::move(pieces), what);
    result_.build.is_unchanged = what == Pieces::unchanged;
    return std::move(result_);
  }

private:
  std::map<UnitId, Maker> &makers() { return result_.build.makers; }

  void learn_from_outputs() {
    std::set<std::string> sources;
    for (const Output &output : evidence_.outputs) {
      const fs::path path = to_path(output.binary.name);
      latest_[output.binary.name] = &output;
      sources.insert(output.sources.begin(), output.sources.end());
      evidence_.scope.others.insert({output.folder, path.parent_path()});
      for (const UnitId id : output.links ? std::set<UnitId>() : output.binary.unit_ids) {
        makers()[id] = maker_of(output);
      }
    }
    result_.sources = sources.size();
  }

  static Maker maker_of(const Output &output) {
    const std::string &path = output.binary.name;
    const std::string name = output.sources.size() == 1 ? output.sources.front() : path;
    return {Origin::watched, name, path, ~Size{0}, output.is_declared, false};
  }

  // This comes last, since an object says more of a unit.
  void learn_from_links() {
    for (const Output &output : evidence_.outputs) {
      for (const Part &part : output.binary.parts) {
        if (is_made_by(part, output)) {
          makers().emplace(part.id, maker_of(output));
        }
      }
    }
  }

  void learn_from_object(const Binary &object, const SurveyedFile &file, Origin origin) {
    // CMake compiles an object again when its flags change, but it does not see those of --force.
    const bool is_kept_current = contains(object.name, ".dir/") && !evidence_.is_forced;
    for (const UnitId id : object.unit_ids) {
      if (makers().count(id) == 0) {
        makers()[id] = {origin,
                        object.name,
                        object.name,
                        file.written,
                        declarations_.covers(file.path),
                        is_kept_current || was_narrowed(evidence_.cache, object.name, id)};
      }
    }
  }

  Binary read(const fs::path &path, bool is_quick, bool must_succeed) {
    ReadOptions options;
    options.with_ids = true;
    options.is_quick = is_quick;
    Binary binary;
    const std::string error = attempt([&] { binary = read_unpacked(path, options); });
    resolve_device_links(facts_, binary);
    if (must_succeed && !error.empty() && path_exists(path)) {
      result_.errors.push_back({to_text(path), error});
    }
    return binary;
  }

  [[nodiscard]] bool falls_short(const Binary &binary) const {
    return any_in(binary.parts, [&](const Part &part) {
      return any_in(gpus_, [&](const Gpu &gpu) {
        return judge_part(facts_, part, gpu).service != Service::served;
      });
    });
  }

  // Reads what is left of <pieces> in full. Most objects and static libraries need not be.
  std::vector<Piece> finish(std::vector<Piece> pieces) {
    const bool has_linked =
        any_in(pieces, [](const Piece &piece) { return piece.binary.kind == BinaryKind::linked; });
    for (const Piece &piece : pieces) {
      if (!piece.binary.hidden.empty() && !has_linked) {
        add_once(result_.hidden, piece.binary.name);
      }
    }
    drop_linked_units(pieces);
    for (Piece &piece : pieces) {
      std::set<UnitId> left;
      for (const Part &part : piece.binary.parts) {
        left.insert(part.id);
      }
      piece.binary = read(to_path(piece.binary.name), false, true);
      piece.binary.hidden.clear();
      piece.binary.parts =
          those_in(piece.binary.parts, [&](const Part &part) { return left.count(part.id) != 0; });
    }
    return those_in(pieces, [](const Piece &piece) { return !piece.binary.parts.empty(); });
  }

  // The recent files that have GPU code and count.
  std::vector<std::pair<Piece, const SurveyedFile *>> find_recent() {
    std::vector<std::pair<Piece, const SurveyedFile *>> found;
    for (const SurveyedFile &file : survey_.recent) {
      const auto output = latest_.find(to_text(file.path));
      const bool is_watched = output != latest_.end();
      Piece piece{read(file.path, true, is_watched || !file.needs_proof), "", file.has_changed};
      if (is_watched && output->second->sources.size() == 1) {
        piece.source = output->second->sources.front();
      }
      if (piece.binary.has_code() && (is_watched || !file.needs_proof || is_proven(piece.binary))) {
        found.emplace_back(std::move(piece), &file);
      }
    }
    return found;
  }

  std::vector<Piece> read_recent() {
    auto found = find_recent();
    // Only a fault is worth tracing to the older files.
    const bool is_amiss =
        any_in(found, [&](const auto &one) { return falls_short(one.first.binary); });
    std::vector<Piece> pieces;
    for (auto &[piece, file] : found) {
      const Binary &binary = piece.binary;
      if (is_amiss && latest_.count(binary.name) == 0 && !is_proven(binary) && is_copy(binary)) {
        continue;
      }
      if (binary.kind == BinaryKind::object || binary.kind == BinaryKind::image) {
        const bool is_run = !evidence_.scope.working_folder.empty();
        const Origin new_origin = file->has_changed ? Origin::unwatched : Origin::stale;
        learn_from_object(binary, *file, is_run ? new_origin : Origin::watched);
      }
      pieces.push_back(std::move(piece));
    }
    for (const SurveyedFile &file : survey_.older) {
      if (is_amiss && !pieces.empty() &&
          is_one_of(to_text(file.path.extension()), {".o", ".obj"})) {
        learn_from_object(read(file.path, true, false), file, Origin::stale);
      }
    }
    return finish(std::move(pieces));
  }

  bool is_proven(const Binary &binary) {
    return any_in(binary.unit_ids, [&](UnitId id) {
      const auto maker = makers().find(id);
      return maker != makers().end() && maker->second.origin == Origin::watched;
    });
  }

  // Whether the build has only copied <binary>, from a file that it did not make.
  bool is_copy(const Binary &binary) {
    if (originals_.empty()) {
      find_originals();
    }
    const fs::path path = to_path(binary.name);
    const auto [first, last] = originals_.equal_range(to_text(path.filename()));
    return std::any_of(first, last, [&](const auto &original) {
      return read(original.second, true, false).unit_ids == binary.unit_ids;
    });
  }

  void find_originals() {
    std::set<fs::path> recent;
    for (const SurveyedFile &file : survey_.recent) {
      recent.insert(file.path);
    }
    const DiskTree machine;
    Walk walk(machine);
    walk.follows_links = false;
    walk.enters = [&](const std::string &folder) {
      return !machine.has(folder + "/CMakeCache.txt");
    };
    walk.on_file = [&](const std::string &file, const std::string &) {
      if (recent.count(to_path(file)) == 0) {
        originals_.emplace(base_name(file), to_path(file));
      }
    };
    for (const SurveyedFile &file : survey_.older) {
      walk.on_file(to_text(file.path), "");
    }
    for (const fs::path &path : survey_.ready_made) {
      std::error_code ignored;
      fs::is_directory(path, ignored) ? walk.visit(to_text(path)) : walk.on_file(to_text(path), "");
    }
  }

  std::vector<Piece> deleted_outputs() {
    std::vector<Piece> pieces;
    for (const Output &output : evidence_.outputs) {
      const std::string source = output.sources.size() == 1 ? output.sources.front() : "";
      if (!output.binary.hidden.empty()) {
        add_once(result_.hidden, output.binary.name);
      } else if (!path_exists(to_path(output.binary.name))) {
        pieces.push_back({output.binary, source, true});
      }
    }
    drop_linked_units(pieces);
    return pieces;
  }

  std::vector<Piece> read_older() {
    std::vector<Piece> pieces;
    for (const SurveyedFile &file : survey_.older) {
      Binary binary = file.needs_proof ? Binary() : read(file.path, true, false);
      if (binary.kind == BinaryKind::object || binary.kind == BinaryKind::image) {
        learn_from_object(binary, file, Origin::stale);
      }
      if (binary.has_code()) {
        pieces.push_back({std::move(binary), "", false});
      }
    }
    // A library of which no object is here is a vendor's, unless there is nothing else.
    const auto is_own = [&](const Piece &piece) {
      return any_in(piece.binary.unit_ids, [&](UnitId id) { return makers().count(id) != 0; });
    };
    const auto is_own_product = [&](const Piece &piece) {
      return piece.binary.kind == BinaryKind::linked && is_own(piece);
    };
    return finish(any_in(pieces, is_own_product) ? those_in(pieces, is_own) : std::move(pieces));
  }

  const Facts &facts_;
  const Gpus &gpus_;
  Evidence evidence_;
  Survey survey_;
  Gathered result_;
  Declarations declarations_;
  std::map<std::string, const Output *> latest_;   // by its path
  std::multimap<std::string, fs::path> originals_; // by their names
};

} // namespace

Gathered gather(const Facts &facts, const Gpus &gpus, Evidence evidence) {
  return Gatherer(facts, gpus, std::move(evidence)).run();
}

} // namespace gencode
