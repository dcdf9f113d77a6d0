// What gencode_verify needs of gencode, for a copy that was not built: `verify --x-job <file>`.
#include "check/verify/verify.hpp"

int main(int count, char **words) {
  using namespace gencode;
  return run_main(count, words, [](const Words &given) {
    return verify_command(Facts(), Record::load(to_path(given.at(2))));
  });
}
