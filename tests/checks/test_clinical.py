"""Each clinical rule, beside the sound analyses that must keep it quiet."""

import pytest

import reprocheck
from tests.programs import graded

LOAD = 'd <- readRDS("nhanes.rds")\n'
DESIGN = "des <- svydesign(ids = ~SDMVPSU, strata = ~SDMVSTRA, weights = ~WTMEC2YR, nest = TRUE, data = d)\n"
FIT = "summary(svyglm(cold ~ late + RIDAGEYR + sex, des))\n"
PLAIN = "summary(glm(cold ~ late, data = d))\n"
PYTHON = "import pandas as pd\nd = pd.read_sas('nhanes.xpt')\n"


def r(*lines):
    return {"a.R": LOAD + "".join(lines)}


CASES = {
    "sound": (r(DESIGN, "adults <- subset(des, RIDAGEYR >= 20)\n", FIT), []),
    "unweighted": (r(PLAIN), ["B unweighted-survey a.R:2"]),
    "unweighted python": (
        {"a.py": PYTHON + "print(smf.ols('y ~ x', d).fit().summary())"},
        ["B unweighted-survey a.py:3"],
    ),
    "a design with no weights": (r("svydesign(ids = ~SDMVPSU, data = d)\n"), ["B unweighted-survey a.R:2"]),
    "not a survey": ({"a.R": 'd <- readRDS("trial.rds")\n' + PLAIN}, []),
    "a comparison": (r(DESIGN, FIT, PLAIN), []),
    "a check": (r("vif_fit <- lm(age ~ bmi, data = d)\nsummary(vif_fit)\n"), []),
    "prediction": (r("parts <- initial_split(d)\n", PLAIN), []),
    "prediction of a population": (
        r("parts <- initial_split(d)\n", PLAIN) | {"README.md": "Nationally representative estimates."},
        ["B unweighted-survey a.R:3"],
    ),
    "no clusters": (r(DESIGN.replace("~SDMVPSU", "~1"), FIT), ["B incomplete-design a.R:2"]),
    "people as clusters": (r(DESIGN.replace("SDMVPSU", "SEQN"), FIT), ["B incomplete-design a.R:2"]),
    "no strata": (r(DESIGN.replace("strata = ~SDMVSTRA, ", ""), FIT), ["B incomplete-design a.R:2"]),
    "srvyr": (r("d %>% as_survey_design(weights = WTMEC2YR)\n"), ["B incomplete-design a.R:2"]),
    "sound srvyr": (r("d %>% as_survey_design(ids = psu, strata = s, weights = w) %>% filter(age > 19)\n"), []),
    "precision weights": (r("summary(lm(y ~ x, d, weights = WTMEC2YR))\n"), ["B incomplete-design a.R:2"]),
    "python weights": (
        {"a.py": PYTHON + "sm.WLS(y, x, weights=d.WTMEC2YR).fit().summary()"},
        ["B incomplete-design a.py:3"],
    ),
    "survival curves": (r("m <- coxph(f, d, weights = WTMEC2YR)\nsummary(survfit(m, new))\n"), []),
    "a Cox model with clusters": (r("summary(coxph(f, d, weights = WTMEC2YR, cluster = unit))\n"), []),
    "a renamed PSU": (r(DESIGN.replace("SDMVPSU", "psu_id"), FIT), []),
    "other weights": (r("summary(lm(y ~ x, d, weights = 1 / se^2))\n"), []),
    "filtered": (r("d <- d %>% filter(RIDAGEYR >= 20)\n", DESIGN), ["C subset-before-design a.R:3"]),
    "indexed": (r("d <- d[d$asthma == 1, ]\n", DESIGN), ["C subset-before-design a.R:3"]),
    "in a helper": (
        r("declare <- function(d) {\n", DESIGN, "}\ndeclare(na.omit(d))\n"),
        ["C subset-before-design a.R:3"],
    ),
    "in python, through a file": (
        {"a.py": PYTHON + "d[d.age > 19].to_csv('out/adults.csv')", "b.R": 'd <- read.csv("adults.csv")\n' + DESIGN},
        ["C subset-before-design b.R:2"],
    ),
    "rows with no weight": (r("d <- filter(d, !is.na(WTMEC2YR) & WTMEC2YR > 0)\n", DESIGN), []),
    "another frame": (r("young <- filter(d, age < 30)\n", DESIGN), []),
    "filtered afterwards": (r(DESIGN, "d <- filter(d, age > 19)\n"), []),
    "death records": (r('mort_files <- c("1999_2000", "2001_2002")\n', DESIGN), []),
}


def described(audit):
    return [f"{graded(f)} {f.location or ''}".strip() for f in audit.findings]


@pytest.mark.parametrize(("files", "expected"), CASES.values(), ids=CASES)
def test_the_code(make_folder, files, expected):
    assert described(reprocheck.scan(make_folder(files), select="clinical")) == expected


def paper(methods):
    opening = "# Cold Feet in Adults: A Cohort Study\n\n## Abstract\n\nThis study of adults is invented."
    return f"{opening}\n\n## 1 Methods\n\n{methods}\n"


SEER = "We identified patients in the SEER database."
DETAILS = " We used 17 registries, from the November 2020 submission. Cases were chosen by their ICD-O-3 codes."
WITH_PAPER = {
    "adjusted": ("Models were adjusted for age and sex.", r(DESIGN, FIT), []),
    "not adjusted": ("Models were adjusted for age, sex and smoking.", r(DESIGN, FIT), ["B unadjusted-model a.R:3"]),
    "a built formula": (
        "Models were adjusted for age and smoking.",
        r(DESIGN, 'terms <- c("age", "smoker")\nsvyglm(reformulate(terms, "cold"), des)\n'),
        [],
    ),
    "denied": ("Models were not adjusted for age or smoking.", r(DESIGN, FIT), []),
    "for the sample only": ("The analysis is unweighted, and holds for the sample.", r(PLAIN), []),
    "a vague cohort": (SEER, {"a.R": PLAIN}, ["C unspecified-cohort"]),
    "a stated cohort": (SEER + DETAILS, {"a.R": PLAIN}, []),
    "unstated choices": (
        "We kept everyone whom we could.",
        {"a.R": "d <- na.omit(d)\nd <- filter(d, kcal < 5000)\nd$g <- relevel(d$g, 'a')"},
        [f"lead unstated-choice a.R:{line}" for line in (1, 2, 3)],
    ),
    "stated choices": (
        "We left out missing values and intakes over 5,000, and took one group as the reference.",
        {"a.R": "d <- na.omit(d)\nd <- filter(d, kcal < 5000)\nd$g <- relevel(d$g, 'a')"},
        [],
    ),
}


@pytest.mark.parametrize(("methods", "files", "expected"), WITH_PAPER.values(), ids=WITH_PAPER)
def test_the_code_and_its_paper(make_paper, make_folder, methods, files, expected):
    assert described(reprocheck.audit(make_paper(paper(methods)), make_folder(files), select="clinical")) == expected
