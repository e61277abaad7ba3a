# type: ignore
# ruff: noqa: UP004, UP031, PTH109
"""The host of a UCI or WSU agent in Python. Its orders are described in courses.py."""

import os
import sys

import channel

UCI_ACTIONS = {"TURN_LEFT": b"left\n", "TURN_RIGHT": b"right\n", "FORWARD": b"forward\n"}
UCI_ACTIONS.update(SHOOT=b"shoot\n", GRAB=b"grab\n", CLIMB=b"climb\n")
WSU_ACTIONS = dict(enumerate([b"forward\n", b"left\n", b"right\n", b"grab\n", b"shoot\n", b"climb\n"]))
SENSES = [tuple(bool(bits >> n & 1) for n in range(5)) for bits in range(32)]


def no_action(value):
    return ("?%s\n" % repr(value)[:60].replace("\n", " ")).encode("ascii", "replace")


class Uci(object):
    def __init__(self, module):
        self.make, self.kind = module.MyAI, __import__("Agent").Agent.Action

    def new(self):
        self.agent = self.make()

    def act(self, senses):
        action = self.agent.getAction(*senses)
        if type(action) is self.kind:
            return UCI_ACTIONS.get(action._name_) or no_action(action)
        equal = [line for name, line in UCI_ACTIONS.items() if action == getattr(self.kind, name)]
        return equal[0] if equal else no_action(action)


class WsuFunctions(object):
    """The older form, and the one that the simulator itself calls."""

    def __init__(self, module):
        self.new, self.destroy = module.PyAgent_Constructor, module.PyAgent_Destructor
        self.initialize, self.game_over = module.PyAgent_Initialize, module.PyAgent_GameOver
        self.process = module.PyAgent_Process

    def act(self, senses):
        return wsu_action(self.process(*map(int, senses)))


class WsuClass(object):
    def __init__(self, module):
        self.make, self.percept = module.Agent, __import__("Percept").Percept

    def new(self):
        self.agent = self.make()

    def destroy(self):
        self.agent = None

    def initialize(self):
        self.agent.Initialize()

    def game_over(self, score):
        self.agent.GameOver(score)

    def act(self, senses):
        percept = self.percept()
        percept.stench, percept.breeze, percept.glitter, percept.bump, percept.scream = senses
        return wsu_action(self.agent.Process(percept))


def wsu_action(value):
    return (hasattr(value, "__index__") and WSU_ACTIONS.get(value.__index__())) or no_action(value)


class Shortcuts(object):
    """What fogwalk has said that the agent will sense again. See shortcuts.py."""

    def __init__(self):
        self.moves, self.most_actions = {}, 0
        self.begin()

    def begin(self):
        self.place, self.senses_at, self.actions = None, {}, 0

    def learn_move(self, heading, action, dx, dy, new_heading):
        self.moves[heading, action + b"\n"] = int(dx), int(dy), new_heading

    def arrive(self, x, y, heading, bits):
        self.place = int(x), int(y), heading
        self.senses_at[self.place[:2]] = SENSES[int(bits)]

    def senses_after(self, action):
        """None unless they are certain."""
        self.actions += 1
        place, self.place = self.place, None
        move = place and self.moves.get((place[2], action))
        if not move or self.actions >= self.most_actions:
            return None
        self.place = place[0] + move[0], place[1] + move[1], move[2]
        return self.senses_at.get(self.place[:2])


def serve(agent):
    answer, shortcuts = channel.answer, Shortcuts()
    answer(b"ready\n")
    for line in iter(channel.orders.readline, b""):
        words = line.split()
        order = words.pop(0)
        if order == b"p":
            senses = SENSES[int(words[0])]
            while senses:
                action = agent.act(senses)
                senses = shortcuts.senses_after(action)
                answer(b"+" + action if senses else action)
            shortcuts.place = None
        elif order == b"a":
            shortcuts.arrive(*words)
        elif order == b"f":
            shortcuts.senses_at.clear()
        elif order == b"m":
            shortcuts.learn_move(*words)
        elif order == b"h":
            shortcuts.most_actions = int(words[0])
        elif order == b"n":
            shortcuts.begin()
            agent.new()
        elif order == b"i":
            shortcuts.begin()
            agent.initialize()
        elif order == b"d":
            agent.destroy()
        elif order == b"o":
            agent.game_over(int(words[0]))
        else:
            answer(b"ready\n")


def main(course, name, seed, *paths):
    channel.prepare(seed, paths)
    del sys.modules["channel"]  # the agent may have a module of that name
    sys.path.insert(0, os.getcwd())
    sys.argv[1:] = []
    fault = "did not build"
    try:
        module = __import__(name)
        form = Uci if course == "uci" else WsuFunctions if hasattr(module, "PyAgent_Process") else WsuClass
        agent = form(module)
        fault = "crashed"
        serve(agent)
    except BaseException:
        channel.fail_with_exception(fault)


main(*sys.argv[1:])
