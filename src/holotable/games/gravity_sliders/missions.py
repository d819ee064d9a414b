"""Around a mission: the briefing before it, and the restocking and rewards after."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from holotable.engine.actions import Action, Offer
from holotable.engine.content import listed, look_up
from holotable.engine.controls import Choice, Control, Option, Picks, Toggle, options
from holotable.engine.game import Part
from holotable.engine.parts.rolls import Request
from holotable.engine.parts.turns import Fight
from holotable.engine.pieces import GM_ONLY, Piece, Pieces, Seat
from holotable.engine.play import Play
from holotable.engine.sheets import Row, Section, Sheet
from holotable.engine.state import Scene
from holotable.games.gravity_sliders.building import slot_name
from holotable.games.gravity_sliders.firefight import with_team
from holotable.games.gravity_sliders.gear import carry
from holotable.games.gravity_sliders.manual import Manual, Reward
from holotable.games.gravity_sliders.rules import briefing, number_choice
from holotable.games.gravity_sliders.sliders import Skill, Slider

Tier = Literal["minor", "major"]


class Briefing(Piece, frozen=True, kw_only=True):
    """What the team was `told`. What went `unsaid` is the GM's, as possible trouble (GS-36)."""

    subject: str
    told: tuple[str, ...]
    unsaid: tuple[str, ...] = ()

    public = True

    @property
    def title(self) -> str:
        return self.subject

    def seen_by(self, seat: Seat, table: Pieces) -> Piece:
        return self if seat.is_gm else Briefing(id=self.id, subject=self.subject, told=self.told)


class Brief(Action[Seat], frozen=True):
    about: str = ""
    picks: tuple[str, ...] = ()

    gm_only = True
    rolls = True

    def offer(self, scene: Scene[Manual], seat: Seat) -> Offer | None:
        if not (tables := scene.rules.briefings):
            return None
        table = listed(tables, self.about) or tables[0]
        hint = f"The team is told {table.told} things. Whatever you do not choose is rolled."
        controls = (
            Choice("about", "About the", options(tables)),
            Picks("picks", "Choose", options(table.entries), most=table.told, hint=hint),
        )
        return Offer("Pick a briefing by hand", controls, group="GM")

    def play(self, play: Play[Manual], seat: Seat) -> None:
        table = look_up(play.rules.briefings, self.about)
        told = briefing(play.dice, table, self.picks)
        unsaid = tuple(entry for entry in table.entries if entry not in told)
        earlier = next((each.id for each in play.all(Briefing) if each.subject == table.name), "")
        play.put(Briefing(id=earlier, subject=table.name, told=told, unsaid=unsaid))
        play.tell(f"{table.name} briefing: {'. '.join(told)}.", dice=play.thrown())
        if unsaid:
            claims = ", ".join(f"“{entry}”" for entry in unsaid)
            play.tell(f"Not mentioned, so perhaps untrue: {claims}.", style="step", to=GM_ONLY)


def briefing_sheet(scene: Scene[Manual], brief: Briefing) -> Sheet:
    sections = (
        Section("", tuple(map(Row, brief.told))),
        Section(
            "Secret: not mentioned, so perhaps untrue", tuple(map(Row, brief.unsaid)), folded=True
        ),
    )
    return Sheet.of(brief.subject, "The briefing", *sections)


def briefings(scene: Scene[Manual]) -> Sheet | None:
    rows = tuple(
        Row(table.name, "Roll", table.note, Brief.tap(at_once=True, about=table.name))
        for table in scene.rules.briefings
    )
    return Sheet("Roll a briefing", "", (Section("", rows),)) if rows and scene.seat.is_gm else None


class Prize(Request, frozen=True, kw_only=True):
    """The GM has picked a reward's tier, and the player picks the reward (GS-33)."""

    who: str
    tier: Tier


def _award(play: Play[Manual], who: Slider, tier: Tier) -> None:
    prompt = f"{who.name} has earned a {tier} reward."
    Prize(owner=who.owner, prompt=prompt, who=who.id, tier=tier).ask(play)


