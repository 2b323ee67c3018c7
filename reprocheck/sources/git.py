"""Runs git with everything switched off that could run a repository's code, within the caps, and on record."""

import os
import re
import shlex
import signal
import subprocess
import sys
import time
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path

from reprocheck.records import InputError
from reprocheck.sources.credentials import without_credentials
from reprocheck.sources.guard import HostGuard
from reprocheck.sources.limits import MEGABYTE, Limits, too_large, too_slow
from reprocheck.sources.pacing import Pacer

_SETTINGS = (
    "core.hooksPath=/dev/null",
    "core.fsmonitor=false",
    "core.symlinks=false",
    "credential.helper=",
    # Housekeeping would go on in the background, in a folder that is about to be removed.
    "maintenance.auto=false",
    "protocol.allow=never",
    "protocol.https.allow=always",
)
_ENVIRONMENT = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_ATTR_NOSYSTEM": "1",
    "GIT_LFS_SKIP_SMUDGE": "1",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_TERMINAL_PROMPT": "0",
    "LC_ALL": "C",
}
# GIT_DIR, GIT_CONFIG_COUNT, the askpass programs and their like would undo the settings. Proxy and CA variables stay.
_NOT_INHERITED = re.compile(r"GIT_(?!SSL_|PROXY_SSL_|HTTP_|EXEC_PATH).*|SSH_ASKPASS|XDG_CONFIG_HOME|NETRC")
_LONGEST_OUTPUT = 200 * MEGABYTE
_POLL_SECONDS = 0.2


class GitError(InputError):
    """git itself failed, so another way may still work. A cap that was passed is a plain InputError."""


@dataclass(frozen=True)
class Git:
    """git at work in `folder`. Arguments name paths relative to it, so no temporary path gets on record."""

    folder: Path
    limits: Limits
    commands: list[str]
    guard: HostGuard | None = None
    pacer: Pacer | None = None

    def run(self, *arguments: str) -> str:
        return self._execute(_command(_SETTINGS, arguments))

    def contact(self, remote: str, *verb: str, refs: tuple[str, ...]) -> str:
        """Run a command that talks to `remote`, with only that remote's protocol allowed besides https."""
        scheme = remote.partition(":")[0]
        settings = [*_SETTINGS, *([f"protocol.{scheme}.allow=always"] if scheme in ("http", "file") else [])]
        environment = {}
        if self.guard:
            settings.append("http.followRedirects=false")
            # Through the environment, since addresses change from run to run and the record must not.
            to = self.guard.vet(remote)
            environment = {
                "GIT_CONFIG_COUNT": "1",
                "GIT_CONFIG_KEY_0": "http.curloptResolve",
                "GIT_CONFIG_VALUE_0": "" if ":" in to.host else f"{to.host}:{to.port}:{','.join(to.addresses)}",
            }
        # A forge that refuses downloads may still serve git.
        with self.pacer.turn(remote, heeds_refusals=False) if self.pacer else nullcontext():
            return self._execute(_command(tuple(settings), (*verb, "--", remote, *refs)), environment)

    def _execute(self, command: list[str], environment: dict[str, str] | None = None) -> str:
        inherited = {name: value for name, value in os.environ.items() if not _NOT_INHERITED.fullmatch(name)}
        # An empty home hides ~/.netrc. The ceiling hides any repository that the temporary folder lies in.
        isolation = {"HOME": str(self.folder), "GIT_CEILING_DIRECTORIES": str(self.folder.parent)}
        output, errors = self.folder / "stdout", self.folder / "stderr"
        with output.open("wb") as stdout, errors.open("wb") as stderr:
            try:
                process = subprocess.Popen(
                    command,
                    cwd=self.folder,
                    env=inherited | _ENVIRONMENT | isolation | (environment or {}),
                    stdin=subprocess.DEVNULL,
                    stdout=stdout,
                    stderr=stderr,
                    start_new_session=True,
                )
            except FileNotFoundError as error:
                raise GitError("git is not installed; install it, or give a folder or an archive") from error
        self.commands.append(shlex.join(map(_for_the_record, command)))
        try:
            self._watch(process, (output, errors))
        finally:
            _stop(process)
        if process.returncode:
            raise GitError(f"git failed ({_complaint(errors)}); clone it yourself and give the folder")
        return os.fsdecode(output.read_bytes())

    def _watch(self, process: subprocess.Popen[bytes], outputs: tuple[Path, ...]) -> None:
        """Waits for git, and raises `InputError` once it passes the cap on time or on size."""
        deadline = time.monotonic() + self.limits.seconds
        while process.returncode is None:
            if time.monotonic() > deadline:
                raise too_slow(self.limits.seconds)
            with suppress(subprocess.TimeoutExpired):
                process.wait(_POLL_SECONDS)
            if _size_of(self.folder / "objects") > self.limits.transfer_bytes:
                raise too_large(self.limits.transfer_bytes)
            if any(output.stat().st_size > _LONGEST_OUTPUT for output in outputs):
                raise too_large(_LONGEST_OUTPUT)


def _command(settings: tuple[str, ...], arguments: tuple[str, ...]) -> list[str]:
    return ["git", *(word for setting in settings for word in ("-c", setting)), *arguments]


def _for_the_record(argument: str) -> str:
    return "<local repository>" if argument.startswith("file://") else without_credentials(argument)


def _complaint(errors: Path) -> str:
    lines = errors.read_text("utf-8", "replace").splitlines()
    line = next((line for line in lines if line.startswith(("fatal: ", "error: "))), "no reason given")
    return " ".join(map(without_credentials, line.removeprefix("fatal: ").split()))[:300]


def _size_of(folder: Path) -> int:
    size = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            # git renames its temporary files while we count.
            with suppress(FileNotFoundError):
                size += Path(parent, name).stat().st_size
    return size


def _stop(process: subprocess.Popen[bytes]) -> None:
    """End git and the transport programs that it started."""
    if process.poll() is None:
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
