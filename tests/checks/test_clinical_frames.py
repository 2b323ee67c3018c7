"""What a frame keeps between scripts: its lost rows, its cycles and its weight."""

import pytest

import reprocheck
from tests.programs import NEED_SEMGREP, graded

DESIGN = "des <- svydesign(ids = ~SDMVPSU, strata = ~SDMVSTRA, weights = ~w, nest = TRUE, data = d)\n"
LOAD = 'd <- readRDS("nhanes.rds")\n'
PANDAS = "import pandas as pd\n"
SUBSET = "C subset-before-design"


def found(folder):
    """Of a whole audit, which has the runs."""
    findings = reprocheck.scan(folder, ignore=NEED_SEMGREP).findings
    return [f"{graded(f)} {f.location}" for f in findings if f.rule.startswith("clinical/")]


def reading(path):
    return f"d <- read.csv({path})\n{DESIGN}"


ADULTS = "d = pd.read_sas('nhanes.xpt')\nd = d[d.age > 19]\n"
ROWS = {
    "a path from a module": (
        {
            "settings.py": "COHORT = 'out/cohort.csv'",
            "a.py": PANDAS + "import settings\n" + ADULTS + "d.to_csv(settings.COHORT)",
            "b.R": reading('"out/cohort.csv"'),
            "README.md": "```\npython a.py\n```",
        },
        [f"{SUBSET} b.R:2"],
    ),
    "a path from a command": (
        {
            "a.py": PANDAS + "import argparse\np = argparse.ArgumentParser()\np.add_argument('--out')\n"
            f"{ADULTS}d.to_csv(p.parse_args().out)",
            "b.R": reading('"cohort.csv"'),
            "README.md": "```\npython a.py --out cohort.csv\n```",
        },
        [f"{SUBSET} b.R:2"],
    ),
    "a numbered file": (
        {
            "a.R": LOAD + 'for (i in 1:5) write.csv(na.omit(d), paste0("copy_", i, ".csv"))',
            "b.R": reading('"copy_1.csv"'),
        },
        [f"{SUBSET} b.R:2"],
    ),
    "another numbered file": (
        {
            "a.R": LOAD + 'for (i in 1:5) write.csv(na.omit(d), paste0("cases_", i, ".csv"))',
            "b.R": reading('paste0("all_", i, ".csv")'),
        },
        [],
    ),
    "one helper saves two frames": (
        {
            "a.R": LOAD + 'keep <- function(x, name) write.csv(x, file.path("out", name))\n'
            'keep(d, "all.csv")\nkeep(filter(d, age > 19), "adults.csv")',
            "b.R": reading('"all.csv"'),
            "c.R": reading('"adults.csv"'),
        },
        [f"{SUBSET} c.R:2"],
    ),
    "one helper cleans two frames": (
        {"a.R": LOAD + "tidy_up <- function(x) mutate(x, a = 1)\ntidy_up(na.omit(d))\nd <- tidy_up(d)\n" + DESIGN},
        [],
    ),
    "two frames in a list": ({"a.R": LOAD + "s <- list(all = d, cut = na.omit(d))\nd <- s$all\n" + DESIGN}, []),
    "split and stacked again": (
        {"a.R": LOAD + "d <- rbind(d[d$asked == 1, ], d[d$asked == 0, ])\n" + DESIGN},
        ["lead subset-before-design a.R:3"],
    ),
    "two tables cut and stacked": (
        {"a.R": LOAD + 'd <- rbind(d, filter(readRDS("later.rds"), age > 19))\n' + DESIGN},
        [f"{SUBSET} a.R:3"],
    ),
    "rows with no identifier": ({"a.R": LOAD + "d <- filter(d, !is.na(id))\n" + DESIGN}, []),
    "rows with no drug": ({"a.R": LOAD + "d <- filter(d, !is.na(drug_id))\n" + DESIGN}, [f"{SUBSET} a.R:3"]),
    "a flag column": (
        {"a.py": PANDAS + "d = pd.read_sas('n.xpt')\nd[d['adult']].to_csv('a.csv')", "b.R": reading('"a.csv"')},
        [f"{SUBSET} b.R:2"],
    ),
    "a choice of columns": (
        {
            "a.py": PANDAS + "d = pd.read_sas('n.xpt')\nd[[c for c in wanted if c in d]].to_csv('a.csv')",
            "b.R": reading('"a.csv"'),
        },
        [],
    ),
}


@pytest.mark.parametrize(("files", "expected"), ROWS.values(), ids=ROWS)
def test_lost_rows(make_folder, files, expected):
    assert found(make_folder(files)) == expected


def pooled(tables, *steps, after=""):
    """One script stacks the tables. Another takes the steps, from line 2, and declares the design."""
    names = ", ".join(f'"{table}.XPT"' for table in tables.split())
    return {
        "a.R": f'saveRDS(bind_rows(lapply(c({names}), read_xpt)), "nhanes.rds")',
        "b.R": LOAD + "".join(f"{step}\n" for step in steps) + DESIGN + after,
    }


