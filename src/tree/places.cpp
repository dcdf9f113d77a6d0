#include "tree/places.hpp"

#include "binary/reader/file_kind.hpp"

#include <algorithm>

#ifdef _WIN32
#define NOMINMAX 1
#include <windows.h>
#else
#include <sys/stat.h>
#endif

namespace gencode {
namespace {

std::string extension_of(std::string_view path) {
  const Size dot = path.find_last_of("./");
  return dot == std::string_view::npos || path[dot] == '/' ? "" : lower(path.substr(dot));
}

} // namespace

bool is_environment(const fs::path &folder) {
  return is_one_of(to_text(folder.filename()),
                   {"site-packages", "dist-packages", "node_modules"}) ||
         path_exists(folder / "pyvenv.cfg") || path_exists(folder / "conda-meta");
}

bool is_installed(const fs::path &file) {
  const fs::path real = real_path(file);
  for (fs::path folder = real.parent_path(); folder.has_relative_path();
       folder = folder.parent_path()) {
    if (is_environment(folder)) {
      return true;
    }
  }
  const std::string path = to_text(real);
  return starts_with(path, "/usr/lib") || starts_with(path, "/usr/bin/") ||
         starts_with(path, "/usr/local/cuda") || contains(path, ":/Program Files");
}

bool has_loadable_name(std::string_view path) {
  return is_one_of(extension_of(path), {".exe", ".cubin", ".fatbin", ".ptx"}) ||
         is_library_name(path);
}

bool may_be_program(std::string_view path) {
  // A program has no extension, or a version or a tag such as .x86_64 or .out.
  return !is_one_of(extension_of(path), {".py", ".pyc", ".pyi", ".h", ".hpp", ".c", ".cpp", ".cu",
                                         ".cuh", ".txt", ".json", ".o", ".a"});
}

bool looks_binary(const fs::path &file, const FileTimes &times) {
  const std::string name = to_text(file);
  const std::string extension = extension_of(name);
  return times.is_executable || is_one_of(extension, {".o", ".obj", ".a", ".lib", ".rlib"}) ||
         has_loadable_name(name);
}

#ifdef _WIN32
FileTimes times_of(const fs::path &path) {
  WIN32_FILE_ATTRIBUTE_DATA status{};
  GetFileAttributesExW(path.c_str(), GetFileExInfoStandard, &status);
  const auto ticks = [](FILETIME time) {
    return Size{time.dwHighDateTime} << 32U | time.dwLowDateTime;
  };
  const Size written = ticks(status.ftLastWriteTime);
  return {written, std::max(written, ticks(status.ftCreationTime)), path.extension() == ".exe"};
}
#else
#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif
FileTimes times_of(const fs::path &path) {
  struct stat status = {};
  if (stat(path.c_str(), &status) != 0) {
    return {};
  }
  const auto ticks = [](timespec time) {
    constexpr Size nanoseconds = 1000000000;
    return static_cast<Size>(time.tv_sec) * nanoseconds + time.tv_nsec;
  };
  return {ticks(status.st_mtim), ticks(status.st_ctim), (status.st_mode & S_IXUSR) != 0};
}
#endif

} // namespace gencode
