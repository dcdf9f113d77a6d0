// What the last step of an injected build needs of gencode, for a copy that was not built:
// `last_step --x-job <file>`.
#include "run/products/products.hpp"

int main(int count, char **words) {
  using namespace gencode;
  return run_main(count, words, [](const Words &given) {
    return judge_injected_build(Facts(), Record::load(to_path(given.at(2))));
  });
}
