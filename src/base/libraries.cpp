#include "base/libraries.hpp"

#if defined(GENCODE_LINKS_LIBRARIES)

#include <string_view>

// clang-format off
#define LINKED_FUNCTIONS(each)                                                                     \
  each(LZ4_decompress_safe) each(ZSTD_createDCtx) each(ZSTD_freeDCtx) each(ZSTD_decompressDCtx)    \
  each(ZSTD_createDStream) each(ZSTD_freeDStream) each(ZSTD_initDStream)                           \
  each(ZSTD_decompressStream) each(inflateInit2_) each(inflate) each(inflateReset)                 \
  each(inflateEnd) each(archive_read_new) each(archive_read_free) each(archive_read_open1)         \
  each(archive_read_set_read_callback) each(archive_read_set_seek_callback)                        \
  each(archive_read_set_skip_callback) each(archive_read_set_callback_data)                        \
  each(archive_read_next_header) each(archive_read_header_position) each(archive_read_data)        \
  each(archive_error_string) each(archive_format) each(archive_filter_bytes)                       \
  each(archive_entry_pathname) each(archive_entry_pathname_w) each(archive_entry_hardlink)         \
  each(archive_entry_hardlink_w) each(archive_entry_symlink) each(archive_entry_symlink_w)         \
  each(archive_entry_size) each(archive_entry_filetype) each(archive_entry_perm)                   \
  each(archive_read_support_format_zip_seekable) each(archive_read_support_format_7zip)            \
  each(archive_read_support_format_raw) each(archive_read_support_format_empty)                    \
  each(archive_read_support_format_tar) each(archive_read_support_format_cpio)                     \
  each(archive_read_support_format_ar) each(archive_read_support_format_cab)                       \
  each(archive_read_support_format_rar) each(archive_read_support_filter_bzip2)                    \
  each(archive_read_support_filter_xz) each(archive_read_support_filter_lzma)                      \
  each(archive_read_support_filter_lzip) each(archive_read_support_filter_zstd)                    \
  each(archive_read_support_filter_lz4) each(archive_read_support_filter_compress)                 \
  each(archive_read_support_filter_rpm)
// clang-format on

// Only their addresses are taken, and each caller knows the real type.
#define DECLARE(function) extern "C" void function();
LINKED_FUNCTIONS(DECLARE)

void *gencode::find_function(std::initializer_list<const char *>, const char *name) {
#define OFFER(function)                                                                            \
  if (std::string_view(name) == #function) {                                                       \
    return reinterpret_cast<void *>(&function);                                                    \
  }
  LINKED_FUNCTIONS(OFFER)
  return nullptr;
}

#else

#ifdef _WIN32
#define NOMINMAX 1
#include <windows.h>
#else
#include <dlfcn.h>
#endif

void *gencode::find_function(std::initializer_list<const char *> libraries, const char *name) {
  for (const char *library : libraries) {
#ifdef _WIN32
    HMODULE handle = LoadLibraryA(library);
    void *address = handle ? reinterpret_cast<void *>(GetProcAddress(handle, name)) : nullptr;
#else
    void *handle = dlopen(library, RTLD_NOW);
    void *address = handle != nullptr ? dlsym(handle, name) : nullptr;
#endif
    if (address != nullptr) {
      return address;
    }
  }
  return nullptr;
}

#endif
