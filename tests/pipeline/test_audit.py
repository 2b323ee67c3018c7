"""A paper and a repository, end to end through the Python API."""

import json
import subprocess
from pathlib import Path

import jsonschema
import pytest

import reprocheck
from tests.programs import (
    DECISION_LINE,
    LEAKY,
    ON_TEST,
    ON_VALIDATION,
    RESULT,
    SOUND,
    TIDY,
    audit_leakage,
    scan_leakage,
    study,
)

SCHEMA = json.loads((Path(__file__).parents[2] / "docs" / "audit.schema.json").read_text())


def test_a_leak_quotes_the_protocol_that_it_contradicts(make_paper, make_folder):
    audit = audit_leakage(make_paper(study(ON_VALIDATION)), make_folder({"train.py": LEAKY}))
    (finding,) = audit.findings
    assert (audit.tier, finding.rule, finding.disclosed) == ("S", "leakage/select-checkpoint", False)
    assert str(finding.location) == f"train.py:{DECISION_LINE}"
    assert [(quote.page, quote.text) for quote in finding.quotes] == [(1, ON_VALIDATION)]
    assert [step.location.line for step in finding.trace] == [11, 5, 12, 12, 13, 15]
    (protocol,) = [claim for claim in audit.claims if claim.kind == "selection-protocol"]
    assert (protocol.status, *map(str, protocol.evidence)) == ("contradicted", str(finding.location))


def test_a_leak_that_the_paper_describes_stays_s_and_is_disclosed(make_paper, make_folder):
    (finding,) = audit_leakage(make_paper(study(ON_TEST)), make_folder({"train.py": LEAKY})).findings
    assert (finding.tier, finding.disclosed, finding.quotes[0].text) == ("S", True, ON_TEST)


def test_without_a_protocol_a_leak_quotes_the_result_at_stake(make_paper, make_folder):
    (finding,) = audit_leakage(make_paper(study()), make_folder({"train.py": LEAKY})).findings
    assert finding.quotes[0].text == RESULT


def test_without_a_paper_a_leak_quotes_the_readme(make_folder):
    readme = "# Cairn\n\nIt sorts pebbles. The best epoch is chosen on the validation set.\n"
    (finding,) = scan_leakage(make_folder({"train.py": LEAKY, "README.md": readme})).findings
    (quote,) = finding.quotes
    assert (quote.source, quote.text) == ("readme", "The best epoch is chosen on the validation set.")
    assert str(quote.location) == "README.md:3"


def test_sound_code_has_no_issues_and_its_protocol_is_not_called_supported(make_paper, make_folder):
    audit = reprocheck.audit(make_paper(study(ON_VALIDATION)), make_folder(TIDY))
    assert (audit.tier, audit.findings, audit.not_checked) == ("none", (), ())
    assert audit.coverage == {"leakage": "full", "artifact": "full", "mismatch": "full", "clinical": "full"}
    assert [claim.status for claim in audit.claims if claim.kind == "selection-protocol"] == ["not-checkable"]


def test_downloads_are_pinned_and_their_commands_recorded(server, make_paper, make_repository):
    repository = make_repository({"train.py": LEAKY})
    leaky = repository.head
    repository.commit({"train.py": SOUND})
    paper, url = server.add("paper.pdf", make_paper(study()).read_bytes()), server.publish(repository)
    audit = audit_leakage(paper, f"{url}@{leaky}")
    assert (audit.tier, audit.paper.url, audit.repository.url, audit.repository.commit) == ("S", paper, url, leaky)
    assert audit.commands and all("git" in command for command in audit.commands)
    assert scan_leakage(url).tier == "none"


def test_a_repository_that_the_paper_does_not_point_to_is_noted(server, make_paper, make_repository):
    paper = make_paper(study("Our code is available at https://example.org/cairn/code."))
    (gap,) = audit_leakage(paper, server.publish(make_repository({"train.py": SOUND}))).not_checked
    assert gap.reason == "the paper's own link is https://example.org/cairn/code"


@pytest.mark.parametrize(("ending", "is_noted"), [("", False), (".git", False), ("/tree/main", False), ("-v2", True)])
def test_a_link_that_only_begins_alike_is_to_another_repository(server, make_paper, make_repository, ending, is_noted):
    url = server.publish(make_repository({"train.py": SOUND}))
    gaps = audit_leakage(make_paper(study(f"Our code is available at {url}{ending}.")), url).not_checked
    assert [gap.reason for gap in gaps] == [f"the paper's own link is {url}{ending}"] * is_noted


