#include "binary/reader/contents.hpp"

#include "binary/reader/bytes.hpp"

namespace gencode {
namespace {

constexpr Size nowhere = std::string_view::npos;

// What the statements of a body do, as far as they have been read.
struct Body {
  bool works = false;
  bool reads_parameter = false;
  bool traps = false;
  bool prints = false;
  Words strings; // the names of variables whose address it takes
};

bool names_parameter(std::string_view statement, std::string_view parameters) {
  // A parameter is read in brackets, or has its address taken. nvcc's own are known by their name.
  if (!contains_any(statement, {".param", "mov."})) {
    return false;
  }
  if (contains(parameters, "_param_")) {
    return contains(statement, "_param_");
  }
  return any_in(split(parameters, ","), [statement](const std::string &parameter) {
    const Words words = split(parameter.substr(0, parameter.find('[')), " \t\r\n");
    return !words.empty() && any_in(split(statement, " \t\r\n,[]+"),
                                    [&](const std::string &word) { return word == words.back(); });
  });
}

// Moves past the comments, labels and the predicate that may come before the instruction of a
// <statement>.
std::string_view instruction_of(std::string_view statement) {
  for (;;) {
    statement = trim(statement);
    const std::string_view word = statement.substr(0, statement.find_first_of(" \t\r\n"));
    // These end with their line. nvcc takes the text out of a comment, and leaves its mark.
    if (word == ".loc" || starts_with(word, "//")) {
      statement.remove_prefix(std::min(statement.size(), statement.find('\n')));
    } else if (starts_with(word, "@") || ends_with(word, ":")) {
      statement.remove_prefix(word.size());
    } else {
      return statement;
    }
  }
}

void read_statement(std::string_view statement, std::string_view parameters, Body &body) {
  statement = instruction_of(statement);
  if (starts_with(statement, ".")) {
    return;
  }
  const std::string_view name = statement.substr(0, statement.find_first_of(". \t\r\n"));
  if (name == "call") {
    const Words words = split(statement, " \t\r\n,()");
    const auto calls = [&](const char *function) { return is_in(words, function); };
    body.prints |= calls("vprintf");
    body.traps |= calls("__assertfail");
    body.works = !calls("vprintf") && !calls("__assertfail");
  } else if (name == "trap" || name == "brkpt") {
    body.traps = true;
  } else if (is_one_of(name, {"st", "ld"})) {
    body.works =
        !contains_any(statement.substr(0, statement.find_first_of(" \t")), {".param", ".local"});
    body.reads_parameter |= names_parameter(statement, parameters);
  } else if (is_one_of(name, {"atom", "red", "sust", "sured", "suld", "tex", "ldu", "cp",
                              "multimem", "wmma", "stmatrix", "tcgen05", "mbarrier", "prefetch",
                              "discard", "tensormap"})) {
    body.works = true;
  } else if (names_parameter(statement, parameters)) {
    body.reads_parameter = true;
  } else if (name == "mov" && contains(statement, "$str")) {
    body.strings.emplace_back(statement.substr(statement.find("$str")));
  }
}

// The text of the variable <name>, from its definition in <text>: name[3] = {104, 105}.
std::string string_named(std::string_view text, const std::string &name) {
  constexpr Size longest_definition = 4096;
  const std::string definition = ' ' + name + '[';
  const Size at = Needle{definition, 1}.find_in(text);
  if (at == nowhere) {
    return "";
  }
  std::string_view list = text.substr(at, longest_definition);
  list = list.substr(0, list.find('}'));
  std::string value;
  for (const std::string &number : split(list.substr(list.find('{') + 1), ", ")) {
    value += static_cast<char>(leading_number(number));
  }
  return value.substr(0, value.find('\0'));
}

} // namespace

void find_hollow_ptx(std::string_view text, Size offset, Kernel &kernel) {
  kernel.state = KernelState::real;
  const std::string_view rest = text.substr(offset, longest_hollow_ptx);
  const Size open = rest.find('{');
  const std::string_view head = trim(rest.substr(0, open));
  const std::string_view parameters = head.substr(0, head.find(')'));
  if (open == nowhere || !starts_with(head, "(")) {
    return;
  }
  Body body;
  int depth = 1;
  for (Size start = open + 1, at = start; depth > 0; ++at) {
    if (at == rest.size() || body.works) {
      return;
    }
    // Braces within a statement hold a vector.
    const bool is_brace = rest[at] == '{' || rest[at] == '}';
    if (rest[at] == ';') {
      read_statement(rest.substr(start, at - start), parameters, body);
      start = at + 1;
    } else if (is_brace && at - start < 1024 &&
               instruction_of(rest.substr(start, at - start)).empty()) {
      depth += rest[at] == '{' ? 1 : -1;
      start = at + 1;
    }
  }
  if (!contains(parameters, ".param")) {
    // As in machine code, only a trap that nothing can get past is sure without parameters.
    const bool only_traps =
        body.traps && starts_with(instruction_of(rest.substr(open + 1)), "trap");
    kernel.state = only_traps ? KernelState::traps : KernelState::real;
    return;
  }
  if (body.reads_parameter && !body.traps) {
    return;
  }
  kernel.state = body.prints ? KernelState::prints : KernelState::empty;
  kernel.state = body.traps ? KernelState::traps : kernel.state;
  constexpr Size most_strings = 8;
  body.strings.resize(std::min<Size>(body.strings.size(), most_strings));
  for (std::string &name : body.strings) {
    name = string_named(text.substr(0, std::min(offset, longest_hollow_ptx)), name);
  }
  kernel.message = likeliest_message(body.strings);
}

} // namespace gencode
