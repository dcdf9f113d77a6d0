#!/usr/bin/env bash
# A compiler launcher, for the tests that build Gencode once more in another folder. It knows a
# source by its preprocessed text, in which there is no path or level of optimisation;
# ccache would compile it again.
#   cached-compile.sh <cache> <compiler> <argument>...
set -euo pipefail
cache=$1
shift
words=()
for ((index = 1; index <= $#; index++)); do
  case ${!index} in
    -o) index=$((index + 1)) && object=${!index} ;;
    -c | -O?) ;;
    *) words+=("${!index}") ;;
  esac
done
key=$("${words[@]}" -E -P | sha256sum | cut -c1-64)
mkdir -p "$cache"
if [ ! -e "$cache/$key" ]; then
  "$@"
  cp "$object" "$cache/$key.$$"
  mv "$cache/$key.$$" "$cache/$key"
fi
cp "$cache/$key" "$object"
