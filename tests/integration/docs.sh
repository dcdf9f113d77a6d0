# shellcheck shell=bash disable=SC2016
# The `sh` blocks of the README and the docs run as written, and print what is shown.

test_readme() { # full:
  use_cuda 13.0
  diff <(sed -n '/^```cmake/,/^```$/{/```/!p}' "$SOURCE/README.md") "$SOURCE/examples/first/CMakeLists.txt"
  diff <(sed -n '/^```json/,/^```$/{/```/!p}' "$SOURCE/README.md") "$SOURCE/examples/first/CMakePresets.json"
  use_cuobjdump
  unset CMAKE_PREFIX_PATH NVCC_PREPEND_FLAGS
  reuse_objects
  PATH=${PATH/"$PREFIX/bin:"/} run_page readme README.md
  holds readme/build/example/basic/basic "90a-real ${THOR}a-real"
}

test_page() { # full: check devices doctor inject kernels libraries migrating recipes requests select tutorial
  use_whole_headers
  use_cuda 13.0
  use_cmake 3.28
  PATH=$CUDA/bin:$PATH FAKE_GPUS='9.0 NVIDIA H100' run_page page "docs/$1.md"
  [ -s page/page.sh ]
}

# The codes and states of the reference are those of the program's tables.
test_the_reference_lists_each_value() {
  cat "$SOURCE"/docs/{reference,devices}.md > log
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
