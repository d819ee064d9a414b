"""What one page shows of a seat's scene, as named parts that can be replaced one by one."""

from msgspec.structs import replace

from holotable.engine.characters import CREW, Figure
from holotable.engine.content import Rules
from holotable.engine.decisions import Waiting
from holotable.engine.parts.building import needs_character
from holotable.engine.parts.turns import Fight
from holotable.engine.pieces import Piece, Seat
from holotable.engine.sheets import Diagram, Sheet
from holotable.engine.state import Scene
from holotable.engine.views import Card, cards, cards_of
from holotable.web.pages.drawing import HUES
from holotable.web.pages.layouts import grouped, lead, needs_search
from holotable.web.pages.prompts import ambush_prompts, decision_prompts, turn_prompt, waits_for
from holotable.web.pages.rendering import part
from holotable.web.pages.taps import Key, keys, within_reach
from holotable.web.refusals import SURVIVING

Parts = dict[str, str]

_PLACES = ("diagrams", "pinned", "fight", "cards", "panels")


class Screen:
    """One page's outlook. It follows whoever is up, until its user opens someone else."""

    def __init__(self, table_id: str, opened: str = "") -> None:
        self.opened = opened
        self._table_id = table_id
        self._up: list[str] | None = None

    def parts(self, scene: Scene[Rules]) -> Parts:
        fight = scene.one(Fight)
        up = fight.up(scene) if fight else []
        shown = self._follow(scene, up)
        table_keys = keys(scene, scene.seat)
        own_keys = keys(scene, shown) if shown else []
        prompts = list(decision_prompts(scene))
        if up and not any(each.holds_turn for each in scene.all(Waiting)):
            acting = shown is not None and shown.id in up and shown.controlled_by(scene.seat)
            prompts.append(turn := turn_prompt(scene, up, shown, own_keys if acting else []))
            own_keys = [key for key in own_keys if key not in turn.keys]
        prompts += ambush_prompts(scene)
        # On a phone there is room at the thumb for one thing to do next.
        pressed = any(prompt.urgent for prompt in prompts)
        next_keys = [key for key in table_keys if key.primary and not pressed]
        parts = {
            "title": part("parts/title.html", name=scene.setup.name, game=scene.rules.title),
            "prompts": part(
                "parts/prompts.html",
                prompts=sorted(prompts, key=lambda prompt: not prompt.urgent),
                keys=next_keys,
            ),
            **_roster(scene, up, shown),
            **self._cards(scene),
        }
        if scene.seat.role != "tv":
            tools = [key for key in table_keys if key not in next_keys]
            parts["tools"] = part("parts/tools.html", keys=tools)
            parts |= self._sheet(scene, shown, own_keys) if shown else {"sheet": _welcome(scene)}
        return parts

    def _follow(self, scene: Scene[Rules], up: list[str]) -> Figure | None:
        """The figure whose sheet is open."""
        if scene.seat.role == "tv":
            return None
        acting = (scene.need(Figure, who) for who in up)
        mine = [figure for figure in acting if figure.controlled_by(scene.seat)]
        if mine and self._up not in (None, up) and self.opened not in up:
            self.opened = ""
        self._up = up
        return scene.get(Figure, self.opened) or next(
            iter(mine or _played(scene) or _party(scene)), None
        )

    def _sheet(self, scene: Scene[Rules], figure: Figure, own_keys: list[Key]) -> Parts:
        """Each section is a part of its own, so that a wound does not redraw every skill."""
        known = next(cards_of(scene, [figure], SURVIVING), None)
        sheet = within_reach(scene, known) if known else Sheet(figure.name)
        frame = part(
            "parts/sheet.html",
            table=self._table_id,
            id=figure.id,
            sheet=replace(sheet, sections=()),
            count=len(sheet.sections),
            lead=lead(sheet),
            searchable=needs_search(sheet),
            tags=figure.glance().tags,
            concealed=known is None,
            keys=own_keys,
            visiting=not figure.controlled_by(scene.seat),
        )
        return {"sheet": frame} | {
            f"section {index}": part("parts/section.html", section=section)
            for index, section in enumerate(sheet.sections)
        }

    def _cards(self, scene: Scene[Rules]) -> Parts:
        parts: Parts = {}
        places: dict[str, list[str]] = {name: [] for name in _PLACES}
        for card in cards(scene, SURVIVING):
            piece = scene.pieces.get(card.id)
            its_keys = keys(scene, piece) if piece else []
            places[_place(card, piece, its_keys)].append(card.id)
            parts[f"card {card.id}"] = part(
                "parts/card.html",
                table=self._table_id,
                id=card.id,
                sheet=within_reach(scene, card),
                keys=its_keys,
                is_gm=scene.seat.is_gm,
            )
        return parts | {name: part("parts/cards.html", ids=ids) for name, ids in places.items()}


def _played(scene: Scene[Rules]) -> list[Figure]:
    """This seat's figures. One in the fight, such as its craft, comes before one that is not."""
    seat, fight = scene.seat, scene.one(Fight)
    own = [each for each in scene.all(Figure) if each.owner and waits_for(seat, each)]
    return sorted(
        own, key=lambda each: (not (fight and fight.includes(each)), each.owner != seat.id)
    )


def _party(scene: Scene[Rules]) -> list[Figure]:
    """For the GM, once every player has a character and the welcome has done its job."""
    party = [figure for figure in scene.all(Figure) if figure.owner]
    players = {seat.id for seat in scene.all(Seat) if not seat.is_gm}
    ready = players and players <= {figure.owner for figure in party}
    return party if scene.seat.is_gm and ready else []


def _place(card: Card, piece: Piece | None, its_keys: list[Key]) -> str:
    """A card that holds this seat's likely next move is pinned where it will be seen."""
    if any(isinstance(item, Diagram) for each in card.sheet.sections for item in each.items):
        return "diagrams"
    if any(key.primary for key in its_keys):
        return "pinned"
    return "fight" if isinstance(piece, Fight) else "cards" if piece else "panels"


def _roster(scene: Scene[Rules], up: list[str], shown: Figure | None) -> Parts:
    figures = sorted(scene.all(Figure), key=lambda figure: figure.side != CREW)
    sides = [(side, [each.id for each in its]) for side, its in grouped(figures, "side")]
    parts = {"roster": part("parts/roster.html", sides=sides)}
    for index, figure in enumerate(figures):
        player, glance = scene.get(Seat, figure.owner), figure.glance()
        if figure.known_to is not None:
            glance = replace(glance, tags=("Hidden", *glance.tags))
        parts[f"figure {figure.id}"] = part(
            "parts/figure.html",
            id=figure.id,
            name=figure.name,
            player=player.name if player and not scene.setup.solo else "",
            glance=glance,
            hue=f"hue-{index % HUES}" if figure.side == CREW else "foe",
            down=figure.down,
            up=figure.id in up,
            open=figure is shown,
            opens=scene.seat.role != "tv",
        )
    return parts


def _welcome(scene: Scene[Rules]) -> str:
    rules = scene.rules
    return part(
        "parts/welcome.html",
        title=rules.title,
        premise=rules.premise or rules.tagline,
        playing=needs_character(scene),
    )
