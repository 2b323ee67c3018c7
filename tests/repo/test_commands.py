"""Documented commands: what they start, with which arguments, and where each is written."""

import json

import pytest

from reprocheck.repo import Codebase
from reprocheck.sources.snapshot import take_snapshot

CODE = {"train.py": "", "pkg/__main__.py": "", "pkg/fit.py": "def main(): pass", "tools/learn.py": "", "fit.R": ""}
FORKS = "".join(f"if [ -f x ]; then v{n}=1; fi\n" for n in range(20))


@pytest.fixture
def read(make_folder):
    return lambda files: Codebase(take_snapshot(make_folder(CODE | files)))


def arguments(codebase):
    return [" ".join(command.arguments).replace("\0", "?") for command in codebase.commands]


def fenced(code):
    return f"# Title\n```bash\n{code}\n```\n"


@pytest.mark.parametrize(
    ("line", "script", "launcher"),
    [
        ("$ CUDA_VISIBLE_DEVICES=0 python3.10 -W ignore -u train.py", "train.py", {}),
        ("torchrun --standalone --nproc_per_node 2 train.py", "train.py", {"standalone": "", "nproc_per_node": "2"}),
        ("torchrun --nnodes=1 -m pkg.fit", "pkg/fit.py", {"nnodes": "1"}),
        ("python -m torch.distributed.launch --nproc_per_node=4 train.py", "train.py", {"nproc_per_node": "4"}),
        ("accelerate launch --config_file a.yaml train.py", "train.py", {"config_file": "a.yaml"}),
        ("deepspeed --num_gpus 8 --module pkg.fit", "pkg/fit.py", {"num_gpus": "8"}),
        ("srun -p gpu --exclusive python train.py", "train.py", {"p": "gpu", "exclusive": ""}),
        ("mpirun -np 4 python train.py", "train.py", {"np": "4"}),
        ("nohup python train.py > log.txt 2>&1", "train.py", {}),
        ("uv run train.py", "train.py", {}),
        ("poetry run python -m pkg", "pkg/__main__.py", {}),
        ("conda run -n lab python train.py", "train.py", {"n": "lab"}),
        ("Rscript --vanilla fit.R", "fit.R", {}),
        ("cd Clone/tools && ./learn.py", "tools/learn.py", {}),
        ("$PYTHON tools\\learn.py", "tools/learn.py", {}),
        ("python absent.py", None, {}),
        ("bash absent.sh", None, {}),
        ("th main.lua", None, {}),
        ("julia --project main.jl", None, {}),
        ('matlab -nodisplay -r "main; exit"', None, {}),
    ],
)
@pytest.mark.parametrize("file", ["README.md", "run.sh"])
def test_the_program_is_found_behind_its_launchers(read, file, line, script, launcher):
    line += " --lr 0.1"
    codebase = read({file: fenced(line) if file == "README.md" else line.removeprefix("$ ")})
    (command,) = codebase.commands
    assert (codebase.script_of(command), command.arguments) == (script, ("--lr", "0.1"))
    assert {name: value for name, value, _ in command.launcher} == launcher


