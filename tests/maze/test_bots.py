from random import Random
from statistics import mean

import pytest

import fogwalk
from fogwalk.catalog import find_rules
from fogwalk.core.record import Record
from fogwalk.core.world_source import read_worlds
from fogwalk.maze.bots.explorer import Explorer
from fogwalk.maze.review.energy import account
from fogwalk.maze.review.hints import hint
from fogwalk.maze.search.best_routes import least_energy
from tests.maze.pictures import RULE_SETS, maze, record, start_game
from tests.support import ROOT, json_lines

POCKET = """
    S...#G
    .####.
    ......
"""


def generated(name, count, size="12x9"):
    return [find_rules(name).with_options(size=size).generate(Random(seed)) for seed in range(count)]


@pytest.mark.parametrize("bot", ["mapper", "replanner"])
@pytest.mark.parametrize("name", RULE_SETS)
def test_mapping_bots_win_either_kind_of_maze_and_never_bump_or_look_at_a_known_cell(name, bot):
    for world in generated("amazebot", 4) + generated("micromouse", 2, "6x6"):
        played = start_game(name, bot, world).play()
        spent = account(played)
        assert (played.outcome, spent.wasted_looks, spent.counts["bumps"]) == ("won", (), 0)


@pytest.mark.parametrize("bot", ["random", "wall-follower", "mapper", "replanner"])
@pytest.mark.parametrize("name", RULE_SETS)
def test_every_bot_knows_where_it_is_and_notes_only_true_walls(name, bot):
    game = start_game(name, bot, maze(name, POCKET))
    while game.game.outcome is None:
        cell = game.game.cell
        game.turn()
        assert game.bots[0].map.cell == cell
        walls = [cell for cell, marks in game.bots[0].notes().marks.items() if "wall" in marks]
        assert not any(map(game.world.is_floor, walls))
    assert game.game.outcome == "won"


@pytest.mark.parametrize("picture", ["S..#G\n...#.", "S#G"])
@pytest.mark.parametrize(
    ("name", "bot"),
    [(name, bot) for name in RULE_SETS for bot in ("wall-follower", "mapper", "replanner")]
    + [("micromouse", "expert")],
)
def test_bots_stop_when_the_goal_is_shut_off(name, bot, picture):
    played = start_game(name, bot, maze(name, picture)).play()
    assert (played.outcome, played.actions[-1]) == ("exhausted", "stop")


def test_the_mapper_backs_out_of_a_dead_end_without_looking_again():
    actions = start_game("amazebot", "mapper", maze("amazebot", "S.#G\n.##.\n....")).play().actions
    assert actions[:7] == ("look east", "east", "look east", "look south", "west", "look south", "south")


def test_the_replanner_shows_its_route():
    game = start_game("amazebot", "replanner", maze("amazebot", POCKET))
    game.turn()
    assert game.bots[0].notes().route == [(x, 2) for x in range(6)]


@pytest.mark.parametrize("half_steps", [False, True])
def test_the_mouse_expert_explores_returns_and_races(half_steps):
    excesses, shares = [], []
    for world in generated("micromouse", 10, "16x16"):
        played = start_game("micromouse", "expert", world, half_steps=half_steps).play()
        cells = [game.cell for game in played.replay()]
        arrival = next(step for step, cell in enumerate(cells) if cell in world.goal)
        assert (0, 0) in cells[arrival:] and cells[-1] in world.goal
        assert not any(game.percept.crashed for game in played.replay())
        excesses.append(played.final().stats.best.cost / least_energy(played.rules, world))
        plain = start_game("micromouse", "replanner", world, half_steps=half_steps).play()
        shares.append(played.score / plain.score)
    assert min(excesses) >= 1 and mean(excesses) < 1.1
    assert mean(shares) < 0.7


def test_the_mouse_expert_stays_in_the_goal_when_no_run_could_be_better():
    assert start_game("micromouse", "expert", maze("micromouse", "G\n.\n.\nS")).play().actions == (
        "half 5",
        "stop",
    )


