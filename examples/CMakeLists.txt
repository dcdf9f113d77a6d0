# Builds the examples from Gencode's own checkout, as `cmake --preset <device>` does. Each is also
# a project by itself. `presets`, `inject`, `makefile` and `jit` show other ways in, and are built
# alone.
gencode_select()
enable_language(CXX)
enable_language(CUDA)

add_subdirectory(basic)
add_subdirectory(cross)
add_subdirectory(detect)
add_subdirectory(kernels)
