"""Which output is of which reported number."""

import json

import pytest

from reprocheck.inventory.outputs import is_output, read_outputs
from reprocheck.ledger.peers import Peers
from reprocheck.ledger.results import ResultJudge
from reprocheck.paper.claims.results import stated_scores
from reprocheck.records import Claim, ClaimKind, Qualifier, Quote
from reprocheck.repo import Codebase
from reprocheck.sources import Retrieval

WRITER = {"report.py": "frame.to_latex('results/scores.tex')\nframe.to_html('results/scores.html')\n"}


def claim(kind, text, key, values, *rest):
    return Claim.of(kind, Quote(source="paper", text=text, page=1), key, values, *rest)


def table(columns, rows, name="Table 1", ours=None):
    """`columns` gives each column's headings and its metric, and `rows` the numbers as printed."""
    return [
        claim(ClaimKind.RESULT, text, key, (float(text),), (row, *heads), baseline, name)
        for row, printed in rows.items()
        for baseline in [Qualifier.BASELINE if ours and row != ours else None]
        for (*heads, key), text in zip(columns, printed.split(), strict=True)
    ]


def sentence(text, *datasets):
    scores = stated_scores(text)
    return claim(ClaimKind.RESULT, text, scores[0].metric, tuple(float(score.written) for score in scores), datasets)


def notebook(*cells):
    def cell(source, shown=None):
        if shown is None:
            return {"cell_type": "markdown", "source": source}
        output = {"data": shown} if isinstance(shown, dict) else {"text": shown}
        return {"cell_type": "code", "source": source, "outputs": [output]}

    return json.dumps({"cells": [cell(*parts) for parts in cells]})


DATASETS = [claim(ClaimKind.DATASET, name, "data", (name,)) for name in ("Scree", "Shingle")]
METRICS = [("Acc.", "accuracy"), ("F1", "f1")]
METHODS = table(METRICS, {"Random Forest": "0.71 0.64", "Sieve": "0.78 0.69", "Cairn": "0.84 0.73"}, ours="Cairn")
SPANNED = table(
    [(dataset, *metric) for dataset in ("Scree", "Shingle") for metric in METRICS],
    {"Sieve": "70.2 61.5 66.1 58.8", "Cairn": "84.3 79.9 77.0 72.4"},
    ours="Cairn",
)


@pytest.fixture
def decided(make_folder, tmp_path):
    def decided(claims, files):
        """The status and the first site of each number that is decided."""
        codebase = Codebase(Retrieval(tmp_path / "cache").repository(str(make_folder(files))))
        outputs = read_outputs(codebase, filter(is_output, codebase.snapshot.files))
        judge = ResultJudge(Peers([*claims, *DATASETS]), outputs)
        verdicts = {own.values[0]: judge.verdict(own) for own in claims}
        return {
            value: f"{'lead' if verdict.confidence == 'low' else verdict.status} {verdict.sites[0].location()}"
            for value, verdict in verdicts.items()
            if verdict.status != "not-checkable"
        }

    return decided


LATEX = r"""\begin{table}
\caption{Scores} % 1 & 2
\resizebox{\linewidth}{!}{\begin{tabular}{l|cc|cc}
\toprule
 & \multicolumn{2}{c}{Scree} & \multicolumn{2}{c}{Shingle} \\ \cmidrule(lr){2-3} \cmidrule(lr){4-5}
Method & Acc (\%) & F1 & Acc (\%) & F1 \\ \midrule
Sieve~\cite{sieve} & 70.2 & 61.5 & 66.1 & \textcolor{red}{58.8} \\
\textbf{Cairn} & \textbf{84.3} & $\mathbf{79.9}_{\pm 0.2}$ & 77.0 $\pm$ 1.5 & 72.4\% \\
\bottomrule
\end{tabular}}
\end{table}
"""
HTML = """<table><thead>
<tr><th rowspan="2">method<th colspan="2">scree<th colspan="2">shingle
<tr><th>acc<th>f1<th>acc<th>f1
</thead><tbody>

<!-- best last -->
<tr><th>sieve<td>0.702<td>0.615<td>0.661<td>0.588
<tr><th>cairn<td><b>0.843</b><td>0.799 &plusmn; 0.002<td>0.770<td>0.724
</tbody></table>
"""
CSV = "\n" * 4 + ",scree,,shingle,\nmethod,acc,f1,acc,f1\nsieve,.702,.615,.661,.588\ncairn,.843,.799,.77,.724\n"
ALIGNED = """\n\n
| method | scree_acc | scree_f1 | shingle_acc | shingle_f1 |
|--------|-----------|----------|-------------|------------|

| sieve  | 70.2      | 61.5     | 66.1        | 58.8       |
| cairn  | 84.3      | 79.9     | 77.0        | 72.4       |
"""


