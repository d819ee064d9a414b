"""Printing from a table. A seat can print only what its scene holds."""

from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from holotable.engine.characters import Character
from holotable.engine.parts.turns import Fight
from holotable.engine.pieces import Piece
from holotable.errors import HolotableError, unknown
from holotable.printing import SIZES, Printout, Size
from holotable.tables.exports import file_name
from holotable.web.credentials import Sitting, seated
from holotable.web.downloads import attachment
from holotable.web.pages.feed import invite_link
from holotable.web.pages.rendering import panel

_FOR_THE_GM = ("npcs", "stock", "invite")
_KINDS = ("sheet", "blank", "rules", *_FOR_THE_GM)


async def print_panel(request: Request) -> Response:
    sitting = seated(request)
    scene = sitting.scene
    pieces = sorted(
        (piece for piece in scene.pieces.values() if not isinstance(piece, Fight)),
        key=lambda piece: (piece.owner != scene.seat.id, not isinstance(piece, Character)),
    )
    titles = {each.id: sheet.title for each in pieces if (sheet := scene.game.sheet(scene, each))}
    return panel(
        "table/print.html",
        table=sitting.table.id,
        titles=titles,
        is_gm=scene.seat.is_gm,
        has_npcs=any(not each.owner for each in scene.all(Character)),
        has_stock=bool(scene.game.foes(scene.rules)),
    )


async def printout(request: Request) -> Response:
    sitting, kind = seated(request), request.path_params["kind"]
    paper = request.query_params.get("paper", SIZES[0]).casefold()
    if (size := next((each for each in SIZES if each == paper), None)) is None:
        raise HolotableError(unknown("paper", paper, SIZES))
    if kind not in _KINDS:
        raise HolotableError(unknown("printout", kind, _KINDS))
    if kind in _FOR_THE_GM:
        sitting.require_gm()
    piece = sitting.scene.get(Piece, request.query_params.get("of", ""))
    made = await sitting.weigh(_printer(sitting, kind, piece, size))
    name = file_name(sitting.table, f"-{kind}-{size}.pdf", piece.title if piece else "")
    return attachment(made.pdf, name, "application/pdf")


def _printer(
    sitting: Sitting, kind: str, piece: Piece | None, size: Size
) -> Callable[[], Printout]:
    scene, link = sitting.scene, invite_link(sitting.server, sitting.table.invite)

    def make() -> Printout:
        # The PDF library is slow to load, and most evenings print nothing.
        from holotable.printing import documents

        match kind:
            case "sheet":
                return documents.sheets(scene, [piece] if piece else [], size)
            case "npcs":
                npcs = (each for each in scene.all(Character) if not each.owner)
                return documents.cards(scene, npcs, size)
            case "stock":
                return documents.cards(scene, scene.game.foes(scene.rules), size)
            case "invite":
                return documents.invitation(scene, link, size)
            case "blank":
                return documents.blank(scene, size)
        return documents.reference(scene, size)

    return make


ROUTES: list[BaseRoute] = [
    Route("/t/{table}/print", print_panel),
    Route("/t/{table}/print/{kind}", printout),
]
