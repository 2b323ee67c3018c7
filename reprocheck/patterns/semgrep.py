"""Runs Semgrep offline, on copies of the code, so that nothing in the repository can steer it."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from reprocheck.patterns.packs import Pack
from reprocheck.records import InputError, NotChecked
from reprocheck.repo import Codebase, ir
from reprocheck.repo.languages import language_of
from reprocheck.repo.notebooks import chunks, without_magics

_SECONDS = 120
_OPTIONS = (
    *("scan", "--metrics=off", "--disable-version-check", "--oss-only", "--json", "--quiet", "--disable-nosem"),
    *("--no-git-ignore", "--max-target-bytes=0", "--no-rewrite-rule-ids", "--config", "rules.yaml"),
    # Its own limit, of five seconds for a rule on a file, is met or not according to the machine's load.
    "--timeout=0",
)
# Semgrep's native front end starts ten times as fast, but is not a stable interface, so the usual one backs it up.
_FRONT_ENDS = (("--experimental",), ())
_SUFFIXES = {"python": ".py", "r": ".r"}
_FAILED, _GAVE_UP = "Semgrep could not run: ", "Semgrep gave up: "


class Match(NamedTuple):
    fact: str
    at: ir.Site
    text: str


class Matches(NamedTuple):
    """When Semgrep did not run, `failure` says why, and the absence of a match means nothing."""

    found: tuple[Match, ...] = ()
    failure: str | None = None
    not_checked: tuple[NotChecked, ...] = ()
    commands: tuple[str, ...] = ()

    def of(self, fact: str) -> list[Match]:
        return [match for match in self.found if match.fact == fact]


class _Copy(NamedTuple):
    """One file for Semgrep. `starts` gives the line at which each cell of a notebook begins."""

    path: str
    text: bytes
    starts: dict[int | None, int]

    def site(self, line: int, end_line: int) -> ir.Site:
        cell, start = max((entry for entry in self.starts.items() if entry[1] <= line), key=lambda entry: entry[1])
        return ir.Site(self.path, line - start + 1, end_line - start + 1, cell)


class _FailedError(Exception):
    pass


def find_matches(codebase: Codebase, paths: Iterable[str], pack: Pack, facts: Collection[str]) -> Matches:
    rules = [(fact, rule) for fact, rule in pack.rules if fact in facts]
    copies = dict(_copies(codebase, paths)) if rules else {}
    if not copies:
        return Matches()
    commands: list[str] = []
    try:
        report = _scan([rule for _, rule in rules], copies, commands)
    except (_FailedError, OSError) as error:
        _blame_user_rule(pack, facts)
        cause = error.strerror if isinstance(error, OSError) else error
        return Matches(failure=f"{_FAILED}{cause}", commands=tuple(commands))
    found = set()
    for result in report["results"]:
        copy, start, end = copies[result["path"]], result["start"], result["end"]
        text = copy.text[start["offset"] : end["offset"]].decode(errors="replace")
        fact = rules[int(result["check_id"].rpartition("-")[2])][0]
        found.add(Match(fact, copy.site(start["line"], end["line"]), text))
    ordered = sorted(found, key=lambda match: (match.at.order(), match.fact, match.text))
    return Matches(tuple(ordered), None, _unfinished(report, copies), tuple(commands))


def interruption(gaps: Iterable[NotChecked]) -> str | None:
    """Why Semgrep did not finish, if the cause may lie in the machine and so another try may."""
    causes = (_FAILED, f"{_GAVE_UP}Timeout", f"{_GAVE_UP}Out of memory")
    return next((gap.reason for gap in gaps if gap.reason.startswith(causes)), None)


def _blame_user_rule(pack: Pack, facts: Collection[str]) -> None:
    """Raises `InputError` if Semgrep takes our rules and rejects one of the user's."""
    sample = {"code/0.py": _Copy("sample.py", b"pass\n", {None: 1})}

    def runs(rule: dict[str, Any]) -> bool:
        with suppress(_FailedError, OSError):
            return _scan([rule], sample, []) is not None
        return False

    own = {rule.id for rule in pack.user_rules}.intersection(facts)
    if own and runs(pack.rules[0][1]):
        for fact, rule in pack.rules:
            if fact in own and not runs(rule):
                raise InputError(f"Semgrep rejects your rule {rule['id']}; check its pattern, languages and severity")


