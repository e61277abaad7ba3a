import fogwalk
from fogwalk.core.grid import Size
from fogwalk.wumpus.bots.colleagues import Memory, Nick, Rank
from fogwalk.wumpus.rules.race import RACE
from fogwalk.wumpus.rules.world import Percept

FENCED = """
    . . . .
    . P . G
    . . P .
    W . . .
"""


def test_two_stenches_find_trudy_and_clear_the_other_suspects():
    memory = Memory(Size(3, 3))
    memory.enter((0, 0), Percept())
    memory.enter((1, 0), Percept(stench=True))
    assert memory.verdict((2, 0)) is memory.verdict((1, 1)) is Rank.SUSPECT
    memory.enter((0, 1), Percept(stench=True))
    assert [memory.verdict(cell) for cell in [(1, 1), (2, 0), (0, 2)]] == [
        Rank.DEADLY,
        Rank.NEW,
        Rank.NEW,
    ]


def test_a_breeze_with_one_explanation_is_a_certain_pit():
    memory = Memory(Size(3, 3))
    for cell, percept in {(0, 0): Percept(), (1, 0): Percept(breeze=True), (0, 1): Percept()}.items():
        memory.enter(cell, percept)
    assert memory.verdict((2, 0)) is Rank.DEADLY


def test_nick_paces_where_ki_takes_a_risk():
    for seed in range(10):
        assert fogwalk.play("race", "nick", world=FENCED, seed=seed).outcome == "draw"
    assert {fogwalk.play("race", "ki", world=FENCED, seed=seed).outcome for seed in range(10)} == {
        "won",
        "died",
    }


def test_nick_shows_the_priority_of_each_move():
    nick = Nick(RACE.start(fogwalk.read_world(RACE, FENCED)).briefing())
    move = nick.act(Percept())
    assert nick.priorities == {"up": 1, "left": 1, "right": 5, "down": 5}
    assert f"1. {move}: clear and new" in nick.notes().text
    assert len(nick.move_history) == 2


def test_on_wild_boards_the_bolder_die_more_and_nick_never_bumps():
    games = {
        name: [fogwalk.play("race", name, seed=seed, wild=True) for seed in range(500)]
        for name in ("nick", "ki", "fooker")
    }
    deaths = [sum(record.outcome == "died" for record in records) for records in games.values()]
    assert deaths[0] < deaths[1] < deaths[2]
    assert all(record.steps == 1 for record in games["nick"] if record.outcome == "died")
    assert not any(game.percept.bump for record in games["nick"] for game in record.replay())
