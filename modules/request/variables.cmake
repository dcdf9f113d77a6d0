# The variables in which a builder gives a request.

# Sets <out> to the CMake variables, and <out>_environment to the environment's that go with them.
# The strongest comes first.
function(_gencode_request_variables out)
  set(${out} GENCODE_FOR CMAKE_CUDA_ARCHITECTURES TORCH_CUDA_ARCH_LIST PARENT_SCOPE)
  set(${out}_environment GENCODE_FOR CUDAARCHS TORCH_CUDA_ARCH_LIST PARENT_SCOPE)
endfunction()

# Sets <out> to whether the user's <text> in one of them counts as unset.
function(_gencode_is_unset out text)
  string(REGEX REPLACE "[ \t\r\n;,\"']+" "" bare "${text}")
  string(TOLOWER "${bare}" bare)
  set(${out} FALSE PARENT_SCOPE)
  if(bare MATCHES "^(off|false|)$")
    set(${out} TRUE PARENT_SCOPE)
  endif()
endfunction()
