#include "files/walk.hpp"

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

void Walk::add_entries(const Place &folder, std::vector<Place> &pending) const {
  const auto first = static_cast<std::ptrdiff_t>(pending.size());
  std::error_code error;
  for (fs::directory_iterator entry(folder.path, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code problem;
    const bool is_link = entry->is_symlink(problem);
    if (is_link && !follows_links) {
      continue;
    }
    Place place{entry->path(), {}, entry->is_directory(problem)};
    if (is_link) {
      place.real = fs::canonical(place.path, problem);
    } else if (follows_links) {
      place.real = folder.real / place.path.filename();
    }
    if (problem == std::errc::permission_denied) {
      on_problem(place.path, "cannot be reached: " + problem.message());
    } else if (problem) {
      on_broken_link(place.path);
    } else if (place.is_folder || entry->is_regular_file(problem)) {
      pending.push_back(std::move(place));
    }
  }
  if (error) {
    on_problem(folder.path, "cannot be searched: " + error.message());
  }
  std::sort(pending.begin() + first, pending.end(), [](const Place &one, const Place &other) {
    return other.path.native() < one.path.native();
  });
}

void Walk::visit(const fs::path &root) {
  for (std::vector<Place> pending = {{root, real_path(root), true}}; !pending.empty();) {
    const Place place = std::move(pending.back());
    pending.pop_back();
    const fs::path &real = place.real.empty() ? place.path : place.real;
    // Without links, a file can only be reached twice if its folder is.
    if ((follows_links || place.is_folder) && !seen_.insert(real.native()).second) {
      continue;
    }
    if (!place.is_folder) {
      on_file(place.path, real);
    } else if (place.path.native() == root.native() || enters(place.path)) {
      add_entries(place, pending);
    } else {
      seen_.erase(real.native());
    }
  }
}

} // namespace gencode
