// The record of what a build has made. It lies in .gencode under the working folder, with a file
// for each command and request, and may be deleted.
#pragma once

#include "base/system.hpp"
#include "products/trace.hpp"

namespace gencode {

struct Ledger {
  std::string command;
  std::string request; // the GPUs' numbers
  Words builders;      // the folders in which make or ninja ran
  Words files;
  Makers makers;
  Size written = 0;
};

// The makers are as a later run sees them, for <request>.
std::vector<Ledger> read_ledgers(const std::string &folder, const std::string &request);

// Where that fails, as in a folder that may only be read, the next run knows less.
void write_ledger(const std::string &folder, const Ledger &ledger);

} // namespace gencode
