// Images of machine code.
#pragma once

#include "reader/contents.hpp"
#include "reader/fatbin.hpp"

namespace gencode {

// <cubin> is for <arch>. Only with <find_hollow> do its kernels get a state.
Contents read_cubin(const View &cubin, int arch, bool find_hollow);

// Only the names of its kernels, from the table of names with which a cubin starts. Nothing if it
// starts otherwise, or has no kernel.
std::optional<Contents> read_kernel_names(const View &cubin);

// What gives a cubin away among other data.
constexpr Needle cubin_start{"\177ELF\2\1\1", 0};

// The cubin at <offset> of <data>, if that is one. <offset> moves past what has been read.
std::optional<Entry> embedded_cubin(const View &data, Size &offset);

// The image that a whole file is.
Entry bare_cubin(const View &file);

} // namespace gencode
