"""What is memory worth? Three networks learn the classic Wumpus World with PPO, in plain numpy.

    python examples/train_agent.py

The first sees only the latest percept. The second sees the same, and has a recurrent memory. The third sees
the map of all its percepts so far. Each is then measured against perfect play on worlds that it has not seen.

The weights are saved in the current folder. With them there, this file is a bot that plays from the map:

    fogwalk compare --rules classic --bot examples/train_agent.py --bot safe
"""

import argparse
import time
from collections.abc import Callable
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

import gymnasium
import numpy as np

import fogwalk.rl

OPTIMUM = 345.673718  # from `fogwalk solve --size 4x4`
SIDE, ACTIONS, HIDDEN = 4, 6, 128
GAMES, HORIZON, MINIBATCHES = 1024, 32, 32  # a round of training is HORIZON steps in each of GAMES games
DISCOUNT, CLIP = 0.995, 0.2
LEARNING_RATE, ENTROPY_BONUS = 3e-3, 0.03  # both fall as the training goes on
FEARLESS = 0.2  # the share of the training over which the price of death rises to its true one
IMPATIENCE = 4  # points that each step costs besides by the end, so that a hopeless game is left
TEST_SEED = 1_000_000  # training draws its worlds from other seeds
PLOT = "learning_curves.png"


# What each learner sees. All of it comes from the observation and from the learner's own last action.

VISITED, BREEZE, STENCH, GLITTER, OUTSIDE, SHOT, ARROW, GOLD, KILLED = range(4, 13)  # after four headings
ZERO, ONE = 13 * SIDE * SIDE, 13 * SIDE * SIDE + 1  # two constants that `map_ahead` puts after the map
GLITTER_BIT, GRAB = 2, 4  # in a percept, and among the actions
ONE_HOT = np.eye(ACTIONS + 1, ACTIONS, dtype=np.float32)  # the last row is for a game's start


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


def map_ahead(maps, last_actions):
    """Seen from the agent, a lesson learnt in one corner holds in all. Its pose tells the way home."""
    flat = maps.reshape(len(maps), -1)
    poses = flat[:, : len(VIEWS)]
    padded = np.hstack([flat, np.broadcast_to(np.int8([0, 1]), (len(maps), 2))])
    around = padded.take(VIEWS[poses.argmax(1)] + padded.shape[1] * np.arange(len(maps))[:, None])
    return np.hstack([around, poses], dtype=np.float32)


def percept_alone(percepts, last_actions):
    return percepts.astype(np.float32)


def percept_and_action(percepts, last_actions):
    return np.hstack([percepts, ONE_HOT[last_actions]], dtype=np.float32)


class Learner(NamedTuple):
    observation: str
    features: Callable
    inputs: int  # how many features there are
    memory: int  # how many numbers it carries from step to step
    steps: int  # of training
    trace: float  # near 1, an action is judged by the rewards that follow; lower, more by the next value


LEARNERS = {
    "memoryless": Learner("percepts", percept_alone, 5, 0, 3_000_000, trace=0.9),
    "recurrent": Learner("percepts", percept_and_action, 5 + ACTIONS, 64, 10_000_000, trace=0.9),
    "map": Learner("map", map_ahead, VIEWS.shape[1] + len(VIEWS), 0, 32_000_000, trace=0.8),
}


# The network. Each part remembers its latest call, so that `backward` can work out the gradients.


class Layer:
    """Weights and biases, which Adam trains."""

    def __init__(self, inputs, outputs, random, scale=1.0):
        self.weights = random.normal(0, scale * (2 / inputs) ** 0.5, (inputs + 1, outputs)).astype(np.float32)
        self.weights[-1] = 0  # the last row holds the biases
        self.mean, self.square = np.zeros((2, *self.weights.shape), np.float32)
        self.updates = 0

    def __call__(self, inputs):
        return inputs @ self.weights[:-1] + self.weights[-1]

    def slope_before(self, slope):
        return slope @ self.weights[:-1].T

    def ascend(self, inputs, slope, rate):
        """`slope` is that of the objective at the outputs, for these inputs."""
        gradient = np.vstack([inputs.T @ slope, slope.sum(0)])
        self.updates += 1
        self.mean += 0.1 * (gradient - self.mean) + 1e-20  # keeps clear of denormals, which are slow
        self.square += 0.001 * (gradient * gradient - self.square) + 1e-20
        rate *= (1 - 0.999**self.updates) ** 0.5 / (1 - 0.9**self.updates)
        self.weights += rate * self.mean / (np.sqrt(self.square) + 1e-8)