class GiveReward(Action[Slider], frozen=True):
    tier: Tier = "minor"

    gm_only = True

    def offer(self, scene: Scene[Manual], who: Slider) -> Offer | None:
        tiers = tuple(
            Option(tier, tier.title(), ", or ".join(each.name.lower() for each in rewards))
            for tier in ("minor", "major")
            if (rewards := _rewards(scene.rules, tier))
        )
        offer = Offer("Reward", (Choice("tier", "Size", tiers),), "The player picks.", group="GM")
        return offer if tiers and who.is_player else None

    def play(self, play: Play[Manual], who: Slider) -> None:
        _award(play, who, self.tier)


def _rewards(manual: Manual, tier: str) -> list[Reward]:
    return [reward for reward in manual.rewards if reward.tier == tier]


class ChooseReward(Action[Prize], frozen=True):
    reward: str = ""
    number: int = 0
    gear: str = ""
    slot: int = 0

    def offer(self, scene: Scene[Manual], prize: Prize) -> Offer | None:
        rewards, who = _rewards(scene.rules, prize.tier), scene.get(Slider, prize.who)
        if not rewards or who is None:
            return None
        controls = (Choice("reward", "Reward", options(rewards)), *self._details(scene.rules, who))
        return Offer("Choose a reward", controls, primary=True)

    def _details(self, manual: Manual, who: Slider) -> Iterator[Control]:
        if (reward := listed(manual.rewards, self.reward)) is None:
            return
        match reward.effect:
            case "number":
                yield number_choice(manual)
            case "gear":
                yield Choice("gear", "Gear", options(manual.stock("pick")))
            case "improve":
                once = "A skill can be improved only once (GS-4)."
                slots = (
                    Option(slot, slot_name(slot, skill), barred=once if skill.improved else "")
                    for slot, skill in enumerate(who.skills, 1)
                )
                yield Choice("slot", "Skill", tuple(slots))

    def play(self, play: Play[Manual], prize: Prize) -> None:
        reward, who = look_up(play.rules.rewards, self.reward), play.need(Slider, prize.who)
        who = play.change(who, rewards=(*who.rewards, reward.effect))
        play.tell(f"{who.name} takes a reward: {self._grant(play, who, reward)}.", tone="great")

    def _grant(self, play: Play[Manual], who: Slider, reward: Reward) -> str:
        match reward.effect:
            case "number":
                play.change(who, number=self.number)
                return f"number {who.number} becomes {self.number}"
            case "gear":
                carry(play, who, who.fresh(look_up(play.rules.gear, self.gear)))
                return self.gear
            case "health":
                most = who.max_health + reward.health
                play.change(who, health=who.health + reward.health, max_health=most)
                return f"Health now goes up to {most}"
            case "improve":
                skill = replace(who.skills[self.slot - 1], improved=True)
                play.put(who.with_skill(self.slot, skill))
                return f"“{slot_name(self.slot, skill)}” works twice a game night"
            case "slot":
                play.change(who, skills=(*who.skills, Skill()))
                return "another skill slot"


class Restock(Action[Seat], frozen=True):
    reward: bool = True

    gm_only = True

    def offer(self, scene: Scene[Manual], seat: Seat) -> Offer:
        reward = Toggle("reward", "Give each player a minor reward", hint="As is usual.")
        hint = "The team heals, and its Earth gear is made good. Alien gear stays as it is."
        barred = (
            "The team restocks between missions. End the fight first." if scene.one(Fight) else ""
        )
        return Offer("Restock between missions", (reward,), hint, barred, group="GM")

    def play(self, play: Play[Manual], seat: Seat) -> None:
        play.tell("Back at base", style="heading")
        play.tell("The team is healed, and its Earth gear is refilled, mended and replaced.")
        for who in filter(with_team, play.all(Slider)):
            items = tuple(
                item if item.gear.alien else replace(who.fresh(item.gear), name=item.name)
                for item in who.items
            )
            health = max(who.health, who.max_health)
            play.change(who, items=items, health=health, stunned=0, aid={})
            if self.reward and who.is_player and not who.hidden and _rewards(play.rules, "minor"):
                _award(play, who, "minor")


MISSIONS = Part(
    pieces=(Briefing, Prize),
    actions=(Brief, GiveReward, ChooseReward, Restock),
    sheets={Briefing: briefing_sheet},
    panels=(briefings,),
)
