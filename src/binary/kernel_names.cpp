#include "binary/binary.hpp"

#include <cstdlib>
#include <memory>

#if __has_include(<cxxabi.h>)
#include <cxxabi.h>
#endif

namespace gencode {
namespace {

// <name> without the brackets that it ends in, and all between them.
std::string_view without_last_group(std::string_view name, char open, char close) {
  int depth = 0;
  for (Size at = name.size(); at-- > 0 && name.back() == close;) {
    depth += static_cast<int>(name[at] == close) - static_cast<int>(name[at] == open);
    if (depth == 0) {
      return name.substr(0, at);
    }
  }
  return name;
}

std::string_view without_return_type(std::string_view name) {
  constexpr std::string_view type = "void ";
  return name.substr(starts_with(name, type) ? type.size() : 0);
}

} // namespace

std::string demangle(std::string name) {
  // Relocatable code puts a module's id, of the given length, before a static name.
  constexpr std::string_view prefix = "__nv_static_";
  if (starts_with(name, prefix)) {
    const Size length = leading_number(std::string_view(name).substr(prefix.size()));
    const Size start = prefix.size() + std::to_string(length).size() + length + 2;
    if (length < name.size() && start < name.size()) {
      name.erase(0, start);
    }
  }
#if __has_include(<cxxabi.h>)
  if (starts_with(name, "_Z")) {
    const std::unique_ptr<char, void (*)(void *)> plain(
        abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
    if (plain) {
      return plain.get();
    }
  }
#endif
  return name;
}

std::string bare_name(const std::string &name) {
  const std::string_view called = without_last_group(without_return_type(name), '(', ')');
  return std::string(without_last_group(called, '<', '>'));
}

bool kernel_matches(const std::string &name, const std::string &glob) {
  const std::string whole = demangle(name);
  const std::string_view typeless = without_return_type(whole);
  return name == glob || matches_glob(whole, glob) || matches_glob(typeless, glob) ||
         matches_glob(without_last_group(typeless, '(', ')'), glob) ||
         matches_glob(bare_name(whole), glob);
}

} // namespace gencode