def _copies(codebase: Codebase, paths: Iterable[str]) -> Iterator[tuple[str, _Copy]]:
    """Each file's code under a name of ours, since Semgrep skips folders such as `tests` and reads no notebook."""
    for number, path in enumerate(paths):
        module, language = codebase.modules.get(path), language_of(path)
        is_script = language is not None and language.kind == "scripts"
        suffix = _SUFFIXES[module.language] if module else ".sh" if is_script else PurePosixPath(path).suffix
        lines: list[str] = []
        starts = {}
        for cell, text in codebase.cells(path).items():
            starts[cell] = len(lines) + 1
            if module and path.lower().endswith((".rmd", ".qmd")):
                text = chunks(text).get(module.language, "")
            lines += (without_magics(text) if cell and suffix == ".py" else text).split("\n")
        if any(lines):
            yield f"code/{number}{suffix}", _Copy(path, "\n".join([*lines, ""]).encode(errors="replace"), starts)


def _scan(rules: list[dict[str, Any]], copies: dict[str, _Copy], commands: list[str]) -> Any:
    with TemporaryDirectory(prefix="reprocheck-") as folder:
        # Numbered, so that a user's rule may share a name with one of ours.
        return _scan_in(Path(folder), [rule | {"id": f"rule-{at}"} for at, rule in enumerate(rules)], copies, commands)


def _scan_in(folder: Path, rules: list[dict[str, Any]], copies: dict[str, _Copy], commands: list[str]) -> Any:
    beside_us = (str(Path(sys.executable).parent), sysconfig.get_path("scripts"))
    search_path = os.pathsep.join((*beside_us, *filter(os.path.isabs, os.get_exec_path())))
    program = shutil.which(os.environ.get("REPROCHECK_SEMGREP", "semgrep"), path=search_path)
    if program is None:
        raise _FailedError("it is not installed")
    (folder / "code").mkdir()
    (folder / ".semgrepignore").touch()
    (folder / "rules.yaml").write_text(json.dumps({"rules": rules}, default=str), encoding="utf-8")
    for name, copy in copies.items():
        (folder / name).write_bytes(copy.text)
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("SEMGREP_", "PYTHON"))}
    environment = inherited | {
        "PATH": search_path,
        "SEMGREP_SEND_METRICS": "off",
        "SEMGREP_ENABLE_VERSION_CHECK": "0",
        "SEMGREP_SETTINGS_FILE": str(folder / "settings.yaml"),
        "SEMGREP_LOG_FILE": str(folder / "log"),
    }
    complaint = ""
    for front_end in _FRONT_ENDS:
        arguments = (*_OPTIONS, *front_end, "code")
        commands.append(" ".join(("semgrep", *arguments)))
        try:
            done = subprocess.run(
                [program, *arguments], cwd=folder, env=environment, capture_output=True, timeout=_SECONDS, check=False
            )
            report = json.loads(done.stdout)
        except subprocess.TimeoutExpired as error:
            raise _FailedError(f"it took more than {_SECONDS} seconds") from error
        except ValueError:
            complaint = f"it ended with status {done.returncode}, and gave no report"
            continue
        faults = [error for error in report["errors"] if error["level"] == "error" and error.get("path") not in copies]
        if not done.returncode and not faults:
            return report
        complaint = " ".join(str((faults or [{}])[0].get("message", "it reported a failure")).split())[:200]
        if "Invalid pattern" in complaint:  # Both front ends hand patterns to one parser.
            break
    raise _FailedError(complaint.replace(str(folder), "."))


def _unfinished(report: Any, copies: dict[str, _Copy]) -> tuple[NotChecked, ...]:
    """The files that Semgrep gave up on. It reads on past a syntax error, so a partial parse is not listed."""
    reasons = {
        copies[error["path"]].path: error["type"]
        for error in report["errors"]
        if error.get("path") in copies and isinstance(error["type"], str)
    }
    return tuple(
        NotChecked(what=f"patterns in {path}", reason=f"{_GAVE_UP}{reason}") for path, reason in sorted(reasons.items())
    )