@pytest.mark.parametrize(("suffix", "text"), {"tex": LATEX, "html": HTML, "csv": CSV, "txt": ALIGNED}.items())
def test_each_cell_is_found_under_all_of_its_headings(decided, suffix, text):
    path = f"results/scores.{suffix}"
    lines = {"Sieve": 7, "Cairn": 8}
    expected = {cell.values[0]: f"supported {path}:{lines[cell.scope[0]]}" for cell in SPANNED}
    assert decided(SPANNED, WRITER | {path: text}) == expected


@pytest.mark.parametrize(
    "files",
    [
        {"results/scores.tex": LATEX},
        WRITER | {"tables/main.tex": LATEX},
        WRITER | {"paper/results/scores.tex": LATEX},
        WRITER | {"results/scores.tex": "\\documentclass{article}\n" + LATEX},
        WRITER | {"docs/results/scores.html": HTML},
        WRITER | {"results/index.html": HTML},
        {"plot.ipynb": notebook(("print('Cairn Scree accuracy:', 84.3)", "Cairn Scree accuracy: 84.3"))},
    ],
)
def test_a_paper_does_not_support_itself(decided, files):
    assert decided(SPANNED, files) == {}


def test_one_wrong_cell_among_right_ones_is_contradicted(decided):
    found = decided(SPANNED, {"results/scores.csv": CSV.replace(".843", ".801")})
    assert (found.pop(84.3), {verdict.split()[0] for verdict in found.values()}) == (
        "contradicted results/scores.csv:8",
        {"supported"},
    )


CASES = {
    "initials": ({"results/rf.txt": "acc: 0.712"}, {0.71: "supported results/rf.txt:1"}),
    "initials, and another metric that differs": ({"results/rf.txt": "acc: 0.712\nf1: 0.5"}, {}),
    "initials never contradict": ({"results/rf.txt": "acc: 0.5"}, {}),
    "another method's file": (
        {"results/sieve.txt": "acc: 0.84\nf1: 0.73"},
        {0.78: "contradicted results/sieve.txt:1", 0.69: "contradicted results/sieve.txt:2"},
    ),
    "a row outweighs the path": (
        {"results/cairn/all.csv": "model,acc\nsieve,0.78"},
        {0.78: "supported results/cairn/all.csv:2"},
    ),
    "a method that the paper lacks": ({"results/a.csv": "model,acc\nboulder,0.84"}, {}),
    "two methods in a name": ({"results/cairn_vs_sieve.txt": "acc: 0.84"}, {}),
    "a title": ({"results/a.txt": "== Sieve ==\nacc: 0.78"}, {0.78: "supported results/a.txt:2"}),
    "a training score": ({"results/cairn.txt": "Training set\nacc: 0.84"}, {}),
    "a sweep": ({"results/cairn.csv": "lr,acc\n" + "".join(f"0.{n},0.{n}\n" for n in range(60, 90))}, {}),
    "two outputs that differ": ({"results/cairn.txt": "acc: 0.5", "logs/cairn.txt": "acc: 0.6"}, {}),
    "a path that says more": ({"results/cairn_wide.txt": "acc: 0.5"}, {0.84: "lead results/cairn_wide.txt:1"}),
    "the median of folds": (
        {"results/cairn.csv": "fold,acc\n1,0.5\n2,0.84\n3,0.85"},
        {0.84: "supported results/cairn.csv:2"},
    ),
    "a file for each seed": (
        {f"results/cairn/seed_{n}.json": json.dumps({"acc": acc}) for n, acc in enumerate((0.8, 0.88))},
        {0.84: "supported results/cairn/seed_0.json:1"},
    ),
    "one seed of several": (
        {"results/cairn.log": "Seed 1\nacc: 0.84\nSeed 2\nacc: 0.836\nSeed 3\nacc: 0.5\nSeed 4\nacc: 0.5"},
        {0.84: "lead results/cairn.log:2"},
    ),
    "trials of other settings": ({"results/cairn.csv": "trial,acc\n1,0.5\n2,0.6"}, {}),
    "no-break spaces": (
        {"results/a.txt": "model  acc\nsieve  0.78".replace(" ", "\xa0")},
        {0.78: "supported results/a.txt:2"},
    ),
}


