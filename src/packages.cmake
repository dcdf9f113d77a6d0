# The two header libraries: the machine's, or else a pinned release.

# Makes the target <package>::<package> available, if need be from <url>, whose SHA-256 is <hash>.
function(require_headers package version url hash)
  find_package(${package} ${version} QUIET)
  if(${package}_FOUND)
    return()
  endif()
  # (FetchContent could not say what to do where the download fails.)
  set(archive "${PROJECT_BINARY_DIR}/${package}.tar.gz")
  if(NOT EXISTS "${archive}")
    file(DOWNLOAD "${url}" "${archive}" STATUS status TLS_VERIFY ON INACTIVITY_TIMEOUT 20)
    if(NOT status MATCHES "^0;")
      file(REMOVE "${archive}")
      message(
        FATAL_ERROR
        " ${package} is not installed, and ${url} cannot be fetched.\n"
        " Install nlohmann-json3-dev and libcli11-dev (conda: nlohmann_json and cli11).\n"
        " Or install the CMake package alone, with -DGENCODE_PROGRAMS=OFF."
      )
    endif()
  endif()
  include(FetchContent)
  FetchContent_Declare(${package} URL "${archive}" URL_HASH SHA256=${hash} SOURCE_SUBDIR include)
  FetchContent_MakeAvailable(${package})
  FetchContent_GetProperties(${package} SOURCE_DIR folder)
  add_library(${package}::${package} INTERFACE IMPORTED)
  target_include_directories(${package}::${package} INTERFACE "${folder}/include")
endfunction()

require_headers(
  nlohmann_json 3.10 https://github.com/nlohmann/json/archive/v3.12.0.tar.gz
  4b92eb0c06d10683f7447ce9406cb97cd4b453be18d7279320f7b2f025c10187
)
require_headers(
  CLI11 2.1 https://github.com/CLIUtils/CLI11/archive/v2.7.2.tar.gz
  46eef3101da70852ec7af026e09d485ccee81813331c8c6052d39344443b83da
)
