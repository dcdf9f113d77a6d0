// A GPU that someone has asked about.
#pragma once

#include "base/record.hpp"
#include "binary/image.hpp"

#include <optional>

namespace gencode {

struct Gpu {
  std::string label;      // as it was typed or detected
  std::string capability; // as it is shown
  int number = 0;         // which CUDA 12 makes 101 where the capability is 11.0
  Version driver;
  std::string cpu;  // of its board, as Binary::machine has it; "" for a card
  std::string item; // that names it in a request
  // Of the images that a variable tells the driver to pass over.
  std::optional<ImageKind> ignored_kind = std::nullopt;

  [[nodiscard]] bool is_arm() const { return cpu == "aarch64"; }
  // "h100 (9.0)", or "9.0"
  [[nodiscard]] std::string title() const {
    return label == capability ? label : label + " (" + capability + ')';
  }
};

using Gpus = std::vector<Gpu>;

// Stands for the GPUs that are still to come.
constexpr int future_gpu = 9990;

// One that is known by its number alone.
inline Gpu numbered_gpu(int number, Version driver = {}) {
  return {"sm_" + std::to_string(number), dotted(number), number, driver, "", dotted(number)};
}

inline std::string cpu_of_triple(const std::string &triple) {
  return starts_with(triple, "aarch64") ? "aarch64" : "";
}

// That of the first board among <gpus>, or "".
inline std::string cpu_of(const Gpus &gpus) {
  for (const Gpu &gpu : gpus) {
    if (!gpu.cpu.empty()) {
      return gpu.cpu;
    }
  }
  return "";
}

// The label of <gpu>, or its capability where it shares that with others of <all>, as in a range.
inline std::string unique_label(const Gpu &gpu, const Gpus &all) {
  const bool is_shared = any_in(all, [&](const Gpu &other) {
    return other.label == gpu.label && other.number != gpu.number;
  });
  return is_shared ? gpu.capability : gpu.label;
}

// Those beside an Arm CPU, and the others. Neither group is empty.
inline std::vector<Gpus> by_cpu(const Gpus &gpus) {
  const std::vector<Gpus> groups = {those_in(gpus, std::not_fn(&Gpu::is_arm)),
                                    those_in(gpus, &Gpu::is_arm)};
  return those_in(groups, [](const Gpus &group) { return !group.empty(); });
}

// One that _gencode_add_gpus_to_job has written.
inline Gpu gpu_of(const Record &gpu) {
  return {gpu.value(),
          gpu.text("capability"),
          static_cast<int>(gpu.number("number")),
          Version::parse(gpu.text("driver")),
          cpu_of_triple(gpu.text("triple")),
          gpu.text("item")};
}

inline Gpus gpus_of(const Record &job) {
  return each_of(job.records("gpu"), [](const Record *gpu) { return gpu_of(*gpu); });
}

} // namespace gencode
