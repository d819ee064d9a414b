"""Reading dice notation into a tree."""

import re
from functools import lru_cache

from holotable.dice import scanner
from holotable.dice.cup import Cup
from holotable.dice.limits import MAX_BRACKETS, MAX_CHARACTERS, shown
from holotable.dice.scanner import END, NotationError
from holotable.dice.sources import GivenDice, MoreDice
from holotable.dice.syntax import (
    Bracket,
    Chain,
    Explode,
    Keep,
    Negative,
    Node,
    Reroll,
    Term,
    Test,
    value,
    written,
)
from holotable.errors import HolotableError

_TESTS = {"<": "<", ">": ">", "=": "=", "==": "="}
_TESTS |= dict.fromkeys(("<=", "=<", "≤"), "<=") | dict.fromkeys((">=", "=>", "≥"), ">=")
_TEST, _SUM, _PRODUCT = 1, 2, 3
_BINDING = dict.fromkeys(_TESTS, _TEST) | dict.fromkeys("+-", _SUM) | dict.fromkeys("*/x", _PRODUCT)
_KEEPS = {"k": "kh", "kh": "kh", "kl": "kl", "d": "dl", "dl": "dl", "dh": "dh"}
_MODIFIERS = {*_KEEPS, "!", "!=", "r", "ro", "cs"}
_SPACED_WORD = re.compile(r"\s[a-z]")


def parse(text: str) -> tuple[Node, str]:
    """The expression and its comment."""
    if not isinstance(text, str):
        raise HolotableError(f'Dice notation is text, such as "3d6+2", not {shown(text)}.')
    return _parse(text)


@lru_cache(maxsize=512)
def _parse(text: str) -> tuple[Node, str]:
    if len(text) > MAX_CHARACTERS:
        raise HolotableError(f"That roll is too long. Use at most {MAX_CHARACTERS:,} characters.")
    parser = _Parser(text)
    if parser.tokens[-1] == END:
        raise HolotableError("There is nothing to roll. Type some dice, such as 3d6+2.")
    node = parser.chain(_TEST)
    return node, "" if parser.tokens[-1] == END else parser.comment()


def reading(text: str) -> str:
    """How some notation is read, in the standard spelling."""
    return written(parse(text)[0])


