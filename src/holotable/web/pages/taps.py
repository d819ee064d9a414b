"""What a seat can touch: its buttons, and the taps on a sheet that are its own to make."""

from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from holotable.engine.content import Rules
from holotable.engine.pieces import Piece
from holotable.engine.sheets import Item, Row, Sheet, Stat, Tap
from holotable.engine.state import Scene
from holotable.engine.views import Button, Card, buttons, tapped
from holotable.web.refusals import SURVIVING


class Key(Struct, frozen=True):
    """A button as it is drawn. Its form is fetched only when it is pressed.

    A `backstage` one is for running the table rather than playing, and goes to a sheet's foot.
    """

    label: str
    tap: Tap
    group: str
    primary: bool
    hint: str
    barred: bool
    rolls: bool
    backstage: bool


def keys(scene: Scene[Rules], piece: Piece) -> list[Key]:
    return [
        Key(
            offer.label,
            # A barred button opens its form, which gives the reason.
            Tap(button.action, on=button.on, at_once=button.at_once and not offer.barred),
            offer.group,
            offer.primary,
            offer.hint,
            bool(offer.barred),
            button.rolls,
            scene.game.actions[button.action].gm_only or offer.group in ("Characters", "GM"),
        )
        for button in buttons(scene, piece, SURVIVING)
        if not (offer := button.offer).unlisted
    ]


def within_reach(scene: Scene[Rules], card: Card) -> Sheet:
    """The sheet with each tap aimed at the piece that takes it, less those this seat cannot."""

    @cache
    def button(action: str, on: str) -> Button | None:
        with SURVIVING:
            return tapped(scene, card.id, Tap(action, on=on))
        return None

    def aimed(item: Item) -> Item:
        if not isinstance(item, Stat | Row) or (tap := item.tap) is None:
            return item
        live = button(tap.action, tap.on)
        if live is None:
            return replace(item, tap=None)
        # The page knows whose sheet it is, so a dozen pirates can share one drawing.
        return item if live.on == card.id else replace(item, tap=replace(tap, on=live.on))

    sections = (replace(each, items=tuple(map(aimed, each.items))) for each in card.sheet.sections)
    return replace(card.sheet, sections=tuple(sections))
