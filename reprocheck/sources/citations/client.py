"""Calls a JSON service politely: spaced out, backing off, and giving up in the end."""

import time
from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any, TypeVar

import requests
from pydantic import TypeAdapter, ValidationError

from reprocheck.records import InputError
from reprocheck.sources.pacing import Pacer, seconds_asked
from reprocheck.sources.web import user_agent

_TIMEOUT_SECONDS = 30

T = TypeVar("T")


class UnavailableError(Exception):
    """The service gave no answer, which is not to say that it has no record. The message never holds a key."""


@dataclass(frozen=True)
class Pace:
    """In seconds. The wait after a failure doubles each time."""

    between_requests: float = 1
    first_wait: float = 2
    longest_wait: float = 120
    attempts: int = 6


class Client:
    def __init__(self, url: str, headers: Mapping[str, str], pace: Pace, pacer: Pacer | None = None) -> None:
        """A `pacer` is for a client that other jobs run beside."""
        self._pacer = pacer
        self.url = url.rstrip("/")
        self._headers = {"User-Agent": user_agent(), **headers}
        self._pace = pace
        self._ready_at = 0.0
        self._has_answered = False

    def call(self, path: str, parameters: Mapping[str, str], body: object = None) -> tuple[int, Any]:
        """The status and the JSON. With a status of 400 or 404, that is None if the body is not JSON."""
        for attempt in range(self._pace.attempts):
            time.sleep(max(self._ready_at - time.monotonic(), 0))
            wait = self._pace.first_wait * 2**attempt
            try:
                with self._pacer.turn(self.url) if self._pacer else nullcontext():
                    response = self._send(path, parameters, body)
                    if self._pacer:
                        self._pacer.answered(self.url, response.status_code, response.headers.get("Retry-After"))
            except InputError as error:
                raise UnavailableError(str(error).partition(";")[0]) from error
            except (requests.RequestException, ValueError):
                fault = "it cannot be reached"
                if attempt and not self._has_answered:
                    break
            else:
                self._has_answered = True
                status, content = response.status_code, _json_of(response)
                if status in (400, 404) or (status == 200 and content is not None):
                    return status, content
                if status in (401, 403):
                    raise UnavailableError(f"it refused the request (HTTP {status}); check the key")
                fault = "its answer was not JSON" if status == 200 else f"it answered HTTP {status}"
                wait = max(wait, seconds_asked(response.headers.get("Retry-After")) or 0)
                if wait > self._pace.longest_wait:
                    raise UnavailableError(f"{fault}, and asks for a wait of {wait / 60:.0f} minutes")
            self._ready_at = time.monotonic() + wait
        raise UnavailableError(fault)

    def _send(self, path: str, parameters: Mapping[str, str], body: object) -> requests.Response:
        self._ready_at = time.monotonic() + self._pace.between_requests
        return requests.request(
            "GET" if body is None else "POST",
            self.url + path,
            params=parameters,
            json=body,
            headers=self._headers,
            timeout=_TIMEOUT_SECONDS,
            # A redirect would carry a key in a header of its own to another host.
            allow_redirects="x-api-key" not in self._headers,
        )


def parsed(form: TypeAdapter[T], content: Any) -> T:
    """A service's JSON as `form`. Raises `UnavailableError` if it does not fit."""
    try:
        return form.validate_python(content)
    except ValidationError as error:
        raise UnavailableError("its answer is not in the documented form") from error


def _json_of(response: requests.Response) -> Any:
    try:
        return response.json()
    except ValueError:
        return None
