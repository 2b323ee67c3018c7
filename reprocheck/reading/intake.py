"""Weighs one submission. Each answer and proposal passes or is refused on its own."""

from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches

from reprocheck.publish.wording import clipped
from reprocheck.reading.evidence import RefusedError, checked, lead_from
from reprocheck.reading.journal import Answered
from reprocheck.reading.material import Material
from reprocheck.reading.records import Answer, Proposal, Refusal, RefusalKind, Submission, Verdict
from reprocheck.records import Finding
from reprocheck.triage.review.standing import PaperStanding

MOST_PROPOSALS = 100
_LONGEST_REASON = 2500
# These ask about the code, so they always apply.
_OF_THE_CODE = ("metrics", "data", "undisclosed", "choices", "leads")


class Intake:
    """`leads` are the proposals that passed, and `new` those of them that are not yet stored.

    `earlier` has the ids that the agent's stored answers gave, by target.
    """

    def __init__(
        self,
        submission: Submission,
        material: Material,
        now: PaperStanding,
        targets: Collection[str],
        earlier: Mapping[str, Sequence[str]],
    ) -> None:
        self._material, self._targets = material, targets
        self._known = {one.brief.id for one in (*now.findings, *now.past)}
        self._room = MOST_PROPOSALS - sum(bool(one.agent) and one.is_undecided for one in now.findings)
        self.leads: dict[str, Finding] = {}
        self.new: list[Finding] = []
        self.answers: list[Answered] = []
        self.refusals: list[Refusal] = []
        for proposal in submission.proposals:
            self._propose(proposal)
        sent = [(answer, [self._propose(one) for one in answer.proposals]) for answer in submission.answers]
        self._causes: dict[str, Sequence[str | None]] = dict(earlier)
        for answer, carried in sent:
            named = (id if id in self._known else None for id in answer.findings)
            self._causes[answer.target] = [*carried, *named] if answer.verdict is Verdict.DIFFERS else []
        for answer, carried in sent:
            self._answer(answer, carried)

    def _propose(self, proposal: Proposal) -> str | None:
        try:
            lead = lead_from(proposal, self._material)
            if lead.id not in self._known and len(self.new) >= self._room:
                raise RefusedError(
                    RefusalKind.FORM, f"{MOST_PROPOSALS} proposals already wait for a reviewer; send no more"
                )
        except RefusedError as error:
            subject, reason = clipped(proposal.message, 80), clipped(str(error), _LONGEST_REASON)
            self.refusals.append(Refusal(of="proposal", subject=subject, fault=error.fault, reason=reason))
            return None
        if lead.id not in self._known:
            self._known.add(lead.id)
            self.new.append(lead)
        self.leads[lead.id] = lead
        return lead.id

    def _answer(self, answer: Answer, carried: Sequence[str | None]) -> None:
        try:
            self._require_form(answer)
            trace, quote = checked(answer.places, answer.quote, self._material)
            if not all(carried):
                raise RefusedError(
                    RefusalKind.PROPOSAL, "a proposal in it was refused; mend or drop that, and send it again"
                )
            shared = [id for target in answer.shared_with for id in self._causes_under(target)]
        except RefusedError as error:
            reason = clipped(str(error), _LONGEST_REASON)
            self.refusals.append(Refusal(of="answer", subject=answer.target, fault=error.fault, reason=reason))
            return
        said = answer.model_dump(include={"target", "verdict", "note", "searched"})
        findings = tuple(dict.fromkeys(filter(None, (*carried, *answer.findings, *shared))))
        self.answers.append(Answered(**said, trace=trace, quote=quote, findings=findings))

    def _causes_under(self, target: str) -> Sequence[str | None]:
        if not (causes := self._causes.get(target)):
            why = f"`same_as` names {target!r}, and you have no `differs` there with `proposals` or `findings`"
            raise RefusedError(RefusalKind.FORM, why)
        if not all(causes):
            raise RefusedError(
                RefusalKind.PROPOSAL, f"what it shares with {target} was refused; mend that, and send both"
            )
        return causes

    def _require_form(self, answer: Answer) -> None:
        if answer.target not in self._targets:
            nearest = get_close_matches(answer.target, self._targets, 1, 0)[0]
            why = f"there is no such target; the nearest is {nearest}"
        elif unknown := next((id for id in answer.findings if id not in self._known), None):
            why = f"{unknown!r} is not the id of a finding, lead or proposal; the audit's findings list them"
        elif answer.verdict is Verdict.DIFFERS and not (answer.proposals or answer.findings or answer.same_as):
            why = (
                "`differs` needs `proposals`. If the cause is proposed under another target, name that in `same_as`. "
                "Or put in `findings` the id of a finding, a lead or an accepted proposal, as this reply gives it"
            )
        elif answer.verdict is not Verdict.DIFFERS and (answer.proposals or answer.same_as):
            why = "an answer with `proposals` or `same_as` is `differs`"
        elif answer.verdict is Verdict.NOT_APPLICABLE and answer.target.partition("-")[0] in _OF_THE_CODE:
            why = "this target always applies; if nothing is wrong, answer `agrees` with the `places` that show it"
        elif answer.verdict is Verdict.NOT_APPLICABLE and not (answer.quote or answer.searched):
            why = "`not-applicable` needs a `quote` that shows what the passage is, or where you `searched` the paper"
        elif answer.verdict is Verdict.AGREES and not answer.places:
            why = "`agrees` needs the `places` in the code that show it"
        elif answer.verdict is Verdict.CANNOT_TELL and not (answer.searched or answer.places):
            why = "`cannot-tell` needs where you `searched`, or the `places` that you read"
        else:
            return
        raise RefusedError(RefusalKind.FORM, why)
