// What data/ says about architectures, toolkits and drivers.
#pragma once

#include "base/record.hpp"
#include "binary/image.hpp"

#include <map>

namespace gencode {

struct Architecture {
  int number = 0;
  Version first_toolkit;
  Version last_toolkit;        // unknown while it lasts
  Version first_toolkit_exact; // the first with its suffix a
  int other_name = 0;          // that the same chip has had
  bool is_tegra = false;
  bool is_arm = false; // all its products have an Arm CPU
  bool has_products = true;
  bool is_isolated = false; // it shares SASS with no other capability
  Version joins;            // the driver from which it takes the SASS of its major after all
  Version last_driver;      // unknown while it lasts
  std::string well_known;   // a product
};

struct Toolkit {
  Version version;
  Version isa;
  int branch = 0; // of the driver that came with it
};

class Facts {
public:
  Facts();

  [[nodiscard]] const std::map<int, Architecture> &architectures() const { return architectures_; }
  [[nodiscard]] const std::vector<Toolkit> &toolkits() const { return toolkits_; }
  // One without traits, if the table lacks it.
  [[nodiscard]] const Architecture &architecture(int number) const;
  // 110 for 101.
  [[nodiscard]] int newest_name(int number) const;
  // The first that built for the chip <number>, under either of its names.
  [[nodiscard]] Version first_toolkit(int number) const;
  // Whether the toolkit <version> takes this very <number>.
  [[nodiscard]] bool knows_name(Version version, int number) const;
  // Whether the toolkit <version> builds for the chip <number>, under either of its names.
  [[nodiscard]] bool builds(Version version, int number) const;

  // A driver is known by the version of CUDA that it is for.
  [[nodiscard]] Version driver_for_ptx(Version isa) const;
  [[nodiscard]] Version driver_for_zstd() const { return driver_for_zstd_; }
  // 0 if it is not known.
  [[nodiscard]] int branch_of(Version driver) const;
  // The driver with the number <release>, such as 580.65; unknown if it is older than the table.
  [[nodiscard]] Version driver_of_release(Version release) const;
  // "CUDA 13.0 (580)"
  [[nodiscard]] std::string driver_name(Version driver) const;

private:
  std::map<int, Architecture> architectures_;
  std::vector<Toolkit> toolkits_;
  Version driver_for_zstd_;
};

} // namespace gencode