def test_with_no_repository_the_papers_own_link_is_tried(make_paper):
    link = "https://example.org/cairn/code"
    audit = audit_leakage(make_paper(study(f"Our code is available at {link}.")), offline=True)
    (gap,) = audit.not_checked
    assert (audit.tier, audit.findings, audit.paper.code_urls) == (None, (), (link,))
    assert gap.what == "the repository"
    assert gap.reason.startswith(f"{link}: cannot be fetched offline")


def test_an_audit_follows_the_published_schema_and_reads_back(make_paper, make_folder):
    audit = reprocheck.audit(make_paper(study(ON_VALIDATION)), make_folder({"train.py": LEAKY, "old.lua": "x = 1"}))
    stored = json.loads(audit.model_dump_json())
    jsonschema.validate(stored, SCHEMA)
    assert reprocheck.Audit.model_validate(stored) == audit
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(stored | {"tier": "E"}, SCHEMA)


def test_an_id_survives_line_shifts_and_differs_between_files(make_folder):
    moved = "# a note\n\n" + LEAKY.replace("score > best", "(score>best)")
    (before,) = scan_leakage(make_folder({"train.py": LEAKY})).findings
    other, after = scan_leakage(make_folder({"train.py": moved, "again.py": LEAKY})).findings
    assert (after.id, after.location.line) == (before.id, DECISION_LINE + 2)
    assert other.id != after.id


def test_scripts_with_one_cause_are_one_group(make_folder):
    different = LEAKY.replace("score > best", "best <= score")
    a, b, c = scan_leakage(make_folder({"a.py": LEAKY, "b.py": LEAKY, "c.py": different})).findings
    assert a.group == b.group is not None
    assert c.group is None


def test_a_findings_command_shows_its_line_whatever_the_file_is_called(make_folder):
    folder = make_folder({"-it's; a $name.py": LEAKY})
    (finding,) = scan_leakage(folder).findings
    shown = subprocess.run(finding.command, shell=True, cwd=folder, capture_output=True, text=True, check=True)
    assert shown.stdout.strip() == "if score > best:"


def test_select_and_ignore_take_rules_and_families(make_folder):
    folder = make_folder(TIDY | {"train.py": TIDY["train.py"].replace("valid", "test")})
    assert reprocheck.scan(folder, select=["artifact"]).coverage == {"artifact": "full"}
    assert reprocheck.scan(folder, ignore=["leakage/select-checkpoint"]).findings == ()
    assert reprocheck.scan(folder, select="select-checkpoint").rules == ("leakage/select-checkpoint",)
    with pytest.raises(reprocheck.InputError, match="'leak' is no rule"):
        reprocheck.scan(folder, select=["leak"])


def test_a_scan_can_be_clean_but_says_that_it_had_no_paper(make_folder):
    audit = reprocheck.scan(make_folder(TIDY))
    assert (audit.tier, audit.coverage["mismatch"]) == ("none", "none")
    assert [gap.reason for gap in audit.not_checked] == ["no paper was given"]
    assert reprocheck.scan(make_folder(TIDY), select="mismatch").tier is None


def test_a_leak_quotes_the_result_that_its_folder_is_named_for(make_paper, make_folder):
    about_gravel = "On gravel, our model reaches an accuracy of 64.5%."
    audit = audit_leakage(make_paper(study(about_gravel)), make_folder({"gravel/main.py": LEAKY, "main.py": LEAKY}))
    assert [[quote.text for quote in finding.quotes] for finding in audit.findings] == [[about_gravel], []]


def test_a_running_best_that_is_updated_further_down_is_the_same_decision(make_folder):
    apart = LEAKY.replace("        best = score\n", "").replace(
        '"best.pt")\n', '"best.pt")\n' + "    print(epoch)\n" * 12 + "    if score > best:\n        best = score\n"
    )
    assert [finding.location.line for finding in scan_leakage(make_folder({"train.py": apart})).findings] == [13]


def test_two_callbacks_on_one_score_are_two_decisions(make_folder):
    program = (
        "import keras\nimport numpy as np\nstop = keras.callbacks.EarlyStopping()\n"
        + "\n" * 12
        + "keep = keras.callbacks.ModelCheckpoint('best.h5', save_best_only=True)\n"
        "keras.Sequential().fit(np.load('train.npy'), validation_data=np.load('test.npy'), callbacks=[stop, keep])\n"
    )
    found = scan_leakage(make_folder({"train.py": program})).findings
    assert {finding.rule for finding in found} == {"leakage/early-stop", "leakage/select-checkpoint"}