@pytest.mark.parametrize(("files", "expected"), CASES.values(), ids=CASES)
def test_an_output_must_be_of_that_cell(decided, files, expected):
    assert decided(METHODS, files) == expected


def test_a_row_that_agrees_throughout_needs_no_name(decided):
    assert decided(SPANNED, {"results/scree.csv": "id,acc,f1\nm7,0.7021,0.6149"}).keys() == {70.2, 61.5}
    assert decided(SPANNED, {"results/scree.csv": "id,acc,f1\nm7,0.7021,0.5"}) == {}
    assert decided(SPANNED, {"results/scree.csv": "id,acc,f1\nm7,0.6149,0.7021"}) == {}


def test_a_name_is_not_that_of_its_variant(decided):
    cells = table(METRICS[:1], {"Cairn": "84.3", "Cairn w/o gate": "80.1", "Cairn++": "86.2"})
    assert decided(cells, {"logs/cairn_no_gate.log": "acc 80.1"}) == {80.1: "supported logs/cairn_no_gate.log:1"}
    assert decided(cells, {"logs/cairn.log": "acc 80.1"}) == {}
    assert 84.3 not in decided(cells, {"logs/cairn++.log": "acc 84.3"})


def test_an_output_that_fits_a_cell_of_another_table_contradicts_neither(decided):
    again = table(METRICS, {"Sieve": "0.61 0.55", "Cairn": "0.66 0.58"}, "Table 2", "Cairn")
    assert decided([*METHODS, *again], {"results/cairn.txt": "acc: 0.5"}) == {}


def test_a_metric_that_no_vocabulary_has_is_known_by_its_heading(decided):
    cells = table([("Drift", "drift"), ("Coverage", "coverage")], {"Sieve": "3.41 0.92", "Cairn": "2.87 0.95"})
    files = {"results/all.csv": "model,cov,drift,spin\nsieve,0.921,5.0,3.41\ncairn,0.4,2.874,0.95"}
    assert decided(cells, files) == {
        0.92: "supported results/all.csv:2",
        2.87: "supported results/all.csv:3",
        3.41: "contradicted results/all.csv:2",
    }


def test_one_example_that_shares_a_number_with_an_average_does_not_support_it(decided):
    cells = table([("Drift", "drift"), ("Spin", "spin")], {"Random Forest": "0.1429 0.4646", "Sieve": "0.2 0.3"})
    assert decided(cells, {"logs/rf.log": "drift: 0.142857 spin: 0.263157"}) == {}


def test_a_crowd_of_near_misses_shows_that_agreement_is_chance(decided):
    cells = table(METRICS, {"Cairn small": "0.86 0.75", "Cairn large": "0.71 0.62"})

    def sweep(accuracy):
        others = {f"logs/cairn_{n}.log": f"acc: {accuracy}{n}, f1: 0.73{n}" for n in range(1, 10)}
        return others | {"logs/cairn_0.log": "acc: 0.857, f1: 0.746"}

    assert decided(cells, sweep(0.55)).keys() == {0.86, 0.75}
    assert decided(cells, sweep(0.85)) == {}


def test_long_names_of_metrics_and_a_table_on_its_side(decided):
    rows = {"Coefficient of determination": ("r2", "0.91"), "Mean Absolute Error": ("mae", "12")}
    cells = [
        cell
        for row, (key, printed) in rows.items()
        for cell in table([("Random Forest Regressor", key), ("Ridge", key)], {row: f"{printed} 0.3"})
    ]
    code = "fit()\nprint('R^2 Score:', r2)\nprint('MAE:', mae)\nplot()"
    files = {"RandomForest.ipynb": notebook((code, "R^2 Score: 0.9071\nMAE: 11.8\n"))}
    assert decided(cells, files) == {
        0.91: "supported RandomForest.ipynb:cell 1:2",
        12: "supported RandomForest.ipynb:cell 1:3",
    }


