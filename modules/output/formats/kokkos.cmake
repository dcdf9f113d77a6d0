# -DKokkos_ARCH_HOPPER90=ON. Kokkos takes one arch, and stops at run time on a GPU of another major.
function(_gencode_format_kokkos out plan)
  _gencode_get(${plan} rows)
  _gencode_gpus_of_rows(gpus "${plan_rows}")
  foreach(number IN ITEMS 120 103 100 90 89 87 86 80 75 72 70 61 60 53 52 50 37 35 32 30)
    _gencode_unserved(unserved "${gpus}" ${number}-real)
    if(unserved STREQUAL "")
      _gencode_architecture(number)
      string(TOUPPER ${arch_generation} name)
      set(${out} -DKokkos_ARCH_${name}${number}=ON PARENT_SCOPE)
      set(${out}_settings Kokkos_ARCH_${name}${number}=ON PARENT_SCOPE)
      set(${out}_images ${number}-real ${number}-virtual PARENT_SCOPE)
      return()
    endif()
  endforeach()
  _gencode_gpus_phrase(phrase "${gpus}")
  _gencode_fail(
    "Kokkos builds for one arch, and none that Gencode knows it to have serves ${phrase}.\n  Build "
    "once for each GPU. If a newer Kokkos has one, set its Kokkos_ARCH_<name>=ON yourself."
  )
  _gencode_return_on_error()
endfunction()
