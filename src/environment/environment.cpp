#include "environment/environment.hpp"

namespace gencode {

Size Environment::find(std::initializer_list<std::string_view> names) const {
  for (const std::string_view wanted : names) {
    for (Size index = 0; index < packages.size(); ++index) {
      if (packages[index].is_loaded && packages[index].name == wanted) {
        return index;
      }
    }
  }
  return no_package;
}

std::set<Size> Environment::closure_of(Size package) const {
  std::set<Size> closure;
  for (std::vector<Size> pending = {package}; !pending.empty();) {
    const Size next = pending.back();
    pending.pop_back();
    if (closure.insert(next).second) {
      pending.insert(pending.end(), packages[next].needs.begin(), packages[next].needs.end());
    }
  }
  return closure;
}

std::string Environment::variable(const std::string &key) const {
  const auto found = variables.find(key);
  return found == variables.end() ? "" : found->second;
}

} // namespace gencode