def test_a_paper_may_shorten_what_a_library_spells_out(decided):
    cells = table(METRICS[:1], {"RF": "91.2", "SVM": "88.7", "Logistic Regression": "85.1"})
    scores = {"RandomForestClassifier": 0.9118, "SVC": 0.8871, "LogisticRegression": 0.9122}
    files = {"a.ipynb": notebook(*((f"test({name}())", f"Accuracy: {score}") for name, score in scores.items()))}
    assert decided(cells, files) == {
        91.2: "supported a.ipynb:cell 1:1",
        88.7: "supported a.ipynb:cell 2:1",
        85.1: "lead a.ipynb:cell 3:1",
    }


REPORT = """\
              precision    recall  f1-score   support

           0       0.90      0.88      0.89        60
           1       0.55      0.59      0.57        40

    accuracy                           0.84       100
   macro avg       0.72      0.74      0.73       100
weighted avg       0.76      0.76      0.76       100
"""
FRAME = "<div><table><tr><th><th>model<th>acc<th>f1<tr><th>0<td>cairn<td>0.841<td>0.733</table></div>"
NOTEBOOKS = {
    "a report under a heading": ([("## Cairn",), ("print(report)", REPORT)], {0.84, 0.73}),
    "a data frame": ([("frame", {"text/html": FRAME, "text/plain": "..."})], {0.84, 0.73}),
    "a data frame as text": ([("frame", "   model    acc     f1\n0  cairn  0.841  0.733")], {0.84, 0.73}),
    "a bare number": ([("net = Sieve()", ""), ("accuracy_score(y, net(x))", {"text/plain": "0.7812"})], {0.78}),
    "the last model made": ([("net = Cairn()", ""), ("net = Sieve()", ""), ("test()", "acc: 0.78")], {0.78}),
    "an import": ([("from nets import Sieve\ntest()", "acc: 0.78")], set()),
}


@pytest.mark.parametrize(("cells", "values"), NOTEBOOKS.values(), ids=NOTEBOOKS)
def test_a_notebook_names_its_scores_in_headings_and_code(decided, cells, values):
    expected = dict.fromkeys(values, f"supported study.ipynb:cell {len(cells)}:1")
    assert decided(METHODS, {"study.ipynb": notebook(*cells)}) == expected


@pytest.mark.parametrize(
    ("text", "metrics"),
    [
        ("It has an R2 of 0.91, a mean absolute error (MAE) of 8.2 and an RMSE of 11.5.", ["r2", "mae", "rmse"]),
        ("It reaches 81.5% accuracy and 0.77 macro F1.", ["accuracy", "f1"]),
        ("Its precision and recall are 0.81 and 0.62.", ["precision", "recall"]),
        ("Accuracy is 81.5% on Scree and 77.0% on Shingle, with an AUC of 0.9.", ["accuracy", "accuracy", "auc"]),
        ("It raises accuracy by 2.5%, to 81.5%.", ["accuracy"]),
    ],
)
def test_each_score_in_a_sentence_has_its_metric(text, metrics):
    assert [score.metric for score in stated_scores(text) if not score.is_difference] == metrics


@pytest.mark.parametrize(
    ("text", "is_supported"),
    [
        ("Cairn reaches an accuracy of 84.3% and an F1 of 79.9% on Scree.", True),
        ("Our accuracy is 84.3% and 77.0% on Scree and Shingle, respectively.", True),
        ("Our accuracy is 84.3% and 77.0% on Shingle and Scree, respectively.", False),
        ("Cairn reaches an accuracy of 84.3% and an F1 of 91.0% on Scree.", False),
        ("We reach an accuracy of 70.2% on Scree.", False),
    ],
)
def test_a_sentence_is_supported_when_all_its_scores_are(decided, text, is_supported):
    said = sentence(text)
    assert (said.values[0] in decided([*SPANNED, said], {"results/scores.csv": CSV})) == is_supported
