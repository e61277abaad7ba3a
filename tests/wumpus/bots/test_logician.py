import ast
from itertools import product
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

import fogwalk
from fogwalk.wumpus.bots import logician
from fogwalk.wumpus.bots.logician import KnowledgeBase, satisfiable

SYMBOLS = "ABCDE"
literals = st.sampled_from([sign + symbol for sign in ("", "-") for symbol in SYMBOLS])
sentences = st.lists(st.frozensets(literals, min_size=1, max_size=3), max_size=14)


def models_of(clauses):
    for signs in product(("", "-"), repeat=len(SYMBOLS)):
        model = {sign + symbol for sign, symbol in zip(signs, SYMBOLS, strict=True)}
        if all(clause & model for clause in clauses):
            yield model


@given(sentences, literals)
def test_dpll_and_ask_agree_with_a_truth_table(clauses, query):
    models = list(models_of(clauses))
    assert satisfiable(clauses) == bool(models)
    kb = KnowledgeBase()
    for clause in clauses:
        kb.tell(*clause)
    assert satisfiable(kb.clauses) == bool(models)
    if models:
        assert kb.ask(query) == all(query in model for model in models)


def test_it_wins_the_same_worlds_as_safe():
    ours, safe = (fogwalk.play_many("classic", bot, games=200, jobs=1) for bot in ("logician", "safe"))
    assert [row["outcome"] for row in ours] == [row["outcome"] for row in safe]


def test_it_borrows_no_reasoning():
    nodes = ast.walk(ast.parse(Path(logician.__file__).read_text()))
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    assert [module for module in modules if "wumpus" in module] == ["fogwalk.wumpus.rules.world"]
