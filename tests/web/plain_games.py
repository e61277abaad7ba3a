"""Games with no frames and no notes. This file runs here, and in a browser's Python too."""

from fogwalk.core.files.record_file import to_line
from fogwalk.core.play_loop import PlayLoop
from fogwalk.web.functions.offer import OFFER
from fogwalk.web.functions.setups import Setup


def play(setup: Setup, bots: list[str]) -> list:
    rules = setup.chosen_rules()
    record = PlayLoop(rules, setup.world_source(), [OFFER.bot(rules, name) for name in bots]).play()
    return [to_line(record), record.score, len(record.faults)]