class Memory:
    """A gated recurrent layer: at each step, a gate says how far each number moves toward a new value."""

    def __init__(self, inputs, size, random):
        self.size, self.layer = size, Layer(size + inputs, 2 * size, random, scale=0.7)

    def __call__(self, inputs, starts, state):
        """The state after each step. It is wiped where a game starts."""
        self.steps, states = [], []
        for seen, start in zip(inputs, starts, strict=True):
            kept = ~start[:, None]
            old = state * kept
            both = np.hstack([old, seen])
            outputs = np.tanh(self.layer(both))
            gate, new = (outputs[:, : self.size] + 1) / 2, outputs[:, self.size :]
            state = old + gate * (new - old)
            self.steps.append((kept, old, both, gate, new))
            states.append(state)
        return np.array(states)

    def backward(self, slopes, rate):
        """Back through time, from the last step to the first."""
        later, inputs, output_slopes = 0, [], []
        for (kept, old, both, gate, new), direct in zip(self.steps[::-1], slopes[::-1], strict=True):
            slope = direct + later
            at_gate = slope * (new - old) * 2 * gate * (1 - gate)
            at_outputs = np.hstack([at_gate, slope * gate * (1 - new * new)])
            later = (slope * (1 - gate) + self.layer.slope_before(at_outputs)[:, : self.size]) * kept
            inputs.append(both)
            output_slopes.append(at_outputs)
        self.layer.ascend(np.vstack(inputs), np.vstack(output_slopes), rate)


class Network:
    """A memory if the learner has one, two hidden layers, then a logit for each action and the value."""

    def __init__(self, learner, random):
        self.memory = Memory(learner.inputs, learner.memory, random) if learner.memory else None
        sizes = pairwise([learner.memory + learner.inputs, HIDDEN, HIDDEN])
        self.layers = [Layer(inputs, outputs, random) for inputs, outputs in sizes]
        self.layers.append(Layer(HIDDEN, ACTIONS + 1, random, scale=0.01))

    @property
    def weights(self):
        return [layer.weights for layer in self.layers] + ([self.memory.layer.weights] if self.memory else [])

    def __call__(self, seen, starts, state):
        """For features as [step, game, feature]: each action's log chance, the value, and the last state."""
        if self.memory:
            states = self.memory(seen, starts, state)
            seen, state = np.concatenate([states, seen], axis=2), states[-1]
        self.inputs = [seen.reshape(starts.size, -1)]
        for layer in self.layers[:-1]:
            self.inputs.append(np.maximum(layer(self.inputs[-1]), 0))
        outputs = self.layers[-1](self.inputs[-1])
        logits = outputs[:, :-1] - outputs[:, :-1].max(1, keepdims=True)
        return logits - np.log(np.exp(logits).sum(1, keepdims=True)), outputs[:, -1], state

    def backward(self, slope, rate):
        first, *others = zip(self.layers, self.inputs, strict=True)
        for layer, inputs in reversed(others):
            before = layer.slope_before(slope) * (inputs > 0)
            layer.ascend(inputs, slope, rate)
            slope = before
        layer, inputs = first
        if self.memory:
            at_states = layer.slope_before(slope)[:, : self.memory.size]
            self.memory.backward(np.split(at_states, HORIZON), rate)
        layer.ascend(inputs, slope, rate)


class Player:
    """A network that plays some games side by side."""

    def __init__(self, learner, network, games, random):
        self.learner, self.network, self.random = learner, network, random
        self.state = np.zeros((games, learner.memory), np.float32)
        self.starts, self.actions = np.ones(games, bool), np.zeros(games, int)

    def look(self, observations):
        """The features, and what the network makes of them."""
        seen = self.learner.features(observations, np.where(self.starts, ACTIONS, self.actions))
        return seen, *self.network(seen[None], self.starts[None], self.state)

    def act(self, observations):
        seen, log_chances, values, self.state = self.look(observations)
        dice = self.random.random((len(seen), 1))
        self.actions = (np.exp(log_chances[:, :-1]).cumsum(1) < dice).sum(1)
        return seen, self.starts, self.actions, log_chances[np.arange(len(seen)), self.actions], values


# Training.


def play_round(player, envs, observations, progress):
    """HORIZON steps of every game: the last observations, the experience, and a game's mean score."""
    steps = []
    for _ in range(HORIZON):
        choice = player.act(observations)
        observations, rewards, terminated, truncated, _ = envs.step(player.actions)
        player.starts = terminated | truncated
        steps.append((*choice, rewards.astype(np.float32) / 1000, player.starts))
    seen, starts, actions, log_chances, values, rewards, ends = map(np.array, zip(*steps, strict=True))
    # A beginner who fears death in full learns only to climb out at once, so the fear comes gradually.
    felt = rewards.clip(-0.02 - progress / FEARLESS) - progress * IMPATIENCE / 1000
    if player.learner.observation == "percepts":
        # With no map, a beginner hardly ever gets the gold home. So at first it is paid for the grab too.
        felt += max(0, 1 - 1.25 * progress) * seen[:, :, GLITTER_BIT] * (actions == GRAB)
    gains, gain, later = np.zeros_like(values), 0, player.look(observations)[2]
    for t in reversed(range(HORIZON)):  # how much better each action turned out than the value foretold
        surprise = felt[t] + DISCOUNT * later * ~ends[t] - values[t]
        gains[t] = gain = surprise + DISCOUNT * player.learner.trace * gain * ~ends[t]
        later = values[t]
    score = 1000 * rewards.sum() / max(1, ends.sum())
    return observations, (seen, starts, actions, log_chances, gains, gains + values), score


