// Windows programs, DLLs and object files.
#pragma once

#include "reader/host_file.hpp"

namespace gencode {

// Whether a file that starts with <head> is one of them. The first says so by its DOS header.
bool is_pe_image(const View &head);
bool is_coff_object(const View &head);

HostFile read_pe(const View &file);

} // namespace gencode
