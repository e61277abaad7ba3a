# type: ignore
# ruff: noqa: UP004, UP031, PTH109
"""The host of a UCI or WSU agent in Python. Its orders are described in courses.py."""

import os
import sys

import channel

UCI_ACTIONS = {"TURN_LEFT": b"left\n", "TURN_RIGHT": b"right\n", "FORWARD": b"forward\n"}
UCI_ACTIONS.update(SHOOT=b"shoot\n", GRAB=b"grab\n", CLIMB=b"climb\n")
WSU_ACTIONS = dict(enumerate([b"forward\n", b"left\n", b"right\n", b"grab\n", b"shoot\n", b"climb\n"]))
FAR_FROM_THE_LIMIT = 900  # steps; no game is cut off so soon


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


class Walk(object):
    """Where the agent has been. Most percepts repeat one that it has had, and need not be asked for."""

    def __init__(self):
        self.cell, self.heading, self.steps = 0j, 1, 0  # complex numbers: a left turn multiplies by 1j
        self.felt = {}

    def sensed(self, senses):
        if senses[3]:  # a bump
            self.cell -= self.heading
        self.felt[self.cell] = senses[:3] + (False, False)  # noqa: RUF005

    def foreseen(self, action):
        """The percept after this action, if it is certain."""
        self.steps += 1
        if action == b"forward\n":
            self.cell += self.heading
        elif action == b"left\n":
            self.heading *= 1j
        elif action == b"right\n":
            self.heading *= -1j
        elif action == b"grab\n":
            self.felt[self.cell] = self.felt[self.cell][:2] + (False, False, False)  # noqa: RUF005
        else:
            return None
        return self.felt.get(self.cell) if self.steps < FAR_FROM_THE_LIMIT else None


def serve(agent):
    asks = {("p %d\n" % bits).encode(): tuple(bool(bits >> n & 1) for n in range(5)) for bits in range(32)}
    answer, walk = channel.answer, Walk()
    answer(b"ready\n")
    for line in iter(channel.orders.readline, b""):
        if line in asks:
            senses = asks[line]
            walk.sensed(senses)
            while senses:
                action = agent.act(senses)
                senses = walk.foreseen(action)
                answer(b"+" + action if senses else action)
        elif line == b"n\n":
            walk = Walk()
            agent.new()
        elif line == b"i\n":
            walk = Walk()
            agent.initialize()
        elif line == b"d\n":
            agent.destroy()
        elif line == b"s\n":
            answer(b"ready\n")
        else:
            agent.game_over(int(line[2:]))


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
