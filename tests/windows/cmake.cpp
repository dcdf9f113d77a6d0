// Stands in for cmake.exe under wine. It saves the command line that gencode.cmd hands it,
// and answers with the files of the folder `reply`.
#include <cstdlib>
#include <filesystem>
#include <fstream>

int main() {
  std::ofstream("line", std::ios::binary) << std::getenv("_GENCODE_LINE");
  std::filesystem::copy("reply", std::getenv("_GENCODE_SCRATCH"));
}