@pytest.mark.parametrize("name", RULE_SETS)
def test_following_the_hints_reaches_the_goal(name):
    game = record(name, POCKET, "right, half, right 45" if name == "micromouse" else "")
    while not game.final().known().at_goal:
        game = Record(game.rules, game.world, (*game.actions, hint(game).text.split('"')[1]))
        assert len(game.actions) < 60
    assert account(game).counts["bumps"] == 0


def test_a_hint_knows_no_more_than_the_player():
    assert hint(record("amazebot", "S.#G\n....")) == hint(record("amazebot", "S..G\n####"))
    assert "shut off" in hint(record("amazebot", "S#G", "look east")).text


@pytest.mark.parametrize("name", RULE_SETS)
def test_the_example_bot_plays_every_rule_set(name):
    (game,) = json_lines("run", "--rules", name, "--bot", ROOT / "examples" / "maze_bot.py", "--size", "9")
    assert game["outcome"] == "won"


def test_the_replanner_on_the_real_mazes(corpus):
    rules = find_rules("amazebot")
    worlds = [
        world_source.world
        for world_source in read_worlds(rules, [corpus / "amazebot" / "generated"], pytest.fail)
    ]
    games = [start_game("amazebot", "replanner", world).play() for world in worlds]
    assert mean(game.result.extras["energy"] for game in games) <= 3200
    assert round(mean(least_energy(rules, world) for world in worlds)) == 678
    assert not any(account(game).wasted_looks for game in games[::10])


@pytest.mark.parametrize("name", ["maze512-1-0.map", "random512-20-0.map"])
def test_the_replanner_crosses_the_large_maps(corpus, name):
    (world_source,) = read_worlds(find_rules("amazebot"), [corpus / "movingai" / name], print)
    assert start_game("amazebot", "replanner", world_source.world, battery=10**7).play().outcome == "won"


def test_the_mouse_expert_on_the_real_mazes(corpus):
    folders = [corpus / "micromouse" / folder for folder in ("classic", "halfsize", "training", "mms")]
    for world_source in read_worlds(find_rules("micromouse"), folders, print)[::3]:
        outcome = start_game("micromouse", "expert", world_source.world).play().outcome
        assert outcome == ("won" if world_source.world.solvable() else "exhausted"), world_source.name


def test_the_mouse_expert_that_sees_only_the_walls_beside_it_never_crashes_and_scores_under_95(corpus):
    sources = read_worlds(find_rules("micromouse"), [corpus / "micromouse" / "classic"], print)
    worlds = [source.world for source in sources if source.world.solvable()]
    games = [start_game("micromouse", "expert", world, sight=1).play() for world in worlds]
    assert not any(game.percept.crashed for played in games for game in played.replay())
    assert len(games) == 132 and mean(played.score for played in games) < 95


@pytest.mark.parametrize("bot", ["wall-follower", "mapper", "replanner", "expert"])
def test_every_mouse_can_play_with_short_sight(bot):
    played = start_game("micromouse", bot, maze("micromouse", POCKET), sight=1).play()
    assert (played.outcome, account(played).counts["bumps"]) == ("won", 0)


def explorer(explore):
    return type("Mine", (Explorer,), {"explore": explore})


@pytest.mark.parametrize("rules", ["amazebot", "amazebot-2012", "micromouse"])
def test_a_heading_may_be_given_by_name(rules):
    def explore(bot):
        while not bot.map.at_goal and (yield from bot.look("east")):
            yield from bot.move("east")

    assert fogwalk.play(rules, explorer(explore), world="fogwalk maze 1\nS.G").outcome == "won"


@pytest.mark.parametrize(
    ("explore", "advice"),
    [
        (lambda bot: bot.move("east") and None, "yields actions"),
        (lambda bot: (yield bot.move("east")), '"yield from", not "yield"'),
        (lambda bot: (yield from bot.move("up")), 'unknown heading "up"'),
    ],
)
def test_a_beginners_slip_is_named(explore, advice):
    assert advice in fogwalk.play("amazebot-2012", explorer(explore), size=9).fault.detail
