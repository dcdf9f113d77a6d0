# -gpu=cc80,cc90,managed and -ta=tesla:cc70, of nvc++ and nvfortran. Their other settings are left
# out.
function(_gencode_dialect_nvhpc out text)
  string(REGEX MATCHALL "-(gpu|ta)=[^ \n]*" options "${text}")
  foreach(option IN LISTS options)
    string(REGEX MATCHALL "cc(all-major|all|native|[0-9]+[af]?)|sm_[0-9af]+" names "${option}")
    list(TRANSFORM names REPLACE "^cc([a-z])" "\\1")
    list(JOIN names "\n" names)
    string(REPLACE "${option}" "\n${names}\n" text "${text}")
  endforeach()
  string(REGEX REPLACE "([ ,\n])cc([0-9][0-9]+)" "\\1sm_\\2" text " ${text}")
  set(${out}_rest "${text}" PARENT_SCOPE)
endfunction()
