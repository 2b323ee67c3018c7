"""The process that loads ReproCheck once, and forks a copy of itself for each task.

Each line of its input names a task's folder. It answers with an empty line when it is ready to start, and then with
the copy's exit status. It never audits a paper itself, so every task starts from the same state. Where there is no
`fork`, it performs one task and ends.
"""

import gc
import json
import os
import pickle
import signal
import sys
import tempfile
import traceback
from contextlib import suppress
from functools import cache
from importlib import resources
from pathlib import Path
from threading import Thread
from typing import NoReturn

from reprocheck.errors import InputError, is_out_of_space
from reprocheck.pipeline.auditor import Options, Toolkit, run_audit
from reprocheck.triage.batch import allowance
from reprocheck.triage.batch.task import Task, perform

TASK, REPLY, ERRORS = "task", "reply", "errors"
# On a full disk a traceback cannot be written either.
OUT_OF_SPACE = 28


def order(task: Task, folder: Path) -> bytes:
    """The line that asks for the task in `folder`."""
    return json.dumps([str(folder), task.select, task.paper.reference is not None]).encode() + b"\n"


def serve() -> None:
    gc.set_threshold(*allowance.COLLECTION_THRESHOLDS)
    with os.fdopen(os.dup(1), "wb", buffering=0) as answers:
        for line in sys.stdin.buffer:
            folder, select, has_paper = json.loads(line)
            _move_to(folder)
            if hasattr(os, "fork"):
                _warm_up(tuple(select), has_paper)
            answers.write(b"\n")
            if not hasattr(os, "fork") or (copy := os.fork()) == 0:
                answers.close()
                _perform()
            answers.write(b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(copy, 0)[1]))


def _move_to(folder: str) -> None:
    os.chdir(folder)
    os.environ["TMPDIR"] = tempfile.tempdir = folder
    with Path(ERRORS).open("ab") as errors:
        os.dup2(errors.fileno(), 1)
        os.dup2(errors.fileno(), 2)


@cache
def _warm_up(select: tuple[str, ...], has_paper: bool) -> None:
    """Auditing a demo pair imports the modules, parses the rules and compiles the patterns that a task would."""
    with suppress(InputError, OSError), resources.as_file(resources.files("reprocheck_demo") / "tidepool") as pair:
        matched = [rule.id for rule in Toolkit.of(Options()).rules if rule.patterns]
        paper = str(pair / "paper.pdf") if has_paper else None
        run_audit(paper, str(pair / "repo"), Options(select, ignore=matched, offline=True))
    gc.freeze()


def _perform() -> NoReturn:
    status = 1
    try:
        task: Task = pickle.loads(Path(TASK).read_bytes())
        Thread(target=_follow_batch, daemon=True).start()
        if sys.platform == "linux":
            import resource

            # Not the address space, of which Semgrep reserves far more than it uses.
            resource.setrlimit(resource.RLIMIT_DATA, (task.megabytes << 20, task.megabytes << 20))
        Path(REPLY).write_bytes(pickle.dumps(perform(task, Path.cwd())))
        status = 0
    except BaseException as error:
        status = OUT_OF_SPACE if is_out_of_space(error) else 1
        traceback.print_exc()
    finally:
        os._exit(status)


def _follow_batch() -> None:
    """The pipe closes when the batch dies, even by `kill -9`."""
    os.read(0, 1)
    end(os.getpid() if sys.platform == "win32" else os.getpgrp())


def end(worker: int) -> None:
    """With all that it started, such as git and Semgrep."""
    # macOS refuses to signal a group whose members have all ended.
    with suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            os.kill(worker, signal.SIGTERM)
        else:
            os.killpg(worker, signal.SIGKILL)
