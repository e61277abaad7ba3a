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
# For each order that asks for an action: the senses, those of them that last, and whether to run ahead.
QUESTIONS = {
    b"%s %d\n" % (order, bits): (SENSES[bits], SENSES[bits & 7], order == b"a")
    for order in (b"p", b"a")
    for bits in range(32)
}
TURNS = {b"left\n": 1j, b"right\n": -1j}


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
    """What the agent will sense again. Cells and headings are complex numbers, counted from its start."""

    most_actions, extra_actions, grabs_go_on = 0, 0, False

    def begin(self):
        self.senses_at, self.cell, self.heading, self.actions_left = {}, 0j, 1 + 0j, self.most_actions

    def play(self, agent, question):
        """Let the agent act until its next percept is not certain."""
        senses, lasting, may_run_ahead = question
        _, _, _, bump, scream = senses
        if bump:
            self.cell -= self.heading
        if scream:  # a stench may have gone, or come to the start if a file put the wumpus there
            self.senses_at = {cell: known for cell, known in self.senses_at.items() if cell and not known[0]}
        self.senses_at[self.cell] = lasting
        while senses:
            action = agent.act(senses)
            self.actions_left -= 1
            if action == b"forward\n":
                self.cell += self.heading
                if not self.cell and (senses[0] or senses[1]):  # a file may put a hazard on the start
                    may_run_ahead = False
            elif action in TURNS:
                self.heading *= TURNS[action]
            elif action == b"grab\n" and self.grabs_go_on:
                self.senses_at[self.cell] = (senses[0], senses[1], False, False, False)
            else:
                self.actions_left -= self.extra_actions
                may_run_ahead = False
            senses = may_run_ahead and self.actions_left > 0 and self.senses_at.get(self.cell)
            channel.answer(b"+" + action if senses else action)


def serve(agent):
    shortcuts = Shortcuts()
    channel.answer(b"ready\n")
    for line in iter(channel.orders.readline, b""):
        if line in QUESTIONS:
            shortcuts.play(agent, QUESTIONS[line])
            continue
        order, number = line[:1], line[2:]
        if order == b"h":
            shortcuts.most_actions = int(number)
        elif order == b"x":
            shortcuts.extra_actions = int(number)
        elif order == b"g":
            shortcuts.grabs_go_on = True
        elif order == b"n":
            shortcuts.begin()
            agent.new()
        elif order == b"i":
            shortcuts.begin()
            agent.initialize()
        elif order == b"d":
            agent.destroy()
        elif order == b"o":
            agent.game_over(int(number))
        else:
            channel.answer(b"ready\n")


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
