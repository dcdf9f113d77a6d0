# shellcheck shell=bash disable=SC2016
# The `sh` blocks of the README and the docs run as written, and print what is shown.

test_readme() { # full:
  use_cuda 13.0
  local jobs=('Choose the flags in your project' "Build another's project")
  diff <(blocks cmake "$SOURCE/README.md" "${jobs[0]}") "$SOURCE/examples/first/CMakeLists.txt"
  diff <(blocks json "$SOURCE/docs/select.md" | sed -n 1,2p) "$SOURCE/examples/first/CMakePresets.json"
  use_cuobjdump
  unset CMAKE_PREFIX_PATH NVCC_PREPEND_FLAGS
  reuse_objects
  PATH=${PATH/"$PREFIX/bin:"/} run_page readme README.md Installing "${jobs[@]}" 'Trying it and testing it'
  holds readme/build/example/basic/basic "90a-real ${THOR}a-real"
}

test_the_readme_fetches_gencode() { # full:
  use_cuda 13.0
  copy_of_checkout gencode
  git -C gencode init -q
  git -C gencode add .
  git -C gencode -c user.name=test -c user.email=test@localhost commit -qm all
  blocks cmake "$SOURCE/README.md" Installing |
    sed "s|<this repository>|\"$PWD/gencode\"|; s|<a commit>|$(git -C gencode rev-parse HEAD)|" > fetch.cmake
  cp "$SOURCE/examples/first/main.cu" .
  sed -e '/^find_package/{r fetch.cmake' -e 'd}' "$SOURCE/examples/first/CMakeLists.txt" > CMakeLists.txt
  unset CMAKE_PREFIX_PATH NVCC_PREPEND_FLAGS
  ok cmake -S . -B b -DGENCODE_FOR=h100
  ok cmake --build b
  [ -d b/_deps/gencode-src ]
  holds b/hello 90a-real
}

test_page() { # full: check doctor inject kernels libraries migrating recipes requests select
  use_whole_headers
  use_cuda 13.0
  use_cmake 3.28
  PATH=$CUDA/bin:$PATH FAKE_GPUS='9.0 NVIDIA H100' run_page page "docs/$1.md"
  [ -s page/page.sh ]
}

# The codes and states of the reference are those of the program's tables.
test_the_reference_lists_each_value() {
  cp "$SOURCE/docs/reference.md" log
  local word
  for word in $(sed -n '/code_names\[\]/,/^};/p' "$SOURCE/src/doctor/finding.hpp" | grep -o '"[a-z-]*"' | xargs) \
    $(grep -oE '^ *\{"[a-z]+"' "$SOURCE/src/binary/binary.hpp" | tr -d '{"'); do
    says "\`$word\`"
  done
}

test_links_and_reference() {
  local page link name
  for page in "$SOURCE"/{README,CHANGELOG}.md "$SOURCE"/docs/*.md; do
    for link in $(grep -oE '\]\([^)]+' "$page" | cut -c3- | xargs); do
      name=${page%/*}/${link%%#*}
      if [[ $link == '#'* ]]; then name=$page; fi
      [ -e "$name" ] || fail "$page links to $link"
      if [[ $link == *'#'* ]]; then
        sed -n 's/^#* //p' "$name" | tr 'A-Z ' 'a-z-' | tr -d ",'" > headings
        grep -qx -- "${link#*#}" headings || fail "$page links to $link"
      fi
    done
  done
  cp "$SOURCE/docs/reference.md" log
  for name in $(grep -rhoE '\b(gencode_[a-z_]+|GENCODE_[A-Z_]+)\b' "$SOURCE"/{modules,cmake} | sort -u | xargs); do
    # Those left out pass between our own files.
    case $name in *_ | GENCODE_SOURCE_PLANNED) ;; *) says "$name" ;; esac
  done
}
