// Any bytes are either read, judged and reported, or refused with a reason.
#include "check/report.hpp"
#include "doctor/records.hpp"
#include "nvcc/arguments.hpp"

using namespace gencode;

namespace {

void as_a_file(std::string_view bytes) {
  static const Facts facts;
  Inquiry inquiry;
  if (bytes.size() % 8 != 0) {
    inquiry.gpus = {numbered_gpu(80), numbered_gpu(110, {12, 8})};
  }
  inquiry.reading.is_quick = bytes.size() % 4 == 1;
  inquiry.reading.with_ids = bytes.size() % 2 == 1;
  inquiry.wants_sizes = true;
  Reading reading;
  try {
    read_packed(View(bytes), "/nonexistent/input", inquiry.reading, reading);
  } catch (const Unreadable &) {
  }
  Report report;
  for (const Binary &binary : reading.binaries) {
    report.files.push_back(examine(facts, binary, inquiry));
  }
  as_text(facts, report, inquiry);
  as_json(report, inquiry);
}

void as_text_of_others(const std::string &text) {
  static const NvccOptions options;
  arguments_of(options, split_words(text));
  try {
    Record::parse(text);
  } catch (const std::runtime_error &) {
  }
  fs::create_directories("p-1.dist-info");
  for (const char *name : {"p-1.dist-info/direct_url.json", "p-1.dist-info/RECORD", "p-1-0.json"}) {
    write_text(name, text);
  }
  for (const char *name : {"p-1.dist-info/RECORD", "p-1-0.json"}) {
    doctor::for_each_listed(
        doctor::package_of(name), [](auto) { return true; }, [](auto &) {});
  }
}

} // namespace

// It writes in the working folder.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char *>(data), size);
  as_a_file(bytes);
  if (size < 512) {
    as_text_of_others(std::string(bytes));
  }
  return 0;
}
