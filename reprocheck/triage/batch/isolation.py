"""Runs each task in a process of its own, so that a crash, a hang or a glut of memory costs no other paper."""

import os
import pickle
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from threading import TIMEOUT_MAX, Lock, Timer

from reprocheck.errors import InputError, is_out_of_space
from reprocheck.triage.batch import worker
from reprocheck.triage.batch.task import Reply, Task

_START = f"import sys; sys.path[:] = sys.argv[1:]; from {worker.__name__} import serve; serve()"
# With less room than this between tasks, it is not one large paper that is at fault.
_LEAST_ROOM = 50 << 20


class Workers:
    """Starts a worker when none is idle. `run` may be called from any number of threads."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._is_closed = False

    def run(self, task: Task) -> Reply:
        try:
            with TemporaryDirectory(prefix="reprocheck-", ignore_cleanup_errors=True) as folder:
                reply = self._run_in(Path(folder), task)
        except OSError as error:
            if not is_out_of_space(error):
                raise
            reply = Reply(lacked_space=True)
        if not reply.lacked_space:
            return reply
        remedy = "free some space, or set TMPDIR to another folder"
        if shutil.disk_usage(gettempdir()).free < _LEAST_ROOM:
            raise InputError(f"the temporary folder {gettempdir()} is full; {remedy}, and run the batch again")
        return Reply(failure=f"it did not fit in the temporary folder; {remedy}", may_pass=True)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for busy in self._busy:
                busy.kill()
            while self._idle:
                self._idle.pop().close()

    def _run_in(self, folder: Path, task: Task) -> Reply:
        (folder / worker.TASK).write_bytes(pickle.dumps(task))
        taken, status = self._take(folder), None
        try:
            status = taken.perform(task, folder)
        finally:
            self._release(taken, is_sound=status == 0)
        if status == 0:
            reply: Reply = pickle.loads((folder / worker.REPLY).read_bytes())
            return reply
        if status == worker.OUT_OF_SPACE:
            return Reply(lacked_space=True)
        if status is None:
            return Reply(failure=f"it took more than {task.seconds:g} seconds; raise --timeout", may_pass=True)
        return Reply(failure=_cause(status, (folder / worker.ERRORS).read_text(errors="replace"), task), may_pass=True)

    def _take(self, folder: Path) -> "_Worker":
        (folder / worker.ERRORS).touch()
        with self._lock:
            if self._is_closed:
                raise InputError("the batch was stopped")
            while self._idle and not self._idle[-1].is_alive():
                self._idle.pop().close()
            taken = self._idle.pop() if self._idle else _Worker(folder)
            self._busy.add(taken)
            return taken

    def _release(self, taken: "_Worker", *, is_sound: bool) -> None:
        """After a crash the worker goes too, which ends any program that the task left running."""
        with self._lock:
            self._busy.remove(taken)
            if is_sound and not self._is_closed:
                self._idle.append(taken)
            else:
                taken.close()


class _Worker:
    """Our end of a worker process."""

    def __init__(self, folder: Path) -> None:
        self._was_killed = False
        with (folder / worker.ERRORS).open("ab") as errors:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _START, *map(os.path.abspath, sys.path)],
                bufsize=0,
                cwd=folder,
                env=os.environ | {"PYDANTIC_DISABLE_PLUGINS": "__all__"},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                start_new_session=True,
            )

    def perform(self, task: Task, folder: Path) -> int | None:
        """The task's exit status, or None if it ran out of time. Start-up does not count against it."""
        orders, answers = self._process.stdin, self._process.stdout
        assert orders and answers
        with suppress(BrokenPipeError):
            orders.write(worker.order(task, folder))
        answers.readline()
        limit = Timer(min(task.seconds, TIMEOUT_MAX), self.kill)
        limit.daemon = True
        limit.start()
        try:
            status = int(answers.readline() or self._process.wait())
        finally:
            limit.cancel()
            limit.join()
        return None if self._was_killed and status else status

    def is_alive(self) -> bool:
        return not self._was_killed and self._process.poll() is None

    def kill(self) -> None:
        self._was_killed = True
        worker.end(self._process.pid)

    def close(self) -> None:
        with self._process:
            if self._process.returncode is None:
                self.kill()


def _cause(status: int, errors: str, task: Task) -> str:
    last = errors.strip().rpartition("\n")[2][:200]
    if any(sign in errors.lower() for sign in ("memory", "alloc", "can't start new thread", "failed to map")):
        return f"it needed more than {task.megabytes:,} MB of memory; raise --memory"
    if status < 0:
        return f"its process was ended by {signal.Signals(-status).name}, perhaps for want of memory"
    return f"ReproCheck crashed on it ({last}); please report that"
