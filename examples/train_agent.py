"""Teach a small network the classic Wumpus World with PPO, in plain numpy.

    python examples/train_agent.py

It plots the learning curve against the safe bot and the optimum, reviews the agent's worst game, and saves
the weights in agent.npz. With those in the current folder, this file is a bot:

    fogwalk compare --rules classic --bot examples/train_agent.py --bot safe
"""

import argparse
import json
import subprocess
import sys
import time
from functools import cache
from itertools import pairwise, product

import gymnasium
import numpy as np

import fogwalk
import fogwalk.rl

SIDE, ACTIONS, HIDDEN = 4, 6, 128
GAMES, HORIZON, MINIBATCH = 1024, 32, 1024
DISCOUNT, TRACE, CLIP = 0.995, 0.9, 0.2
LEARNING_RATE, CURIOSITY = 3e-3, 0.03  # both fall to nothing by the end
FEARLESS = 0.4  # the share of the training over which the price of death rises to its true one
UNSEEN = 1_000_000  # the seed of the worlds that it is tested on
WEIGHTS, PLOT, WORST = "agent.npz", "learning_curve.png", "worst_game.jsonl"

VISITED, BREEZE, STENCH, GLITTER, OUTSIDE, SHOT, ARROW, GOLD, KILLED = range(4, 13)  # after four headings
ZERO, ONE = 13 * SIDE * SIDE, 13 * SIDE * SIDE + 1  # two constants that `features` puts after the map


def view(heading, y, x):
    """Where in a flat map to find what lies around the agent, as seen from the way it faces."""
    dx, dy = [(0, 1), (1, 0), (0, -1), (-1, 0)][heading]
    places = [(plane * SIDE + y) * SIDE + x for plane in (GLITTER, ARROW, GOLD, KILLED)]
    for ahead, right in product(range(1 - SIDE, SIDE), repeat=2):
        column, row = x + ahead * dx + right * dy, y + ahead * dy - right * dx
        inside = 0 <= column < SIDE and 0 <= row < SIDE
        planes = (VISITED, BREEZE, STENCH, SHOT) if abs(ahead) + abs(right) <= 3 else (VISITED,)
        places += [(plane * SIDE + row) * SIDE + column if inside else ZERO for plane in planes]
        places.append(ONE if inside else ZERO)
    return places


VIEWS = np.array([view(*pose) for pose in product(range(4), range(SIDE), range(SIDE))])


def features(maps):
    """Seen from the agent, a lesson learnt in one corner holds in all. Its pose tells the way home."""
    flat = maps.reshape(len(maps), -1)
    poses = flat[:, : len(VIEWS)]
    padded = np.hstack([flat, np.broadcast_to(np.int8([0, 1]), (len(maps), 2))])
    around = padded.take(VIEWS[poses.argmax(1)] + padded.shape[1] * np.arange(len(maps))[:, None])
    return np.hstack([around, poses], dtype=np.float32)


