"""Mazes and games from pictures."""

from fogwalk.catalog import find_bot, find_rules
from fogwalk.core.files.text import Source
from fogwalk.core.play_loop import PlayLoop
from fogwalk.core.record import Record
from fogwalk.core.world_source import WorldSource

RULE_SETS = ["amazebot", "amazebot-2012", "micromouse"]


def read(rules, text):
    (world,) = find_rules(rules).read(Source(text, "m.txt"))
    return world


def maze(rules, picture):
    return read(rules, f"fogwalk maze 1\n{picture}")


def record(rules, picture, actions="", **options):
    chosen = find_rules(rules).with_options(**options)
    return Record(chosen, maze(rules, picture), tuple(filter(None, actions.split(", "))))


def after(rules, picture, actions="", **options):
    return record(rules, picture, actions, **options).final()


def start_game(rules, bot, world, **options):
    return PlayLoop(
        find_rules(rules).with_options(**options), WorldSource(world=world), [find_bot(rules, bot)]
    )
