// The one way from this program to the CMake modules: the command line of modules/cli/main.cmake.
#pragma once

#include "base/record.hpp"

namespace gencode {

struct Reply {
  int status = 0;
  std::string answer;
};

class Bridge {
public:
  // <root> holds modules/. If it is empty, that is where an install has it.
  explicit Bridge(const fs::path &root);

  // "CMake 3.22 or later" or "the Gencode package", whichever is missing; else "".
  [[nodiscard]] std::string missing() const;
  // Throws unless nothing is, saying that <what> needs it and what to do <instead>.
  void require(const std::string &what, const std::string &instead) const;

  // What CMake has to remark goes to stderr.
  [[nodiscard]] Reply ask(const Words &words) const;
  // For a private command, whose answer is a record. Throws Exit if it refuses.
  [[nodiscard]] Record ask_for_record(const Words &words) const;

private:
  fs::path script_;
};

} // namespace gencode
