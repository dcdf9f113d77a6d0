// gencode check --against: what has changed since an earlier release.
#pragma once

#include "judge/release.hpp"
#include "json/json.hpp"

namespace gencode {

struct Against {
  std::vector<Change> changes; // one for each GPU
  bool loses_future = false;   // GPUs that are still to come had PTX, and have none now
  bool knows_old_bytes = false;
  std::map<Image, std::pair<Size, Size>> bytes; // before and now

  [[nodiscard]] bool is_ok() const;
  [[nodiscard]] Words lines(const Facts &facts) const;
  [[nodiscard]] Json json() const;
};

// <named>, or else every capability that has a product; and last, the GPUs to come.
Gpus gpus_to_compare(const Facts &facts, const Gpus &named, Version driver);

Against compare(const Facts &facts, Release old, const Release &now, const Gpus &gpus);

} // namespace gencode
