// What `gencode doctor` says: the answer for each GPU, its cause, and the cure.
#pragma once

#include "doctor/examine.hpp"
#include "json/json.hpp"

namespace gencode::doctor {

enum class Answer { runs, partly, fails, nothing };

struct GpuAnswer {
  Gpu gpu;
  Answer answer = Answer::nothing;
  std::vector<const Finding *> causes; // one for each fix, the worst first
  Version oldest_driver;
};

struct Report {
  Case given;
  Findings findings;
  std::vector<cure::Line> cure;
  Words notes;

  [[nodiscard]] bool is_ok() const;
  [[nodiscard]] GpuAnswer answer_for(const Gpu &gpu) const;
};

// What needs no action is only counted, unless it <is_verbose>.
std::string as_text(const Facts &facts, const Report &report, bool is_verbose);
Json as_json(const Report &report);

} // namespace gencode::doctor
