"""Starting Python again where it must, so that a bot's games repeat with their seed."""

import os
import re
import sys

# A bot named as KIND:WHAT has a process of its own. One letter before a colon is a Windows drive.
_BOT_FILE = re.compile(r"(?!(--[a-z]+=)?[a-z]{2,}:).*\.py", re.IGNORECASE | re.DOTALL)


def restart_with_fixed_set_order() -> None:
    """A .py bot that loops over a set repeats with its seed only if Python starts with HASH_SEED."""
    arguments = sys.argv[1:]
    if not any(map(_BOT_FILE.fullmatch, arguments)):
        return
    from fogwalk.core.seeds import HASH_SEED  # it brings hashlib, which `--help` can do without

    if HASH_SEED.items() <= os.environ.items():
        return
    is_debugged = sys.gettrace() is not None or "pydevd" in sys.modules or "pdb" in sys.modules
    if is_debugged or sys.orig_argv[-len(arguments) :] != arguments:  # fogwalk is inside another program
        return
    command = [sys.executable, *sys.orig_argv[1:]]
    os.environ.update(HASH_SEED)
    if sys.platform != "win32":
        os.execv(sys.executable, command)
    import signal
    import subprocess

    signal.signal(signal.SIGINT, lambda *_: None)  # Windows has no exec, and Ctrl-C is for the child
    sys.exit(subprocess.call(command))
