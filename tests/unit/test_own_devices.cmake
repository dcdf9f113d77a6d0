# A project's own devices and fleets, by command and by table.
cmake_minimum_required(VERSION 3.22...4.4)
include("${CMAKE_CURRENT_LIST_DIR}/testing.cmake")

gencode_add_device(Acme/Robot-2 CAPABILITY 8.7 NAME "Robot [II]; \"new\"" ALIASES r2 HOST_CORES 6)
gencode_add_device(Acme/Robot-2 CAPABILITY 8.7 NAME "Robot [II]; \"new\"" ALIASES r2 HOST_CORES 6)
gencode_add_fleet(lab FOR r2 h100 9.0)
gencode_resolve(r FOR "LAB+PTX" robot-2 TOOLKIT 13.0)
assert_equal("${r_ARCHITECTURES}" "87-real;87-virtual;90-real;90-virtual;90a-real" fleet)
gencode_device(d r2)
assert_equal("${d_NAME}|${d_HOST_CORES}" "Robot [II]; \"new\"|6" "text stays text")

gencode_add_device(nvidia/jetson-agx-thor CAPABILITY 11.0 HOST_CORES 8 OVERRIDE)
gencode_device(d thor)
assert_equal("${d_HOST_CORES}" 8 "an overridden tag keeps its aliases")
gencode_add_fleet(t4 FOR l4 OVERRIDE)
gencode_resolve(r FOR t4 nvidia/nvidia-t4 TOOLKIT 13.0)
assert_equal("${r_ARCHITECTURES}" "75-real;89-real" "a full tag still wins")

# Loads <content> as a table, and sets `refusal`.
function(try_table content)
  string(MD5 name "${content}")
  file(WRITE "${scratch}/${name}.tsv" "${content}")
  set(error "")
  _gencode_load_table("${scratch}/${name}.tsv" FALSE)
  set(refusal "${error}" PARENT_SCOPE)
endfunction()

string(ASCII 239 187 191 mark)
string(ASCII 194 160 space)
set(
  rows
  "${mark}\t\t\r\nCompute Capability\tTAG\tProduct_Name\tAliases\tMembers\tOwner\r\n\r\n"
  "9\tACME/Big\t\"Big, \"\"the\"\" one\"\tb1, b2\t-\tAda\t\r\n\t\t\t\r\n"
  "8,6${space}\tacme/größe\r\n"
  "\tboth\t\t\tb2, größe\r\n"
)
string(CONCAT table ${rows})
try_table("${table}")
assert_equal("${refusal}" "" "a spreadsheet's table")
gencode_resolve(r FOR both TOOLKIT 13.0)
assert_equal("${r_ARCHITECTURES}" "86-real;90a-real" "a spreadsheet's table")
gencode_device(d b1)
assert_equal("${d_NAME}" "Big, \"the\" one" "a quoted cell")

try_table("Our GPUs,,\r\n,,\r\nTag,Aliases,Compute capability\r\nc1,\"c2, c3\nc4\",8.9\r\n")
try_table("sep=;\ntag;compute_capability;members\ns1;8,7;\n\"s2\";;\"s1; c4\"\n;;\n")
gencode_resolve(r FOR s2 c3 TOOLKIT 13.0)
assert_equal("${r_ARCHITECTURES}" "87-real;89-real" "commas and semicolons")

# Names that the first release left free stay the user's.
gencode_add_device(nvidia/geforce-gtx-1050-ti CAPABILITY 7.5 ALIASES 4090 auto no-box)
gencode_add_device(acme/p4000 CAPABILITY 8.0)
gencode_resolve(r FOR gtx-1050-ti 4090 auto no-box p4000 TOOLKIT 13.0)
assert_equal("${r_ARCHITECTURES}" "75-real;80-real" "names that were free")

gencode_add_fleet(site FOR orin h100 blackwell)
gencode_resolve(r FOR site no-tegra no-12.1 TOOLKIT 13.0)
assert_equal("${r_ARCHITECTURES}" "90a-real;100-real;103-real;120-real;120-virtual" "exclusions")

string(ASCII 233 latin)
set(head "tag\tcompute_capability\tl2_bytes\n")
foreach(
  case
  IN
  ITEMS
    "${head}h100\t8.0|line 2: \"h100\" is already a name"
    "${head}x1\t8.0\nx1\t8.6|line 3: \"x1\" is already a name"
    "${head}ampere\t8.0|means something else"
    "${head}90\t8.0|means something else"
    "${head}x2\t9.0a|not a capability"
    "${head}x3|no capability"
    "${head}x4\t8.0\t3.36E+07|not a whole number"
    "${head}x5\t8.0\t1\tmore|more cells"
    "${head}caf${latin}\t8.0|not UTF-8"
    "Our GPUs\nx6\t8.0|has no header"
    "${head}\"x6\t8.0|never ends"
    "tag\tmembers\nx7\th10O|Nearest names"
    "\n|empty"
)
  _gencode_unpack(case table part)
  try_table("${table}")
  assert_contains("${refusal}" "${part}" "${table}")
endforeach()
