"""Real parts for any test: an HTTP server on loopback, and git repositories."""

import gc
import json
import os
import shutil
import ssl
import subprocess
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from email.message import Message
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import mkdtemp
from threading import Thread
from urllib.parse import urlsplit

import pytest

from fixtures.typeset import typeset
from reprocheck.triage.batch.allowance import COLLECTION_THRESHOLDS
from tests.command import in_forked_process, in_new_process, in_this_process

Files = Mapping[str, str | bytes]


def pytest_configure() -> None:
    gc.set_threshold(*COLLECTION_THRESHOLDS)


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """An idle worker takes tests from the end of another's list. The site's go first, so that only one sets them up."""
    items.sort(key=lambda item: not item.nodeid.startswith("tests/site/"))


def pytest_collection_finish() -> None:
    """The modules and the tests live to the end, so no search for garbage need visit them."""
    gc.freeze()


def pytest_sessionfinish() -> None:
    """pytest's last searches would free only what the system is about to take back."""
    gc.freeze()


def git_environment() -> dict[str, str]:
    """Fixed identities and dates, and none of the developer's settings, so that commits are the same everywhere."""
    identity = {"NAME": "Test", "EMAIL": "test@example.org", "DATE": "2020-01-01T00:00:00Z"}
    return {
        "PATH": os.environ["PATH"],
        "GIT_CONFIG_GLOBAL": os.devnull,
        "GIT_CONFIG_NOSYSTEM": "1",
        **{f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER") for key, value in identity.items()},
    }


def write_files(folder: Path, files: Files) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return folder


@dataclass(frozen=True)
class GitRepository:
    path: Path

    def git(self, *arguments: str | Path) -> str:
        done = subprocess.run(
            ["git", *arguments], cwd=self.path, env=git_environment(), check=True, capture_output=True, text=True
        )
        return done.stdout.strip()

    def commit(self, files: Files) -> str:
        """Write `files`, commit the whole work tree and return the commit."""
        write_files(self.path, files)
        self.git("add", "--all", "--force")
        self.git("commit", "--allow-empty", "--message", "Change")
        return self.head

    @property
    def head(self) -> str:
        return self.git("rev-parse", "HEAD")


@dataclass(frozen=True)
class Request:
    path: str
    headers: Message


class Handler(SimpleHTTPRequestHandler):
    server: "Server"

    def do_GET(self) -> None:
        self.server.requests.append(Request(self.path, self.headers))
        url = urlsplit(self.path)
        # Tests of the caps hang up on purpose.
        with suppress(ConnectionError):
            if route := self.server.routes.get(url.path):
                route(self)
            elif url.path.removesuffix("/info/refs").removesuffix("/git-upload-pack") in self.server.repositories:
                self.serve_git()
            else:
                super().do_GET()

    do_POST = do_GET

    def reply(self, status: int, body: bytes = b"", headers: Mapping[str, str] | None = None) -> None:
        self.send_response(status)
        for name, value in {"Content-Length": str(len(body)), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def serve_git(self) -> None:
        url = urlsplit(self.path)
        variables = {
            "GIT_PROJECT_ROOT": str(self.server.folder),
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
            "PATH_INFO": url.path,
            "QUERY_STRING": url.query,
            "REQUEST_METHOD": self.command,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "HTTP_CONTENT_ENCODING": self.headers.get("Content-Encoding", ""),
        }
        request = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        done = subprocess.run(
            ["git", "http-backend"], env=self.server.environment | variables, input=request, capture_output=True
        )
        head, _, body = done.stdout.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
        self.reply(int(headers.pop("Status", "200")[:3]), body, headers)

    def log_message(self, format: str, *args: object) -> None:
        pass


class Server(ThreadingHTTPServer):
    """Serves the files in `folder`, published git repositories, and `routes`, which come first."""

    def __init__(self, folder: Path, tls: ssl.SSLContext | None = None) -> None:
        super().__init__(("127.0.0.1", 0), partial(Handler, directory=str(folder)))
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.folder = folder
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"{'https' if tls else 'http'}://{self.host}"
        self.environment = git_environment()
        self.requests: list[Request] = []
        self.routes: dict[str, Callable[[Handler], None]] = {}
        self.repositories: set[str] = set()

    def add(self, path: str, contents: str | bytes) -> str:
        """Serve a file, and return its URL."""
        write_files(self.folder, {path: contents})
        return f"{self.url}/{path}"

    def answer(self, path: str, status: int, body: bytes = b"", headers: Mapping[str, str] | None = None) -> str:
        """Give a fixed answer, such as an error or a redirect, and return its URL."""
        self.routes[f"/{path}"] = lambda handler: handler.reply(status, body, headers)
        return f"{self.url}/{path}"

    def publish(self, repository: GitRepository, path: str = "owner/name") -> str:
        """Serve a copy of a repository as a forge would, and return its URL."""
        repository.git("clone", "--bare", ".", self.folder / path)
        self.repositories.add(f"/{path}")
        return f"{self.url}/{path}"


@pytest.fixture(scope="session", autouse=True)
def cache_home(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Path]:
    """It stands in for the user's own. Loopback servers need no rest, so nothing is paced."""
    folder = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(folder))
        patch.setenv("REPROCHECK_PACE", "0")
        yield folder


@pytest.fixture(autouse=True)
def no_refusals(cache_home: Path) -> None:
    """A port that is used again must not inherit one."""
    shutil.rmtree(cache_home / "reprocheck" / "hosts", ignore_errors=True)


@pytest.fixture(scope="session")
def new_folder(tmp_path_factory: pytest.TempPathFactory) -> Callable[[str], Path]:
    """Unlike `mktemp`, this does not list all the earlier folders to number the next."""
    parent = tmp_path_factory.mktemp("made")
    return lambda name: Path(mkdtemp(prefix=name, dir=parent))


@pytest.fixture
def make_server(new_folder: Callable[[str], Path], monkeypatch: pytest.MonkeyPatch) -> Iterator[Callable[..., Server]]:
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    servers: list[Server] = []

    def make(tls: ssl.SSLContext | None = None) -> Server:
        servers.append(Server(new_folder("served"), tls))
        Thread(target=servers[-1].serve_forever, args=(0.01,), daemon=True).start()
        return servers[-1]

    yield make
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def server(make_server: Callable[..., Server]) -> Server:
    return make_server()


@pytest.fixture(scope="session")
def make_folder(new_folder: Callable[[str], Path]) -> Callable[[Files], Path]:
    """`make_folder({"train.py": "..."})` is a new folder with those files."""
    return lambda files: write_files(new_folder("folder"), files)


@pytest.fixture
def make_repository(new_folder: Callable[[str], Path]) -> Callable[..., GitRepository]:
    """`make_repository({"train.py": "..."})` has one commit on `main`; without files, it has none."""

    def make(files: Files | None = None, *init_options: str) -> GitRepository:
        repository = GitRepository(new_folder("repository"))
        repository.git("init", "--initial-branch=main", *init_options)
        if files is not None:
            repository.commit(files)
        return repository

    return make


@pytest.fixture(scope="session")
def make_paper(new_folder: Callable[[str], Path]) -> Callable[[str], Path]:
    """`make_paper(source)` is a real PDF, typeset from a little Markdown."""
    return lambda source: typeset(source, new_folder("paper") / "paper.pdf")


@pytest.fixture
def run(tmp_path):
    """Run the real command, outside the checkout. It is forked if `alone`, and starts cold with options for that."""

    def run(*arguments, alone=False, **options):
        if alone:
            return in_forked_process(tmp_path, *arguments, **options)
        start = in_new_process if options.keys() - {"input", "variables"} else in_this_process
        return start(tmp_path, *arguments, **options)

    return run


@pytest.fixture(scope="session")
def demo(new_folder: Callable[[str], Path]) -> tuple[Path, subprocess.CompletedProcess[str]]:
    """The workspace that `reprocheck demo` makes from a cold start, and what it prints. Only read it."""
    folder = new_folder("demo")
    return folder / "audits", in_new_process(folder, "demo", "--out", "audits")


@pytest.fixture
def batch(run, tmp_path):
    """Write a manifest of these rows, and run it into the workspace `w`."""

    def batch(rows, *options, online=False, **settings):
        (tmp_path / "list.jsonl").write_text("".join(json.dumps(row, default=str) + "\n" for row in rows))
        return run("batch", "list.jsonl", "--out", "w", *options, *(() if online else ["--offline"]), **settings)

    return batch


@pytest.fixture
def queue(run):
    def queue(*options, workspace="w"):
        return {
            place["id"]: place for place in json.loads(run("queue", workspace, "--format", "json", *options).stdout)
        }

    return queue
