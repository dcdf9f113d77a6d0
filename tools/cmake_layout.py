"""A gersemi extension that keeps short calls together.

Left to itself, gersemi puts each argument of a call with more than four on a line of its own.
"""

from typing import Any

from gersemi.builtin_commands import builtin_commands
from gersemi.immutable import make_immutable
from gersemi.specializations.standard_command_dumper import create_standard_dumper

MOST_LINES = 2
WORDS = ("unquoted_argument", "quoted_argument")
COMMANDS = [
    "cmake_path",
    "file",
    "foreach",
    "function",
    "get_property",
    "install",
    "list",
    "macro",
    "math",
    "message",
    "set",
    "set_property",
    "string",
]


def fill(words: list[str], width: int) -> list[str]:
    """Puts as many words on each line as it takes."""
    lines = words[:1]
    for word in words[1:]:
        if len(lines[-1]) + 1 + len(word) <= width:
            lines[-1] += " " + word
        else:
            lines.append(word)
    return lines


def compact(name: str) -> dict[str, type]:
    """The definition of the command `name`: on one line, or two, or else as gersemi has it."""

    class Compact(create_standard_dumper(make_immutable(builtin_commands[name]))):
        def format_command(self, tree: Any) -> str:
            arguments = tree.children[1].children
            if all(argument.data in WORDS for argument in arguments):
                with self.not_indented():
                    words = [self.visit(argument) for argument in arguments]
                outer = self.indent_symbol
                with self.indented():
                    inner = self.indent_symbol
                line = f"{outer}{name}({' '.join(words)})"
                if "\n" not in line:
                    if len(line) <= self.width:
                        return line
                    lines = fill(words, self.width - len(inner))
                    if len(lines) <= MOST_LINES:
                        return "\n".join(
                            [f"{outer}{name}(", *(inner + x for x in lines), f"{outer})"]
                        )
            return super().format_command(tree)

    return {"__impl": Compact}


command_definitions = {name: compact(name) for name in COMMANDS}
