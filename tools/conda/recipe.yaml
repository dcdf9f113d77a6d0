# The conda package, from this checkout:
#   rattler-build build --recipe tools/conda --channel conda-forge
context:
  version: 0.5.0

package:
  name: gencode
  version: ${{ version }}

source:
  path: ../..

build:
  number: 0
  skip: not linux
  script:
    - cmake -S . -B build -G Ninja ${CMAKE_ARGS} -DCMAKE_INSTALL_PREFIX="${PREFIX}" -DBUILD_TESTING=OFF
    - cmake --build build --parallel "${CPU_COUNT}"
    - cmake --install build --strip

requirements:
  build:
    - ${{ compiler('cxx') }}
    - cmake >=3.22
    - ninja
  host:
    - cli11
    - nlohmann_json
  run:
    - cmake >=3.22
    # The program loads these when it needs them, from the environment's lib.
    - libarchive
    - libzlib
    - lz4-c
    - zstd

tests:
  - script:
      - gencode flags thor --cuda 13.0 | grep sm_110a
      - cmake -E tar cJf none.tar.xz "${PREFIX}/share/doc/gencode/LICENSE"
      - gencode check none.tar.xz 2>&1 | grep "holds no file with CUDA code"

about:
  summary: The CUDA architecture flags that your toolkit needs for the GPUs that you name
  license: MIT
  license_file: LICENSE
