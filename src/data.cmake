# Compiles the files of data/ into the programs.

# Writes the C++ file <path>, which defines data_file of base/record.hpp.
function(write_data_source path)
  cmake_path(SET folder NORMALIZE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../data")
  string(REGEX REPLACE "[[*?]" "[\\0]" start "${folder}")
  file(GLOB_RECURSE names RELATIVE "${folder}" CONFIGURE_DEPENDS "${start}/*")
  # (Only the planner reads these.)
  list(FILTER names EXCLUDE REGEX "^(devices|clouds|chips|reserved|options)\\.")
  set(text "#include \"base/record.hpp\"\n\n")
  string(APPEND text "std::string_view gencode::data_file(std::string_view name) {\n")
  foreach(name IN LISTS names)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "../data/${name}")
    # (As numbers, since Visual Studio limits the length of a string.)
    file(READ "${folder}/${name}" bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(
      APPEND text
      "  if (name == \"${name}\") {\n    static const unsigned char bytes[] = {${bytes}};\n"
      "    return {reinterpret_cast<const char *>(bytes), sizeof bytes};\n  }\n"
    )
  endforeach()
  file(CONFIGURE OUTPUT "${path}" CONTENT "${text}  return {};\n}\n" @ONLY)
endfunction()