class _Parser:
    """A precedence-climbing parser over a stack of tokens."""

    __slots__ = ("depth", "text", "tokens")

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = scanner.scan(text)
        self.depth = 0

    def chain(self, weakest: int) -> Node:
        """Operands joined by operators that bind at least as tightly as `weakest`."""
        tokens = self.tokens
        first = self.operand()
        steps: list[tuple[str, Node]] = []
        while (binding := _BINDING.get(tokens[-1], 0)) >= weakest:
            if binding != _TEST:
                symbol = tokens.pop()
                right = self.operand() if binding == _PRODUCT else self.chain(_PRODUCT)
                steps.append(("*" if symbol == "x" else symbol, right))
                continue
            if not steps and isinstance(first, Term) and first.hits is None:
                self.bare_count(first)
            else:
                steps.append((_TESTS[tokens.pop()], self.chain(_SUM)))
            if tokens[-1] in _TESTS:
                raise self.error("Make one test at a time, or put the first in brackets.")
        return Chain(first, steps) if steps else first

    def operand(self) -> Node:
        """A number, a bracket or some dice, with any signs before it."""
        tokens = self.tokens
        count: Node | None = 1 if tokens[-1] in ("d", "df") else self.amount()
        if count is None:
            return self.signed()
        if tokens[-1] == "d":
            tokens.pop()
            sides = self.amount()
            term = Term(count, self.percent() if sides is None else sides)
        elif tokens[-1] == "df":
            tokens.pop()
            term = Term(count, 3, fate=True)
        else:
            return count
        if tokens[-1] in _MODIFIERS:
            self.modifiers(term)
        return term

    def signed(self) -> Node:
        signs = []
        while self.tokens[-1] in ("+", "-"):
            signs.append(self.tokens.pop())
        if not signs:
            raise self.error("A number, dice such as 2d6, or a bracket belongs there.")
        return Negative(self.operand()) if signs.count("-") % 2 else self.operand()

    def amount(self) -> Node | None:
        """One number or bracket, if one is next."""
        token = self.tokens[-1]
        if token.isdigit() and token.isascii():
            return int(self.tokens.pop())
        if token != "(":
            return None
        self.depth += 1
        if self.depth > MAX_BRACKETS:
            raise self.error(f"Use at most {MAX_BRACKETS} levels of brackets.")
        self.tokens.pop()
        inner = self.chain(_TEST)
        if self.tokens[-1] != ")":
            raise self.error("Close the bracket with “)”.")
        self.tokens.pop()
        self.depth -= 1
        return Bracket(inner)

    def percent(self) -> int:
        if self.tokens[-1] != "%":
            raise self.error("After “d” comes the number of sides, % or F, as in d20.")
        self.tokens.pop()
        return 100

    def modifiers(self, term: Term) -> None:
        first = len(self.tokens)
        while self.tokens[-1] in _MODIFIERS:
            self.modify(term, first)

    def modify(self, term: Term, first: int) -> None:
        """Add the next modifier to the term, whose modifiers began at the place `first`."""
        place = len(self.tokens)
        word = self.tokens.pop()
        if word in _KEEPS:
            amount = self.amount()
            if word == "d" and amount != 1:
                self.refuse_if_set_apart(first, place)
            term.modifiers += (Keep(_KEEPS[word], 1 if amount is None else amount),)
        elif word in ("!", "!="):
            term.modifiers += (self.explosion(term, word, place),)
        elif (test := self.test()) is None:
            raise self.error(f"After “{word}” comes a face or a test, as in {word}1 or {word}<3.")
        elif word != "cs":
            term.modifiers += (Reroll(test, word == "ro"),)
        elif term.hits is None:
            term.hits = test
        else:
            raise self.error("Dice can be counted only once. Keep one “cs”.", place)

    def explosion(self, term: Term, word: str, place: int) -> Explode:
        if word == "!=":
            raise self.error("There is no “not equal” test. To explode on a 5, write !5.", place)
        if self.tokens[-1] == "!":
            raise self.error("Write one “!”: each die that it adds can explode in turn.", place)
        test = self.test()
        match test, term.sides:
            case Test(">" | ">=" | "=" as symbol, int(target)), int(sides) if target > sides:
                total = f"({term}!){symbol}{target}"
                raise self.error(f"No face is that high. To test the total, write {total}.", place)
        return Explode(test)

    def test(self) -> Test | None:
        """A modifier's test, if one is next. A lone number means that face."""
        if self.tokens[-1] not in _TESTS:
            face = self.amount()
            return None if face is None else Test("=", face)
        symbol = _TESTS[self.tokens.pop()]
        sign = self.tokens.pop() if self.tokens[-1] in ("+", "-") else "+"
        if (target := self.amount()) is None:
            raise self.error(f"After “{symbol}” comes a number or a bracket.")
        return Test(symbol, Negative(target) if sign == "-" else target)

    def bare_count(self, term: Term) -> None:
        """Read `5d10>=8` as a count, unless it could as well be a test of the total."""
        place = len(self.tokens)
        symbol = _TESTS[self.tokens.pop()]
        right = self.chain(_SUM)
        test = Test(symbol, right)
        sides, target = _fixed(term.sides), _fixed(right)
        if isinstance(right, Chain) or sides is None or target is None:
            problem = "This could test the total or count dice."
        elif not (hits := test.among(faces := term.faces(sides), target)):
            problem = "No single die can meet that test."
        elif hits == faces:
            problem = "Every die meets that test."
        else:
            term.hits = test
            self.modifiers(term)
            if _BINDING.get(self.tokens[-1], 0) > _TEST:
                raise self.error(f"To do arithmetic on a count, spell it {term}.")
            return
        limit = written(Bracket(right) if isinstance(right, Chain | Term) else right)
        raise self.error(
            f"{problem} Write ({term}){symbol}{written(right)} to test the total, "
            f"or {term}cs{symbol}{limit} to count dice.",
            place,
        )

    def comment(self) -> str:
        """What is left when the expression ends."""
        if self.tokens[-1] == ")":
            raise self.error("No bracket is open there. Remove it, or add a “(”.")
        start = scanner.position(self.text, len(self.tokens))
        if self.tokens[-1] in _MODIFIERS and self.tokens[-1] != "d":
            raise self.error("A modifier goes straight after its dice, as in 2d20kh1+5.")
        return scanner.comment(self.text, start)

    def refuse_if_set_apart(self, first: int, place: int) -> None:
        """After a space, a bare `d` is likelier more dice (`d6`) or a name (`R2D2`) than a drop."""
        start, end = scanner.position(self.text, first), scanner.position(self.text, place)
        if word := _SPACED_WORD.search(scanner.plain(self.text), start - 1, end + 1):
            advice = "Put + before more dice or # before a comment. To drop the lowest, write dl."
            raise NotationError(self.text, word.start() + 1, advice)

    def error(self, advice: str, place: int | None = None) -> NotationError:
        """A refusal that points at the next token, or at the one that was next at `place`."""
        start = scanner.position(self.text, place or len(self.tokens))
        return NotationError(self.text, start, advice)


def _fixed(node: Node) -> int | None:
    """The node's value, if it rolls no dice."""
    try:
        return node if isinstance(node, int) else value(node, Cup(GivenDice(())))
    except MoreDice:
        return None
