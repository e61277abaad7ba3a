from random import Random

from benchmarks._disguises import disguised
from fogwalk.arena.foreign.starters import starter_files
from fogwalk.arena.grading.similarity import closest_pairs

STARTER = starter_files("uci")
# Everyone builds on the starter from the same few kinds of statement, so honest work overlaps too.
STATEMENTS = [
    "x, y = self.place",
    "self.seen.add((x, y))",
    "if breeze or stench: self.risky[x, y] = True",
    "cells = [(x + dx, y + dy) for dx, dy in STEPS]",
    "while self.plan and self.plan[-1] == cell: self.plan.pop()",
    "best = min(cells, key=self.cost)",
    "self.facing = (self.facing + 1) % 4",
    "if cell not in self.seen: queue.append(cell)",
    "for cell in cells: self.cost[cell] += 1",
    "if glitter: return Agent.Action.GRAB",
    "distance = abs(x - goal[0]) + abs(y - goal[1])",
    "self.plan = []",
]


def honest(random):
    methods = (
        f"\n    def step{number}(self):\n"
        + "".join(f"        {line}\n" for line in random.choices(STATEMENTS, k=6))
        for number in range(random.randint(4, 9))
    )
    return STARTER["MyAI.py"].decode() + "".join(methods)


def test_disguised_copies_are_the_closest_pairs_in_a_class_of_sixty():
    random = Random(1)
    code = {f"s{number}": honest(random) for number in range(50)}
    code |= {f"copy{number}": disguised(code[f"s{number}"], random) for number in range(10)}
    pairs = closest_pairs({name: {"MyAI.py": text.encode()} for name, text in code.items()}, STARTER, 12)
    assert {pair.students for pair in pairs[:10]} == {(f"s{number}", f"copy{number}") for number in range(10)}


def test_the_starter_and_the_courses_files_are_no_evidence():
    course = {"World.py": honest(Random(0)).encode()}
    assert closest_pairs({"ada": STARTER, "bob": STARTER}, STARTER, 9) == []
    assert closest_pairs({f"s{number}": course for number in range(7)}, {}, 9) == []


def test_renaming_hides_nothing_in_the_other_languages():
    for language in ("java", "cpp", "javascript"):
        ((name, code),) = starter_files("json", language).items()
        renamed = code.replace(b"walked", b"gone").replace(b"plan", b"todo").replace(b";\n", b"; // mine\n")
        (pair,) = closest_pairs({"ada": {name: code}, "bob": {name: renamed}}, {}, 1)
        assert renamed != code and pair.likeness > 0.95
