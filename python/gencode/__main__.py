"""The command `gencode`, and `python -m gencode`."""

import os
import signal
import subprocess
import sys
from typing import NoReturn

from ._command import LAUNCHER, environment


def main() -> NoReturn:
    """Becomes the program, so that signals and the exit status pass as they do without Python."""
    variables = {**environment(), "_GENCODE_PYTHON_PREFIX": sys.prefix}
    command = [str(LAUNCHER), *sys.argv[1:]]
    if sys.platform == "win32":
        # Windows has no exec. The console sends Ctrl-C to the program too.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command, env=variables))
    # Python ignores these, and a build under `gencode run` would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execve(LAUNCHER, command, variables)


if __name__ == "__main__":
    main()
