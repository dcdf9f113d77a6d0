#include "cli/cli.hpp"
#include "doctor/command.hpp"

#ifdef GENCODE_HAS_AUDIT
// So that the lone program has it too.
asm(".section .rodata\naudit_start: .incbin \"gencode-audit.so\"\naudit_end:\n.previous");
extern "C" [[gnu::visibility("hidden")]] const char audit_start[], audit_end[];
#endif

int main(int count, char **words) {
#ifdef GENCODE_HAS_AUDIT
  gencode::doctor::audit_library = {audit_start, static_cast<size_t>(audit_end - audit_start)};
#endif
  return gencode::run_main(count, words, gencode::cli_main);
}
