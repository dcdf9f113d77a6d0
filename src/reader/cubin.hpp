// Images of machine code.
#pragma once

#include "reader/contents.hpp"
#include "reader/fatbin.hpp"

namespace gencode {

// <cubin> is for <arch>. Only with <find_hollow> do its kernels get a state.
Contents read_cubin(const View &cubin, int arch, bool find_hollow);

// The image that a whole file is.
Entry bare_cubin(const View &file);

} // namespace gencode
