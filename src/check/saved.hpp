// The JSON documents that `gencode check` is given: a build's plan, and a report of its own.
#pragma once

#include "check/report.hpp"

namespace gencode {

// From gencode.json, or the output of `gencode flags --format json`. Throws if it is neither.
BuildPlan load_plan(const Facts &facts, const std::string &path);

// Whether the file <path> starts as JSON does.
bool is_json_file(const std::string &path);

// What the report in <path> says of <gpus>. Throws if it is none, or has errors.
Release load_release(const Facts &facts, const std::string &path, const Gpus &gpus,
                     Allowed allowed);

} // namespace gencode