@pytest.mark.parametrize(
    "line",
    [
        "python -m pip install -e .",
        "conda create -n lab python=3.8",
        "echo python train.py",
        "cp train.py pkg/fit.py",
        "python $SCRIPT --config train.py",
        "torchrun --nnodes 1 $SCRIPT --config train.py",
        "python -c 'print(1)' train.py",
    ],
)
def test_a_mention_is_no_start(read, line):
    assert read({"run.sh": line}).commands == ()


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ('R=${1:-0.1}; F="--a 1"; python train.py $F "$R" $UNSET', ["--a 1 0.1 ?"]),
        (": ${R:=3}; E=; python train.py $R ${E:-4} ${E:+no} ${R:+yes}", ["3 4 yes"]),
        ("for s in 1 2 3 4 5; do python train.py $s; done", ["1", "2", "3", "4", "5"]),
        ("for s in $(seq 0 0.5 1) `seq 2`; do python train.py $s; done", ["0.0", "0.5", "1.0", "1", "2"]),
        ("for s in {1..5..2} x{a,b}; do python train.py $s; done", ["1", "3", "5", "xa", "xb"]),
        ("for ((i=0; i<2; i++)); do python train.py $((i * 10 + 1)); done", ["1", "11"]),
        ("i=0; while [ $i -lt 2 ]; do python train.py $i; i=$((i+1)); done", ["0", "1"]),
        ("A=(a b); for ((i=0; i<${#A[@]}; i++)); do python train.py ${A[i]}; done", ["a", "b"]),
        ("while read s; do python train.py $s; done < seeds", ["?"]),
        ('A=(a "b c"); for x in "${A[@]}"; do python train.py "$x" ${#A[@]}; done', ["a 2", "b c 2"]),
        ("A=(a b); B=(1 2); for i in ${!A[@]}; do python train.py ${A[$i]} ${B[i]}; done", ["a 1", "b 2"]),
        ("declare -A R=([a]=1 [b]=2); d=b; python train.py ${R[$d]}", ["2"]),
        ('A=(--a 1); A+=(--b 2); python train.py "${A[@]}"', ["--a 1 --b 2"]),
        ("for f in pkg/f*.py; do python train.py $(basename $f .py) ${f%/*} ${f##*.}; done", ["fit pkg py"]),
        ("#SBATCH --array=0-1%1\nD=(a b)\npython train.py ${D[$SLURM_ARRAY_TASK_ID]}", ["a", "b"]),
        ('go() { local r=$1; shift; python train.py $r "$@"; }; r=0; go 1 a; go 2; go $r', ["1 a", "2", "0"]),
        ("by_name() { python train.py 1; }\n$1", ["1"]),
        ("for d in a b; do if [ $d == a ]; then r=1; else r=2; fi; python train.py $d $r; done", ["a 1", "b 2"]),
        ('d=$1; if [[ "$d" = a ]]; then r=1; else r=2; fi; python train.py $d $r', ["a 1", "? 2"]),
        ("d=$1; case $d in a|b) r=1;; c) r=2;; *) exit 1;; esac; python train.py $d $r", ["a 1", "b 1", "c 2"]),
        ("for s in 1 2 3; do [ $s -eq 2 ] && continue; python train.py $s; done", ["1", "3"]),
        ("r=1; while getopts r: o; do case $o in r) r=$OPTARG;; esac; done; python train.py $r", ["1"]),
        ('c="python train.py"; c+=" --a 1"; eval $c; $c 2; bash -c "$c 3"', ["--a 1", "--a 1 2", "--a 1 3"]),
        ("r=1; (r=2; cd pkg); score=$(python train.py $r)", ["1"]),
        ("r=1\nsbatch <<END\n#!/bin/bash\npython train.py $r\nEND\n", ["1"]),
        ("python train.py \\\r\n  --a=\\\n1 m=[1,2]\r\n", ["--a=1 m=[1,2]"]),
    ],
)
def test_a_script_is_interpreted(read, script, expected):
    assert arguments(read({"run.sh": script})) == expected


@pytest.mark.parametrize(
    ("readme", "expected"),
    [
        (fenced("python train.py --d <the data> [options] --m {a,b} --n N ${X}"), ["--d ? ? --m ? --n N ?"]),
        (fenced("python train.py a=[1, 2] +b=[x,y] c=[DATA] --k [20]"), ["a=[1,2] +b=[x,y] c=? --k [20]"]),
        (fenced("python train.py --batch-size BATCH_SIZE --data MNIST"), ["--batch-size ? --data MNIST"]),
        (fenced("export R=0.1") + "Then:\n" + fenced("python train.py $R"), ["0.1"]),
        (fenced("for s in {1..2}\ndo\n  python train.py $s\ndone\npython train.py 3"), ["1", "2", "3"]),
        (fenced("python train.py --a 1 \\  # why\n  --b 2\n  --c 3"), ["--a 1 --b 2 --c 3"]),
        ("It's easy (really):\n\n    $ python train.py --note 'two words'  # why\n", ["--note two words"]),
        ("Use `python train.py --a` or <code>python train.py --b</code>.", ["--a", "--b"]),
        ("Run python train.py --a 1 to train it, and then Rscript fit.R.", ["--a 1", ""]),
        ("Use python 3.8 and look at train.py\n<!--\npython train.py\n-->", []),
        ("~~~\npython train.py 1\n~~~", ["1"]),
    ],
)
def test_a_readme_is_read(read, readme, expected):
    assert arguments(read({"README.md": readme})) == expected


def test_a_caller_binds_a_scripts_arguments_and_each_value_keeps_its_line(read):
    script = (
        "CONFIG=$1\n"
        'EXTRA="--decay 0.5 \\\n'
        '  --epochs 9"\n'
        "export SEED=1\n"
        "torchrun --nproc_per_node=$2 $(dirname $0)/learn.py $CONFIG $EXTRA \\\n"
        '  --port=${PORT:-80} "${@:3}"\n'
    )
    codebase = read(
        {"README.md": fenced("PORT=7 bash tools/dist.sh cfg.py 8 \\\n --lr <rate>"), "tools/dist.sh": script}
    )
    (command,) = codebase.commands
    assert command.text == "torchrun --nproc_per_node=8 tools/learn.py cfg.py --decay 0.5 --epochs 9 --port=7 --lr …"
    assert [f"{site.path[0]}{site.line}" for site in command.sites] == ["R3", "t2", "t2", "t3", "t3", "R3", "R4", "R4"]
    assert [(name, value, site.path) for name, value, site in command.launcher] == [
        ("nproc_per_node", "8", "README.md")
    ]
    assert dict(command.environment) == {"PORT": "7", "SEED": "1"}
    assert [(site.path, site.line) for site in (*command.via, command.at)] == [("README.md", 3), ("tools/dist.sh", 5)]
    assert [entry.commands for entry in codebase.entries if entry.path == "tools/learn.py"] == [(command,)]


