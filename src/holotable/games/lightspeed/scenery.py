"""Things to break or to hide behind (page 28)."""

from holotable.engine.characters import Character
from holotable.engine.play import Play
from holotable.engine.sheets import Glance, Section, Sheet, Stat, Track
from holotable.engine.state import Scene
from holotable.games.lightspeed.book import Book
from holotable.games.lightspeed.listings import Amount
from holotable.games.lightspeed.rules.damage import Cover, Harm, through_cover


class Scenery(Character, frozen=True, kw_only=True):
    kd: Amount
    sdp: Amount
    full_sdp: Amount

    @property
    def down(self) -> bool:
        return self.sdp == 0

    @property
    def shape(self) -> str:
        return "scenery"

    @property
    def cover(self) -> Cover:
        return Cover(self.kd, self.sdp)

    def plain_to_see(self) -> tuple[str, ...]:
        return ("Destroyed",) if self.down else ()

    def glance(self) -> Glance:
        track = Track("SDP", self.sdp, self.full_sdp)
        return Glance(f"KD {self.kd:,} · SDP {self.full_sdp:,}", (track,), self.plain_to_see())


def ready_scenery(book: Book) -> list[Scenery]:
    return [Scenery(name=it.name, kd=it.kd, sdp=it.sdp, full_sdp=it.sdp) for it in book.objects]


def batter(play: Play[Book], thing: Scenery, points: int, harm: Harm) -> None:
    """Stunning damage does nothing to an object, and no margin skips its KD (LS-64, LS-66)."""
    _, left = through_cover(0 if harm.stunning else points, thing.cover)
    wear(play, thing, left)


def wear(play: Play[Book], thing: Scenery, left: Cover) -> None:
    lost = thing.sdp - left.sdp
    play.tell(
        f"{thing.name} (KD {thing.kd:,}) loses {lost:,} SDP, and has {left.sdp:,} left.",
        style="step",
        numbers_of=[thing],
        otherwise=f"{thing.name} is {'damaged' if lost else 'unmarked'}.",
    )
    if play.change(thing, sdp=left.sdp).down and lost:
        play.tell(f"{thing.name} is destroyed.", tone="special", about=[thing])


def scenery_sheet(scene: Scene[Book], thing: Scenery) -> Sheet:
    items = (Stat("KD", thing.kd), *thing.glance().tracks)
    return Sheet(thing.name, "Object", (Section("", items),))
