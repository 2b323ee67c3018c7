"""Where tasks run: in processes here, or on a Dask cluster."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from reprocheck.records import InputError
from reprocheck.triage.batch.isolation import Workers
from reprocheck.triage.batch.task import Reply, Task
from reprocheck.triage.workspace.stamps import tool_stamp

_CONNECT_SECONDS = 10
# For a Dask worker, with which these end.
_ON_THIS_NODE = Workers()


@dataclass(frozen=True)
class Runner:
    """`run` blocks, and is to be called from as many threads as there are `slots`."""

    slots: int
    run: Callable[[Task], Reply]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def local(jobs: int | None) -> Iterator[Runner]:
    with closing(Workers()) as workers:
        yield Runner(jobs or cores(), workers.run)


@contextmanager
def cluster(address: str, jobs: int | None) -> Iterator[Runner]:
    try:
        import distributed
    except ImportError as error:
        raise InputError("--scheduler needs Dask; install reprocheck[cluster]") from error
    try:
        client: Any = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"no Dask scheduler answers at {address}; check the address") from error

    def run(task: Task) -> Reply:
        try:
            reply: Reply = client.submit(partial(_run_if_same_tool, task, tool_stamp()), pure=False).result()
        except distributed.KilledWorker:
            return Reply(failure="each worker that took it died", may_pass=True)
        except InputError:
            raise
        except Exception as error:
            raise InputError(f"the cluster failed ({error!r:.200}); what was finished is kept, so run again") from error
        return reply

    with client:
        # Twice the threads, so that a worker never waits for its next task to be packed.
        yield Runner(jobs or max(2 * sum(client.nthreads().values()), 4), run)


def _run_if_same_tool(task: Task, expected: str) -> Reply:
    if tool_stamp() != expected:
        raise InputError("a worker has another version of ReproCheck; install the same one everywhere")
    return _ON_THIS_NODE.run(task)
