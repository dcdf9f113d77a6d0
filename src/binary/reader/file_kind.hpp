// What a file is, by its first bytes.
#pragma once

#include "binary/reader/bytes.hpp"

namespace gencode {

enum class FileKind {
  other,
  elf,
  pe,
  static_library,
  fatbin,
  ptx,
  bitcode,
  bundle, // an application or a system, packed in a way that we cannot open
  gzip,
  compressed, // in another way
  zip,
  seven_zip,
  packed, // any other archive
};

// This much of a file tells its kind.
constexpr Size head_size = 1024;
// But an installer's payload follows its script.
constexpr Size script_head_size = Size{1} << 17;
bool is_shell_script(std::string_view head);

// The kind of the file <name> that starts with <head>.
FileKind kind_of(std::string_view head, std::string_view name);

inline bool is_packed(FileKind kind) { return kind >= FileKind::gzip; }

// Whether a program could load a file of this <name> as a library.
bool is_library_name(std::string_view name);

bool is_archive_name(std::string_view name);
// Whether it is named as what an installer takes.
bool is_package_name(std::string_view name);

// Throws for a bundle, and if a file of the kind `other` is not what its <name> promises, as after
// a failed download.
void require_as_named(std::string_view head, std::string_view name);

} // namespace gencode
