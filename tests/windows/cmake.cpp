// Stands in for cmake.exe under wine. For gencode.cmd, it saves the command line that it is handed,
// and answers with the files of the folder `reply`. For the watcher, it lets the run pass.
#include <cstdlib>
#include <filesystem>
#include <fstream>

int main() {
  if (const char *line = std::getenv("_GENCODE_LINE")) {
    std::ofstream("line", std::ios::binary) << line;
    std::filesystem::copy("reply", std::getenv("_GENCODE_SCRATCH"));
  } else {
    std::ofstream(std::filesystem::path(std::getenv("_GENCODE_SCRATCH")) / "passed");
  }
}
