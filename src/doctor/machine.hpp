// What is wrong with the machine itself: its driver, its nvcc, and what may not be read.
#pragma once

#include "doctor/command.hpp"
#include "doctor/finding.hpp"
#include "environment/survey.hpp"

namespace gencode::doctor {

// The cure of each failure is added to <lines>.
Findings check_machine(const Facts &facts, const Question &question, const Surveyed &surveyed,
                       std::vector<cure::Line> &lines);

} // namespace gencode::doctor
