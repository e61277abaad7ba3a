from typing import Any

from fogwalk.arena.isolation import Limits
from fogwalk.cli.matches import takes_limits
from fogwalk.cli.options import takes_rules
from fogwalk.cli.running import Run, RunOptions, takes_run_options
from fogwalk.core.game import Rules


@takes_limits
@takes_rules
@takes_run_options
def command(rules: Rules[Any], limits: Limits, options: RunOptions) -> None:
    """Let a bot play. One game is drawn; many are summed up. Ctrl-C keeps the games already finished."""
    run = Run(rules, limits, options)
    run.play()
    run.exit_if_cut_short()
