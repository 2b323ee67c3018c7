"""Weighs one submission. Each answer and proposal passes or is refused on its own."""

from collections.abc import Collection
from difflib import get_close_matches

from reprocheck.reading.evidence import RefusedError, checked, lead_from
from reprocheck.reading.journal import Answered
from reprocheck.reading.material import Material
from reprocheck.reading.paging import clipped
from reprocheck.reading.records import Answer, Fault, Proposal, Refusal, Submission, Verdict
from reprocheck.records import Finding
from reprocheck.triage.review.standing import PaperStanding

MOST_PROPOSALS = 100
_LONGEST_REASON = 2500


class Intake:
    """`leads` are the proposals that passed, and `new` those of them that are not yet stored."""

    def __init__(self, submission: Submission, material: Material, now: PaperStanding, targets: Collection[str]):
        self._material, self._targets = material, targets
        self._known = {one.brief.id for one in (*now.findings, *now.past)}
        self._room = MOST_PROPOSALS - sum(bool(one.agent) and one.is_undecided for one in now.findings)
        self.leads: dict[str, Finding] = {}
        self.new: list[Finding] = []
        self.answers: list[Answered] = []
        self.refusals: list[Refusal] = []
        for proposal in submission.proposals:
            self._propose(proposal)
        for answer in submission.answers:
            self._answer(answer)

    def _propose(self, proposal: Proposal) -> str | None:
        try:
            lead = lead_from(proposal, self._material)
            if lead.id not in self._known and len(self.new) >= self._room:
                raise RefusedError(Fault.FORM, f"{MOST_PROPOSALS} proposals already wait for a reviewer; send no more")
        except RefusedError as error:
            subject, reason = clipped(proposal.message, 80), clipped(str(error), _LONGEST_REASON)
            self.refusals.append(Refusal(of="proposal", subject=subject, fault=error.fault, reason=reason))
            return None
        if lead.id not in self._known:
            self._known.add(lead.id)
            self.new.append(lead)
        self.leads[lead.id] = lead
        return lead.id

    def _answer(self, answer: Answer) -> None:
        carried = [self._propose(proposal) for proposal in answer.proposals]
        try:
            self._require_form(answer)
            trace, quote = checked(answer.places, answer.quote, self._material)
            if not all(carried):
                raise RefusedError(Fault.PROPOSAL, "a proposal in it was refused; mend or drop that, and send it again")
        except RefusedError as error:
            reason = clipped(str(error), _LONGEST_REASON)
            self.refusals.append(Refusal(of="answer", subject=answer.target, fault=error.fault, reason=reason))
            return
        said = answer.model_dump(include={"target", "verdict", "note", "searched"})
        self.answers.append(
            Answered(**said, trace=trace, quote=quote, findings=(*filter(None, carried), *answer.findings))
        )

    def _require_form(self, answer: Answer) -> None:
        if answer.target not in self._targets:
            nearest = get_close_matches(answer.target, self._targets, 1, 0)[0]
            why = f"there is no such target; the nearest is {nearest}"
        elif unknown := next((id for id in answer.findings if id not in self._known), None):
            why = f"{unknown!r} is not the id of a finding, lead or proposal; the audit's findings list them"
        elif answer.verdict is Verdict.DIFFERS and not (answer.proposals or answer.findings):
            why = "`differs` needs its `proposals`, or the ids of the `findings` that already say so"
        elif answer.verdict is not Verdict.DIFFERS and answer.proposals:
            why = "an answer with `proposals` is `differs`"
        elif answer.verdict is Verdict.AGREES and not answer.places:
            why = "`agrees` needs the `places` in the code that show it"
        elif answer.verdict is Verdict.CANNOT_TELL and not (answer.searched or answer.places):
            why = "`cannot-tell` needs where you `searched`, or the `places` that you read"
        else:
            return
        raise RefusedError(Fault.FORM, why)
