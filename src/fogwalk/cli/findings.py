"""One finding of an audit on the terminal: the bot's notes, beside a world that shows them to be wrong."""

from rich.columns import Columns
from rich.console import Group
from rich.text import Text

from fogwalk.cli.console import out, say
from fogwalk.cli.picture import picture
from fogwalk.core.audit.findings import Finding, Findings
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
    # Each picture ends in its legend. One legend for both lets them stand side by side.
    lines = {title: list(board.split("\n", allow_blank=True)) for title, board in boards.items()}
    columns = [Group(Text(title, "dim"), *board[:-1]) for title, board in lines.items()]
    out.print(Columns(columns, padding=(1, 4)), soft_wrap=False)
    symbols = (symbol for board in lines.values() for symbol in board[-1].split("  "))
    out.print(Text("  ").join({symbol.plain: symbol for symbol in symbols}.values()))