class Network:
    """Two hidden layers. The outputs are a logit for each action and, last, the value."""

    def __init__(self, arrays):
        self.arrays = arrays  # weights and biases, in turn
        self.moments, self.updates = [np.zeros((2, *array.shape), np.float32) for array in arrays], 0

    @classmethod
    def untrained(cls, random):
        sizes, arrays = (VIEWS.shape[1] + len(VIEWS), HIDDEN, HIDDEN, ACTIONS + 1), []
        for inputs, outputs in pairwise(sizes):
            spread = (2 / inputs) ** 0.5 if outputs == HIDDEN else 0.001
            arrays += [random.normal(0, spread, (inputs, outputs)), np.zeros(outputs)]
        return cls([array.astype(np.float32) for array in arrays])

    def __call__(self, inputs):
        """The log of each action's probability, and the value."""
        self.layers = [inputs]
        for weights, biases in zip(self.arrays[:-2:2], self.arrays[1:-2:2], strict=True):
            self.layers.append(np.maximum(self.layers[-1] @ weights + biases, 0))
        outputs = self.layers[-1] @ self.arrays[-2] + self.arrays[-1]
        logits = outputs[:, :-1] - outputs[:, :-1].max(1, keepdims=True)
        return logits - np.log(np.exp(logits).sum(1, keepdims=True)), outputs[:, -1]

    def ascend(self, slope, rate):
        """One step of Adam, given the objective's slope at the outputs of the latest call."""
        gradients = []
        for layer, weights in zip(self.layers[::-1], self.arrays[-2::-2], strict=True):
            gradients[:0] = layer.T @ slope, slope.sum(0)
            if layer is not self.layers[0]:
                slope = (slope @ weights.T) * (layer > 0)
        self.updates += 1
        rate *= (1 - 0.999**self.updates) ** 0.5 / (1 - 0.9**self.updates)
        for array, gradient, (mean, square) in zip(self.arrays, gradients, self.moments, strict=True):
            mean += 0.1 * (gradient - mean) + 1e-20  # keeps clear of denormals, which are slow
            square += 0.001 * (gradient * gradient - square) + 1e-20
            array += rate * mean / (np.sqrt(square) + 1e-8)


def sample(log_odds, random):
    return (np.exp(log_odds[:, :-1]).cumsum(1) < random.random((len(log_odds), 1))).sum(1)


def experience(network, envs, random, rounds):
    """Stretches of play: what was seen and done, how likely that was, and how it turned out."""
    maps, _ = envs.reset(seed=int(random.integers(UNSEEN)))
    live = np.ones(GAMES, bool)  # the step after a game's end only starts the next game
    for done in range(rounds):
        # A beginner who fears death in full learns only to climb out at once, so the fear comes gradually.
        worst, steps = -0.02 - done / rounds / FEARLESS, []
        for _ in range(HORIZON):
            seen = features(maps)
            log_odds, values = network(seen)
            actions = sample(log_odds, random)
            maps, rewards, terminated, truncated, _ = envs.step(actions)
            steps.append(
                (seen, actions, log_odds[range(GAMES), actions], values, rewards / 1000, terminated, live)
            )
            live = ~(terminated | truncated)
        seen, actions, log_odds, values, rewards, terminated, kept = map(np.array, zip(*steps, strict=True))
        gains, gain, later = np.zeros_like(values), 0, network(features(maps))[1]
        for t in reversed(range(HORIZON)):
            surprise = rewards[t].clip(worst) + DISCOUNT * later * ~terminated[t] - values[t]
            gains[t] = gain = (surprise + DISCOUNT * TRACE * gain) * kept[t]
            later = values[t]
        yield seen[kept], actions[kept], log_odds[kept], gains[kept], (gains + values)[kept]


def learn(network, seen, actions, old_log_odds, gains, returns, left):
    """PPO's clipped objective, with a bonus for entropy. `left` is the share of training to come."""
    log_odds, values = network(seen)
    odds, taken = np.exp(log_odds), np.eye(ACTIONS, dtype=np.float32)[actions]
    ratio = np.exp((log_odds * taken).sum(1) - old_log_odds)
    push = 5 * gains * ratio * (np.sign(gains) * (ratio - 1) < CLIP)
    entropy_slope = -odds * (log_odds - (odds * log_odds).sum(1, keepdims=True))
    policy_slope = push[:, None] * (taken - odds) + CURIOSITY * left * entropy_slope
    network.ascend(np.column_stack([policy_slope, 2 * (returns - values)]) / len(seen), LEARNING_RATE * left)


def make_envs(count, **options):
    return gymnasium.make_vec("fogwalk/Wumpus-v0", count, observation="map", **options)


def mean_score(network, games):
    """One whole game on each of some worlds that play no part in training."""
    envs, random = make_envs(games), np.random.default_rng(0)
    maps, _ = envs.reset(seed=UNSEEN)
    scores, playing, actions = np.zeros(games), np.ones(games, bool), np.zeros(games, int)
    while playing.any():
        actions[playing] = sample(network(features(maps[playing]))[0], random)
        maps, rewards, terminated, truncated, _ = envs.step(actions)
        scores += rewards * playing
        playing &= ~(terminated | truncated)
    return scores.mean(), 1.96 * scores.std() / games**0.5


