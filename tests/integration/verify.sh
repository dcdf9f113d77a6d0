# shellcheck shell=bash disable=SC2016
# gencode_verify.

test_overwritten_archs() { # make+SHARED ninja+STATIC ninja+OBJECT
  use_cuda
  if [ "$1" = ninja ]; then
    need ninja
    export CMAKE_GENERATOR=Ninja
  fi
  # Two files of one name, in different groups.
  hopper_kernel sub/k.cu
  selecting after-cuda << EOF
add_library(k $2 k.cu)
gencode_verify(k)
gencode_sources(k NAME hopper SOURCES sub/k.cu REQUIRES wgmma)
if(OVERWRITE)
  set_target_properties(k PROPERTIES CUDA_ARCHITECTURES 80-real)
endif()
EOF
  ok configure '-DGENCODE_FOR=a100 h100' -DOVERWRITE=ON
  refused build
  refused build
  says 'Target k does not hold' 'k.cu lacks 90a-real, in plain()'
  never_says 'group hopper'
  ok configure -DOVERWRITE=OFF
  ok build
  ok build
  never_says Verifying
}

test_short_object_names() {
  use_cuda
  use_cmake 4.4
  hopper_kernel h.cu
  selecting before-cuda << 'EOF'
add_library(k STATIC k.cu)
gencode_sources(k NAME hopper SOURCES h.cu REQUIRES wgmma)
gencode_verify(k)
EOF
  ok configure '-DGENCODE_FOR=a100 h100' -DCMAKE_INTERMEDIATE_DIR_STRATEGY=SHORT
  ok build
  echo 'set_target_properties(k PROPERTIES CUDA_ARCHITECTURES 80-real)' >> CMakeLists.txt
  refused build
  says 'lacks 90a-real, in plain()'
}

test_device_link_that_lost_an_arch() { # own library
  use_cuda
  echo 'void launch_plain(); int main() { launch_plain(); }' > main.cpp
  selecting before-cuda << 'EOF'
set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)
add_executable(app main.cpp)
if(OWNER STREQUAL "own")
  # The object gets both archs, and the link only one.
  target_sources(app PRIVATE k.cu)
  target_compile_options(app PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:-gencode=arch=compute_90a,code=sm_90a>")
else()
  add_library(k STATIC k.cu)
  target_link_libraries(app k)
endif()
gencode_verify(app)
set_target_properties(app PROPERTIES CUDA_ARCHITECTURES 80-real)
EOF
  ok configure '-DGENCODE_FOR=a100 h100' "-DOWNER=$1"
  refused build
  says 'its device link lacks 90a-real'
  never_says 'k.cu lacks'
}

test_dependencies_are_not_judged() {
  use_cuda
  hopper_kernel h.cu
  echo 'void launch_plain(), launch_hopper(); int main() { launch_plain(); launch_hopper(); }' > main.cpp
  selecting before-cuda << 'EOF'
set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)
add_library(h STATIC h.cu)
gencode_target(h REQUIRES wgmma)
add_executable(app main.cpp k.cu)
target_link_libraries(app h)
gencode_verify(app)
EOF
  ok configure '-DGENCODE_FOR=a100+PTX 9.0'
  ok build
  ok gencode check b/app --for h100
  says '2 kernels' SASS
}

test_code_that_is_not_in_plain_sight() {
  use_cuda
  echo 'void launch_plain(); int main() { launch_plain(); }' > main.cpp
  selecting before-cuda << 'EOF'
add_executable(flto k.cu main.cpp)
add_library(archive STATIC k.cu)
add_library(objects OBJECT k.cu)
add_executable(user main.cpp)
target_link_libraries(user PRIVATE objects)
set_property(TARGET flto archive PROPERTY COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-flto>")
foreach(target flto archive user)
  gencode_verify(${target})
endforeach()
set_target_properties(flto objects PROPERTIES CUDA_ARCHITECTURES ${ARCHS})
EOF
  ok configure -DGENCODE_FOR=h100 -DARCHS=75-real
  local target
  for target in flto user; do
    refused build --target $target
    says 'lacks 90a-real'
  done
  ok configure -DARCHS=90a-real
  ok build --target flto user
  refused build --target archive
  says 'cannot be verified' -ffat-lto-objects
}
