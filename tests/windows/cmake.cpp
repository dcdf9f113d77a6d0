// Stands in for cmake.exe under wine. It saves the command line that it is handed, answers with the
// files of the folder `reply`, and prints reply.txt.
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>

int main(int count, char **words) {
  const char *line = std::getenv("_GENCODE_LINE");
  std::ofstream("line", std::ios::binary) << (line != nullptr ? line : words[count - 1]);
  if (const char *scratch = std::getenv("_GENCODE_SCRATCH")) {
    std::filesystem::copy("reply", scratch, std::filesystem::copy_options::recursive);
  }
  std::cout << std::ifstream("reply.txt").rdbuf();
}
