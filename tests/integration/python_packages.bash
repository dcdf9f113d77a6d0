# shellcheck shell=bash
# Miniature Python packages, for the real pip and uv.

# use_python <folder>: a venv there, with the PYTHON of that. Its pip is outside, on PATH.
use_python() {
  [ -x "$TOOLS/python/bin/python" ] || skip 'Python from conda-forge'
  mkdir -p installers
  ln -sf "$TOOLS/python/bin/pip" "$TOOLS/python/bin/uv" installers
  "$TOOLS/python/bin/python" -m venv --without-pip "$1"
  PATH=$PWD/installers:$PATH PYTHON=$PWD/$1/bin/python
  export PIP_CONFIG_FILE=/dev/null PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_CACHE_DIR=$PWD/pip-cache
  export UV_CACHE_DIR=$PWD/uv-cache UV_PYTHON_DOWNLOADS=never PYTHON
  export PIP_INDEX_URL=file://$PWD/index/pypi UV_DEFAULT_INDEX=file://$PWD/index/pypi
  unset PIP_EXTRA_INDEX_URL UV_INDEX_URL UV_INDEX UV_NO_CONFIG
  mkdir -p index/pypi
}

# publish <index> <name> <version> <requirements> [<path>=<file>]...: a wheel in index/<index>.
publish() {
  local name=${2//-/_} entry
  local info=$name-$3.dist-info folder=$PWD/index/$1/$2
  rm -rf staged
  mkdir -p "staged/$info" "$folder"
  for entry in "${@:5}"; do install -D "${entry#*=}" "staged/${entry%%=*}"; done
  printf 'Metadata-Version: 2.1\nName: %s\nVersion: %s\n' "$2" "$3" > "staged/$info/METADATA"
  for entry in $4; do echo "Requires-Dist: $entry" >> "staged/$info/METADATA"; done
  printf 'Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: py3-none-manylinux2014_x86_64\n' > "staged/$info/WHEEL"
  touch "staged/$info/RECORD"
  (cd staged && find . -type f -printf '%P,,\n' > "$info/RECORD" && zip -qrD "$folder/$name-$3-py3-none-manylinux2014_x86_64.whl" .)
  find "$folder" -name '*.whl' -printf '<a href="%f">%f</a>\n' > "$folder/index.html"
}

# source_package <folder> <command>: a project `ops`, whose _C.so that command builds.
source_package() {
  kernel "$1/k.cu" plain
  printf '%s\n' '[build-system]' 'requires = []' 'build-backend = "backend"' 'backend-path = ["."]' > "$1/pyproject.toml"
  echo "$2" > "$1/build.sh"
  cat > "$1/backend.py" << 'EOF'
import subprocess, zipfile

def build_wheel(folder, config_settings=None, metadata_directory=None):
    subprocess.run(["sh", "build.sh"], check=True)
    name, info = "ops-1-py3-none-linux_x86_64.whl", "ops-1.dist-info/"
    with zipfile.ZipFile(f"{folder}/{name}", "w") as wheel:
        wheel.write("_C.so", "ops/_C.so")
        wheel.writestr(info + "METADATA", "Metadata-Version: 2.1\nName: ops\nVersion: 1\n")
        wheel.writestr(info + "WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: py3-none-linux_x86_64\n")
        wheel.writestr(info + "RECORD", "".join(f"{n},,\n" for n in [*wheel.namelist(), info + "RECORD"]))
    return name
EOF
}

# A program that holds its version as ptxas does, and must not be run.
fake_ptxas() {
  mkdir -p "$(dirname "$1")"
  printf '#!/bin/sh\ntouch "%s/was-run"\n# Cuda compilation tools, release %s, V%s.1\n' "$PWD" "$2" "$2" > "$1"
  chmod +x "$1"
}
