"""Reading an ordinary reply. What it does not say clearly is not guessed: the answer is then None."""

import re
from collections.abc import Iterable

from fogwalk.core.grid import Cell

MAX_READ = 5000  # characters, from the end of a reply

_THOUGHTS = re.compile(r"<(think|thinking)>.*?(</\1>|\Z)", re.DOTALL)
_LABEL = re.compile(
    r"(?<!last )(?<!previous )\b(?:action|answer|decision)[*_`\"' ]*[:=]|<(?:action|answer)>|\\boxed"
)
_MARKUP = re.compile(r"</?\w+>(?=.*</)|</\w+>|\\text\w*|```\w+\n(?=\s*\w)|^\s*\d+[.)] ", re.MULTILINE)
_SENTENCE = re.compile(r"[^.!?\n]+\??")
_CLAUSE_END = re.compile(r"[,;:(){}—–]| - |\b(?:so|therefore|because|since|as|but|then|and)\b")
_INTERJECTION = re.compile(r"^\W*(?:right|wait),(?! *(?:because|since|as|to|then|and)\b)")
_UNSURE = re.compile(r"\?|\b(?:if|unless|whether|either|maybe|perhaps|last action|previous action)\b")
_STORY = re.compile(r"\W*you (?!should|must)")  # the model tells of events, as if it were the game
_NEGATION = re.compile(r"\b(?:not|never|cannot|t|or)\b")  # "don't" has become "don t"

# A clause that commands an action is: an intent or nothing, a verb or nothing, the action, and a tail.
_INTENT = (
    r"(?:.* )?(?:(?:i|we) (?:will|ll|shall|should|must|need|choose|pick|decide|(?:am|m) going)|let (?:s|me)"
    r"|(?:action|answer|move|choice|option|step) (?:is|will be|would be)|best|time)(?: to)? "
)
_FILLER = r"(?:(?:i|am|m|now|just|simply|first|ok|okay|please) )*"
_VERB = r"(?:(?:go|move|moving|step|walk|proceed|continue|turn|turning)(?: to(?: the)?)? )?"
_TAIL = (
    r"(?: (?:to|into|towards?|the|my|an?|it|out|up|at|in|for|with|gold|arrow|one|cells?|now|again|please)"
    r"(?P<rest> .*)?)?"
)


def read_action(reply: str, actions: Iterable[str]) -> str | None:
    """The one action that a reply chooses.

    The last label, such as "Action:", decides. Without one, a last sentence that is only an action decides.
    Failing that, the reply must command exactly one action, at its start or near its end. To mention one is
    not enough: "I have one arrow left" chooses nothing.
    """
    names = {_words(action): action for action in actions}
    *before_label, text = _LABEL.split(_without_thoughts(reply))
    sentences = [each for each in _SENTENCE.findall(_MARKUP.sub(" ", text)) if _words(each)]
    if before_label:
        sentences = sentences[:1]
    alone = [each for each in sentences if _words(each) in names]
    if len(alone) == 1 and alone[0] is sentences[-1]:
        sentences = alone
    chosen = {name for sentence in sentences for name in _commanded(sentence, names)}
    is_prominent = any(_commanded(sentence, names) for sentence in sentences[:1] + sentences[-2:])
    return names[chosen.pop()] if len(chosen) == 1 and is_prominent else None


def read_safe_cells(reply: str) -> list[Cell] | None:
    """The cells on the last line such as "Safe: (1,2), (2,1)", as they are written."""
    lines = re.findall(r"(?<!not )\bsafe(?: cells)?[*_`\"' ]*:(.*)", _without_thoughts(reply))
    if not lines:
        return None
    cells = [(int(x), int(y)) for x, y in re.findall(r"\b(\d{1,3}) *, *(\d{1,3})\b", lines[-1])]
    if cells and not _NEGATION.search(lines[-1]):
        return cells
    return [] if _words(lines[-1]).startswith("none") and not cells else None


def _without_thoughts(reply: str) -> str:
    return _THOUGHTS.sub("", reply.lower()).rpartition("</think>")[2][-MAX_READ:]


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text))


def _commanded(sentence: str, names: dict[str, str]) -> set[str]:
    if _UNSURE.search(sentence) or _STORY.match(sentence):
        return set()
    any_action = "|".join(sorted(names, key=len, reverse=True))
    command = re.compile(f"(?:{_INTENT})??{_FILLER}{_VERB}(?P<action>{any_action}){_TAIL}")
    # As in "forward to the left", or "forward into a pit would kill me".
    doubt = re.compile(rf"\b(?:{any_action}|is|would|could|might)\b")
    found = set()
    for clause in map(_words, _CLAUSE_END.split(_INTERJECTION.sub("", sentence))):
        if clause.startswith("or "):  # "left, or right"
            return set()
        match = command.fullmatch(clause)
        if match and not _NEGATION.search(clause) and not doubt.search(match["rest"] or ""):
            found.add(match["action"])
    return found
