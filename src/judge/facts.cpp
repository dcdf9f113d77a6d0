#include "judge/facts.hpp"

#include <algorithm>

namespace gencode {
namespace {

// The version in a trait such as joins-13.2.
Version trait_version(const std::string &traits, const std::string &name) {
  const Size at = traits.find(name);
  return at == std::string::npos ? Version() : Version::parse(traits.substr(at + name.size()));
}

} // namespace

Facts::Facts() {
  for (const Record &row : read_table("architectures")) {
    const auto number = static_cast<int>(row.number("number"));
    const std::string traits = row.text("traits");
    Architecture &arch = architectures_[number];
    arch.number = number;
    arch.first_toolkit = Version::parse(row.text("first_toolkit"));
    arch.last_toolkit = Version::parse(row.text("last_toolkit"));
    arch.first_toolkit_exact = Version::parse(row.text("first_toolkit_a"));
    arch.other_name = static_cast<int>(row.number("other_name"));
    arch.is_tegra = contains(traits, "tegra");
    arch.is_arm = arch.is_tegra || contains(traits, "arm");
    arch.has_products = !contains(traits, "no-product");
    arch.is_isolated = arch.is_tegra || contains(traits, "isolated");
    arch.joins = trait_version(traits, "joins-");
    arch.last_driver = trait_version(traits, "last-driver-");
  }
  for (const Record &row : read_table("well_known_gpus")) {
    if (const auto arch = architectures_.find(static_cast<int>(row.number("number")));
        arch != architectures_.end()) {
      arch->second.well_known = row.text("product");
    }
  }
  for (const Record &row : read_table("toolkits")) {
    toolkits_.push_back({Version::parse(row.text("toolkit")), Version::parse(row.text("ptx_isa")),
                         static_cast<int>(row.number("driver_branch"))});
  }
  for (const Record &row : read_table("compressions")) {
    if (row.text("compression") == "zstd") {
      driver_for_zstd_ = Version::parse(row.text("first_driver"));
    }
  }
}

const Architecture &Facts::architecture(int number) const {
  static const Architecture unknown;
  const auto found = architectures_.find(number);
  return found == architectures_.end() ? unknown : found->second;
}

int Facts::newest_name(int number) const {
  return std::max(number, architecture(number).other_name);
}

Version Facts::first_toolkit(int number) const {
  const int other = architecture(number).other_name;
  return architecture(other != 0 ? std::min(number, other) : number).first_toolkit;
}

bool Facts::knows_name(Version version, int number) const {
  const Architecture &arch = architecture(number);
  return arch.first_toolkit.is_known() && !(version < arch.first_toolkit) &&
         !(arch.last_toolkit.is_known() && arch.last_toolkit < version);
}

bool Facts::builds(Version version, int number) const {
  return knows_name(version, number) || knows_name(version, architecture(number).other_name);
}

Version Facts::driver_for_ptx(Version isa) const {
  for (const Toolkit &toolkit : toolkits_) {
    if (!(toolkit.isa < isa)) {
      return toolkit.version;
    }
  }
  // Past the table, CUDA's major is taken to stay as far ahead of the ISA's.
  const Toolkit &last = toolkits_.back();
  return {isa.major + last.version.major - last.isa.major, isa.minor};
}

int Facts::branch_of(Version driver) const {
  for (const Toolkit &toolkit : toolkits_) {
    if (toolkit.version == driver) {
      return toolkit.branch;
    }
  }
  return 0;
}

Version Facts::driver_of_release(Version release) const {
  Version driver;
  for (const Toolkit &toolkit : toolkits_) {
    driver = toolkit.branch <= release.major ? toolkit.version : driver;
  }
  for (const Record &row : read_table("driver_releases")) {
    const Version first = Version::parse(row.text("first"));
    driver = first.major == release.major && !(release < first) ? Version::parse(row.text("cuda"))
                                                                : driver;
  }
  return driver;
}

std::string Facts::driver_name(Version driver) const {
  const int branch = branch_of(driver);
  return "CUDA " + driver.str() + (branch == 0 ? "" : " (" + std::to_string(branch) + ')');
}

} // namespace gencode