def train(steps, seed, test_games):
    """The network, and its learning curve as pairs of steps and score."""
    random, began = np.random.default_rng(seed), time.perf_counter()
    network, curve, rounds = Network.untrained(random), [], max(1, steps // (GAMES * HORIZON))
    play = experience(network, make_envs(GAMES, max_episode_steps=120), random, rounds)
    for done, batch in enumerate(play, 1):
        for rows in np.array_split(random.permutation(len(batch[0])), GAMES * HORIZON // MINIBATCH):
            learn(network, *(array[rows] for array in batch), left=1 - (done - 1) / rounds)
        if done == 1 or (rounds - done) % max(1, rounds // 15) == 0:
            curve.append((done * GAMES * HORIZON, mean_score(network, test_games)[0]))
            print(
                "{:4.0f} s {:12,} steps   score {:5.0f}".format(time.perf_counter() - began, *curve[-1]),
                flush=True,
            )
    return network, curve


@cache
def saved_network():
    return Network(list(np.load(WEIGHTS).values()))


class Learner:
    """The policy. It is a class, so that each game has dice of its own and can be played again."""

    def __init__(self):
        self.random = np.random.default_rng(0)

    def __call__(self, observation):
        return sample(saved_network()(features(observation[None]))[0], self.random)[0]


Agent = fogwalk.rl.as_bot(Learner, observation="map")


def plot(curve, levels):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4), layout="constrained")
    axes, (steps, scores) = figure.subplots(), np.transpose(curve)
    axes.plot(steps / 1e6, scores, marker=".", label="the agent")
    for (name, score), colour in zip(levels.items(), ("tab:green", "tab:orange", "grey"), strict=True):
        axes.axhline(score, color=colour, linestyle="--", label=f"{name}: {score:.0f}")
    axes.set(title="Classic Wumpus World", xlabel="millions of steps", ylabel="mean score on unseen worlds")
    figure.legend(loc="outside lower center", ncols=4, frameon=False)
    figure.savefig(PLOT, dpi=150)


def command(*arguments):
    line = [sys.executable, "-X", "utf8", "-m", "fogwalk", *map(str, arguments)]
    return subprocess.run(line, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, default=16_000_000, help="it needs a few million")
    parser.add_argument("--games", type=int, default=1000, help="for the solver to review")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if min(options.steps, options.games) < 1 or options.seed < 0:
        parser.error("steps and games are at least 1, and the seed is at least 0")

    network, curve = train(options.steps, options.seed, 4 * options.games)
    np.savez(WEIGHTS, *network.arrays)
    score, margin = mean_score(network, 40 * options.games)
    print(f"\nOn {40 * options.games:,} unseen worlds it scores {score:.0f} +- {margin:.0f}.")

    optimum = json.loads(command("solve", "--size", "4x4", "--pits", 0.2, "--json"))["value"]
    safe = optimum - fogwalk.rl.regret("safe", games=options.games)
    regrets = [fogwalk.rl.regret(Agent, games=1, seed=seed) for seed in range(options.games)]
    print(f"Leaving at once scores -1, and the safe bot about {safe:.0f}.")
    print(f"By the solver's review it is {np.mean(regrets):.0f} points short of the optimum, {optimum:.1f}.")
    plot(curve, {"optimum": optimum, "safe": safe, "leaving at once": -1})

    worst = "--seed", np.argmax(regrets), "--games", 1
    command("run", "--rules", "classic", "--bot", __file__, *worst, "--record", WORST)
    print(f"\nIts worst game:\n{command('review', WORST)}\nWrote {WEIGHTS}, {PLOT} and {WORST}.")


if __name__ == "__main__":
    main()
