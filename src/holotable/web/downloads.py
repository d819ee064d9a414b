"""A seat's export and story, as files for a browser to save."""

from urllib.parse import quote

from starlette.responses import Response

from holotable.tables.exports import export, file_name, story
from holotable.web.credentials import Sitting


async def export_file(sitting: Sitting) -> Response:
    sitting.pace()
    async with sitting.server.one_export:
        content = await export(sitting.table, sitting.seat)
    return attachment(content, file_name(sitting.table, ".json"), "application/json")


async def story_file(sitting: Sitting) -> Response:
    sitting.pace()
    async with sitting.server.one_export:
        content = await story(sitting.table, sitting.seat)
    return attachment(content, file_name(sitting.table, ".md"), "text/markdown")


def attachment(content: bytes, name: str, media_type: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, headers={"Content-Disposition": disposition}, media_type=media_type)
