# --gres=gpu:a100:2, gres/gpu:a100_3g.20gb=1, gpu:h100:4(S:0-1), shard:a100:16, --gpus=l40s:1 and
# --constraint=a100, also as a column of sinfo.
function(_gencode_dialect_slurm out text)
  set(letter "[-A-Za-z0-9_.]")
  # A type has a letter or is a model number, and so is no count.
  set(type "(${letter}*[A-Za-z]${letter}*|[0-9][0-9][0-9][0-9])")
  set(count "([:=][0-9]+[KMG]?)?(\\([^)]*\\))?")
  set(resource "(--gres[= ]|[Gg][Rr][Ee][Ss][=/])?(gpu|shard|mps):")
  string(REPLACE ":no_consume" "" text "${text}")
  string(REGEX REPLACE "(^|\n) ?GRES(_USED)? ?\n|\\(null\\)" "\n" text "${text}")
  string(REGEX REPLACE "${resource}${type}${count}" "\n\\3\n" typed "${text}")
  if(NOT typed STREQUAL text)
    # Shares of a GPU that has been named need no type of their own.
    string(REGEX REPLACE "(shard|mps)${count}" "" typed "${typed}")
  endif()
  string(REGEX REPLACE "--gpus[-a-z]*[= ]${type}${count}" "\n\\1\n" text "${typed}")
  _gencode_name_escapes()
  while(text MATCHES "--constraint[= ]([^ \n]+)")
    # The job may land on any of these.
    set(option "${CMAKE_MATCH_0}")
    string(REPLACE "${escaped_bar}" "\n" choices "${CMAKE_MATCH_1}")
    string(REPLACE "${option}" "\n${choices}\n" text "${text}")
  endwhile()
  set(${out}_rest "${text}" PARENT_SCOPE)
endfunction()
