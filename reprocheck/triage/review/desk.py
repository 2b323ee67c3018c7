"""What a reviewer can do, and the conditions on each."""

from collections.abc import Sequence
from dataclasses import dataclass

from reprocheck.records import Finding, InputError
from reprocheck.triage.review import decisions
from reprocheck.triage.review.additions import Draft, finding_from
from reprocheck.triage.review.decisions import Action, ReviewDecision, ReviewMark
from reprocheck.triage.review.standing import PaperStanding, Reviewed, ReviewState, standing
from reprocheck.triage.workspace import Workspace, cache
from reprocheck.triage.workspace.entry import Result

_SHORTEST_PREFIX = 4


@dataclass(frozen=True)
class Desk:
    """One paper, before these reviewers."""

    workspace: Workspace
    paper: str
    reviewers: Sequence[str]

    def standing(self) -> PaperStanding:
        entry = self.workspace.entry(self.paper)
        if entry is None:
            raise InputError(f"the workspace has no paper {self.paper!r}; `reprocheck queue` lists their ids")
        return standing(entry, decisions.read_log(self.workspace).get(self.paper, ()))

    def decide(self, action: Action, finding: str, text: str | None = None, *, seen: str | None = None) -> None:
        """`seen` is the evidence that the reviewer was shown, in case a batch has changed it since."""
        reviewed = self._finding(finding)
        if action in (Action.DISMISS, Action.REPLY) and not (text or "").strip():
            raise InputError(
                "a dismissal needs its --reason" if action is Action.DISMISS else "a reply needs its --text"
            )
        if action is Action.CONFIRM and reviewed.added and reviewed.state is ReviewState.REOPENED:
            raise InputError("its line or sentence is gone; dismiss it, or add it again where it is now")
        self._log(action, finding=reviewed.brief.id, basis=seen or reviewed.brief.evidence, text=text)

    def add(self, draft: Draft) -> Finding:
        result = self._result()
        with cache.opened(self.workspace, result) as cached:
            finding = finding_from(draft, cached.gate())
        self._log(Action.ADD, finding=finding.id, basis=result.pins, added=finding)
        return finding

    def mark(self, mark: ReviewMark, reason: str | None) -> None:
        if len({name.casefold() for name in self.names()}) < 2:
            raise InputError(f'"{mark}" takes two reviewers together; give --reviewer twice, with their names')
        if not (reason or "").strip():
            raise InputError("a mark needs its --reason")
        if not any(finding.state is ReviewState.CONFIRMED for finding in self.standing().findings):
            raise InputError("a mark must rest on evidence; confirm or add a finding first")
        self._log(Action.MARK, mark=mark, text=reason, basis=self._result().pins)

    def unmark(self, reason: str | None) -> None:
        """One reviewer is enough, since the mark needs both."""
        now = self.standing()
        if not now.mark and not now.has_lapsed_mark:
            raise InputError(f"{self.paper} has no mark")
        self._log(Action.UNMARK, text=reason)

    def _result(self) -> Result:
        result = self.standing().entry.result
        if result is None or result.failure:
            raise InputError(f"{self.paper} is not audited, so it has no pinned evidence")
        return result

    def _finding(self, id: str) -> Reviewed:
        findings = self.standing().findings if len(id) >= _SHORTEST_PREFIX else ()
        matching = [finding for finding in findings if finding.brief.id.startswith(id)]
        if len(matching) != 1:
            raise InputError(f"{id!r} is not one of the findings of {self.paper}; --list shows their ids")
        return matching[0]

    def names(self) -> tuple[str, ...]:
        names = tuple(filter(None, (" ".join(name.split()) for name in self.reviewers)))
        if not names:
            raise InputError("a decision needs a name; give --reviewer, or set REPROCHECK_REVIEWER")
        return names

    def _log(self, action: Action, **details: object) -> None:
        made = {"paper": self.paper, "action": action, "reviewers": self.names()}
        result = self.standing().entry.result
        details["pins"] = result.pins if result else ""
        decisions.append(self.workspace, ReviewDecision.model_validate(made | details))


def in_full(workspace: Workspace, now: PaperStanding) -> list[tuple[Reviewed, Finding]]:
    """Each finding with its trace and quotes."""
    audit = workspace.audit(now.entry)
    found = {finding.id: finding for finding in (audit.findings if audit else ())}
    pairs = ((reviewed, reviewed.added or found.get(reviewed.brief.id)) for reviewed in now.findings)
    return [(reviewed, finding) for reviewed, finding in pairs if finding]
