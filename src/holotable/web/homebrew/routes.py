"""Where packs and character files come into a table, and leave it."""

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from holotable.engine.character_files import LARGEST_FILE, file_text, to_file
from holotable.engine.characters import Character
from holotable.engine.controls import LONGEST_NAME
from holotable.engine.packs.files import LARGEST_PACK, game_of, read_pack, title_of
from holotable.engine.parts.visitors import Irregular
from holotable.web.bodies import raw_body
from holotable.web.credentials import require_host, seated
from holotable.web.downloads import attachment
from holotable.web.homebrew import editor
from holotable.web.pages.home import sit_as_gm
from holotable.web.pages.rendering import panel
from holotable.web.server import server


async def start_with_pack(request: Request) -> Response:
    await require_host(request)
    pack = read_pack(await raw_body(request, LARGEST_PACK))
    name = title_of(pack)[:LONGEST_NAME]
    table = await server(request).tables.create(game_of(pack), name, packs=[pack])
    return await sit_as_gm(request, table)


async def download_character(request: Request) -> Response:
    scene = seated(request).scene
    character = scene.need(Character, request.path_params["character"])
    content = msgspec.json.format(msgspec.json.encode(to_file(scene.game, character)))
    return attachment(content + b"\n", f"{character.name}.json", "application/json")


async def upload_character(request: Request) -> Response:
    sitting = seated(request)
    text = file_text(await raw_body(request, LARGEST_FILE))
    revision = await sitting.run({"action": "bring_character", "text": text})
    waiting = (each for each in sitting.table.state.all(Irregular) if each.origin == revision)
    problems = [problem for each in waiting for problem in each.problems]
    return panel("homebrew/arrival.html", problems=problems, gm=sitting.scene.rules.gm_title)


ROUTES: list[BaseRoute] = [
    Route("/host/packs", start_with_pack, methods=["POST"]),
    Route("/t/{table}/characters", upload_character, methods=["POST"]),
    Route("/t/{table}/characters/{character}", download_character),
    Route("/t/{table}/packs", editor.show_index),
    Route("/t/{table}/packs", editor.upload_pack, methods=["POST"]),
    Route("/t/{table}/packs/file", editor.download_pack),
    Route("/t/{table}/packs/remove", editor.remove_pack, methods=["POST"]),
    Route("/t/{table}/hack", editor.show_hack),
    Route("/t/{table}/hack", editor.save_hack, methods=["POST"]),
    Route("/t/{table}/entries/{kind}", editor.show_entry),
    Route("/t/{table}/entries/{kind}", editor.save_entry, methods=["POST"]),
    Route("/t/{table}/entries/{kind}/remove", editor.remove_entry, methods=["POST"]),
    Route("/t/{table}/entries/{kind}/restore", editor.restore_entry, methods=["POST"]),
]
