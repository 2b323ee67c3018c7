"""Gets the files of a labelled commit: out of a local clone, or else by fetching that one commit."""

import os
import subprocess
import tempfile
from argparse import ArgumentParser
from dataclasses import dataclass
from pathlib import Path

CACHE = Path(tempfile.gettempdir(), "reprocheck-corpus")
LFS_POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:" + b"0" * 64 + b"\nsize 4194304\n"


@dataclass(frozen=True)
class Corpus:
    """`clones` holds one git clone for each repository, named `owner+name`. Commits are written out under `trees`."""

    clones: Path
    trees: Path
    forge: str

    @staticmethod
    def add_options(parser: ArgumentParser) -> None:
        parser.add_argument("--clones", type=Path, default=CACHE / "clones", help="git clones, each named owner+name")
        parser.add_argument("--forge", default="https://github.com", help="where a commit that no clone has is fetched")
        parser.add_argument("--trees", type=Path, default=CACHE)

    def git_dir(self, repo: str, commit: str) -> Path:
        name = repo.replace("/", "+")
        folders = (folder for folder in self.clones.glob("*+*") if folder.name.lower() == name.lower())
        layouts = (folder / tail for folder in folders for tail in ("repo/.git", "repo", ".git", "."))
        found = next((path for path in layouts if (path / "HEAD").is_file()), self.clones / name)
        git = ["git", f"--git-dir={found}"]
        if not found.exists():
            subprocess.run(["git", "init", "--quiet", "--bare", "--template=", found], check=True)
        if subprocess.run([*git, "cat-file", "-e", commit], capture_output=True, check=False).returncode:
            fetch = [*git, "fetch", "--quiet", "--depth=1", "--no-tags", "--", f"{self.forge}/{repo}", commit]
            subprocess.run(fetch, env=os.environ | {"GIT_TERMINAL_PROMPT": "0"}, check=True)
        return found

    def export(self, repo: str, commit: str, only: str | None = None) -> Path:
        """Write a commit's files to a folder. A blob that the clone lacks becomes a Git LFS pointer."""
        trees = self.trees / "pdf" if only else self.trees
        trees.mkdir(parents=True, exist_ok=True)
        tree = trees / f"{repo.replace('/', '+')}@{commit[:10]}"
        if (tree / only).exists() if only else tree.exists():
            return tree / (only or "")
        git = ["git", "--literal-pathspecs", f"--git-dir={self.git_dir(repo, commit)}"]
        listing = subprocess.check_output([*git, "ls-tree", "-rz", commit, *([only] if only else [])])
        draft = tree if only else Path(tempfile.mkdtemp(dir=trees))
        with subprocess.Popen([*git, "cat-file", "--batch"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as blobs:
            assert blobs.stdin and blobs.stdout
            for entry in filter(None, listing.split(b"\0")):
                meta, name = entry.split(b"\t", 1)
                _, kind, sha = meta.split()
                target = draft / name.decode(errors="surrogateescape")
                if not target.resolve().is_relative_to(draft.resolve()):
                    continue
                target.parent.mkdir(parents=True, exist_ok=True)
                if kind != b"blob":
                    target.mkdir(exist_ok=True)
                    continue
                blobs.stdin.write(sha + b"\n")
                blobs.stdin.flush()
                header = blobs.stdout.readline().split()
                target.write_bytes(blobs.stdout.read(int(header[2]) + 1)[:-1] if len(header) == 3 else LFS_POINTER)
        if not only:
            draft.rename(tree)
        return tree / (only or "")
