# type: ignore
"""The host of a fogwalk bot. Its orders come from python.py."""

import json
import pickle
import sys
from pathlib import Path

import channel


def notes_line(bot):
    """The bot's notes in the form of the json: protocol. A mistake in them does not end its game."""
    from fogwalk.core.bot import own_line
    from fogwalk.core.notes import FAILED, copy_notes

    try:
        notes, marks = copy_notes(bot.notes()), {}
        for cell, words in notes.marks.items():
            for word in words:
                marks.setdefault(word, []).append(cell)
        heat = [[*cell, chance] for cell, chance in notes.heat.items()]
        labels = [[*cell, label] for cell, label in notes.labels.items()]
        data = {
            "marks": marks,
            "heat": heat,
            "labels": labels,
            "route": notes.route,
            "text": notes.text,
        }
        line = json.dumps(data)
    except Exception as error:
        line = json.dumps({"text": FAILED + own_line(error)})
    return line.encode() + b"\n"


def serve(make):
    bot = None
    channel.answer(b"ready\n")
    while channel.orders.peek(1):
        order, value = pickle.load(channel.orders)
        if order == "begin":
            bot = make(value)
        elif order == "notes":
            channel.answer(notes_line(bot))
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
    from fogwalk.core.bot import BotFault
    from fogwalk.core.errors import InputError

    try:
        entrant = load_bot(Path(name))
    except InputError as error:
        channel.fail("did not build", str(error))
    try:
        serve(entrant.make)
    except BotFault as fault:
        channel.fail(fault.name, fault.detail)
    except BaseException:
        channel.fail_with_exception("crashed")


main(*sys.argv[1:])
