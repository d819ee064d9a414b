"""The layout of a tactical display."""

from cmath import phase
from itertools import combinations
from math import degrees
from random import Random

import pytest

from holotable.engine.tactical import Contact, Flyer, Link, Tactical
from holotable.web.pages.rendering import render
from holotable.web.pages.scope import lay_out

ARCS = ("forward", "right", "left", "rear")


def arc_of(mark, other):
    bearing = (degrees(phase(other.at - mark.at)) - mark.heading + 45) % 360
    return ("forward", "right", "rear", "left")[int(bearing // 90)]


def contact(number, **more):
    return Contact(
        **{
            "id": str(number),
            "name": "Craft",
            "side": "AB"[number % 2],
            "outline": "fighter",
            **more,
        }
    )


@pytest.mark.parametrize("arc", ARCS)
@pytest.mark.parametrize("counter_arc", ARCS)
def test_each_of_a_pair_is_drawn_in_the_others_true_arc(arc, counter_arc):
    link = Link("0", "1", 0.1, "4 hexes", arc=arc, counter_arc=counter_arc)
    one, other = lay_out(Tactical((contact(0), contact(1)), (link,))).marks
    assert (arc_of(one, other), arc_of(other, one)) == (arc, counter_arc)


@pytest.mark.parametrize("seed", range(20))
def test_no_two_craft_overlap_and_all_are_in_view(seed):
    chance = Random(seed)
    pairs = {frozenset((n, chance.randrange(1 - n % 2, 12, 2))) for n in range(12)}
    links = tuple(
        Link(*map(str, sorted(pair)), chance.random(), "", "", *chance.choices(ARCS, k=2))
        for pair in sorted(pairs, key=sorted)
    )
    scope = lay_out(Tactical((*map(contact, range(12)), contact(12, down=True)), links))
    assert len(scope.lines) == len(pairs)
    for mark in (*scope.marks, *scope.wrecks):
        assert 0 < mark.at.real < scope.size.real
        assert 0 < mark.at.imag < scope.size.imag
    assert min(abs(one.at - other.at) for one, other in combinations(scope.marks, 2)) > 200


def test_a_name_stays_text_and_a_missile_is_drawn():
    contacts = (contact(0, name="<b>Zoë</b>"), contact(1))
    display = Tactical(contacts, (Link("0", "1", 1, "9 hexes"),), (Flyer("missile", "0", "1", ""),))
    drawing = render("diagrams/tactical.html", diagram=display)
    assert "<b>" not in drawing
    assert "&lt;b&gt;Zoë" in drawing
    assert 'class="warhead"' in drawing
