// Any bytes are either described or refused as Unreadable.
#include "../../reader/output.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size) {
  const reader::View file(std::string_view(reinterpret_cast<const char *>(data), size));
  try {
    const reader::Scan scan = reader::scan(file, "/nonexistent/input");
    reader::Settings settings;
    settings.quick = size % 4 == 1;
    settings.ids = size % 2 == 1;
    reader::describe("input", scan, reader::summarise(scan, settings), true);
  } catch (const reader::Unreadable &) {
  }
  return 0;
}
