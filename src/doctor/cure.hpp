// The cure: an ordered list of steps. A step has a command only where a test follows it. Pure.
#pragma once

#include "doctor/finding.hpp"

namespace gencode::doctor {

// For the <findings> of <gpus>. Each fault gets its step as its fix.
Steps cure(const Facts &facts, Gpus gpus, bool is_wsl, Findings &findings);

// The toolkits that build for all of <gpus>, and whose programs their driver starts; oldest first.
std::vector<Version> fitting_toolkits(const Facts &facts, const Gpus &gpus);
// "CUDA 12.8 or later"
std::string toolkits_for(const Facts &facts, const Gpus &gpus);
// "for capability 12.0 (sm_120), made with CUDA 12.8 or later"
std::string wanted_build(const Facts &facts, const Gpus &gpus);

// The step <text>, which is done by giving <words> to `install` of <installer>. Where no command
// can change that installation, it is a sentence that asks for <wanted>.
Step install_step(const std::string &text, const std::string &wanted, const Installation &where,
                  Installer installer, const Words &words, const Words &settings = {});

// torch.cpp

// PyTorch, and the packages that another build of it replaces.
std::set<Size> moves_with_torch(const Environment &environment);

struct TorchCure {
  Step step;
  Version release; // that it installs; unknown if no build is known to serve
};

// With <may_repeat>, the installed build will do.
TorchCure cure_torch(const Facts &facts, const Environment &environment, const Gpus &gpus,
                     bool may_repeat);

} // namespace gencode::doctor
