// Any bytes are either read, judged and reported, or refused with a reason.
#include "binary/reader/codecs.hpp"
#include "check/collect.hpp"
#include "check/report.hpp"
#include "doctor/environment/inventory.hpp"
#include "run/nvcc/call.hpp"
#include "tree/archives/packed_tree.hpp"
#include "tree/archives/place.hpp"
#include "tree/loader.hpp"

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
  if (bytes.size() % 3 == 0 && !inquiry.gpus.empty()) {
    inquiry.reading.wanted = [&](const Images &images) {
      return loaded_images(facts, images, inquiry.gpus);
    };
  }
  Report report;
  for (const FoundBinary &found :
       collect(View(bytes), "/nonexistent/input", inquiry.reading).binaries) {
    report.files.push_back(examine(facts, found.binary, inquiry));
  }
  Wanted wanted;
  wanted.links = wanted.mentions = true;
  read_file(View(bytes), "/libtorch.so", wanted);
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
  PackedTree tree;
  const auto reading = std::make_shared<Reading>();
  reading->text = text;
  for (const char *name :
       {"s/p-1.dist-info/direct_url.json", "s/p-1.dist-info/RECORD", "s/p-1.dist-info/METADATA",
        "s/p-1.dist-info/WHEEL", "conda-meta/p-1-0.json", "conda-meta/history", "pyvenv.cfg",
        "site-packages/p.pth", "etc/ld.so.conf", "index.json", "manifest.json", "oci-layout"}) {
    tree.add_file(name, false, reading);
  }
  take_inventory(tree, "", python_in(tree, "", {}));
  read_history(tree, "");
  system_library_folders(tree);
  attempt([&] {
    seen_from_inside({std::make_shared<PackedTree>(tree), "", "", false}, "",
                     [](auto &) { return Wanted(); });
  });
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char *>(data), size);
  as_a_file(bytes);
  attempt([&] { static_cast<void>(stream_lz4(View(bytes), 4 * size).string()); });
  if (size < 512) {
    as_text_of_others(std::string(bytes));
  }
  return 0;
}
