// The standard algorithms, on whole containers. A test may also be a pointer to a member.
#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
#include <vector>

namespace gencode {

template <class List, class Test> bool any_in(const List &list, Test test) {
  return std::any_of(std::begin(list), std::end(list), std::ref(test));
}

template <class List, class Test> bool all_in(const List &list, Test test) {
  return std::all_of(std::begin(list), std::end(list), std::ref(test));
}

template <class List, class Value> bool is_in(const List &list, const Value &value) {
  return std::find(std::begin(list), std::end(list), value) != std::end(list);
}

template <class List> void append(List &list, const std::decay_t<List> &more) {
  list.insert(list.end(), more.begin(), more.end());
}

// What <change> makes of each element of <list>.
template <class List, class Change> auto each_of(const List &list, Change change) {
  std::vector<std::decay_t<decltype(std::invoke(change, *std::begin(list)))>> results;
  results.reserve(std::size(list));
  for (const auto &element : list) {
    results.push_back(std::invoke(change, element));
  }
  return results;
}

// The elements of <list> that pass <test>.
template <class List, class Test> List those_in(const List &list, Test test) {
  List kept;
  std::copy_if(list.begin(), list.end(), std::inserter(kept, kept.end()), std::ref(test));
  return kept;
}

} // namespace gencode
