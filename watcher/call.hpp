// Takes a call of nvcc apart. Which options matter is in the settings; what they mean stays in
// CMake.
#pragma once

#include "settings.hpp"

namespace watcher {

struct Call {
  Words archs;   // the options that bear on archs, with their values
  Words rest;    // all other words, in their order
  Words modes;   // of those: what kind of call it is,
  Words sources; // the files with GPU code,
  Words macros;  // and definitions that hold a digit
};

// The words of <text>, as nvcc reads an options file or its variables.
Words split_words(const std::string &text);

// An options file is replaced by its words if any of them bears on archs.
Call take_apart(const Words &words, const Settings &settings);

} // namespace watcher
