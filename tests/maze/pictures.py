"""Mazes and games from pictures."""

from fogwalk.catalog import find_bot, find_rules
from fogwalk.core.deal import Deal
from fogwalk.core.record import Record
from fogwalk.core.table import Table
from fogwalk.core.text import Source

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


def table(rules, bot, world, **options):
    return Table(find_rules(rules).with_options(**options), Deal(world=world), [find_bot(rules, bot)])
