// The probe by itself, for a configure that has no built gencode. modules/host/probe.cmake runs it.
#include "../doctor/detect/probe.hpp"

// With an argument, it only shows that it starts on this machine.
int main(int count, char ** /*words*/) {
  if (count == 1) {
    probe::report();
  }
  return 0;
}
