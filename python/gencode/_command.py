"""Calls the command line that is installed in this package."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

_SUFFIX = ".exe" if os.name == "nt" else ""
LAUNCHER = Path(__file__).resolve().parent / "bin" / f"gencode{_SUFFIX}"


class Error(Exception):
    """Gencode refused a request, or a file failed its check. The text is the command's."""


def environment() -> dict[str, str]:
    """This process's variables, and the CMake of the `cmake` wheel if that is installed."""
    try:
        from cmake import CMAKE_BIN_DIR
    except ImportError:
        return dict(os.environ)
    # PATH stays as it is, since the user's build is to find its own CMake.
    return {**os.environ, "_GENCODE_CMAKE": str(Path(CMAKE_BIN_DIR, "cmake"))}


@dataclass(frozen=True)
class Caller:
    """The variables and the folder of one moment, so that later calls see what the first saw."""

    variables: Mapping[str, str] = field(default_factory=environment, repr=False)
    folder: Path = field(default_factory=Path.cwd)

    def call(self, arguments: Sequence[str]) -> str:
        """The command's answer. Raises Error if it fails."""
        try:
            result = subprocess.run(
                [str(LAUNCHER), *arguments],
                cwd=self.folder,
                env=self.variables,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                check=False,
            )
        except (OSError, ValueError) as problem:
            raise Error(f"gencode could not be started: {problem}") from problem
        if result.returncode != 0:
            raise Error((result.stdout + result.stderr).strip())
        return result.stdout
