// A step of a cure, with what it does to the model of an environment.
#pragma once

#include "doctor/examine.hpp"

#include <functional>

namespace gencode::doctor {

// What a change asks of the user. The cure is the one with the least sum.
namespace cost {

constexpr int variable = 1;
constexpr int tool = 2;
constexpr int other_build = 3;
constexpr int driver = 4;
constexpr int other_release = 5;
constexpr int rebuild = 8;
constexpr int search = 20;   // we can name no command
constexpr int failure = 100; // that is left

} // namespace cost

struct Change {
  std::vector<cure::Step> steps;
  int cost = 0;
  std::function<void(Environment &)> apply;
  bool is_likely = false; // only the doctor's next look will tell
};

// The toolkits that build for all of <gpus>, and whose programs their driver starts; oldest first.
std::vector<Version> fitting_toolkits(const Facts &facts, const Gpus &gpus);
// "sm_120, made with CUDA 12.8 or later"
std::string archs_and_toolkits(const Facts &facts, const Gpus &gpus);
// The bounds of conda's cuda-version for <gpus>, with the driver to solve for.
void bound_cuda(const Facts &facts, const Gpus &gpus, cure::Install &install);
// Whether <toolkit> is within those.
bool is_within_bounds(const Facts &facts, const Gpus &gpus, Version toolkit);

// Takes the libraries and compilers of <packages> out of <environment>, as others will come.
void forget(Environment &environment, const std::set<Size> &packages);

// Other builds of the PyTorch of <environment> that serve <gpus>, the likeliest first. With
// <may_repeat>, the installed one is among them.
std::vector<Change> torch_changes(const Facts &facts, const Environment &environment,
                                  const Gpus &gpus, bool may_repeat);
// The packages that such a change replaces.
std::set<Size> moves_with_torch(const Environment &environment);
// Why none is named, and what to look for.
std::string torch_to_look_for(const Facts &facts, const Environment &environment, const Gpus &gpus);

// What cures <finding> by itself, if anything does.
std::optional<Change> change_for(const Facts &facts, const Environment &environment,
                                 const Gpus &gpus, const Finding &finding);

} // namespace gencode::doctor
