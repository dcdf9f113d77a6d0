// Tells hollow kernels from real ones by what their instructions can do. docs/development.md has
// the rules.
#pragma once

#include "binary/reader/contents.hpp"
#include "binary/reader/symbols.hpp"

namespace gencode {

// Gives each of <kernels> its state. <kernel_symbols> has the index of the symbol of each.
void find_hollow_sass(const Elf &cubin, const Symbols &symbols, int arch,
                      const std::vector<Size> &kernel_symbols, std::vector<Kernel> &kernels);

} // namespace gencode
