"""Forms: a command as it is drawn while its user is still making up their mind."""

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from holotable.engine import views
from holotable.engine.commands import Command
from holotable.engine.controls import Points, Text
from holotable.engine.log import Die, History
from holotable.engine.pieces import GM
from holotable.web.bodies import body_as
from holotable.web.credentials import seated
from holotable.web.pages.rendering import render

_VERBS = {"amend": "Amend", "build": "Join the crew", "roll": "Roll"} | dict.fromkeys(
    ("note", "override", "recast", "set_options"), "Save"
)


class Refusal(Struct, frozen=True):
    """Why the command was last refused. With `count`, it wants that many more real dice."""

    error: str = ""
    breach: bool = False
    count: int = 0
    sides: int = 0
    label: str = ""
    fate: bool = False


class Draft(Struct, frozen=True):
    """All that a form is drawn from. `faces` are the real dice that have been taken so far."""

    command: dict[str, object]
    step: int = 0
    refusal: Refusal = Refusal()
    faces: list[int] = []


def _steps(form: views.Form) -> list[str]:
    """Controls that name no step go on the first."""
    return list(dict.fromkeys(control.step for control in form.controls if control.step))


def _unfinished(form: views.Form) -> set[str]:
    """The steps that still need attention."""
    return {
        control.step
        for control in form.controls
        if control.name in form.problems or control.lacks(form.values[control.name])
    }


def _step_shown(form: views.Form, draft: Draft, may_override: bool) -> int:
    """The step asked for, or after a refusal the first at fault. An override is made in place."""
    steps, refusal = _steps(form), draft.refusal
    if refusal.error and not (refusal.breach and may_override):
        unfinished = _unfinished(form)
        if at_fault := [index for index, step in enumerate(steps) if step in unfinished]:
            return at_fault[0]
    return max(0, min(draft.step, len(steps) - 1))


def _worth_keeping(form: views.Form) -> bool:
    """Whether closing the form by accident would lose real work."""
    return form.action == "build" or any(
        control.step or isinstance(control, Points) or (isinstance(control, Text) and control.lines)
        for control in form.controls
    )


def _verb(form: views.Form) -> str:
    """The main button's word, where the form's title is no word for finishing it."""
    return _VERBS.get(form.action, "Save" if form.label.startswith("Edit") else form.label)


def _kept_dice(history: History, draft: Draft) -> list[Die]:
    """What lies on the table when a roll is amended, and takes the place of its odds."""
    command = Command.read(draft.command)
    entry = history.entry(command.revision or 0) if command.action == "amend" else None
    lines = (told.line for told in entry.told if told.reaches(GM)) if entry else ()
    return [die for line in lines for die in line.dice]


async def show_form(request: Request) -> Response:
    sitting, draft = seated(request), await body_as(request, Draft)
    state, history, seat = sitting.table.state, sitting.table.history, sitting.seat

    def drawn() -> str:
        form = views.form(state, history, seat.id, draft.command)
        actor = state.scene(seat.id).pieces.get(form.on)
        return render(
            "form/form.html",
            form=form,
            draft=draft,
            steps=_steps(form),
            step=_step_shown(form, draft, seat.is_gm),
            unfinished=_unfinished(form),
            verb=_verb(form),
            kept=_kept_dice(history, draft),
            keeps=_worth_keeping(form),
            actor=actor.title if actor and actor.id != seat.id else "",
            is_gm=seat.is_gm,
        )

    # Odds can take a while, and no table should wait for them.
    return JSONResponse({"form": await sitting.weigh(drawn)})


ROUTES: list[BaseRoute] = [
    Route("/t/{table}/form", show_form, methods=["POST"]),
]
