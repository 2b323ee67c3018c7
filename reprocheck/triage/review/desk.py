"""What a reviewer can do, and the conditions on each. Each action gives a decision, which is yet to be logged."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from reprocheck.records import Claim, InputError, Tier
from reprocheck.triage.review import claims, decisions
from reprocheck.triage.review.additions import Draft, finding_from
from reprocheck.triage.review.decisions import Action, ReviewDecision, ReviewMark
from reprocheck.triage.review.standing import PaperStanding, Reviewed, ReviewState, standing
from reprocheck.triage.workspace import Workspace, cache
from reprocheck.triage.workspace.entry import Result

_SHORTEST_PREFIX = 4
_NEEDS_TEXT = {
    Action.DISMISS: "a dismissal needs its --reason",
    Action.REPLY: "a reply needs its --text",
    Action.RETIER: "a change of tier needs its --reason",
    Action.REJECT: "rejecting a verdict needs its --reason",
    Action.MARK: "a mark needs its --reason",
}


@dataclass(frozen=True)
class Desk:
    """The actions that these reviewers can take on one paper. `now` is its standing when the log was read."""

    workspace: Workspace
    now: PaperStanding
    reviewers: Sequence[str]

    @classmethod
    def of(cls, workspace: Workspace, paper: str, reviewers: Sequence[str]) -> "Desk":
        entry = workspace.entry(paper)
        if entry is None:
            raise InputError(f"the workspace has no paper {paper!r}; `reprocheck queue` lists their ids")
        return cls(workspace, standing(entry, decisions.read_log(workspace).get(paper, ())), reviewers)

    @property
    def paper(self) -> str:
        return self.now.entry.id

    def afresh(self) -> "Desk":
        return Desk.of(self.workspace, self.paper, self.reviewers)

    def decide(
        self, action: Action, reviewed: Reviewed, text: str | None = None, tier: Tier | None = None
    ) -> ReviewDecision:
        brief = reviewed.brief
        if action is Action.CONFIRM and not reviewed.is_founded:
            why = "its line or sentence is gone" if reviewed.added else "the last audit does not have it"
            raise InputError(f"{brief.id}: {why}; record it as --fixed, dismiss it, or add it again where it is now")
        if action is Action.FIX:
            self._require_a_change(reviewed)
        if action is Action.RETIER and tier is None:
            raise InputError("a change of tier needs the new --tier")
        return self._made(action, finding=brief.id, basis=brief.evidence, text=text, tier=tier)

    def tell(self, letter: str) -> list[ReviewDecision]:
        """Records that the authors were told of each finding whose id is in the letter, once for each audit."""
        pins = self.now.entry.result.pins if self.now.entry.result else None
        told = {made.finding for made in self.now.decisions if made.action is Action.TELL and made.pins == pins}
        return [
            self.decide(Action.TELL, finding)
            for finding in self.now.findings
            if finding.brief.id not in told and any(id in letter for id in (finding.brief.id, *finding.former_ids))
        ]

    def judge(self, action: Action, claim: Claim, text: str | None = None) -> ReviewDecision:
        return self._made(action, claim=claim.id, basis=claims.basis_of(claim), text=text)

    def add(self, draft: Draft) -> ReviewDecision:
        result = self._result()
        with cache.opened(self.workspace, result) as cached:
            finding = finding_from(draft, cached.gate())
        return self._made(Action.ADD, finding=finding.id, basis=result.pins, added=finding)

    def sign_off(self) -> ReviewDecision:
        if waiting := self.now.waiting:
            ids = ", ".join(finding.brief.id for finding in waiting)
            raise InputError(f"{self.paper} has findings or leads that wait for a decision: {ids}")
        return self._made(Action.SIGN_OFF, basis=self._result().pins)

    def mark(self, mark: ReviewMark, reason: str | None) -> ReviewDecision:
        if len({name.casefold() for name in self.names()}) < 2:
            raise InputError(f'"{mark}" takes two reviewers together; give --reviewer twice, with their names')
        decision = self._made(Action.MARK, mark=mark, text=reason, basis=self._result().pins)
        if not any(finding.state is ReviewState.CONFIRMED for finding in self.now.findings):
            raise InputError("a mark must rest on evidence; confirm or add a finding first")
        return decision

    def unmark(self, reason: str | None) -> ReviewDecision:
        """Takes the mark away. One reviewer is enough."""
        if not self.now.mark and not self.now.has_lapsed_mark:
            raise InputError(f"{self.paper} has no mark")
        return self._made(Action.UNMARK, text=reason)

    def finding(self, id: str) -> Reviewed:
        """By the start of its id, or of one that it had."""
        every = (*self.now.findings, *self.now.past)
        matching = [one for one in every if _begins(id, (one.brief.id,))]
        matching = matching or [one for one in every if _begins(id, one.former_ids)]
        if len(matching) != 1:
            raise InputError(f"{id!r} is not one of the findings of {self.paper}; --list shows their ids")
        return matching[0]

    def claim(self, id: str) -> Claim:
        matching = {claim.id: claim for claim in self.claims() if _begins(id, (claim.id,))}
        if len(matching) != 1:
            raise InputError(f"{id!r} is not one of the claims of {self.paper}; --claims shows their ids")
        return matching.popitem()[1]

    def claims(self) -> tuple[Claim, ...]:
        audit = self.workspace.audit(self.now.entry)
        return audit.claims if audit else ()

    def names(self) -> tuple[str, ...]:
        names = tuple(filter(None, (" ".join(name.split()) for name in self.reviewers)))
        if not names:
            raise InputError("a decision needs a name; give --reviewer, or set REPROCHECK_REVIEWER")
        return names

    def _require_a_change(self, reviewed: Reviewed) -> None:
        id, pins = reviewed.brief.id, self._result().pins
        if reviewed.is_founded and not reviewed.added:
            raise InputError(f"the last audit still has {id}; run the batch on the new code, or dismiss it")
        if any(made.added and made.finding == id and made.basis == pins for made in self.now.decisions):
            raise InputError(f"nothing has changed since {id} was added; run the batch on the new code, or dismiss it")

    def _result(self) -> Result:
        result = self.now.entry.result
        if result is None or result.failure:
            raise InputError(f"{self.paper} is not audited, so it has no pinned evidence")
        return result

    def _made(self, action: Action, *, text: str | None = None, **details: object) -> ReviewDecision:
        if action in _NEEDS_TEXT and not (text or "").strip():
            raise InputError(_NEEDS_TEXT[action])
        result = self.now.entry.result
        made = {"paper": self.paper, "action": action, "reviewers": self.names(), "text": text}
        return ReviewDecision.model_validate(made | {"pins": result.pins if result else ""} | details)


def _begins(start: str, ids: Iterable[str]) -> bool:
    return len(start) >= _SHORTEST_PREFIX and any(id.startswith(start) for id in ids)
