"""Does the one thing that the flags of `review` ask for."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from reprocheck.cli import console
from reprocheck.cli.keyboard import step_through
from reprocheck.cli.letters import record_sent, write_letters
from reprocheck.cli.notices import warn_of_cut_lines
from reprocheck.cli.options import Grade, MarkName
from reprocheck.cli.queues import rules_of
from reprocheck.publish.terminal.review import dispute_of, list_claims, list_findings
from reprocheck.publish.wording import count
from reprocheck.records import InputError, Tier
from reprocheck.triage.review.additions import Draft
from reprocheck.triage.review.decisions import Action, ReviewDecision, ReviewMark, append
from reprocheck.triage.review.desk import Desk
from reprocheck.triage.review.progress import Progress
from reprocheck.triage.review.queue import ranked_standings
from reprocheck.triage.review.selection import Selection, decide_all
from reprocheck.triage.review.standing import ReviewState
from reprocheck.triage.workspace import Workspace

_ALL = "all"
_IN_BULK = {
    Action.CONFIRM: "confirmed",
    Action.DISMISS: "dismissed",
    Action.REOPEN: "reopened",
    Action.RETIER: "given a new tier",
}


@dataclass(frozen=True, kw_only=True)
class Request:
    """The flags as they were given. `ids` are those of findings or claims, by what is to be done with them."""

    ids: dict[Action, list[str]]
    texts: Sequence[str]
    rules: Sequence[str]
    tier: Grade | None
    draft: Draft | None
    mark: MarkName | None
    unmark: bool
    signs_off: bool
    lists: bool
    lists_claims: bool
    letters: Path | None
    sent: Path | None

    @property
    def count(self) -> int:
        flags = (self.draft, self.mark, self.unmark, self.signs_off, self.lists, self.lists_claims)
        return len(self.ids) + sum(map(bool, (*flags, self.letters, self.sent)))

    @property
    def is_bulk(self) -> bool:
        return any(ids == [_ALL] for ids in self.ids.values())

    @property
    def new_tier(self) -> Tier | None:
        return Tier(self.tier) if self.tier and Action.RETIER in self.ids else None

    @property
    def selection(self) -> Selection:
        selects = self.tier and not self.draft and not self.new_tier
        return Selection(rules_of(self.rules), Tier(self.tier) if self.tier and selects else None)

    def texts_for(self, number: int) -> Sequence[str | None]:
        if len(self.texts) > 1 and len(self.texts) != number:
            raise InputError("give one --reason for all of the ids, or one for each")
        return self.texts if len(self.texts) > 1 else [next(iter(self.texts), None)] * number


def ids_of(given: dict[Action, list[str] | None]) -> dict[Action, list[str]]:
    return {action: [id.strip() for listed in ids for id in listed.split(",")] for action, ids in given.items() if ids}


def draft_of(
    messages: Sequence[str],
    tier: Grade | None,
    at: str | None,
    quote: str | None,
    request: str | None,
    searched: str | None,
) -> Draft | None:
    _require_utf8(*messages, quote, request, searched)
    if not messages:
        if at or quote or request or searched:
            raise InputError("--at, --quote, --searched and --request describe a finding of your own; give --add")
        return None
    if len(messages) > 1:
        raise InputError("add one finding at a time")
    if not (messages[0].strip() and tier and (at or searched or quote)):
        raise InputError("an added finding needs its message, --tier and --at; for an absence, --quote and --searched")
    return Draft(messages[0].strip(), Tier(tier), at, quote, request, searched)


def review(folder: Path, paper: str | None, reviewers: list[str] | None, asked: Request) -> None:
    _require_utf8(*asked.texts, *(reviewers or ()))
    workspace, names = Workspace(folder), reviewers or [os.environ.get("REPROCHECK_REVIEWER", "")]
    if asked.count > 1:
        raise InputError("one thing at a time: give one of --confirm, --dismiss, --add and the like")
    selection = asked.selection
    if selection and asked.count and not (asked.lists or asked.is_bulk):
        raise InputError("--rule and --tier choose findings to list or to decide; give `all` in place of an id")
    warn_of_cut_lines(workspace)
    if asked.letters:
        write_letters(workspace, _desks(workspace, paper, names), asked.letters)
    elif asked.sent:
        record_sent(workspace, _desks(workspace, paper, names), asked.sent)
    elif asked.lists:
        _list(_desks(workspace, paper, names), selection, is_one=paper is not None)
    elif not asked.count:
        step_through(_desks(workspace, paper, names), selection)
    elif asked.is_bulk:
        if paper is None and not selection:
            raise InputError("`all` needs a paper, a --rule or a --tier")
        _record_all(workspace, _desks(workspace, paper, names), asked)
    elif paper is None:
        raise InputError("say which paper: reprocheck review WORKSPACE PAPER ...")
    elif asked.lists_claims:
        desk = Desk.of(workspace, paper, names)
        console.show(list_claims(desk.now, desk.claims()))
    else:
        _record(Desk.of(workspace, paper, names), asked)


def _list(desks: list[Desk], selection: Selection, *, is_one: bool) -> None:
    listed = (
        desk.now
        for desk in desks
        if is_one
        or any(map(selection.admits, (*desk.now.findings, *desk.now.past)))
        or (not selection and desk.now.progress is not Progress.NOTHING)
    )
    console.show("\n".join(list_findings(now, selection) for now in listed) or "There is no finding to list.")


def _record(desk: Desk, asked: Request) -> None:
    """All of the decisions, or none if one is refused."""
    made = list(_decisions(desk, asked))
    append(desk.workspace, *made)
    desk = desk.afresh()
    for finding in desk.now.findings:
        if finding.state is ReviewState.DISPUTED and any(one.finding == finding.brief.id for one in made):
            console.tell("warning", f"{finding.brief.id} is disputed, and held back: {dispute_of(finding)}")
    claims = [desk.claim(decision.claim) for decision in made if decision.claim]
    console.show(list_claims(desk.now, claims) if claims else list_findings(desk.now))


def _decisions(desk: Desk, asked: Request) -> Iterator[ReviewDecision]:
    for action, ids in asked.ids.items():
        for id, text in zip(ids, asked.texts_for(len(ids)), strict=True):
            yield _decision(desk, action, id, text, asked.new_tier)
    if asked.draft:
        yield desk.add(asked.draft)
    if asked.mark:
        yield desk.mark(ReviewMark[asked.mark.name], *asked.texts_for(1))
    if asked.unmark:
        yield desk.unmark(*asked.texts_for(1))
    if asked.signs_off:
        yield desk.sign_off()


def _decision(desk: Desk, action: Action, id: str, text: str | None, tier: Tier | None) -> ReviewDecision:
    if action in (Action.ACCEPT, Action.REJECT):
        return desk.judge(action, desk.claim(id), text)
    try:
        finding = desk.finding(id)
    except InputError:
        if action is Action.REOPEN:
            with suppress(InputError):
                return desk.judge(action, desk.claim(id), text)
        raise
    return desk.decide(action, finding, text, tier)


def _record_all(workspace: Workspace, desks: list[Desk], asked: Request) -> None:
    (action,) = asked.ids
    if action not in _IN_BULK:
        raise InputError("`all` goes with --confirm, --dismiss, --retier and --reopen; here, give the ids")
    (text,) = asked.texts_for(1)
    made = list(decide_all(desks, asked.selection, action, text, asked.new_tier))
    append(workspace, *made)
    papers = count(len({decision.paper for decision in made}), "paper")
    console.show(f"{count(len(made), 'finding')} of {papers} {_IN_BULK[action]}.")


def _require_utf8(*texts: str | None) -> None:
    if any(text and text != text.encode(errors="replace").decode() for text in texts):
        raise InputError("some of that text is not UTF-8; check your terminal's encoding")


def _desks(workspace: Workspace, paper: str | None, names: list[str]) -> list[Desk]:
    if paper is not None:
        return [Desk.of(workspace, paper, names)]
    return [Desk(workspace, now, names) for now in ranked_standings(workspace)]
