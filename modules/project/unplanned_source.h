// Included in every CUDA file of a target with gencode_sources groups. A file that Gencode could
// not see would otherwise get the compiler's default arch without a word.
#ifndef GENCODE_SOURCE_PLANNED
// clang-format off
#error "Gencode: this file has no architectures, because its name is known only at generate time. List it plainly in the target, or add it with gencode_sources."
// clang-format on
#endif
