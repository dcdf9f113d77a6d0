// Runs the command of `gencode run`, and stands in for nvcc and cmake under it.
#include "base/system.hpp"
#include "watcher/supervise.hpp"

int main(int count, char **words) { return gencode::run_main(count, words, gencode::watcher_main); }
