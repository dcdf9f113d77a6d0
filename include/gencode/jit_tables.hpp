// Generated from data/architectures.tsv by tools/generate.cmake. Not part of the interface.
#pragma once

namespace gencode::jit_detail {

// Toolkits are as 1208 for 12.8, and 0 stands for none.
struct Arch {
  int number;
  int first;
  int last;
  int first_a;
  int other_name;
  bool isolated;
};

// clang-format off
inline constexpr Arch archs[] = {
    {20, 300, 800, 0, 0, false},
    {21, 0, 800, 0, 0, false},
    {30, 402, 1002, 0, 0, false},
    {32, 600, 1002, 0, 0, true},
    {35, 500, 1108, 0, 0, false},
    {37, 605, 1108, 0, 0, false},
    {50, 600, 1209, 0, 0, false},
    {52, 605, 1209, 0, 0, false},
    {53, 700, 1209, 0, 0, true},
    {60, 800, 1209, 0, 0, false},
    {61, 800, 1209, 0, 0, false},
    {62, 800, 1209, 0, 0, true},
    {70, 900, 1209, 0, 0, false},
    {72, 901, 1209, 0, 0, true},
    {75, 1000, 0, 0, 0, false},
    {80, 1100, 0, 0, 0, false},
    {86, 1101, 0, 0, 0, false},
    {87, 1104, 0, 0, 0, true},
    {88, 1300, 0, 0, 0, true},
    {89, 1108, 0, 0, 0, false},
    {90, 1108, 0, 1200, 0, false},
    {100, 1208, 0, 1208, 0, false},
    {101, 1208, 1209, 1208, 110, true},
    {103, 1209, 0, 1209, 0, false},
    {107, 1304, 0, 1304, 0, false},
    {110, 1300, 0, 1300, 101, true},
    {120, 1208, 0, 1208, 0, false},
    {121, 1209, 0, 1209, 0, false},
};
// clang-format on

} // namespace gencode::jit_detail
