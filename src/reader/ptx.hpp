// Images of PTX.
#pragma once

#include "reader/contents.hpp"
#include "reader/fatbin.hpp"

namespace gencode {

// <ptx> has no comments. Only with <find_hollow> do its kernels get a state.
Contents read_ptx(const View &ptx, bool find_hollow);

// The image that a whole file is. It points into <text>, which gets the file without its comments.
Entry bare_ptx(const View &file, std::string &text);

// What gives PTX away among other data.
constexpr Needle ptx_target{".target sm_", 10};

// The module of PTX whose ptx_target is at <offset> of <data>, as a program keeps one in a string,
// and as bare_ptx gives it. There is none unless it is whole and has a kernel: compilers hold
// fragments and templates. <offset> moves past what has been read.
std::optional<Entry> embedded_ptx(const View &data, Size &offset, std::string &text);

} // namespace gencode
