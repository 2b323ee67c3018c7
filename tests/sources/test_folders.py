import os
import shutil
import tracemalloc

import pytest


def reasons(snapshot):
    return {entry.what: entry.reason for entry in snapshot.not_checked}


def test_files_are_sorted_and_no_ignore_file_hides_one(retrieval, make_repository):
    repository = make_repository({"z.py": "z", "a/b.py": "b", ".gitignore": "*.py"})
    snapshot = retrieval.repository(str(repository.path))
    assert snapshot.files == (".gitignore", "a/b.py", "z.py")
    assert (snapshot.root, snapshot.url, snapshot.commit) == (repository.path, None, repository.head)
    assert snapshot.read("a/b.py") == b"b"
    assert retrieval.commands == []


def test_the_hash_follows_names_and_contents(retrieval, make_folder):
    trees = [{"a": "1"}, {"a": "2"}, {"b": "1"}, {"a": "1", "b": ""}, {"a": "1"}]
    hashes = [retrieval.repository(str(make_folder(tree))).sha256 for tree in trees]
    assert hashes[0] == hashes[-1]
    assert len(set(hashes)) == 4


def test_a_folder_its_archives_and_its_clone_agree(retrieval, make_repository, server, tmp_path):
    repository = make_repository({"train.py": "a\r\n", "données/é.py": "b", "node_modules/x.js": "c"})
    (repository.path / "alias.py").symlink_to("train.py")
    repository.commit({})
    repository.git("archive", "--prefix=name/", "--output", tmp_path / "code.zip", "HEAD")
    tar = shutil.make_archive(tmp_path / "code", "gztar", repository.path)
    references = [repository.path, tmp_path / "code.zip", tar, server.publish(repository)]
    snapshots = [retrieval.repository(str(reference)) for reference in references]
    assert len({(snapshot.sha256, snapshot.files, snapshot.not_checked) for snapshot in snapshots}) == 1
    assert snapshots[0].files == ("données/é.py", "train.py")


def test_what_is_not_the_repositorys_code_is_skipped(retrieval, make_folder):
    environments = ["venv/pyvenv.cfg", "venv/bin/activate_this.py", "conda/conda-meta/history", "conda/bin/pip"]
    names = [*environments, "web/node_modules/x.js", "__pycache__/x.pyc", "env/grid.py"]
    snapshot = retrieval.repository(str(make_folder(dict.fromkeys(names, ""))))
    assert snapshot.files == ("env/grid.py",)
    assert list(reasons(snapshot)) == ["conda", "venv", "web/node_modules"]


def test_an_environment_in_the_top_folder_hides_only_its_packages(retrieval, make_folder):
    folder = make_folder(dict.fromkeys(["pyvenv.cfg", "train.py", "lib/python3/site-packages/x.py"], ""))
    assert retrieval.repository(str(folder)).files == ("pyvenv.cfg", "train.py")


def test_links_and_pipes_are_listed_and_never_opened(retrieval, make_folder, refusal):
    outside, folder = make_folder({"private.py": ""}), make_folder({"train.py": ""})
    (folder / "file.py").symlink_to(outside / "private.py")
    (folder / "folder").symlink_to(outside)
    os.mkfifo(folder / "pipe")
    snapshot = retrieval.repository(str(folder))
    assert snapshot.files == ("train.py",)
    assert list(reasons(snapshot)) == ["file.py", "folder", "pipe"]
    for path in ("file.py", "folder/private.py", f"../{outside.name}/private.py"):
        assert "not a file of the repository" in refusal(snapshot.read, path)


@pytest.mark.skipif(os.geteuid() == 0, reason="root can read anything")
def test_unreadable_files_and_folders_are_listed(retrieval, make_folder):
    folder = make_folder({"train.py": "", "locked.py": "", "locked/x.py": ""})
    (folder / "locked.py").chmod(0)
    (folder / "locked").chmod(0)
    snapshot = retrieval.repository(str(folder))
    (folder / "locked").chmod(0o700)
    assert snapshot.files == ("train.py",)
    assert reasons(snapshot) == dict.fromkeys(["locked", "locked.py"], "cannot be read: Permission denied")


def test_absent_submodules_and_lfs_pointers_are_listed(retrieval, make_folder):
    pointer = "version https://git-lfs.github.com/spec/v1\n"
    modules = '[submodule "a"]\n\tpath = absent\n[submodule "b"]\n\tpath = present\n'
    files = {".gitmodules": modules, "present/x.py": "", "a.pt": pointer, "b.pt": pointer}
    snapshot = retrieval.repository(str(make_folder(files)))
    assert set(snapshot.files) == set(files)
    assert list(reasons(snapshot)) == ["a.pt and 1 more", "absent"]


def test_a_large_file_is_hashed_in_little_memory(retrieval, tmp_path):
    with (tmp_path / "data.bin").open("wb") as file:
        file.truncate(100_000_000)
    tracemalloc.start()
    snapshot = retrieval.repository(str(tmp_path))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert snapshot.files == ("data.bin",)
    assert peak < 5_000_000


@pytest.mark.parametrize("command", [("pack-refs", "--all"), ("checkout", "--detach"), ("checkout", "-b", "a/b.c")])
def test_head_is_read_however_it_is_stored(command, retrieval, make_repository):
    repository = make_repository({"train.py": ""})
    repository.git(*command)
    assert retrieval.repository(str(repository.path)).commit == repository.head


def test_head_of_a_linked_work_tree(retrieval, make_repository, tmp_path):
    repository = make_repository({"train.py": ""})
    repository.git("worktree", "add", tmp_path / "linked")
    snapshot = retrieval.repository(str(tmp_path / "linked"))
    assert (snapshot.commit, snapshot.files) == (repository.head, ("train.py",))


@pytest.mark.parametrize("head", ["ref: refs/heads/unborn", "ref: refs/../../outside", "nonsense"])
def test_a_head_that_names_no_commit(head, retrieval, make_folder):
    folder = make_folder({".git/HEAD": head, ".git/refs/keep": "", "outside": "a" * 40})
    assert retrieval.repository(str(folder)).commit is None


def test_unusable_folders(retrieval, tmp_path, refusal):
    assert "no such file or folder" in refusal(retrieval.repository, str(tmp_path / "absent"))
    assert "not a git repository" in refusal(retrieval.repository, f"{tmp_path}@main")
    assert "not a usable name" in refusal(retrieval.repository, "")
