# type: ignore
# ruff: noqa: UP004, UP031, PTH100, PTH109, PTH113, PTH118, PTH120
"""A Python host's private line to fogwalk. It runs under Python 2 as well, for WSU's older agents."""

import os
import sys

HOSTS = os.path.dirname(os.path.abspath(__file__))

# The bot gets no input, and its prints go where errors go, so that it cannot disturb the protocol.
orders, answer = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", 0).write
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)
sys.stdout = sys.stderr


def fail(name, detail):
    """Report a fault and end, so that the bot has no chance to catch it."""
    line = "!" + name + "\t" + detail[:1500].replace("\t", " ").replace("\r", "").replace("\n", "\t") + "\n"
    try:
        sys.__stderr__.flush()
    finally:
        answer(line if isinstance(line, bytes) else line.encode("utf-8", "replace"))
        os._exit(1)


def fail_with_exception(name):
    import traceback

    kind, error, trace = sys.exc_info()
    frames, cause = traceback.extract_tb(trace), str(error)[:500]
    if isinstance(error, SyntaxError) and error.filename:
        frames, cause = [(error.filename, error.lineno, "", error.text)], error.msg
    if isinstance(error, SystemExit):
        cause = "it called exit(%s)" % cause
    fail("out of memory" if kind is MemoryError else name, _at(frames, kind.__name__ + ": " + cause))


def _at(frames, cause):
    """The cause, with the innermost line that is the bot's own."""
    for path, number, _, code in reversed(frames):
        path = os.path.abspath(path)
        if (
            path.startswith(_home)
            and os.path.isfile(path)
            and not path.startswith((HOSTS, sys.prefix + "/lib"))
        ):
            shown = "\n    " + code.strip()[:200] if code else ""
            return "%s, line %s: %s%s" % (path[len(_home) :], number, cause.rstrip(": "), shown)
    return cause.rstrip(": ")


class _Keyboard(object):
    encoding, errors, closed = "utf-8", "strict", False

    def read(self, *size):
        import traceback

        fail("waited for the keyboard", _at(traceback.extract_stack(), "it asked for input"))

    readline = readlines = __iter__ = read

    def isatty(self):
        return False

    def close(self):
        pass


_home = os.path.join(os.getcwd(), "")
sys.stdin = _Keyboard.buffer = _Keyboard()


def prepare(seed, paths):
    """Do the little that is needed of the slow `site` module, and load the dice."""
    import random

    builtins = sys.modules.get("builtins") or sys.modules["__builtin__"]
    builtins.exit = builtins.quit = sys.exit
    sys.path[:1] = []
    sys.path.extend(paths)
    __import__("sitecustomize")
    seeds, reseed = random.Random(int(seed)), random.Random.seed

    def repeatably(dice, a=None, *more, **named):
        reseed(dice, seeds.getrandbits(64) if a is None else a, *more, **named)

    random.Random.seed = repeatably
    random.seed = random.random.__self__.seed
    random.seed()
