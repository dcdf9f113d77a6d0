// What a command has installed into Python environments, or named and found there.
#pragma once

#include "base/text.hpp"
#include "model/version.hpp"

#include <map>

namespace gencode {

// Each of <calls> has a call of an installer, with tabs between its folder, its program and its
// words. Gives the package of each loadable file of those that are named or were installed since
// <started>. NVIDIA's are left out.
std::map<std::string, std::string> installed_files(const Words &calls, Size started);

// The CUDA of the PyTorch that the same calls, or the active environment, would build against.
Version cuda_of_torch(const Words &calls);

} // namespace gencode
