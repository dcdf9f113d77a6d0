// From the bytes of a file to what it holds: which kernels are in which images of which units. The
// reader knows no GPU rule.
#pragma once

#include "binary/reader/scan.hpp"

#include <functional>

namespace gencode {

struct ReadOptions {
  // Opens only tiny units, and one image to learn the toolkit. Finds no hollow kernels.
  bool is_quick = false;
  // Does not search the data of a file that has kernels in a section for fatbins.
  bool trusts_sections = false;
  // Of the lone images among a file's data, opens only the first for each arch.
  bool samples_data = false;
  // Keeps units apart, each with its id.
  bool with_ids = false;
  // Selects the kernels that match one of these.
  Words globs;
  // If set, it picks the images of a unit that will be loaded. Of the others of a large file, only
  // the kernels' names are read, unless the file looks hollow.
  std::function<Images(const Images &)> wanted;
};

struct Placement {
  std::vector<KernelState> states; // by the index of the image in its unit
  Size size = 0;                   // of its machine code in all of them
  std::string message;
};

struct OpenedUnit {
  // An image that stays closed is taken to hold every kernel of the others.
  std::map<std::string, Placement> kernels;
  bool has_other_code = false;   // variables, or functions for a device link
  bool has_closed_image = false; // that could not be opened, or that a quick read passes over
  bool has_unread_kernels = false;
  std::set<Codec> missing_codecs;
  Version toolkit;
};

bool is_tiny(const Unit &unit);

// Opens <units> on several threads, and calls <take> with the index and result of each, in order.
void open_units(const std::vector<Unit> &units, const ReadOptions &options,
                const std::function<void(Size, OpenedUnit &&)> &take);

// The toolkit that made the smallest image of machine code among <units>, if that tells.
Version sample_toolkit(const std::vector<Unit> &units);

// Reads <file>, which is of <kind> and not packed. The members of a thin static library are found
// from <folder>. Throws Unreadable.
Binary read_binary(const View &file, FileKind kind, const fs::path &folder,
                   const ReadOptions &options);

} // namespace gencode
