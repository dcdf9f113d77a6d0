// Reading a call of nvcc, and replacing its archs. integration/force.sh has nvcc itself as the
// judge.
#include "base/process.hpp"
#include "run/nvcc/call.hpp"
#include "run/run.hpp"
#include "testing.hpp"

namespace gencode::testing {
namespace {

const NvccOptions &nvcc_options() {
  static const NvccOptions options;
  return options;
}

Call call_of(const std::string &words) {
  return read_call(nvcc_options(), {"", split(words, " "), ""});
}

CommandLine forced(CommandLine line) {
  return replace_archs(nvcc_options(), std::move(line), {{"NEW"}, false}, fs::current_path());
}

void test_reading() {
  for (const auto &[words, kind] : {std::pair("-c k.cu", "compile"),
                                    {"-ptx k.cu", "ptx"},
                                    {"-cubin k.cu", "cubin"},
                                    {"-dlink k.o", "device-link"},
                                    {"k.o", "link"},
                                    {"-E k.cu", "preprocess"},
                                    {"--version", "other"},
                                    {"-ltoir -dlto -dc k.cu", "ltoir"}}) {
    expect_same(call_of(words).kind, kind, words);
  }
  expect_same(join(call_of("-x cu -c a.cpp -o b.cu -Xcompiler c.cu").sources, " "), "a.cpp");
  expect(call_of("-arch=compute_80 -c k.cu -code sm_86").archs() == std::set{80, 86},
         "both options");
  expect(call_of("-c k.cu -Xcompiler -arch=sm_80").archs().empty(), "another tool's option");
}

void test_replacing() {
  for (const auto &[before, after] :
       {std::pair("-O2 -arch sm_80 -c k.cu -code=sm_80 -g", "-O2 NEW -c k.cu -g"),
        {"-Xlinker --whole-archive a.a -gencode arch=compute_80,code=sm_80 -Xlinker=-z",
         "-Xlinker --whole-archive a.a NEW -Xlinker=-z"},
        {"-arch=sm_80 -Xptxas -v,-arch=sm_80 -o -arch k.cu", "NEW -Xptxas -v -o -arch k.cu"}}) {
    expect_same(join(forced({"", split(before, " "), ""}).words, " "), after);
  }
  const CommandLine line = forced({"-DA='a' -arch=sm_80", {"k.cu"}, "-arch sm_90 -DM=\"a  b\""});
  expect_same(std::string(trim(line.prepended)), "-DA='a'");
  expect_same(std::string(trim(line.appended)), "-DM=\"a  b\"");

  write_text("plain.rsp", "-DA=1\n");
  write_text("archs.rsp", "-DM=\"a  b\" -arch=sm_80\n");
  const Words words = forced({"", {"-optf", "plain.rsp", "-optf", "archs.rsp"}, ""}).words;
  expect(contains(join(words, " "), "-optf plain.rsp"), "a file without archs stays");
  expect(!contains(join(words, " "), " archs.rsp"), "one with archs is copied");
  expect_same(read_text("archs.rsp"), "-DM=\"a  b\" -arch=sm_80\n", "and not changed");
}

} // namespace

void test_nvcc() {
  test_reading();
  test_replacing();
  expect_same(join(stale_macros({"CUDA_ARCH=350", "SIZE=35", "SM_90"}, {35, 90}, {90}), " "),
              "CUDA_ARCH=350");
  for (const auto &[word, given] : {std::pair("a b", R"("a b")"),
                                    {"", R"("")"},
                                    {R"(-DA="b")", R"("-DA=\"b\"")"},
                                    {R"(C:\a b\)", R"("C:\a b\\")"},
                                    {R"(a\"b)", R"("a\\\"b")"}}) {
    expect_same(windows_word(word), given);
  }
}

} // namespace gencode::testing
