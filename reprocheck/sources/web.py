"""HTTP requests with caps, each redirect checked before it is followed. Slow to import, so imported on first use."""

import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple, TypeVar
from urllib.parse import urljoin, urlsplit

import requests
from requests.adapters import HTTPAdapter
from requests.cookies import RequestsCookieJar
from requests.utils import select_proxy

from reprocheck.records import InputError
from reprocheck.sources.background import in_background
from reprocheck.sources.guard import HostGuard
from reprocheck.sources.limits import too_large, too_slow
from reprocheck.sources.links import valid_url
from reprocheck.sources.pacing import Pacer

T = TypeVar("T")

_MOST_REDIRECTS = 10
_ATTEMPTS = 3
_SILENT_SECONDS = 30
_CHUNK_BYTES = 64 * 1024
_GIT_SERVICE = "/info/refs?service=git-upload-pack"
_GIT_CONTENT_TYPE = "application/x-git-upload-pack-advertisement"

_LOCAL_COPY = "give a local copy"
_STATUS_ADVICE = {
    401: f"is private or does not exist (HTTP 401); check the link, or {_LOCAL_COPY}",
    403: f"the server refuses access (HTTP 403); download it in a browser and {_LOCAL_COPY}",
    404: f"is a dead link, or private (HTTP 404); check the link, or {_LOCAL_COPY}",
    410: f"has been taken down (HTTP 410); find another link, or {_LOCAL_COPY}",
    425: f"is not ready yet (HTTP 425); try again in a few minutes, or {_LOCAL_COPY}",
    429: f"the server is limiting requests (HTTP 429); try again later, or {_LOCAL_COPY}",
}
# The first match wins, as the first two are kinds of ConnectionError.
_FAILURE_ADVICE: dict[type[Exception], str] = {
    requests.exceptions.SSLError: "the server's certificate is not trusted; set REQUESTS_CA_BUNDLE",
    requests.exceptions.ProxyError: "cannot connect through the proxy; check the proxy variables",
    requests.exceptions.Timeout: "the server does not answer; try again later",
    requests.exceptions.ConnectionError: "cannot reach the server; check the link and the network",
    requests.exceptions.ChunkedEncodingError: "the download broke off; try again",
    ValueError: "is not a valid http(s) address; check the link",
    Exception: "the server's answer cannot be read; try again later",
}


class Served(NamedTuple):
    """What the server called a download: its final address, and its Content-Disposition."""

    url: str
    disposition: str


def user_agent() -> str:
    """Our name and version, with REPROCHECK_CONTACT if it is set, as Zenodo asks."""
    contact = " ".join(os.environ.get("REPROCHECK_CONTACT", "").encode("ascii", "ignore").decode().split())
    return f"reprocheck/{version('reprocheck')}" + (f" ({contact})" if contact else "")


