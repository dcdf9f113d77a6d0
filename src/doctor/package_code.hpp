// The GPU code of one package, and how it runs on a GPU.
#pragma once

#include "doctor/checks.hpp"

namespace gencode::doctor {

struct PackageCode {
  Package package; // for a file of no package, one with the file's name and no installer
  // A package that ships a library for each CUDA or arch picks one of them when it is loaded.
  std::map<std::string, std::vector<Binary>> alternatives;
  std::vector<Problem> unread;
};

std::vector<PackageCode> read_packages(const Case &given);

// From best to worst.
enum class Running { natively, by_ptx, uncertainly, in_part, not_at_all };

struct PackageVerdict {
  Running running = Running::natively;
  const Binary *binary = nullptr; // that decides it
  Verdict verdict;                // on that
};

// By the rule for whole libraries. A package cannot run if its main library cannot.
PackageVerdict judge_package(const Facts &facts, const PackageCode &code, const Gpu &gpu);

} // namespace gencode::doctor
