"""Spaces out the requests to each host, across every job of this user on this machine, and heeds a host's refusals.

The jobs are processes that share nothing, so each host has a small locked file in the user's cache folder.
"""

import hashlib
import math
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from email.utils import mktime_tz, parsedate_tz
from pathlib import Path

from filelock import FileLock
from pydantic import BaseModel, ValidationError

from reprocheck.records import InputError
from reprocheck.sources.services import RateLimit, host_of, rate_limit_of

_LONGEST_WAIT = 120
_BACK_OFF = 10
_LONGEST_HOLD = 24 * 3600
_RUNS_REMEMBERED = 20


class _Host(BaseModel):
    """Times are the wall clock's, which processes share. `refusals` are the 403s in a row that each run has met."""

    written: float = 0
    next_turn: float = 0
    held_until: float = 0
    refusals: dict[str, int] = {}


@dataclass(frozen=True)
class Pacer:
    """Gives each request its turn.

    A 403 stops the jobs of one `run`, and a later run asks again. `spare` serves if there is no cache folder.
    """

    run: str
    spare: Path
    mirrors: Mapping[str, RateLimit] = field(default_factory=dict)

    @contextmanager
    def turn(self, url: str, *, heeds_refusals: bool = True) -> Iterator[None]:
        """Waits until `url` may be asked for. Raises `InputError` if its host has refused us, or wants a long rest."""
        host = host_of(url)
        rate_limit = self._rate_limit(host)
        refusals = rate_limit.refusals if heeds_refusals else None
        while True:
            with self._state(host) as state:
                self._check(host, state, refusals)
                turn = max(time.time(), state.next_turn, state.held_until)
                state.next_turn = turn + rate_limit.seconds * _scale()
            _sleep_until(turn)
            with self._connection(host, rate_limit):
                # Another job may have been refused, or told to wait, since this turn was booked.
                with self._state(host) as state:
                    self._check(host, state, refusals)
                if state.held_until - time.time() <= rate_limit.seconds * _scale():
                    _sleep_until(state.held_until)
                    yield
                    return

    def answered(self, url: str, status: int, retry_after: str | None) -> bool:
        """Takes note of an answer, within its turn. True if the host is busy and may be asked again."""
        host = host_of(url)
        rate_limit = self._rate_limit(host)
        asked = seconds_asked(retry_after) if status in (429, 503) else None
        if asked is None and status == 429:
            asked = _BACK_OFF * _scale()
        # A turn may have waited for the connection, so the next one counts from now.
        rest = max(asked or 0, rate_limit.seconds * _scale() if rate_limit.one_connection else 0)
        with self._state(host) as state:
            state.held_until = max(state.held_until, time.time() + min(rest, _LONGEST_HOLD))
            if status == 403:
                state.refusals[self.run] = state.refusals.pop(self.run, 0) + 1
                state.refusals = dict([*state.refusals.items()][-_RUNS_REMEMBERED:])
            elif status == 200 and state.refusals.get(self.run, 0) < (rate_limit.refusals or 0):
                state.refusals.pop(self.run, None)
        return asked is not None

    def _check(self, host: str, state: _Host, refusals: int | None) -> None:
        if refusals and state.refusals.get(self.run, 0) >= refusals:
            raise InputError(
                f"{host} refuses access (HTTP 403), so it was not asked again; "
                "download it in a browser and give a local copy"
            )
        if (wait := state.held_until - time.time()) > max(_LONGEST_WAIT, self._rate_limit(host).seconds * _scale()):
            raise InputError(
                f"{host} is limiting requests, and asks for a wait of {math.ceil(wait / 60)} minutes; "
                "try again then, or give a local copy"
            )

    def _rate_limit(self, host: str) -> RateLimit:
        return self.mirrors.get(host) or rate_limit_of(host)

    def _connection(self, host: str, rate_limit: RateLimit) -> AbstractContextManager[object]:
        return FileLock(self._file(host).with_suffix(".connection")) if rate_limit.one_connection else nullcontext()

    @contextmanager
    def _state(self, host: str) -> Iterator[_Host]:
        file = self._file(host)
        with FileLock(file.with_suffix(".lock"), poll_interval=0.005):
            state = _Host()
            # A job may have been killed as it wrote.
            with suppress(OSError, ValidationError):
                state = _Host.model_validate_json(file.read_bytes())
            if state.written > time.time():
                # The clock was set back.
                state = _Host(refusals=state.refusals)
            yield state
            state.written = time.time()
            file.write_text(state.model_dump_json())

    def _file(self, host: str) -> Path:
        """The host's state file. It is named by a hash, so that the folder is no list of what was audited."""
        folder = self.spare
        with suppress(OSError, RuntimeError):
            cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "reprocheck" / "hosts"
            cache.mkdir(parents=True, exist_ok=True)
            folder = cache if os.access(cache, os.W_OK) else folder
        return folder / f"{hashlib.sha256(host.encode(errors='replace')).hexdigest()[:16]}.json"


def seconds_asked(retry_after: str | None) -> float | None:
    """The wait that a Retry-After header gives, in seconds or as a date. None if it gives neither."""
    text = (retry_after or "").strip()
    if text.isdecimal():
        return float(text)
    with suppress(ValueError, OverflowError):
        if date := parsedate_tz(text):
            return max(mktime_tz(date) - time.time(), 0)
    return None


def _scale() -> float:
    text = os.environ.get("REPROCHECK_PACE") or "1"
    with suppress(ValueError):
        if 0 <= float(text) <= 100:
            return float(text)
    raise InputError(f"REPROCHECK_PACE is {text!r}; set it to a number from 0 to 100, or unset it")


def _sleep_until(moment: float) -> None:
    time.sleep(max(moment - time.time(), 0))
