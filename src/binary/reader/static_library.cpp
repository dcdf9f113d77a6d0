#include "binary/reader/host_file.hpp"

#include <algorithm>

namespace gencode {
namespace {

constexpr Size member_header_size = 60;
constexpr Size longest_member_name = 4096;

Size decimal(std::string_view text) {
  if (text.empty() || text[0] < '0' || text[0] > '9') {
    damaged("a member's header has no number where it needs one");
  }
  Size value = 0;
  for (Size at = 0; at < text.size() && text[at] >= '0' && text[at] <= '9'; ++at) {
    value = value * 10 + static_cast<Size>(text[at] - '0');
  }
  return value;
}

// An archive that was cut between two members shows it only here.
void check_index(const View &file, const View &index, Size width) {
  Buffer buffer;
  const View offsets = index.table(width, index.number(0, width, true), width).load(buffer);
  for (Size at = 0; at < offsets.size(); at += width) {
    if (!file.holds(offsets.number(at, width, true), member_header_size)) {
      throw Unreadable("is truncated: its index names members that are not there");
    }
  }
}

void resolve_name(Member &member, const View &long_names) {
  if (starts_with(member.name, "#1/")) {
    const Size length = decimal(std::string_view(member.name).substr(3));
    member.name = member.bytes.sub(0, length).first(longest_member_name).string();
    member.bytes = member.bytes.from(length);
  } else if (starts_with(member.name, "/")) {
    const Size offset = decimal(std::string_view(member.name).substr(1));
    member.name = long_names.from(offset).first(longest_member_name).string();
  }
  member.name.resize(std::min(member.name.size(), member.name.find_first_of({'\n', '\0'})));
  if (ends_with(member.name, "/")) {
    member.name.pop_back();
  }
}

} // namespace

std::vector<Member> read_static_library(const View &file) {
  const bool thin = file.has(0, "!<thin>");
  std::vector<Member> members;
  Buffer buffer;
  View long_names;
  for (Size at = 8; at < file.size(); at += at % 2) {
    const std::string header = file.sub(at, member_header_size).string();
    if (!ends_with(header, "`\n")) {
      damaged("a member's header is malformed");
    }
    Member member;
    member.name = header.substr(0, header.find_last_not_of(' ', 15) + 1);
    const bool is_table = member.name == "/" || member.name == "//" || member.name == "/SYM64/" ||
                          starts_with(member.name, "/<");
    member.is_outside = thin && !is_table;
    const Size size = member.is_outside ? 0 : decimal(std::string_view(header).substr(48, 10));
    member.bytes = file.sub(at + member_header_size, size);
    if (member.name == "//") {
      long_names = member.bytes.load(buffer);
    } else if (is_table && at == 8 && size > 0) {
      check_index(file, member.bytes, member.name == "/" ? 4 : 8);
    } else if (!is_table) {
      resolve_name(member, long_names);
      members.push_back(member);
    }
    at += member_header_size + size;
  }
  return members;
}

} // namespace gencode