def test_a_called_script_parses_its_options_and_sees_only_what_is_exported_or_sourced(read):
    files = {
        "all.sh": "source env.sh\nHIDDEN=1\nbash one.sh --rate 3",
        "env.sh": "export SHOWN=2",
        "one.sh": "while [[ $# -gt 0 ]]; do case $1 in --rate) R=$2; shift 2;; *) shift;; esac; done\n"
        "python train.py $R $SHOWN $HIDDEN",
    }
    assert arguments(read(files)) == ["3 2 ?"]


def test_a_branch_that_no_caller_takes_is_still_documented(read):
    script = "case $1 in\na) python train.py 1;;\nb) python train.py 2;;\nesac\nbash run.sh b"
    commands = read({"README.md": "`bash run.sh a`", "run.sh": script}).commands
    assert [(command.arguments, command.origin.path) for command in commands] == [
        (("1",), "README.md"),
        (("2",), "run.sh"),
    ]


def test_a_script_runs_in_its_callers_folder(read):
    codebase = read({"README.md": "`sh jobs/go.sh`", "jobs/go.sh": "python train.py", "jobs/train.py": ""})
    assert list(map(codebase.script_of, codebase.commands)) == ["train.py"]


@pytest.mark.parametrize(
    "packaging",
    [
        {"pyproject.toml": '[project.scripts]\ntide-fit = "pkg.fit:main"\n'},
        {"setup.py": 'setup(entry_points={"console_scripts": ["tide-fit = pkg.fit:main"]})'},
        {"setup.cfg": "[options.entry_points]\nconsole_scripts =\n    tide-fit = pkg.fit:main\n"},
    ],
)
def test_a_console_script_starts_its_function(read, packaging):
    (command,) = read({"README.md": "tide-fit is a tool.\n" + fenced("tide-fit --a 1"), **packaging}).commands
    assert (command.script, command.function, command.text) == ("pkg/fit.py", "main", "tide-fit --a 1")


def test_a_makefile(read):
    makefile = (
        "FLAGS = --lr $(RATE)\nRATE ?= 0.1\nFLAGS += --fast\nPY := python\n"
        "fit: data\n\t@$(PY) train.py $(FLAGS) \\\n\t  --out $@\n"
        "data:\n\tfor s in 1 2; do Rscript fit.R $$s; done\n"
    )
    alone = read({"Makefile": makefile})
    assert arguments(alone) == ["1", "2", "--lr 0.1 --fast --out fit"]
    assert [site.line for site in alone.commands[2].sites] == [1, 2, 3, 7, 7]
    assert arguments(read({"Makefile": makefile, "README.md": "`make fit RATE=3`"}))[2:] == ["--lr 3 --fast --out fit"]


def test_a_snakefile(read):
    snakefile = (
        'rule fit:\n    input: "a.csv"\n    params:\n        rate=0.1,\n        size=config["size"]\n'
        '    shell:\n        "python train.py {input} "\n        "--lr {params.rate} --n {params.size}"\n\n'
        'rule plot:\n    script:\n        "fit.R"\n'
    )
    fit, plot = read({"Snakefile": snakefile}).commands
    assert (fit.text, [site.line for site in fit.sites]) == ("python train.py a.csv --lr 0.1 --n …", [2, 8, 4, 8, 8])
    assert (plot.script, plot.at.line) == ("fit.R", 12)


def test_a_notebook_and_a_batch_file(read):
    cells = [{"cell_type": "code", "source": source} for source in ("%cd tools", "x = 1\n!python learn.py --a {x}")]
    batch = "set R=2\r\npython train.py ^\r\n %R%"
    codebase = read({"demo.ipynb": json.dumps({"cells": cells}), "run.bat": batch})
    assert arguments(codebase) == ["2", "--a ?"]
    assert (codebase.commands[1].folder, codebase.commands[1].at[1:]) == ("tools", (2, 2, 2))


