"""What every rule set and every built-in bot must do."""

from dataclasses import replace
from random import Random

import pytest

import fogwalk
from fogwalk.catalog import bot_names, find_bot, find_rules, rule_names
from fogwalk.core.drawing.terminal import draw
from fogwalk.core.errors import IllegalAction
from fogwalk.core.files.record_file import parse_records, to_line
from fogwalk.core.play_loop import PlayLoop
from fogwalk.core.world_source import WorldSource

PAIRS = [(rules, bot) for rules in rule_names() for bot in bot_names(rules)]


@pytest.mark.parametrize(("rules", "bot"), PAIRS)
def test_a_bot_finishes_repeats_itself_and_replays(rules, bot):
    for seed in range(2):
        record = fogwalk.play(rules, bot, seed=seed)
        assert record.outcome not in ("fault", "unfinished"), record.faults
        assert record == fogwalk.play(rules, bot, seed=seed)
        (stored,) = parse_records([to_line(record)], "file", find_rules)
        assert (stored, stored.result) == (record, record.result)


@pytest.mark.parametrize(("rules", "bot"), PAIRS)
def test_being_watched_does_not_change_a_bots_play(rules, bot):
    loop = PlayLoop(find_rules(rules), WorldSource(seed=1), [find_bot(rules, bot)])
    while loop.game.outcome is None and len(loop.actions) < 25:
        loop.turn()
        notes = loop.bots[0].notes()
    assert draw(loop.game.scene(0), notes).plain
    assert loop.play().actions == fogwalk.play(rules, bot, seed=1).actions


@pytest.mark.parametrize("name", rule_names())
class TestEveryRuleSet:
    def test_an_illegal_action_changes_nothing(self, name):
        rules = find_rules(name)
        game = rules.start(rules.generate(Random(0)))
        before = game.scene(), game.result()
        with pytest.raises(IllegalAction, match="dance"):
            game.step("dance")
        assert (game.scene(), game.result()) == before

    def test_an_action_after_the_end_is_refused_and_changes_nothing(self, name):
        record = fogwalk.play(name, bot_names(name)[1])
        game = record.final()
        for action in record.rules.actions:
            with pytest.raises(IllegalAction, match="the game is over"):
                game.step(action)
        assert game.result() == record.result

    def test_a_fault_scores_no_better_than_the_game_stood(self, name):
        rules = find_rules(name)
        record = fogwalk.play(rules, fogwalk.Bot)
        sign = -1 if rules.LOWER_IS_BETTER else 1
        assert record.outcome == "fault"
        assert sign * record.score <= sign * replace(record, faults=()).score

    def test_every_key_is_an_action(self, name):
        rules = find_rules(name)
        assert not {"h", "q"} & set(rules.KEYS)
        for action in rules.KEYS.values():
            game = rules.start(rules.generate(Random(0)))
            game.step(action)
            assert game.steps == 1

    def test_the_fog_hides_the_hazards(self, name):
        rules = find_rules(name)
        scene = rules.start(rules.generate(Random(0))).scene(0)
        assert not {mark for marks in scene.marks.values() for mark in marks} & {
            "pit",
            "wumpus",
            "gold",
            "wall",
        }

    def test_a_smaller_world_is_still_a_world(self, name):
        rules = find_rules(name)
        world = rules.generate(Random(0))
        smaller = next(iter(rules.smaller(world)))
        assert world != smaller == fogwalk.read_world(rules, rules.write(smaller))

    def test_records_and_worlds_draw_themselves(self, name):
        record = fogwalk.play(name, bot_names(name)[0])
        assert record._repr_svg_().startswith("<svg") and record.world._repr_svg_().startswith("<svg")
