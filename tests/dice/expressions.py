"""Generated notation that is small enough to check by playing every fall of its dice."""

from hypothesis import settings
from hypothesis import strategies as st


def seeded(examples):
    return settings(derandomize=True, deadline=None, max_examples=examples, database=None)


def joined(*parts):
    return st.tuples(*parts).map(lambda picked: "".join(map(str, picked)))


def one_of(words):
    return st.sampled_from(words.split())


_small = st.integers(0, 3)
_test = joined(one_of("< <= = >= >"), st.one_of(_small, _small, st.just("(1d2)")))
_dice = joined(one_of("0 1 2 2 3 3 (1d2)"), one_of("d1 d2 d3 d4 d4 dF d(1d2+1)"))
_keep = joined(one_of("kh kl dh dl"), _small)
_finite = st.one_of(_keep, joined(st.just("ro"), _test))
_endless = st.one_of(st.just("!"), joined(one_of("! r"), _test))
_count = st.one_of(st.just(""), joined(st.just("cs"), _test))


def _expressions(modifiers):
    term = joined(_dice, st.lists(modifiers, max_size=3).map("".join), _count)
    operand = joined(
        st.sampled_from(["", "", "-"]), st.just("("), st.one_of(term, _small), st.just(")")
    )
    return st.one_of(term, joined(operand, one_of("+ - * / >= < ="), operand))


finite = _expressions(_finite)
endless = _expressions(st.one_of(_finite, _endless))
anything = st.one_of(
    st.text(max_size=30),
    st.lists(
        one_of("d d d 0 1 2 6 20 999 % F + - * / x ( ) kh kl dh k r ro cs ! < > = >= # a , ²")
        | st.just(" "),
        max_size=12,
    ).map("".join),
)
