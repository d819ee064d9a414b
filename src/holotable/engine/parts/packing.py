"""Adding packs to a table in play, and taking them away."""

from holotable.engine.actions import Action, Offer
from holotable.engine.content import Rules
from holotable.engine.controls import Choice, Text, options
from holotable.engine.packs import LARGEST_PACK, read_pack
from holotable.engine.packs.files import title_of
from holotable.engine.packs.homebrew import HOMEBREW, summary
from holotable.engine.pieces import GM_ONLY, Seat
from holotable.engine.play import Play
from holotable.engine.state import Scene
from holotable.engine.trials import shelve


class AddPack(Action[Seat], frozen=True):
    """It takes the place of any pack with its title, or with the one given in `instead_of`."""

    text: str = ""
    instead_of: str = ""

    gm_only = True

    def offer(self, scene: Scene[Rules], seat: Seat) -> Offer:
        example = ('title = "My pack"',)
        controls = (
            Text("text", "The pack", LARGEST_PACK, required=True, lines=True, examples=example),
            Choice("instead_of", "Instead of", options(["", *_titles(scene)]), more=True),
        )
        return Offer("Add a pack", controls, unlisted=True)

    def play(self, play: Play[Rules], seat: Seat) -> None:
        pack, titles = read_pack(self.text.encode(errors="replace")), _titles(play)
        title = title_of(pack)
        ousted = [index for index, each in enumerate(titles) if each in (title, self.instead_of)]
        packs = [each for index, each in enumerate(play.setup.packs) if index not in ousted]
        packs.insert(min(ousted, default=len(packs)), pack)
        earlier = play.setup.packs
        shelve(play, packs)
        if title != HOMEBREW:
            play.tell(f"Pack {'updated' if ousted else 'added'}: {title}.", style="step")
            return
        play.tell("The table’s homebrew has changed.", style="step")
        # A new entry may be a surprise for the players.
        for change in summary(play.game.shelf, earlier, play.setup.packs):
            play.tell(f"{change[0].upper()}{change[1:]}.", style="step", to=GM_ONLY)


class RemovePack(Action[Seat], frozen=True):
    title: str = ""

    gm_only = True

    def offer(self, scene: Scene[Rules], seat: Seat) -> Offer | None:
        titles = Choice("title", "Pack", options(_titles(scene)))
        return Offer("Remove a pack", (titles,), unlisted=True) if titles.options else None

    def play(self, play: Play[Rules], seat: Seat) -> None:
        shelve(play, [pack for pack in play.setup.packs if pack["title"] != self.title])
        play.tell(f"Pack removed: {self.title}.", style="step")


def _titles(scene: Scene[Rules]) -> list[str]:
    return [pack["title"] for pack in scene.setup.packs]