def test_a_large_grid_keeps_every_value_and_every_line(read):
    names = "abcdefghijk"
    loops = "".join(f"for {name} in 1 2 3; do " for name in names)
    script = f"{loops}python train.py ${' $'.join(names)}; {'done; ' * len(names)}\nRscript fit.R"
    codebase = read({"run.sh": script})
    *grid, last = codebase.commands
    assert all({command.arguments[index] for command in grid} == {"1", "2", "3"} for index in range(len(names)))
    assert (len(grid) < 600, last.script) == (True, "fit.R")
    assert "not in every combination" in codebase.unread_settings["run.sh"].reason


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("for s in {1..999999999}; do python train.py $s; done", "first 1,000 values"),
        ("for s in $(seq 999999999); do python train.py $s; done", "first 1,000 values"),
        ("#SBATCH --array=1-999999\npython train.py", "first 1,000 values"),
        ("f() { python train.py; f; }; f", "only 8 deep"),
        ("a=xx\n" + "a=$a$a\n" * 80 + "python train.py $a", "taken as unknown"),
        (f"{FORKS}python train.py $v0", "more than 32 ways"),
        (f"{FORKS}a=x$v0\nfor b in $a; do python train.py $b; done", "more than 32 ways"),
        (f"{FORKS}export v0\npython train.py", "more than 32 ways"),
        (f"{FORKS}python train.py\n$v0 --fast", "more than 32 ways"),
        ("python train.py\n" + "f() { f; f; f; f; f; f; f; f; }; f", "too many"),
    ],
    ids=lambda value: value[:20],
)
def test_a_cap_that_cuts_something_is_listed(read, script, reason):
    codebase = read({"run.sh": script})
    assert reason in codebase.unread_settings["run.sh"].reason
    assert codebase.commands[0].script == "train.py"


def test_a_counter_is_forgotten_before_a_setting(read):
    script = "rate=1\nif [ -f x ]; then rate=2; fi\nfailed=0\n"
    script += "for s in {1..20}; do if ! python fit.py; then failed=$((failed + 1)); fi; done\n"
    codebase = read({"run.sh": f"{script}echo $failed\npython train.py $rate"})
    assert (sorted(arguments(codebase)), codebase.unread_settings) == (["", "1", "2"], {})


def test_a_script_is_not_listed_for_paths_that_its_caller_rules_out(read):
    script = "".join(f'if [ "${n}" = a ]; then all="$all {n}"; fi\n' for n in range(1, 9)) + "python train.py $all"
    assert "run.sh" in read({"run.sh": f"all=\n{script}"}).unread_settings
    codebase = read({"run.sh": f"all=\n{script}", "README.md": fenced("bash run.sh a b a")})
    assert (arguments(codebase), codebase.unread_settings) == (["1 3"], {})


def test_options_that_pass_through_getopt(read):
    script = """given=$(getopt --options "" --longoptions rate:,out: -- "$@")
eval set -- "$given"
while true; do
  case "$1" in
    --rate) rate=$2; shift 2;;
    --out) out=$2; shift 2;;
    --) shift; break;;
  esac
done
python train.py $out $rate
"""
    assert arguments(read({"run.sh": script, "README.md": fenced("bash run.sh --out $HERE --rate=0.5")})) == ["? 0.5"]


def test_a_target_that_makes_itself_is_read_once(read):
    codebase = read({"Makefile": "again:\n\tpython train.py\n\tmake again\n"})
    assert ({command.script for command in codebase.commands}, codebase.unread_settings) == ({"train.py"}, {})


@pytest.mark.parametrize(
    ("test", "epochs"),
    [
        ('" ${small[*]} " =~ $task', ["3"]),
        ('" ${small[*]} " =~ " slate "', ["50"]),
        ("$task =~ ^(shale|chalk)$", ["50"]),
        ('$task =~ "c.alk"', ["3"]),
        ("$task =~ ^c.*k$", ["50"]),
        ("$task =~ (c+)+k", ["50", "3"]),
        ("$UNSET =~ chalk", ["50", "3"]),
    ],
)
def test_a_regular_expression_decides_a_branch(read, test, epochs):
    script = f"small=(flint slate)\ntask=chalk\nn=3\nif [[ {test} ]]; then n=50; fi\npython train.py $n\n"
    assert arguments(read({"run.sh": script})) == epochs


@pytest.mark.parametrize(
    ("written", "given"),
    [
        ("--data <your data> --amp --tag <tag>", "--data ? --amp --tag ?"),
        ("--data=</path/to/rows>/train --amp", "--data=?/train --amp"),
        ("--amp <in.txt >out.txt", "--amp"),
        ("--amp <in.txt 2>log.txt", "--amp"),
    ],
)
def test_a_placeholder_in_a_script_is_no_redirection(read, written, given):
    assert arguments(read({"run.sh": f"python train.py {written}\n"})) == [given]


def test_a_text_file_is_read_if_it_is_named_for_commands(read):
    files = {name: f"python train.py --from \\\n  {name}\n" for name in ("commands.txt", "corpus.txt", "run_3.txt")}
    assert arguments(read(files)) == ["--from commands.txt"]
