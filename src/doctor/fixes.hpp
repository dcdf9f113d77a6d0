// What to do about a fault: true for this GPU, driver and installer.
#pragma once

#include "doctor/checks.hpp"

namespace gencode::doctor {

// The toolkits that build for <gpu> and whose programs its driver starts, oldest first. If there is
// no such, they are those that build for it.
std::vector<Version> fitting_toolkits(const Facts &facts, const Gpu &gpu);
// The same as a phrase: "CUDA 12.8 or later".
std::string toolkits_for(const Facts &facts, const Gpu &gpu);

std::string update_driver(const Facts &facts, const Gpu &gpu, Version driver);

// "pip install", or its like.
std::string install_command(Installer installer);

// As data/torch_builds.tsv names that of the file <path>.
std::string platform_of(const std::string &path, bool is_arm);

bool is_torch(const std::string &name);
// One of NVIDIA's libraries, which people get as a dependency.
bool is_nvidia_library(const std::string &name);

// How to get a PyTorch for <gpu> in place of <package>.
std::string other_torch(const Case &given, const Package &package, const std::string &platform,
                        const Gpu &gpu);

// The same for any other package, or for a file if its installer is none.
std::string other_build(const Case &given, const Package &package, const Gpu &gpu);

} // namespace gencode::doctor
