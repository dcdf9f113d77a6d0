# shellcheck shell=bash disable=SC2016
# Each kind of cure is followed word for word, with the real installers. Only the address of the
# index or the channel is replaced. A bystander with a pin must come out unchanged.

# shellcheck source=tests/integration/python_packages.bash
source "$SOURCE/tests/integration/python_packages.bash"

# cured <argument>...: the doctor fails, its commands are run, and then it passes.
cured() {
  local command
  exits 1 gencode doctor "$@"
  [ "$(wc -l < out)" -le 16 ]
  fits_the_screen
  exits 1 gencode doctor "$@" --json
  sed -n 's/^ *"command": "\(.*\)"$/\1/p' out | sed 's/\\\(["\\]\)/\1/g' > commands
  [ -s commands ] || fail "no command in: $(cat out)"
  while IFS= read -r command; do
    command=${command//https:\/\/download.pytorch.org\/whl/file://$PWD/index}
    ok eval "${command//-c conda-forge/--override-channels -c file://$PWD/channel}" <<< y
  done < commands
  ok gencode doctor "$@"
  if [ -f bystanders ]; then list_bystanders | diff bystanders -; fi
}

list_bystanders() { find . -name 'numpy-*' -not -path './index/*' -not -path './channel/*' -not -path './root/*' -not -path '*-cache/*' -printf '%p %C@\n'; }

# with_bystander <install command>...: science holds numpy below the newest that each index has.
with_bystander() {
  local index
  for index in pypi cu128; do
    publish $index numpy 1.26.4 ''
    publish $index numpy 2.3.0 ''
  done
  publish pypi science 1 'numpy<2'
  ok "$@" science
  list_bystanders > bystanders
  [ -s bystanders ]
}

two_libraries() {
  need zip
  use_cuda 12.6
  library old.so '8.0 9.0'
  use_cuda 12.8
  library new.so '8.0 9.0 10.0 12.0'
}

torch_indexes() {
  two_libraries
  fake_ptxas ptxas-12.4 12.4
  fake_ptxas ptxas-12.8 12.8
  publish pypi torch 2.5.1+cu124 'triton==3.1.0 numpy' torch/lib/libtorch_cuda.so=old.so
  publish pypi torchvision 0.20.1 torch==2.5.1 torchvision/_C.so=old.so
  publish pypi triton 3.1.0 '' triton/backends/nvidia/bin/ptxas=ptxas-12.4
  publish cu128 torch 2.8.0+cu128 'triton==3.4.0 numpy' torch/lib/libtorch_cuda.so=new.so
  publish cu128 torchvision 0.23.0+cu128 torch==2.8.0 torchvision/_C.so=new.so
  publish cu128 triton 3.4.0 '' triton/backends/nvidia/bin/ptxas=ptxas-12.8
}

test_another_pytorch() { # pip uv
  torch_indexes
  use_python "my env's"
  if [ "$1" = pip ]; then
    with_bystander pip --python "$PYTHON" install torchvision
  else
    with_bystander uv pip install --python "$PYTHON" torchvision
  fi
  ok gencode doctor "my env's" --for h100
  cured "my env's" --for rtx-5090 --driver 570
  grep -q "^$1 " commands
  # A library that was cut short. (uv has it as a link into its cache.)
  head -c 3000 new.so > cut.so
  mv cut.so "my env's/lib/python3.9/site-packages/torchvision/_C.so"
  cured "my env's" --for rtx-5090 --driver 570
}

test_a_project_gets_its_requirement_and_no_command() {
  torch_indexes
  publish pypi numpy 1.26.4 ''
  use_python app/.venv
  printf '%s\n' '[project]' 'name = "app"' 'version = "1"' 'requires-python = "==3.9.*"' \
    'dependencies = ["torch==2.5.1", "torchvision"]' > app/pyproject.toml
  ok uv sync --project app
  exits 1 gencode doctor app/.venv --for rtx-5090 --driver 570 --json
  says pyproject.toml torch==2.8.0+cu128 whl/cu128 '"command": null'
}

test_compilers() {
  need zip
  use_python env
  cc -x c -shared /dev/null -o empty.so
  local folder=nvidia/cuda_nvrtc/lib version
  for version in 12.4 12.9; do
    publish pypi nvidia-cuda-nvrtc-cu12 $version.1 '' $folder/libnvrtc.so.12=empty.so $folder/libnvrtc-builtins.so.$version=empty.so
  done
  fake_ptxas ptxas-12.8 12.8
  fake_ptxas ptxas-12.9 12.9
  publish pypi nvidia-cuda-nvcc-cu12 12.9.1 '' nvidia/cuda_nvcc/bin/ptxas=ptxas-12.9
  publish pypi triton 3.5.0 '' triton/backends/nvidia/bin/ptxas=ptxas-12.8
  publish pypi app 1 'triton nvidia-cuda-nvrtc-cu12'
  ok pip --python "$PYTHON" install app nvidia-cuda-nvrtc-cu12==12.4.1
  exits 1 gencode doctor env --for b300 --driver 575
  says nvidia-cuda-nvcc-cu12 'NVRTC of CUDA 12.9'
  with_bystander pip --python "$PYTHON" install nvidia-cuda-nvcc-cu12 nvidia-cuda-nvrtc-cu12==12.9.1
  cured env --for b300 --driver 575
  grep -q '^export TRITON_PTXAS_PATH=' commands
  [ ! -e was-run ]
}

test_from_source() {
  use_cuda 13.0
  use_python env
  # As setuptools does, it keeps what is newer than its source.
  source_package 'my ops' 'mkdir -p build; [ -z "$FORCE_CUDA" ] || [ _C.so -nt k.cu ] ||
    "$CUDACXX" -shared -Xcompiler -fPIC -cudart none -gencode arch=compute_80,code=sm_80 k.cu -o _C.so'
  need zip
  FORCE_CUDA=1 with_bystander pip --python "$PYTHON" install './my ops'
  cured env --for 'h100 rtx-5090'
}

test_variables() {
  use_cuda 13.0
  library app/libk.so h100
  unset CUDACXX
  export FAKE_GPUS='9.0 H' CUDA_FORCE_PTX_JIT=1
  cured app
  export CUDA_VISIBLE_DEVICES=''
  cured app
}

# conda_publish <name> <version> <build> <depends, as JSON> [<path>=<file>]
conda_publish() {
  local index="\"name\": \"$1\", \"version\": \"$2\", \"build\": \"$3\", \"build_number\": 0, \"depends\": [$4], \"subdir\": \"linux-64\""
  rm -rf staged
  mkdir -p staged/info channel/{linux-64,noarch}
  echo "{$index}" > staged/info/index.json
  printf '%s' "${5:+${5%=*}}" > staged/info/files
  if [ $# = 5 ]; then install -D "${5#*=}" "staged/${5%=*}"; fi
  (cd staged && tar -cjf "../channel/linux-64/$1-$2-$3.tar.bz2" -- *)
  echo "\"$1-$2-$3.tar.bz2\": {$index}" >> records
  echo "{\"packages\": {$(paste -sd, records)}}" > channel/linux-64/repodata.json
  echo '{"packages": {}}' > channel/noarch/repodata.json
}

test_conda() {
  need micromamba bzip2
  two_libraries
  export MAMBA_ROOT_PREFIX=$PWD/root CONDA_PKGS_DIRS=$PWD/root/pkgs MAMBA_NO_RC=true
  conda_publish cuda-version 12.6 h0 ''
  conda_publish cuda-version 12.9 h0 ''
  conda_publish cuda-version 13.0 h0 ''
  conda_publish pytorch 2.5.1 cuda126_0 '"cuda-version 12.6.*", "__cuda"' lib/libgpu.so=old.so
  conda_publish pytorch 2.8.0 cuda129_0 '"cuda-version 12.9.*", "__cuda"' lib/libgpu.so=new.so
  # The solver would prefer these, and neither helps.
  conda_publish pytorch 2.9.0 cuda130_0 '"cuda-version 13.0.*", "__cuda"' lib/libgpu.so=old.so
  conda_publish pytorch 2.9.1 cpu_0 ''
  conda_publish scatter 1 cuda126_0 '"pytorch 2.5.*"'
  conda_publish scatter 1 cuda129_0 '"pytorch 2.8.*"'
  conda_publish numpy 1.26 h0 ''
  conda_publish numpy 2.3 h0 ''
  CONDA_OVERRIDE_CUDA=12.6 ok micromamba create -y -p "$PWD/env" --override-channels -c "file://$PWD/channel" \
    'scatter * cuda126*' 'numpy<2'
  list_bystanders > bystanders
  cured env --for rtx-5090 --driver 570
  cmp new.so env/lib/libgpu.so
  ls env/conda-meta/scatter-*
}

# micromamba installs nothing again from a channel that is a folder, so this is conda-forge's own.
test_a_damaged_conda_package() { # full:
  need micromamba
  ok micromamba create -y -p "$PWD/env" -c conda-forge libzlib 'bzip2=1.0.8'
  local library
  library=$(realpath env/lib/libz.so.1)
  head -c 3000 "$library" > cut.so
  mv cut.so "$library"
  find env/conda-meta -name '*.json' -not -name 'libzlib*' -printf '%p %C@\n' | sort > before
  exits 1 gencode doctor env --for h100 --json
  ok eval "$(json out cure 0 command)" <<< y
  ok gencode doctor env --for h100
  find env/conda-meta -name '*.json' -not -name 'libzlib*' -printf '%p %C@\n' | sort | diff before -
}

test_powershell() { # full:
  # shellcheck source=tools/fetch.bash
  GENCODE_TOOLS=$TOOLS source "$SOURCE/tools/fetch.bash"
  fetch powershell powershell
  local site="it's env/Lib/site-packages" folder=triton/backends/nvidia/bin
  fake_ptxas "$site/$folder/ptxas.exe" 12.4
  fake_ptxas "$site/nvidia/bin/ptxas.exe" 12.8
  mkdir "$site/triton_windows-3.5.0.dist-info"
  echo "$folder/ptxas.exe,," > "$site/triton_windows-3.5.0.dist-info/RECORD"
  touch "it's env/pyvenv.cfg"
  exits 1 gencode doctor "it's env" --for rtx-5090 --json
  says PowerShell
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_ROOT=$TOOLS/powershell/lib/dotnet PATH=$PATH:$TOOLS/powershell/bin \
    ok pwsh -NoProfile -Command "$(json out cure 0 command); gencode doctor \"it's env\" --for rtx-5090; exit \$LASTEXITCODE"
}
