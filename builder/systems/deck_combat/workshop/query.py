"""The grammar of a card search: terms side by side, `or`, `-`, quotes and brackets.

A query is read while it is being typed, so none is refused. What makes no sense is left out, with a hint.
"""

import re
from collections import deque
from collections.abc import Callable

from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.text.messages import Text, msg

_DEEPEST = 20
_QUOTES = str.maketrans("“”„«»", '"""""')
_TOKEN = re.compile(
    r"""(?P<minus>[-−](?=[^\s)]))?
        (?: (?P<bracket>[()])
          | (?=[^\s()]) (?:(?P<field>[^\W\d]+):)? (?: "(?P<quoted>[^"]*)(?P<closed>")? | (?P<word>[^\s()"]*) ) )""",
    re.VERBOSE,
)


@frozen
class Term:
    """`d:magic`, or a word or phrase with no field."""

    field: str
    value: str


LookUp = Callable[[Term], set[str]]
"""The ids that a term matches. It raises `KarabelaError` with a hint for a term that it cannot use."""


class CardQuery:
    """A query's `matches` among `everything`, the `words` that it asks for, and `hints` on what was left out."""

    def __init__(self, text: str, everything: set[str], look_up: LookUp) -> None:
        self._everything, self._look_up = everything, look_up
        self._tokens = deque(_TOKEN.finditer(text.translate(_QUOTES)))
        self.hints: list[Text] = []
        self.words: list[str] = []
        found = self._any_of(0)
        self.matches = everything if found is None else found

    def _any_of(self, depth: int) -> set[str] | None:
        """Read to the closing bracket or the end. None stands for no condition at all."""
        sides: list[set[str] | None] = [None]
        while self._tokens:
            token = self._tokens.popleft()
            if token["bracket"] == ")":
                if depth:
                    break
                self.hints.append(msg("A bracket closes that was never opened."))
            elif token[0].lower() == "or":
                sides.append(None)
            elif token[0].lower() != "and" and (found := self._operand(token, depth)) is not None:
                sides[-1] = found if sides[-1] is None else sides[-1] & found
        else:
            if depth:
                self.hints.append(msg("A bracket is not closed."))
        given = [side for side in sides if side is not None]
        if len(sides) > 1 and len(given) < len(sides):
            self.hints.append(msg("“or” needs something on each side, as in: parry or block"))
        return set[str]().union(*given) if given else None

    def _operand(self, token: re.Match[str], depth: int) -> set[str] | None:
        if token["bracket"] and depth == _DEEPEST:
            self.hints.append(msg("There are too many brackets."))
            return None
        found = self._any_of(depth + 1) if token["bracket"] else self._term(token)
        return self._everything - found if token["minus"] and found is not None else found

    def _term(self, token: re.Match[str]) -> set[str] | None:
        if token["quoted"] is not None and not token["closed"]:
            self.hints.append(msg("A quotation mark is not closed."))
        term = Term((token["field"] or "").lower(), (token["quoted"] or token["word"] or "").strip())
        if token[0] in ("-", "−"):
            self.hints.append(msg("Put “-” right before what to leave out, as in: -d:prepared"))
            return None
        try:
            found = self._look_up(term)
        except KarabelaError as error:
            self.hints.append(error.message)
            return None
        if not term.field and not token["minus"]:
            self.words.append(term.value)
        return found
