import subprocess
import sys

from fogwalk import play

SCRIPT = """
import sys
sys.modules["numba"] = None
import fogwalk
from fogwalk.core.errors import MachineError
from fogwalk.wumpus.review import review

for rules in ("classic", "uci"):
    try:
        fogwalk.play(rules, "expert")
    except MachineError as error:
        print(error)
print(review(fogwalk.play("classic", "safe")).exact)
print(fogwalk.play("classic", "expert", size=9, seed=2).actions)
"""


def test_a_search_says_what_it_needs_and_all_else_goes_on():
    *errors, is_exact, actions = subprocess.check_output(
        [sys.executable, "-c", SCRIPT], text=True
    ).splitlines()
    assert errors == ["the bot expert needs numba, which is not installed here (pip install numba)"] * 2
    assert is_exact == "False"
    assert actions == str(play("classic", "expert", size=9, seed=2).actions)
