"""Small bots of our own that behave as other people's do, and a short way to play them."""

from textwrap import dedent, indent

from fogwalk import read_world
from fogwalk.arena.foreign import open_foreign, prints_of
from fogwalk.arena.isolation import Limits
from fogwalk.catalog import find_rules
from fogwalk.core.play_loop import PlayLoop
from fogwalk.core.world_source import WorldSource

# UCI's format. From the start, the first is quiet and has gold ahead; the second is breezy.
QUIET = "4 4\n3 3\n1 0\n0\n"
BREEZY = "4 4\n3 3\n1 0\n1\n0 1\n"
FETCH = ("forward", "grab", "left", "left", "forward", "climb")


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(dedent(text).lstrip("\n"), "utf-8")
    return folder


def uci_agent(folder, body, top=""):
    """An agent that climbs out at once, unless `body`, which starts on line 5, does otherwise."""
    head = f"from Agent import Agent\nimport os, subprocess, sys, time; {top}\nclass MyAI(Agent):\n"
    method = "  def getAction(self, stench, breeze, glitter, bump, scream):\n"
    body = indent(dedent(body).strip("\n") + "\nreturn Agent.Action.CLIMB\n", "    ")
    return write(folder, {"MyAI.py": head + method + body})


def play(kind, what, rules, *worlds, hidden=(), **limits):
    """The records of one block, and what the bot printed. A world is a file's text, or a seed."""
    rules = find_rules(rules) if isinstance(rules, str) else rules
    schedule = [
        WorldSource(seed=w) if isinstance(w, int) else WorldSource(world=read_world(rules, dedent(w)))
        for w in worlds
    ]
    with open_foreign(kind, str(what), rules, Limits(**limits), hidden) as entrant:
        records = [PlayLoop(rules, world_source, [entrant]).play() for world_source in schedule]
    return records, prints_of(entrant)


def faults(records):
    return [record.fault and record.fault.name for record in records]
