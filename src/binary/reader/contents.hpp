// What one image of machine code or PTX holds.
#pragma once

#include "binary/binary.hpp"
#include "binary/reader/fatbin.hpp"

namespace gencode {

struct Kernel {
  std::string name;
  Size size = 0; // of its machine code
  KernelState state = KernelState::unread;
  std::string message; // of a hollow one
};

struct Contents {
  std::vector<Kernel> kernels;
  bool has_unread_kernels = false; // though their code was looked at
  bool has_variables = false;
  bool has_functions = false;
  Size shared_bytes = 0; // the most static shared memory that a kernel of PTX declares
  Version toolkit;       // if the image tells
};

// Of the <strings> that a hollow kernel uses, the one that says most. The others are formats, or
// the names of its file and function.
std::string likeliest_message(const Words &strings);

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

// A kernel of PTX is hollow if it has parameters, touches no memory but its own, and either traps
// or names none of them. None is longer than this, with its parameters.
constexpr Size longest_hollow_ptx = Size{1} << 17;

// Gives <kernel> its state. Its name ends at <offset> of <text>, which has no comments.
void find_hollow_ptx(std::string_view text, Size offset, Kernel &kernel);

} // namespace gencode
