from pathlib import Path
from typing import Annotated, Any

from rich.table import Table
from typer import Argument, Option

from fogwalk.catalog import bot_names, find_rules, open_rules, rule_file_text, rule_names, rules_in_prose
from fogwalk.cli.console import emit, out, say
from fogwalk.cli.options import Json
from fogwalk.core.errors import InputError
from fogwalk.core.files.writing import refuse_to_overwrite, write_whole
from fogwalk.core.game import Rules


def command(
    name: Annotated[
        str | None, Argument(metavar="RULES", help="A rule set or a rule file. Without it, all are listed.")
    ] = None,
    rules: Annotated[str | None, Option(metavar="R", help="The same as RULES.")] = None,
    prose: Annotated[bool, Option("--prose", help="Print the rules in plain words, as Markdown.")] = False,
    file: Annotated[Path | None, Option("--out", metavar="FILE", help="Write to this file.")] = None,
    json: Json = False,
) -> None:
    """List the rule sets, or print one: as a rule file to start from, or as prose for a handout.

    Given a rule file of your own, this checks it and prints it with every key filled in.
    """
    if name and rules:
        raise InputError("name the rules once: as RULES or with --rules")
    if not (name := name or rules):
        if prose or file:
            raise InputError("say which rules, as in: fogwalk rules classic --prose")
        _list(json)
        return
    chosen = open_rules(name)
    if json and not file:
        emit(_facts(chosen) | {"file": rule_file_text(chosen), "prose": rules_in_prose(chosen)})
        return
    text = rules_in_prose(chosen) if prose else rule_file_text(chosen)
    if text is None:
        raise InputError(f"rule files describe caves, and {chosen.name} is not one; --prose prints its rules")
    if file is None:
        say(text.rstrip())
        return
    refuse_to_overwrite([file], [Path(name)])
    write_whole(file, text)
    if json:
        emit(_facts(chosen) | {"out": str(file)})
    else:
        say(f"Wrote {file}")


def _list(json: bool) -> None:
    table = Table("rules", "the game", box=None, pad_edge=False)
    for rules in map(find_rules, rule_names()):
        if json:
            emit(_facts(rules))
        table.add_row(rules.name, rules.about)
    if not json:
        out.print(table)
        say("\n`fogwalk rules NAME` prints a cave's rules as a file to change. Add --prose for a handout.")


def _facts(rules: Rules[Any]) -> dict[str, Any]:
    return {
        "rules": rules.name,
        "about": rules.about,
        "actions": [*rules.actions],
        "bots": bot_names(rules.name),
    }
