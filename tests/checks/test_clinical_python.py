"""Python's survey and regression libraries. Each case's code begins on line 3."""

import pytest

import reprocheck
from tests.programs import graded

OPENING = "import pandas as pd, statsmodels.api as sm, svy\nd = pd.read_sas('nhanes.xpt')\n"
INCOMPLETE, UNWEIGHTED = "B incomplete-design", "B unweighted-survey"
WLS = "sm.WLS(y, x, weights=d.WTMEC2YR)"
JOINT = "d['unit'] = d.SDMVSTRA * 10 + d.SDMVPSU\n"
TAYLOR = "TaylorEstimator('mean').estimate(y=d.bmi, samp_weight=d.WTMEC2YR"
COX = "m = CoxPHFitter()\nm.fit(d, 'months', 'died'{})\nm.print_summary()"
IN_R = "ro.globalenv['x'] = {}\nro.r('''\nsvydesign(ids = {}, strata = ~SDMVSTRA, weights = ~WTMEC2YR, data = x)\n''')"
FULL = "svy.Design(stratum='SDMVSTRA', psu='SDMVPSU', wgt='WTMEC2YR')"


def clustered(groups):
    return f"m = {WLS}\nm.fit(cov_type='cluster', cov_kwds={{'groups': {groups}}}).summary()"


CASES = {
    "svy": (f"svy.Sample(d, design={FULL})", []),
    "svy with no clusters": ("svy.Design(stratum='SDMVSTRA', wgt='WTMEC2YR')", [f"{INCOMPLETE} 3"]),
    "svy with no strata": ("svy.Design(psu='SDMVPSU', wgt='WTMEC2YR')", [f"{INCOMPLETE} 3"]),
    "svy with people as clusters": (FULL.replace("SDMVPSU", "SEQN"), [f"{INCOMPLETE} 3"]),
    "svy with a renamed PSU": (FULL.replace("SDMVPSU", "psu_id"), []),
    "svy with no weight": ("svy.Design(stratum='SDMVSTRA', psu='SDMVPSU')", [f"{UNWEIGHTED} 3"]),
    "svy with replicates": ("svy.Design(wgt='WTMEC2YR', rep_wgts=replicates)", []),
    "svy with settings": ("svy.Design(wgt='WTMEC2YR', **settings)", []),
    "svy on a subset": (f"des = {FULL}\nsvy.Sample(data=d[d.age > 19], design=des)", ["C subset-before-design 3"]),
    "svy beside a plain fit": (f"svy.Sample(d, {FULL})\nsm.OLS(y, x).fit().summary()", []),
    "samplics": (TAYLOR + ", stratum=d.SDMVSTRA, psu=d.SDMVPSU, domain=d.adult)", []),
    "samplics with weights alone": (TAYLOR + ")", [f"{INCOMPLETE} 3"]),
    "samplics by position": ("TaylorEstimator('mean').estimate(d.bmi, d.w, None, d.s, d.p)", []),
    "samplics on a subset": (
        "d = d[d.age > 19]\n" + TAYLOR + ", stratum=d.SDMVSTRA, psu=d.SDMVPSU)",
        ["C subset-before-design 4"],
    ),
    "another estimator": ("Kalman().estimate(y=d.bmi, samp_weight=d.WTMEC2YR)", []),
    "rpy2": ("survey.svydesign(ids=Formula('~SDMVPSU'), strata=s, weights=Formula('~WTMEC2YR'), data=d)", []),
    "rpy2 with no clusters": ("survey.svydesign(ids=Formula('~1'), strata=s, weights=w, data=d)", [f"{INCOMPLETE} 3"]),
    "R in a string": (IN_R.format("d", "~SDMVPSU"), []),
    "R in a string, with no clusters": (IN_R.format("d", "~1"), [f"{INCOMPLETE} 5"]),
    "R in a string, on a subset": (IN_R.format("d.dropna()", "~SDMVPSU"), ["C subset-before-design 5"]),
    "a weight through a helper": (
        "def fit(y, x, w):\n    return sm.WLS(y, x, weights=w[w > 0]).fit()\n"
        "d['k'] = d['WTMEC2YR'] / d['WTMEC2YR'].mean()\nfit(y, x, d['k'].values).summary()",
        [f"{INCOMPLETE} 4"],
    ),
    "a weight by position": ("sm.WLS(y, x, d.WTMEC2YR).fit().summary()", [f"{INCOMPLETE} 3"]),
    "a renamed weight": (
        "d = d.rename(columns={'WTMEC2YR': 'k'})\nsm.GLM.from_formula(f, d, var_weights=d.k).fit().summary()",
        [f"{INCOMPLETE} 4"],
    ),
    "in a method": (f"class Study:\n    def run(self):\n        return {WLS}.fit().summary()", [f"{INCOMPLETE} 5"]),
    "inverse variances": (
        "v = np.average(squares, weights=d.WTMEC2YR)\nsm.WLS(y, x, weights=1 / v).fit().summary()",
        [],
    ),
    "a family is no fit": (
        "sm.GLM(y, x, family=sm.families.Poisson(), freq_weights=d.WTMEC2YR).fit().summary()",
        [f"{INCOMPLETE} 3"],
    ),
    "options that are not read": ("sm.GLM(y, x, **options).fit().summary()", []),
    "robust errors": (f"{WLS}.fit(cov_type='HC1').summary()", [f"{INCOMPLETE} 3"]),
    "clusters of PSU codes": (clustered("d['SDMVPSU']"), [f"{INCOMPLETE} 3"]),
    "clusters of stratum and PSU": (JOINT + clustered("d['unit']"), []),
    "PSU codes made unique": (JOINT.replace("unit", "SDMVPSU") + clustered("d.SDMVPSU"), []),
    "clusters that are not known": (clustered("units"), []),
    "clusters afterwards": (JOINT + f"{WLS}.fit().get_robustcov_results('cluster', groups=d.unit).summary()", []),
    "estimating equations": (JOINT + "sm.GEE(y, x, d.unit, weights=d.WTMEC2YR).fit().summary()", []),
    "a variance by hand": (
        f"m = {WLS}.fit()\nm.summary()\ntotals = scores.groupby([d.SDMVSTRA, d.SDMVPSU]).sum()",
        ["lead incomplete-design 3"],
    ),
    "only predictions": (f"{WLS}.fit().predict(x)\nother.summary()", []),
    "lifelines": (COX.format(""), [f"{UNWEIGHTED} 4"]),
    "lifelines with weights": (COX.format(", weights_col='WTMEC2YR', robust=True"), [f"{INCOMPLETE} 4"]),
    "lifelines with clusters": (JOINT + COX.format(", weights_col='WTMEC2YR', cluster_col='unit'"), []),
    "a weighted test": (
        "ttest_ind(a.bmi, b.bmi, weights=(a.WTMEC2YR, b.WTMEC2YR))",
        [f"{INCOMPLETE} 3"],
    ),
    "a weighted mean": ("DescrStatsW(d.bmi, weights=d.WTMEC2YR).mean", []),
    "pooled for a weighted fit": (
        "d = pd.concat([pd.read_sas(f'DEMO_{c}.xpt') for c in ['G', 'H', 'I']])\nd.WTMEC2YR /= 2\n"
        + JOINT
        + clustered("d.unit"),
        ["C pooled-weights 4"],
    ),
}


@pytest.mark.parametrize(("code", "expected"), CASES.values(), ids=CASES)
def test_the_code(make_folder, code, expected):
    audit = reprocheck.scan(make_folder({"a.py": OPENING + code}), select="clinical")
    assert [f"{graded(f)} {f.location.line}" for f in audit.findings] == expected
