"""How often Python looks for garbage, in the processes that fogwalk owns."""

import gc


def collect_less_often() -> None:
    """Imports and games make many objects and few cycles. By default, the search takes a tenth of a run."""
    gc.set_threshold(20_000)
