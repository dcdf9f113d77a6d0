# --gres=gpu:a100:2, gres/gpu:a100_3g.20gb=1, gpu:h100:4(S:0-1) and --gpus=l40s:1
function(_gencode_dialect_slurm out text)
  set(letter "[-A-Za-z0-9_.]")
  # A type has a letter or is a model number, and so is no count.
  set(type "(${letter}*[A-Za-z]${letter}*|[0-9][0-9][0-9][0-9])")
  set(count "([:=][0-9]+)?(\\([^)]*\\))?")
  string(REGEX REPLACE "#SBATCH " "" text "${text}")
  string(REGEX REPLACE "(--gres[= ]|[Gg]res[=/])?gpu:${type}${count}" "\n\\2\n" text "${text}")
  string(REGEX REPLACE "--gpus[-a-z]*[= ]${type}${count}" "\n\\1\n" text "${text}")
  set(${out}_rest "${text}" PARENT_SCOPE)
endfunction()
