// Loaded into every process under `gencode doctor -- <command>`, by LD_AUDIT. It logs what the
// loader opens and looks for; doctor/watch.cpp has the format. It calls the kernel itself: a second
// C library would use up thread-local storage that the program's own libraries need.
#include <climits>

#include <fcntl.h>
#include <link.h>
#include <sys/syscall.h>
#include <sys/uio.h>

namespace {

volatile char log_path[PATH_MAX] = "<the path of the log>";

template <class Second = long>
long call_kernel(long number, long first, Second second = 0, long third = 0, long fourth = 0) {
#ifdef __aarch64__
  register long x0 asm("x0") = first;
  register Second x1 asm("x1") = second;
  register long x2 asm("x2") = third;
  register long x3 asm("x3") = fourth;
  register long x8 asm("x8") = number;
  asm volatile("svc 0" : "+r"(x0) : "r"(x1), "r"(x2), "r"(x3), "r"(x8) : "memory");
  return x0;
#else
  register long r10 asm("r10") = fourth;
  asm volatile("syscall"
               : "+a"(number)
               : "D"(first), "S"(second), "d"(third), "r"(r10)
               : "rcx", "r11", "memory");
  return number;
#endif
}

// With its zero.
iovec field(const char *text) {
  size_t size = 0;
  while (text[size++] != '\0') {
  }
  return {const_cast<char *>(text), size};
}

// One write, so that the entries of parallel processes stay whole. The loader holds its lock.
void log_entry(const char *kind, const char *name, const link_map *asker) {
  static char folder[PATH_MAX];
  static char program[PATH_MAX];
  call_kernel(SYS_getcwd, reinterpret_cast<long>(folder), sizeof folder);
  call_kernel(SYS_readlinkat, AT_FDCWD, "/proc/self/exe", reinterpret_cast<long>(program),
              sizeof program - 1);
  // The program itself has no name.
  const auto named = [](const char *path) { return field(*path != '\0' ? path : program); };
  const iovec fields[] = {field(kind), field(folder), named(name), named(asker->l_name)};
  const long file = call_kernel(SYS_openat, AT_FDCWD, log_path, O_WRONLY | O_APPEND | O_CLOEXEC);
  call_kernel(SYS_writev, file, fields, 4);
  call_kernel(SYS_close, file);
}

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,performance-no-int-to-ptr)
// NOLINTBEGIN(readability-non-const-parameter)
unsigned la_version(unsigned /*newest*/) { return 1; }

unsigned la_objopen(link_map *file, Lmid_t /*space*/, uintptr_t * /*cookie*/) {
  log_entry("o", file->l_name, file);
  return 0;
}

char *la_objsearch(const char *name, uintptr_t *cookie, unsigned flag) {
  if (flag == LA_SER_ORIG) {
    log_entry("s", name, reinterpret_cast<const link_map *>(*cookie));
  }
  return const_cast<char *>(name);
}
// NOLINTEND(readability-non-const-parameter)
// NOLINTEND(readability-inconsistent-declaration-parameter-name,performance-no-int-to-ptr)
