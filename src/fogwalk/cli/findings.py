"""One finding of an audit on the terminal: the bot's notes, beside a world that shows them to be wrong."""

from rich.columns import Columns
from rich.console import Group
from rich.text import Text

from fogwalk.cli.console import out, say
from fogwalk.cli.picture import picture
from fogwalk.core.audit import Finding, Findings
from fogwalk.core.record import Record
from fogwalk.core.trace import Trace


def show_finding(record: Record, heading: str, finding: Finding) -> None:
    trace = Trace(record, Findings(unsound=(finding,)))
    ((step, game),) = trace[finding.step : finding.step + 1].with_games()
    say(f"\n{heading}: {finding.kind}", "bold red")
    say(step.headline())
    say(finding.why)
    boards = {"The bot's notes": picture(record.rules, *step.board(game))}
    if finding.counter_example:
        boards["A world with the same percepts"] = picture(record.rules, finding.counter_example)
    out.print(
        Columns([Group(Text(title, "dim"), board) for title, board in boards.items()], padding=(1, 4)),
        soft_wrap=False,
    )
