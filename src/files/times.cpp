#include "files/times.hpp"

#include <algorithm>

#ifdef _WIN32
#define NOMINMAX 1
#include <windows.h>
#else
#include <sys/stat.h>
#endif

namespace gencode {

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
