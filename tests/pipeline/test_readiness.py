"""The scorecard and the reporting items."""

from functools import partial

import pytest

import reprocheck
from reprocheck.sources import Retrieval
from tests.programs import NEED_SEMGREP, TIDY, study

NO_DATA = {path: text for path, text in TIDY.items() if not path.startswith("data/")}

scan_artifacts = partial(reprocheck.scan, select="artifact", ignore=NEED_SEMGREP)


def scores(audit):
    return [dimension.score for dimension in audit.readiness.dimensions]


@pytest.mark.parametrize(
    ("sentence", "expected", "access"),
    [
        ("Our reads are deposited in GEO as GSE123456.", [2, 2], ["open"]),
        ("Our genotypes are in dbGaP as phs000001.", [2, 1], ["controlled"]),
        ("Our data is at 10.5281/zenodo.12, with restricted access.", [2, 1], ["controlled"]),
        ("We drew cases from SEER.", [2, 1], ["registration"]),
        ("Our code is archived at 10.5281/zenodo.12.", [0, None], []),
        ("Our data are available on request.", [1, 1], []),
        ("Our data cannot be shared.", [1, 0], []),
    ],
)
def test_data(make_paper, make_folder, sentence, expected, access):
    audit = reprocheck.audit(make_paper(study(sentence)), make_folder(NO_DATA), ignore=NEED_SEMGREP, offline=True)
    assert (scores(audit)[:2], [source.access for source in audit.readiness.data_sources]) == (expected, access)
    assert all(source.resolves == "not checked" for source in audit.readiness.data_sources)


@pytest.mark.parametrize(("name", "is_data"), [("sha256_drops.txt", False), ("MD5SUMS", False), ("drops.txt", True)])
def test_a_checksum_is_no_data(make_folder, name, is_data):
    audit = scan_artifacts(make_folder(NO_DATA | {f"data/{name}": "0a1b"}), offline=True)
    assert (scores(audit)[0] == 2) == is_data


def test_only_a_public_servers_own_word_makes_a_link_dead(server):
    alive, gone, refused = server.add("a", "x"), server.answer("b", 404), server.answer("c", 403)
    with Retrieval(trusted_hosts=[server.host]) as retrieval:
        assert [retrieval.resolves(url) for url in (alive, gone, refused)] == ["yes", "no", "not checked"]
    server.requests.clear()
    with Retrieval() as retrieval:
        assert (retrieval.resolves(alive), server.requests) == ("not checked", [])


R_CODE = {"fit.R": "library(survey)\nlibrary(dplyr)\nlibrary(stats)"}
RENV = '{"Packages": {"survey": {"Package": "survey", "Version": "4.4"}}}'
SESSION = "other attached packages:\n[1] survey_4.4-2 dplyr_1.1.4"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (TIDY, (2, (), ())),
        (TIDY | {"requirements.txt": "numpy>=1\n"}, (1, ("torch",), ("numpy",))),
        (TIDY | {"requirements.txt": "", "env.yml": "dependencies:\n  - numpy=2.1\n  - pytorch=2.5"}, (2, (), ())),
        (
            TIDY | {"requirements.txt": "", "pyproject.toml": 'dependencies = ["numpy==2.1", "torch"]'},
            (1, (), ("torch",)),
        ),
        (TIDY | {"requirements.txt": "", "Dockerfile": "RUN pip install numpy==2.1 torch==2.5"}, (2, (), ())),
        (R_CODE, (0, ("dplyr", "survey"), ())),
        (R_CODE | {"README.md": "We used `survey v4.4` and dplyr (1.1.4)."}, (2, (), ())),
        (R_CODE | {"renv.lock": RENV}, (1, ("dplyr",), ())),
        (R_CODE | {"sessionInfo.txt": SESSION}, (2, (), ())),
        (
            {"fit.R": "library(survey, quietly = TRUE)\nlibrary(each, character.only = TRUE)\nmice::mice(rows)"},
            (0, ("mice", "survey"), ()),
        ),
        ({"fit.m": "x = 1;"}, (None, (), ())),
    ],
)
def test_environment(make_folder, files, expected):
    readiness = scan_artifacts(make_folder(files)).readiness
    assert (readiness.dimensions[3].score, readiness.undeclared, readiness.unpinned) == expected


@pytest.mark.parametrize(
    ("files", "expected"), [(TIDY, 2), (TIDY | {"README.md": "Run `python gone.py`."}, 1), ({"README.md": "Soon."}, 0)]
)
def test_code(make_folder, files, expected):
    assert scores(reprocheck.scan(make_folder(files), select="artifact"))[2] == expected


def test_without_a_repository_nothing_scores_zero(make_paper):
    assert scores(reprocheck.audit(make_paper(study()), offline=True)) == [None] * 5


def test_a_rerun_gives_counts_and_never_a_score(make_paper, make_folder):
    paper = make_paper(study() + "\nTable 1: Accuracy.\n\n| Method | Dry | Wet |\n| Cairn | 84.3 | 70.1 |\n")
    rerun = make_folder({"out.csv": "method,weather,accuracy\ncairn,dry,0.843\ncairn,wet,0.5"})
    audit = reprocheck.audit(paper, make_folder(TIDY), results=rerun)
    assert audit.readiness.rerun == {"supported": 1, "close": 0, "not reproduced": 1, "not matched": 1}
    assert scores(audit)[4] is None


@pytest.mark.parametrize(
    ("title", "guideline", "located"),
    [
        ("Cold Feet in Adults: A Cohort Study", "STROBE", ["1a", "22"]),
        ("Socks for Patients: A Randomised Controlled Trial", "CONSORT 2025", ["1a", "5a"]),
        ("A Prediction Model for Cold Feet in Patients", "TRIPOD+AI", ["1", "18a"]),
        ("Socks in Clinical Care: A Systematic Review", "PRISMA 2020", ["1", "25"]),
    ],
)
def test_reporting_items_are_located_and_set_no_tier(make_paper, make_folder, title, guideline, located):
    audit = reprocheck.audit(make_paper(study("It was funded by nobody.", title=title)), make_folder(TIDY))
    assert (audit.reporting.guideline, audit.tier) == (guideline, "none")
    assert [item.number for item in audit.reporting.items if item.quote] == located


def test_no_guideline_fits_a_paper_about_pebbles(make_paper, make_folder):
    assert reprocheck.audit(make_paper(study()), make_folder(TIDY)).reporting is None
