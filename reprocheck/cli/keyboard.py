"""Steps a reviewer through the findings that wait for a decision."""

from contextlib import suppress

from reprocheck.cli import console
from reprocheck.publish.terminal.review import for_review
from reprocheck.records import InputError, Tier
from reprocheck.triage.review.decisions import Action, ReviewDecision, append
from reprocheck.triage.review.desk import Desk
from reprocheck.triage.review.selection import Selection
from reprocheck.triage.review.standing import PaperStanding, Reviewed

_ACTIONS = {"c": Action.CONFIRM, "d": Action.DISMISS, "r": Action.REPLY, "t": Action.RETIER, "f": Action.FIX}
_KEYS = "[c]onfirm, [d]ismiss, change the [t]ier, record a [r]eply, [s]kip, [n]ext paper, [q]uit"


def step_through(desks: list[Desk], selection: Selection) -> None:
    """Asks about each finding that waits, until `q` or the end of input. Each decision is saved as it is made."""
    with suppress(EOFError):
        for desk in desks:
            desk.names()
            if _offered(desk.now, selection) and _review_paper(desk, selection) == "q":
                return
        console.show(
            "There is no more to show. "
            "`reprocheck queue --review started --review reopened --review disputed` lists what is left."
        )


def _offered(now: PaperStanding, selection: Selection) -> list[Reviewed]:
    """What holds up the paper, and then the housekeeping. A rule that was asked for by name brings its leads."""
    rest = (f for f in now.findings if f.is_undecided and (not f.brief.is_lead or selection.rules or not now.top))
    return [finding for finding in (*now.waiting, *rest) if selection.admits(finding)]


def _review_paper(desk: Desk, selection: Selection) -> str | None:
    """The key that left the paper, if one did. A dismissal may bring up the leads, so the paper is read each time."""
    shown: set[str] = set()
    while True:
        desk = desk.afresh()
        audit = desk.workspace.audit(desk.now.entry)
        in_full = {reviewed.brief.id: finding for reviewed, finding in desk.now.in_full(audit)}
        reviewed = next((f for f in _offered(desk.now, selection) if f.brief.id in in_full.keys() - shown), None)
        if reviewed is None:
            return None
        shown.add(reviewed.brief.id)
        console.show(for_review(desk.now, reviewed, in_full[reviewed.brief.id]))
        if (key := _decide(desk, reviewed)) in ("n", "q"):
            return key


def _decide(desk: Desk, reviewed: Reviewed) -> str:
    """Asks until the finding is decided or left, and returns the last key. Pasted text is no key."""
    keys = f"[f]ixed, {_KEYS}" if reviewed.added or not reviewed.is_founded else _KEYS
    while (key := console.ask(keys).lower()) not in ("s", "n", "q"):
        if key in _ACTIONS:
            try:
                append(desk.workspace, _decision(desk, _ACTIONS[key], reviewed))
            except InputError as error:
                console.tell("error", error)
            else:
                if key not in ("r", "t"):
                    break
    return key


def _decision(desk: Desk, action: Action, reviewed: Reviewed) -> ReviewDecision:
    if action is Action.REPLY:
        lines = iter(lambda: console.ask("The authors say (a full stop alone ends it)"), ".")
        return desk.decide(action, reviewed, "\n".join(lines))
    if action is Action.RETIER:
        if (tier := console.ask("Which tier, from S to D").upper()) not in list(Tier):
            raise InputError(f"{tier!r} is not a tier; give S, A, B, C or D")
        return desk.decide(action, reviewed, console.ask("Why"), Tier(tier))
    return desk.decide(action, reviewed, console.ask("Why") if action is Action.DISMISS else None)
