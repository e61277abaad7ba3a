# type: ignore
"""The host of a fogwalk bot. Its orders come from python.py."""

import pickle
import sys
from pathlib import Path

import channel


def serve(make):
    channel.answer(b"ready\n")
    while channel.orders.peek(1):
        order, value = pickle.load(channel.orders)
        if order == "begin":
            bot = make(value)
        elif order == "finish":
            bot.finish(value)
            channel.answer(b"ready\n")
        elif isinstance(action := bot.act(value), str):
            channel.answer(b"=%s\n" % action[:200].encode("unicode_escape"))
        else:
            channel.fail("illegal action", f"an action is a string, not {repr(action)[:60]}")


def main(name, seed, *paths):
    channel.prepare(seed, paths)
    sys.argv[1:] = []
    from fogwalk.arena.python_bot import load_bot
    from fogwalk.core.errors import InputError

    try:
        entrant = load_bot(Path(name))
    except InputError as error:
        channel.fail("did not build", str(error))
    try:
        serve(entrant.make)
    except BaseException:
        channel.fail_with_exception("crashed")


main(*sys.argv[1:])
