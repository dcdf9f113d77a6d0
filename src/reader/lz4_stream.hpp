// An image is one block of LZ4, which liblz4 can only unpack as a whole. This unpacks it as it is
// read, in little memory.
#pragma once

#include "reader/bytes.hpp"

namespace gencode {

// The <size> bytes that <packed> stands for.
View stream_lz4(const View &packed, Size size);

} // namespace gencode