def learn(network, state, experience, left):
    """One step on PPO's clipped objective. `left` is the share of the training that is still to come."""
    seen, starts, *rest = experience
    actions, old_log_chances, gains, returns = (array.ravel() for array in rest)
    log_chances, values, _ = network(seen, starts, state)
    chances, taken = np.exp(log_chances), ONE_HOT[actions]
    ratio = np.exp((log_chances * taken).sum(1) - old_log_chances)
    push = 5 * gains * ratio * (np.sign(gains) * (ratio - 1) < CLIP)
    entropy_slope = -chances * (log_chances - (chances * log_chances).sum(1, keepdims=True))
    policy_slope = push[:, None] * (taken - chances) + ENTROPY_BONUS * max(left, 0.15) * entropy_slope
    slope = np.column_stack([policy_slope, 2 * (returns - values)])
    network.backward(slope / len(slope), LEARNING_RATE * left)


def train(learner, steps, seed):
    """The network, and the mean score of its training games in each round."""
    random = np.random.default_rng(seed)
    network, scores, rounds = Network(learner, random), [], max(1, steps // (GAMES * HORIZON))
    player = Player(learner, network, GAMES, random)
    options = {"observation": learner.observation, "max_episode_steps": 120, "autoreset_mode": "SameStep"}
    envs = gymnasium.make_vec("fogwalk/Wumpus-v0", GAMES, threads=1, **options)
    observations, _ = envs.reset(seed=int(random.integers(TEST_SEED)))
    for done in range(rounds):
        state = player.state
        observations, experience, score = play_round(player, envs, observations, done / rounds)
        for games in np.split(random.permutation(GAMES), MINIBATCHES):
            learn(network, state[games], [array[:, games] for array in experience], left=1 - done / rounds)
        scores.append(score)
    return network, scores


# Measuring.


@cache
def saved_network(name):
    network = Network(LEARNERS[name], np.random.default_rng(0))
    for weights, saved in zip(network.weights, np.load(f"{name}.npz").values(), strict=True):
        weights[:] = saved
    return network


def saved_bot(name):
    random = np.random.default_rng(0)

    class Policy:  # a class, so that each game starts with an empty memory
        def __init__(self):
            self.player = Player(LEARNERS[name], saved_network(name), 1, random)

        def __call__(self, observation):
            self.player.act(observation[None])
            self.player.starts[:] = False
            return self.player.actions[0]

    return fogwalk.rl.as_bot(Policy, LEARNERS[name].observation)


Agent = saved_bot("map")


def report(name, bot, games, remark=""):
    """Print a bot's regret with its 95% interval, and give the mean score that follows from it."""
    regret = fogwalk.rl.regret_interval(bot, games=games, seed=TEST_SEED)
    score = OPTIMUM - regret.mean
    print(
        f"{name:<11}{score:6.1f}{regret.mean:8.1f} +- {regret.high - regret.mean:<6.1f}{remark}", flush=True
    )
    return score


def plot(curves, safe):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for name, scores in curves.items():
        axes.plot(np.arange(len(scores)) * GAMES * HORIZON / 1e6, scores, linewidth=0.8, label=name)
    axes.axhline(OPTIMUM, color="black", linestyle="--", label="optimum")
    axes.axhline(safe, color="grey", linestyle=":", label="safe")
    axes.set(xlabel="millions of steps", ylabel="mean score in training", ylim=(-200, 400))
    figure.legend(loc="outside lower center", ncols=5, frameon=False)
    figure.savefig(PLOT, dpi=150)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--learner", action="append", choices=LEARNERS, help="train only this one")
    parser.add_argument("--steps", type=int, help="for each learner, in place of its usual number")
    parser.add_argument("--games", type=int, default=5000, help="to measure each learner on")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.games < 2 or options.seed < 0 or (options.steps is not None and options.steps < 1):
        parser.error("steps are at least 1, games at least 2, and the seed at least 0")

    print(f"{'':<11}{'score':>6}{'regret':>8}\n{'optimum':<11}{OPTIMUM:6.1f}{0:8.1f}", flush=True)
    safe, curves = report("safe", "safe", options.games), {}
    for name in dict.fromkeys(options.learner or LEARNERS):
        began, steps = time.process_time(), options.steps or LEARNERS[name].steps
        network, curves[name] = train(LEARNERS[name], steps, options.seed)
        np.savez(f"{name}.npz", *network.weights)
        remark = f"after {steps:,} steps, in {time.process_time() - began:.0f} s of CPU"
        report(name, saved_bot(name), options.games, remark)
    plot(curves, safe)
    print(f"Wrote {', '.join(f'{name}.npz' for name in curves)} and {PLOT}.")


if __name__ == "__main__":
    main()
