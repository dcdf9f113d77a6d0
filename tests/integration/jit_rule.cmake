# Writes jit_rule.cpp, which compares jit_arch with the planner for every capability and toolkit.
cmake_minimum_required(VERSION 3.22...4.4)
include("${CMAKE_CURRENT_LIST_DIR}/../unit/testing.cmake")

_gencode_data_keys(toolkits toolkits)
_gencode_data_keys(numbers architectures)
_gencode_new_options(options "" "" "")
set(text "#include <gencode/jit.hpp>\n#include <cstdio>\n")
set(cases "")
foreach(toolkit IN LISTS toolkits)
  _gencode_compiler_from_table(compiler ${toolkit})
  _gencode_get(${compiler} archs)
  _gencode_numbers(archs "${compiler_archs}")
  list(JOIN archs ", " archs)
  string(REPLACE "." "" name archs${toolkit})
  string(REPLACE "." ", " version ${toolkit})
  string(APPEND text "const std::vector<int> ${name} = {${archs}};\n")
  foreach(number IN LISTS numbers ITEMS 85 91 109 122 130)
    set(error "")
    set(items "")
    _gencode_add_item(items device gpu ${number})
    _gencode_new(plan)
    _gencode_plan(plan "${items}" ${compiler} ${options})
    _gencode_get(${plan} images)
    string(REGEX REPLACE "(.*)-real" "sm_\\1" arch "${plan_images}")
    string(REGEX REPLACE "(.*)-virtual" "compute_\\1" arch "${arch}")
    string(APPEND cases "{${number}, ${version}, ${name}, \"${arch}\"},\n")
  endforeach()
endforeach()
file(
  WRITE jit_rule.cpp
  "${text}struct Case { int gpu, major, minor;\n"
  "const std::vector<int> &archs; const char *expected; };\n"
  "const Case cases[] = {\n${cases}};\n"
  [[
int main() {
  bool failed = gencode::jit_arch(13, 0, {75, 120, 130}) != "sm_130a";
  for (const Case &c : cases) {
    for (const std::string &got : {gencode::jit_arch(c.gpu / 10, c.gpu % 10, c.major, c.minor),
                                   gencode::jit_arch(c.gpu / 10, c.gpu % 10, c.archs)}) {
      if (got != c.expected) {
        std::printf("%d on %d.%d: %s, not %s\n", c.gpu, c.major, c.minor, got.c_str(), c.expected);
        failed = true;
      }
    }
  }
  return failed;
}
]]
)
