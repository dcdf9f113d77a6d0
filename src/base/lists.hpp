// The standard algorithms, on whole containers.
#pragma once

#include <algorithm>
#include <functional>
#include <iterator>

namespace gencode {

template <class List, class Test> bool any_in(const List &list, Test test) {
  return std::any_of(std::begin(list), std::end(list), test);
}

template <class List, class Test> bool all_in(const List &list, Test test) {
  return std::all_of(std::begin(list), std::end(list), test);
}

// The elements of <list> that pass <test>.
template <class List, class Test> List those_in(const List &list, Test test) {
  List kept;
  std::copy_if(list.begin(), list.end(), std::inserter(kept, kept.end()), test);
  return kept;
}

} // namespace gencode