@dataclass(frozen=True)
class Web:
    seconds: float
    guard: HostGuard | None = None
    pacer: Pacer | None = None

    def download(self, url: str, target: Path, cap: int) -> Served:
        """Save `url` as `target`."""
        deadline = time.monotonic() + self.seconds

        def save() -> Served:
            with self._get(url) as response:
                _check_status(response.status_code)
                promised = response.headers.get("Content-Length", "")
                if promised.isdecimal() and int(promised) > cap:
                    raise too_large(cap)
                with target.open("wb") as file:
                    for chunk in response.iter_content(_CHUNK_BYTES):
                        file.write(chunk)
                        if file.tell() > cap:
                            raise too_large(cap)
                        if time.monotonic() > deadline:
                            raise too_slow(self.seconds)
                return Served(response.url, response.headers.get("Content-Disposition", ""))

        return self._in_time(save)

    def status(self, url: str) -> int:
        """What the server answers in the end, with its page unread. It waits for no turn, so load changes nothing."""

        def ask() -> int:
            with replace(self, pacer=None)._get(url) as response:
                return response.status_code

        return self._in_time(ask)

    def find_git_remote(self, url: str) -> str | None:
        """The git remote that `url` is or redirects to, if there is one."""

        def ask() -> str | None:
            with self._get(url + _GIT_SERVICE, counts_refusal=False) as response:
                is_git = response.headers.get("Content-Type", "").startswith(_GIT_CONTENT_TYPE)
                return response.url.removesuffix(_GIT_SERVICE) if is_git else None

        return self._in_time(ask)

    def _in_time(self, transfer: Callable[[], T]) -> T:
        """The result of `transfer`, or an `InputError` if it fails or passes the time cap.

        It runs in a thread, because a socket's timeout restarts with every byte and would never end a trickle.
        """
        outcome = in_background(transfer)
        if not wait([outcome], self.seconds).done:
            raise too_slow(self.seconds)
        try:
            return outcome.result()
        except (requests.RequestException, ValueError) as error:
            advice = next(text for kind, text in _FAILURE_ADVICE.items() if isinstance(error, kind))
            raise InputError(f"{advice}, or {_LOCAL_COPY}") from error

    @contextmanager
    def _get(self, url: str, *, counts_refusal: bool = True) -> Iterator[requests.Response]:
        # Publishers set a cookie on one hop and ask for it on the next.
        cookies = RequestsCookieJar()
        for _ in range(_MOST_REDIRECTS + 1):
            with self._in_turn(url, cookies, counts_refusal) as response:
                if not response.is_redirect:
                    response.url = url
                    yield response
                    return
                cookies.update(response.cookies)
                url = _redirected(url, response.headers["Location"])
        raise InputError(f"redirects without end; check the link, or {_LOCAL_COPY}")

    @contextmanager
    def _in_turn(self, url: str, cookies: RequestsCookieJar, counts_refusal: bool) -> Iterator[requests.Response]:
        """One request, in its host's turn. It is repeated only if the host is busy, after the wait that it asks for."""
        for attempt in range(1, _ATTEMPTS + 1):
            with self.pacer.turn(url) if self.pacer else nullcontext(), self._send(url, cookies) as response:
                status, wait = response.status_code, response.headers.get("Retry-After")
                pacer = self.pacer if counts_refusal or status != 403 else None
                if not (pacer and pacer.answered(url, status, wait)) or attempt == _ATTEMPTS:
                    yield response
                    return

    def _send(self, url: str, cookies: RequestsCookieJar) -> requests.Response:
        """One request, sent past `requests.Session`, which would add ~/.netrc and read a redirect's whole body."""
        destination = self.guard.vet(url) if self.guard else None
        request = requests.Request("GET", url, headers={"User-Agent": user_agent()}, cookies=cookies).prepare()
        settings = requests.Session().merge_environment_settings(url, {}, stream=True, verify=None, cert=None)
        proxies, verify = settings["proxies"], settings["verify"] or True
        adapter = HTTPAdapter()
        send = partial(adapter.send, request, stream=True, timeout=_SILENT_SECONDS, verify=verify)
        if destination is None or select_proxy(url, proxies):
            return send(proxies=proxies)

        # Connect to a vetted address, while the certificate and the Host header still go by name.
        parts = urlsplit(url)
        adapter.init_poolmanager(1, 1, server_hostname=destination.host)
        request.headers["Host"] = parts.netloc
        path = request.path_url
        for address in destination.addresses:
            request.url = f"{parts.scheme}://{address}:{destination.port}{path}"
            try:
                return send()
            except requests.ConnectionError as error:
                failure = error
        raise failure


def _check_status(status: int) -> None:
    if status != 200:
        fallback = f"the server answered HTTP {status}; try again later, or {_LOCAL_COPY}"
        raise InputError(_STATUS_ADVICE.get(status, fallback))


def _redirected(url: str, location: str) -> str:
    # Headers are decoded as Latin-1, but servers write them in UTF-8.
    old, new = urlsplit(url), urlsplit(urljoin(url, location.encode("latin-1").decode(errors="replace")))
    if new.scheme not in (old.scheme, "https"):
        raise InputError(f"redirects from {old.scheme} to {new.scheme}, which is not safe; {_LOCAL_COPY}")
    if (new.scheme, new.hostname, new.port) == (old.scheme, old.hostname, old.port):
        # Credentials stay with the server for which they were typed, and go to no other.
        new = new._replace(netloc=old.netloc)
    return valid_url(new.geturl())
