"""The GM's panels for a table's packs. Each change is an ordinary command, so it can be undone."""

from functools import partial
from typing import Any, NamedTuple

from starlette.requests import Request
from starlette.responses import Response

from holotable.engine.packs import LARGEST_PACK, Shelf, homebrew
from holotable.engine.packs.files import pack_text, write_pack
from holotable.engine.packs.hacks import HackForm
from holotable.engine.packs.layering import copy_of
from holotable.engine.packs.references import names_for
from holotable.engine.packs.shapes import Field
from holotable.engine.pieces import Pack, Refused
from holotable.errors import unknown
from holotable.web.bodies import body_as, raw_body
from holotable.web.credentials import Sitting, seated
from holotable.web.downloads import attachment
from holotable.web.homebrew.widgets import Drawer, Typed, read_group
from holotable.web.pages.rendering import panel


class Workshop(NamedTuple):
    """A GM at a table, with its packs as they stand."""

    sitting: Sitting
    shelf: Shelf[Any]
    packs: tuple[Pack, ...]

    @classmethod
    def of(cls, request: Request) -> "Workshop":
        sitting = seated(request)
        sitting.require_gm()
        state = sitting.table.state
        return cls(sitting, state.game.shelf, state.setup.packs)

    def lists(self) -> dict[str, Field]:
        fields = self.shelf.shape.fields
        return {kind: field for kind, field in fields.items() if field.shape.holds_entries}

    def kind(self, request: Request) -> tuple[str, Field]:
        kind, lists = request.path_params["kind"], self.lists()
        if kind not in lists:
            raise Refused(unknown("list", kind, lists))
        return kind, lists[kind]

    def drawer(self, content: Pack) -> Drawer:
        return Drawer(partial(names_for, content, self.shelf.references))

    async def add(self, pack: Pack, instead_of: str = "") -> None:
        command = {"action": "add_pack", "text": write_pack(pack), "instead_of": instead_of}
        await self.sitting.run(command)


async def show_index(request: Request, done: str = "") -> Response:
    shop = Workshop.of(request)

    def drawn() -> Response:
        content, own = shop.shelf.content(shop.packs), homebrew.homebrew_of(shop.packs)
        lists = [
            {
                "kind": kind,
                "label": field.label,
                "names": [entry["name"] for entry in content.get(kind, ())],
                "own": [entry["name"] for entry in own.get(kind, ()) if not entry.get("remove")],
                "removed": [entry["name"] for entry in own.get(kind, ()) if entry.get("remove")],
            }
            for kind, field in shop.lists().items()
        ]
        return panel(
            "homebrew/index.html",
            table=shop.sitting.table.id,
            credits=shop.sitting.scene.rules.credits,
            hacked=any(map(shop.shelf.is_hack, shop.packs)),
            lists=lists,
            done=done,
        )

    return await shop.sitting.weigh(drawn)


async def upload_pack(request: Request) -> Response:
    shop = Workshop.of(request)
    text = pack_text(await raw_body(request, LARGEST_PACK))
    await shop.sitting.run({"action": "add_pack", "text": text})
    return await show_index(request, "The pack is in play.")


async def remove_pack(request: Request) -> Response:
    shop, typed = Workshop.of(request), await _typed(request)
    await shop.sitting.run({"action": "remove_pack", "title": typed.get("title", "")})
    return await show_index(request, "The pack is gone. You can undo that in the log.")


async def download_pack(request: Request) -> Response:
    shop, title = Workshop.of(request), request.query_params.get("title", "")
    packs = {pack["title"]: pack for pack in shop.packs}
    if (pack := packs.get(title)) is None:
        raise Refused(unknown("pack", title, packs))
    if title == homebrew.HOMEBREW:
        # Under its usual title, it would take the place of another table's own.
        pack = pack | {"title": f"{shop.sitting.scene.setup.name} homebrew"}
    return attachment(write_pack(pack).encode(), f"{pack['title']}.toml", "application/toml")


async def show_entry(request: Request) -> Response:
    """The form to `edit` an entry or to `copy` one; with neither, for a new one."""
    shop, query = Workshop.of(request), request.query_params
    (kind, field), name = shop.kind(request), query.get("edit") or query.get("copy", "")

    def drawn() -> Response:
        content = shop.shelf.content(shop.packs)
        entry = homebrew.entry_named(content, kind, name) or {}
        if name and not entry:
            raise Refused(f"“{name:.60}” is no longer in the game. Choose another.")
        if "copy" in query:
            entry = copy_of(entry) | {"name": f"My {name}"}
        return panel(
            "homebrew/entry.html",
            table=shop.sitting.table.id,
            kind=kind,
            label=field.label,
            name=name,
            editing="edit" in query,
            changed=homebrew.has_changed(shop.shelf, shop.packs, kind, name),
            form=shop.drawer(content).group(field.shape.each, entry, "", (kind,)),
        )

    return await shop.sitting.weigh(drawn)


async def save_entry(request: Request) -> Response:
    typed, shop = await _typed(request), Workshop.of(request)
    (kind, field), edited = shop.kind(request), request.query_params.get("edit")
    entry = read_group(typed, field.shape.each, sparse=True)
    name = entry["name"] = edited or entry.get("name", "")
    if not edited and homebrew.entry_named(shop.shelf.content(shop.packs), kind, name):
        raise Refused(f"There is a “{name}” already. Give this one a name of its own.")
    await shop.add(homebrew.with_entry(shop.shelf, shop.packs, kind, entry))
    return await show_index(request, f"{name} is saved, and ready to use.")


async def remove_entry(request: Request) -> Response:
    name, shop = (await _typed(request)).get("name", ""), Workshop.of(request)
    await shop.add(homebrew.without_entry(shop.shelf, shop.packs, shop.kind(request)[0], name))
    return await show_index(request, f"{name} is out of the game.")


async def restore_entry(request: Request) -> Response:
    name, shop = (await _typed(request)).get("name", ""), Workshop.of(request)
    await shop.add(homebrew.reverted(shop.packs, shop.kind(request)[0], name))
    return await show_index(request, f"{name} is back as it was.")


async def show_hack(request: Request) -> Response:
    shop = Workshop.of(request)

    def drawn() -> Response:
        hack = HackForm(shop.shelf, shop.packs)
        return panel(
            "homebrew/hack.html",
            table=shop.sitting.table.id,
            book=shop.shelf.printed["title"],
            unfolded=shop.shelf.rules.retitled_by,
            form=shop.drawer(hack.values).group(hack.shape, hack.values, "", ()),
        )

    return await shop.sitting.weigh(drawn)


async def save_hack(request: Request) -> Response:
    typed, shop = await _typed(request), Workshop.of(request)
    hack = HackForm(shop.shelf, shop.packs)
    pack = hack.filled(read_group(typed, hack.shape, sparse=False))
    await shop.add(pack, instead_of=hack.pack.get("title", ""))
    return await show_index(request, f"This table now plays {pack['title']}.")


async def _typed(request: Request) -> Typed:
    return await body_as(request, dict[str, str])
