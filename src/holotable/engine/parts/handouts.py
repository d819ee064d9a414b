"""The GM's notes and rolled plots, which stay secret until shared."""

from collections.abc import Sequence

from holotable.engine.actions import Action, Offer
from holotable.engine.content import Generator, Rules, look_up
from holotable.engine.controls import LONGEST_TEXT, Choice, Option, Text, options
from holotable.engine.game import Part
from holotable.engine.pieces import EVERYONE, GM_ONLY, Audience, Piece, Seat
from holotable.engine.play import Play
from holotable.engine.sheets import Prose, Row, Section, Sheet
from holotable.engine.state import Scene


class Handout(Piece, frozen=True, kw_only=True):
    heading: str = "Note"
    text: str
    shared: bool = False

    @property
    def title(self) -> str:
        return self.heading

    @property
    def known_to(self) -> Audience:
        return EVERYONE if self.shared else GM_ONLY


class Plot(Handout, frozen=True, kw_only=True):
    """What a generator gave. It keeps the generator, so that a column can be rolled again."""

    generator: Generator
    picks: tuple[str, ...]

    def seen_by(self, seat: Seat, table: object) -> Piece | None:
        if seat.is_gm:
            return self
        shown = Handout(id=self.id, heading=self.heading, text=self.text, shared=True)
        return shown if self.shared else None


class Note(Action[Seat], frozen=True):
    text: str = ""

    gm_only = True

    def offer(self, scene: Scene[Rules], seat: Seat) -> Offer:
        return Offer("Write a note", (_text(),), "Only you see it until you share it.", group="GM")

    def play(self, play: Play[Rules], seat: Seat) -> None:
        play.put(Handout(text=self.text))
        play.tell(self.text, style="speech", to=GM_ONLY)


class Rewrite(Action[Handout], frozen=True):
    text: str = ""

    gm_only = True

    def offer(self, scene: Scene[Rules], handout: Handout) -> Offer:
        return Offer("Edit", (_text(handout.text),))

    def play(self, play: Play[Rules], handout: Handout) -> None:
        play.change(handout, text=self.text)
        play.tell(f"{handout.heading}, rewritten: {self.text}")


class Share(Action[Handout], frozen=True):
    gm_only = True

    def offer(self, scene: Scene[Rules], handout: Handout) -> Offer | None:
        return None if handout.shared else Offer("Show the players")

    def play(self, play: Play[Rules], handout: Handout) -> None:
        play.change(handout, shared=True)
        play.audience = EVERYONE
        play.tell(f"{handout.heading}: {handout.text}", tone="special")


class Discard(Action[Handout], frozen=True):
    gm_only = True

    def offer(self, scene: Scene[Rules], handout: Handout) -> Offer:
        return Offer("Discard")

    def play(self, play: Play[Rules], handout: Handout) -> None:
        play.remove(handout)
        play.tell(f"{handout.heading} discarded.", style="step")


class Generate(Action[Seat], frozen=True):
    generator: str = ""

    gm_only = True
    rolls = True

    def offer(self, scene: Scene[Rules], seat: Seat) -> Offer | None:
        choice = Choice("generator", "Table", options(scene.rules.generators))
        return Offer("Roll on a table", (choice,), unlisted=True) if choice.options else None

    def play(self, play: Play[Rules], seat: Seat) -> None:
        generator = look_up(play.rules.generators, self.generator)
        picks = [play.dice.pick(column.entries, column.name) for column in generator.columns]
        # A new plot takes the place of the last, unless the players have been shown that one.
        drafts = (plot for plot in play.all(Plot) if not plot.shared)
        _plot(play, generator, picks, next((p for p in drafts if p.generator == generator), None))


class Rework(Action[Plot], frozen=True):
    """Pick one column of a plot, or roll just that one again."""

    column: int = 0
    entry: str = ""

    gm_only = True
    rolls = True

    def offer(self, scene: Scene[Rules], plot: Plot) -> Offer:
        columns = plot.generator.columns
        # An entry such as "Steal or Capture" can be narrowed to either half.
        entries = dict.fromkeys(
            [*plot.picks[self.column].split(" or "), *columns[self.column].entries]
        )
        controls = (
            Choice("column", "Part", tuple(Option(n, each.name) for n, each in enumerate(columns))),
            Choice("entry", "Becomes", (Option("", "Roll again"), *options(entries)), free=True),
        )
        return Offer("Change one part", controls, unlisted=True)

    def play(self, play: Play[Rules], plot: Plot) -> None:
        column, picks = plot.generator.columns[self.column], list(plot.picks)
        picks[self.column] = self.entry or play.dice.pick(column.entries, column.name)
        _plot(play, plot.generator, picks, plot)


def _text(default: str = "") -> Text:
    return Text("text", "Note", LONGEST_TEXT, required=True, lines=True, default=default)


def _plot(play: Play[Rules], generator: Generator, picks: Sequence[str], old: Plot | None) -> None:
    plot = Plot(
        id=old.id if old else "",
        shared=old.shared if old else False,
        heading=generator.name,
        text=generator.sentence(picks),
        generator=generator,
        picks=tuple(picks),
    )
    play.tell(f"{plot.heading}: {plot.text}", dice=play.thrown(), about=[play.put(plot)])


def handout_sheet(scene: Scene[Rules], handout: Handout) -> Sheet:
    sections = [Section("", (Prose(handout.text),))]
    if isinstance(handout, Plot):
        parts = zip(handout.generator.columns, handout.picks, strict=True)
        rows = (
            Row(column.name, pick, tap=Rework.tap(column=index))
            for index, (column, pick) in enumerate(parts)
        )
        sections.append(Section("Change a part", tuple(rows), folded=True))
    return Sheet(handout.heading, "" if handout.shared else "Secret", tuple(sections))


def generators(scene: Scene[Rules]) -> Sheet | None:
    rows = tuple(
        Row(each.name, "Roll", each.note, Generate.tap(at_once=True, generator=each.name))
        for each in scene.rules.generators
    )
    return Sheet("Random tables", "", (Section("", rows),)) if rows and scene.seat.is_gm else None


def principles(scene: Scene[Rules]) -> Sheet | None:
    rows = tuple(Row(each.name, note=each.note) for each in scene.rules.principles)
    if not rows or not scene.seat.is_gm:
        return None
    return Sheet("Running the game", "", (Section("Principles", rows, folded=True),))


HANDOUTS = Part(
    pieces=(Handout, Plot),
    actions=(Note, Generate, Share, Rewrite, Rework, Discard),
    sheets={Handout: handout_sheet},
    panels=(generators, principles),
)
