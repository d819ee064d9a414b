"""What a seat can touch: its buttons, and the taps on a sheet that are its own to make."""

from msgspec import Struct
from msgspec.structs import replace

from holotable.engine.actions import subject_kind, subjects
from holotable.engine.content import Rules
from holotable.engine.pieces import Piece
from holotable.engine.sheets import Item, Row, Sheet, Stat, Tap
from holotable.engine.state import Scene
from holotable.engine.views import buttons


class Key(Struct, frozen=True):
    """A button as it is drawn. Its form is fetched only when it is pressed."""

    label: str
    tap: Tap
    group: str
    primary: bool
    barred: str
    rolls: bool


def keys(scene: Scene[Rules], piece: Piece) -> list[Key]:
    return [
        Key(
            offer.label,
            # A barred button opens its form, which gives the reason.
            Tap(button.action, on=button.on, at_once=button.at_once and not offer.barred),
            offer.group,
            offer.primary,
            offer.barred,
            button.rolls,
        )
        for button in buttons(scene, piece)
        if not (offer := button.offer).unlisted
    ]


def within_reach(scene: Scene[Rules], sheet: Sheet, piece: Piece | None) -> Sheet:
    """The sheet with each tap aimed at the piece that takes it, less those this seat cannot."""
    actors: dict[tuple[str, str], str | None] = {}

    def aimed(item: Item) -> Item:
        if not isinstance(item, Stat | Row) or (tap := item.tap) is None:
            return item
        if (tap.action, tap.on) not in actors:
            actors[tap.action, tap.on] = _actor(scene, tap, piece)
        on = actors[tap.action, tap.on]
        return replace(item, tap=None if on is None else replace(tap, on=on))

    sections = (replace(each, items=tuple(map(aimed, each.items))) for each in sheet.sections)
    return replace(sheet, sections=tuple(sections))


def _actor(scene: Scene[Rules], tap: Tap, piece: Piece | None) -> str | None:
    """The id of the piece that would act; "" leaves it to the table, and `None` is nobody."""
    action = scene.game.actions.get(tap.action)
    if action is None or scene.seat.role == "tv":
        return None
    able = [each.id for each in subjects(scene, action)]
    wanted = tap.on or (piece.id if piece and isinstance(piece, subject_kind(action)) else "")
    return wanted if (wanted in able if wanted else able) else None
