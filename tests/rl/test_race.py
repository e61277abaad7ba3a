import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from pettingzoo.test import api_test, render_test, seed_test

import fogwalk
from fogwalk.rl import race_env

pytestmark = pytest.mark.filterwarnings("error")

BOARD = """fogwalk race 1
    . P .
    . . .
    . G .
"""


def results(actions):
    """Each player's reward, termination and truncation after these moves; player_1 is first."""
    env, moves, ends = race_env(worlds=BOARD), iter(actions), {}
    env.reset()
    for player in env.agent_iter():
        _, reward, terminated, truncated, _ = env.last()
        ends[player] = reward, terminated, truncated
        env.step(None if terminated or truncated else next(moves))
    return ends["player_0"], ends["player_1"]


@pytest.mark.parametrize("observation", ["percepts", "map", "text"])
def test_pettingzoo_finds_nothing_to_warn_of(observation):
    api_test(race_env(observation=observation), num_cycles=200)
    seed_test(lambda: race_env(observation=observation))


def test_observing_needs_a_game_and_a_player():
    with pytest.raises(ResetNeeded):
        race_env().observe("player_0")
    with pytest.raises(fogwalk.InputError, match="player_1"):
        race_env().observe("player1")


def test_carrying_the_paycheck_home_wins():
    assert results(["down", "left", "down", "right"]) == ((1, True, False), (-1, True, False))


def test_the_survivor_plays_on_alone():
    assert results(["right", "up", "give up"]) == ((0, True, False), (-1, True, False))


def test_a_game_without_progress_is_truncated():
    assert results(["up", "down"] * 50) == ((0, False, True), (0, False, True))


def test_a_player_learns_nothing_from_the_rivals_move():
    seen = []
    for move in "down", "right", "give up":
        env = race_env(worlds=BOARD, observation="map")
        env.reset()
        env.step(move)
        seen.append((env.observe("player_0").tolist(), env.last()[1:], list(env.agents)))
    assert seen[0] == seen[1] == seen[2]


def test_observations_are_copies_and_the_record_replays():
    played, env = fogwalk.play("race", "ki", rival="nick", seed=3), race_env(render_mode="rgb_array")
    env.reset(seed=3)
    assert not np.shares_memory(env.observe("player_0"), env.observe("player_0"))
    for action in played.actions:
        env.step(action)
    assert env.record().result == played.result and env.rewards["player_0"] == played.score
    assert env.render().shape == (512, 512, 3)


def test_pettingzoo_can_render_it(capsys):
    render_test(race_env)
    assert capsys.readouterr().out  # the mode "human" prints the board


def test_text_tells_each_player_how_the_race_ended():
    env = race_env(worlds=BOARD, observation="text")
    env.reset()
    env.step("right")
    assert env.observe("player_1").startswith("You have died.")
    assert "over" not in env.observe("player_0") and "died" not in env.observe("player_0")
    env.step("give up")
    assert "Nobody has won." in env.observe("player_0")
