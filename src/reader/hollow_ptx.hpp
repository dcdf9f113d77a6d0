// Tells hollow kernels from real ones in PTX: one is hollow if it has parameters, touches no
// memory but its own, and either traps or names none of them.
#pragma once

#include "reader/contents.hpp"

namespace gencode {

// No hollow kernel is longer than this, with its parameters.
constexpr Size longest_hollow_ptx = Size{1} << 17;

// Gives <kernel> its state. Its name ends at <offset> of <text>, which has no comments.
void find_hollow_ptx(std::string_view text, Size offset, Kernel &kernel);

} // namespace gencode