def in_python(cycles, *steps, after=""):
    """A loop takes the steps for each cycle, from line 5, and R reads what it stacked."""
    body = "".join(f"    {step}\n" for step in steps)
    loop = f"parts = []\nfor cycle in {cycles!r}:\n    d = pd.read_sas(f'raw/{{cycle}}/demo.xpt')\n{body}"
    stack = f"    parts.append(d)\nd = pd.concat(parts)\n{after}\nd.to_csv('all.csv')"
    return {"a.py": PANDAS + loop + stack, "b.R": reading('"all.csv"')}


THREE, FIRST, PANDEMIC = "DEMO_G DEMO_H DEMO_I", "DEMO DEMO_B DEMO_C", "DEMO_I P_DEMO"
RECENT = ["2015-2016", "2017-2020"]
EITHER = "d['w'] = d['WTMEC2YR'].fillna(d['WTMECPRP'])"
B, C, LEAD = "B pooled-weights", "C pooled-weights", "lead pooled-weights"
WEIGHTS = {
    "the right divisor": (pooled(THREE, "d$w <- d$WTMEC2YR / 3"), []),
    "a wrong divisor": (pooled(THREE, "d$w <- d$WTMEC2YR / 2"), [f"{C} b.R:2"]),
    "a named divisor": (pooled(THREE, "k <- 4", "d <- mutate(d, w = WTMEC2YR / k)"), [f"{C} b.R:3"]),
    "a wrong share": (pooled(THREE, "d <- rename(d, mec = WTMEC2YR)", "d$w <- 1/2 * d$mec"), [f"{C} b.R:3"]),
    "a rounded share": (pooled(THREE, "d$w <- 0.33 * d$WTMEC2YR"), []),
    "a counted divisor": (pooled(THREE, "k <- 1", "for (x in rest) k <- k + 1", "d$w <- d$WTMEC2YR / k"), []),
    "an endless divisor": (pooled(THREE, "k <- list(1)[[1e400]]", "d$w <- d$WTMEC2YR / 1e400"), []),
    "by reference": (pooled(THREE, "d[, w := WTMEC2YR / 2]"), [f"{C} b.R:2"]),
    "a weight that is not used": (pooled(THREE, "d$v <- d$WTMEC2YR / 2", "d$w <- d$WTMEC2YR / 3"), []),
    "no divisor": (pooled(THREE, "d$w <- d$WTMEC2YR"), [f"{C} b.R:3"]),
    "no divisor, by cycle": (
        pooled(THREE, "d$w <- d$WTMEC2YR", after="svyby(~bmi, ~SDDSRVYR, des, svymean)"),
        [f"{LEAD} b.R:3"],
    ),
    "the first cycles, tabulated apart": (
        pooled(FIRST, "d$w <- d$WTMEC2YR", after='svyCreateTableOne("bmi", strata = "cycle", data = des)'),
        [f"{LEAD} b.R:3"],
    ),
    "the first cycles, adjusted for": (
        pooled(FIRST, "d$w <- d$WTMEC2YR", after="svyglm(bmi ~ age + cycle, des)"),
        [f"{B} b.R:3"],
    ),
    "one cycle": (pooled("DEMO_J", "d$w <- d$WTMEC2YR"), []),
    "some cycles are kept": (pooled(THREE, "d <- filter(d, SDDSRVYR > 7)", "d$w <- d$WTMEC2YR / 2"), []),
    "a table that cannot be dated": (pooled(THREE + " latest", "d$w <- d$WTMEC2YR / 4"), []),
    **{
        f"{join} with fewer cycles": (
            pooled(THREE, f'd <- {join}(d, rbind(nhanes("LAB_G"), nhanes("LAB_H")))', f"d$w <- d$WTMEC2YR / {divisor}"),
            expected,
        )
        for join, divisor, expected in [("inner_join", 3, [f"{C} b.R:3"]), ("merge", 2, []), ("left_join", 2, [])]
    },
    "the first cycles": (pooled(FIRST, "d$w <- d$WTMEC2YR / 3"), [f"{B} b.R:2"]),
    "a four-year weight that is only kept": (
        pooled(FIRST, "d <- select(d, WTMEC2YR, WTMEC4YR)", "d$w <- d$WTMEC2YR / 3"),
        [f"{B} b.R:3"],
    ),
    "an even share for four years": (pooled(FIRST, "d$w <- coalesce(d$WTMEC4YR, d$WTMEC2YR) / 3"), [f"{B} b.R:2"]),
    "the right shares": (pooled(FIRST, "d$w <- ifelse(d$SDDSRVYR < 3, d$WTMEC4YR * 2/3, d$WTMEC2YR / 3)"), []),
    "the right shares by case": (
        pooled(FIRST, "d <- mutate(d, w = case_when(early ~ WTMEC4YR * 2/3, TRUE ~ WTMEC2YR / 3))"),
        [],
    ),
    "the right shares in two steps": (
        pooled(FIRST, "d$w <- d$WTMEC2YR / 3", "d$w[early] <- d$WTMEC4YR[early] * 2/3"),
        [],
    ),
    "the first two alone": (pooled("DEMO DEMO_B", "d$w <- d$WTMEC4YR"), []),
    "the pandemic file": (pooled(PANDEMIC, "d$w <- coalesce(d$WTMEC2YR, d$WTMECPRP) / 2"), [f"{B} b.R:2"]),
    "its share": (pooled(PANDEMIC, "d$w <- coalesce(d$WTMEC2YR * 2/5.2, d$WTMECPRP * 3.2/5.2)"), []),
    "its share, worked out": (pooled(PANDEMIC, "d$w <- coalesce(d$WTMEC2YR * 5/13, d$WTMECPRP * 8/13)"), []),
    "the cycle that it holds": (pooled("DEMO_J P_DEMO", "d$w <- d$WTMEC2YR / 2"), [f"{LEAD} b.R:2"]),
    "python's halves": (in_python(RECENT, EITHER + " / 2"), [f"{B} a.py:5"]),
    "python's shares": (
        in_python(
            RECENT, "if cycle == '2015-2016': d['w'] = d.WTMEC2YR * 2 / 5.2", "else: d['w'] = d.WTMECPRP * 3.2 / 5.2"
        ),
        [],
    ),
    "shares from a table": (
        in_python(RECENT, "years = {'2015-2016': 2, '2017-2020': 3.2}", EITHER + " * years[cycle] / 5.2"),
        [],
    ),
    "shares set in place": (
        in_python(RECENT, EITHER, after="def share(x):\n    x.loc[x.late, 'w'] *= 3.2 / 2\nshare(d)"),
        [],
    ),
    "a skipped cycle": (
        {
            "b.R": reading('"all.csv"'),
            "a.py": PANDAS + "parts = []\nfor cycle in ['1999-2000', '2001-2002', '2003-2004']:\n"
            "    if cycle == '1999-2000':\n        continue\n    parts.append(pd.read_sas(f'{cycle}/demo.xpt'))\n"
            "d = pd.concat(parts)\nd.assign(w=d.WTMEC2YR / 2).to_csv('all.csv')",
        },
        [],
    ),
    "folders that are not known": (in_python("...", "d['w'] = d.WTMEC2YR / 4"), []),
    "tables loaded by year": (
        {
            "a.R": 'd <- rbind(nhanes_load_data("DEMO", "2011-2012"), nhanes_load_data("DEMO", year = "2013-2014"))\n'
            "d$w <- d$WTMEC2YR / 3\n" + DESIGN
        },
        [f"{C} a.R:2"],
    ),
    "a design for each cycle": (
        {"a.R": 'for (f in c("DEMO.XPT", "DEMO_B.XPT")) {\nd <- read_xpt(f)\nd$w <- d$WTMEC2YR\n' + DESIGN + "}"},
        [],
    ),
    "cycles that are only named": (
        {"a.R": 'd <- fetch(c("1999-2000", "2001-2002"))\nd$w <- d$WTMEC2YR / 2\n' + DESIGN},
        [f"{B} a.R:2"],
    ),
    "a divisor for cycles that are only named": (
        {"a.R": 'd <- fetch(c("DEMO_G", "DEMO_H", "DEMO_I"))\nd$w <- d$WTMEC2YR / 2\n' + DESIGN},
        [f"{C} a.R:2"],
    ),
}


@pytest.mark.parametrize(("files", "expected"), WEIGHTS.values(), ids=WEIGHTS)
def test_pooled_weights(make_folder, files, expected):
    assert found(make_folder(files)) == expected


def test_the_trace_of_a_pooled_weight_crosses_scripts(make_folder):
    (finding,) = reprocheck.scan(make_folder(pooled(THREE, "d$w <- d$WTMEC2YR / 2")), select="clinical").findings
    assert [(str(step.location), step.note) for step in finding.trace] == [
        ("a.R:1", "cycles are pooled here"),
        ("b.R:2", "the weight is divided by 2, and the data has 3 cycles"),
        ("b.R:3", "the weight is used here"),
    ]


def test_calls_that_multiply_are_cut_short(make_folder):
    chain = "".join(f"f{n} <- function(x) list({', '.join([f'f{n + 1}(x)'] * 6)})\n" for n in range(40))
    folder = make_folder({"a.R": LOAD + "d <- na.omit(d)\n" + DESIGN + chain + "f0(d)"})
    assert [graded(f) for f in reprocheck.scan(folder, select="clinical").findings] == [SUBSET]
