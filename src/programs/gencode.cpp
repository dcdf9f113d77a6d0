#include "cli/main.hpp"

#include "base/system.hpp"

int main(int count, char **words) { return gencode::run_main(count, words, gencode::cli_main); }
