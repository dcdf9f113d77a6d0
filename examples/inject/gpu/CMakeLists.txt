enable_language(CUDA)
add_library(fill STATIC fill.cu)
