import pytest

from reprocheck.sources.git_links import GitLink, git_link, names_archive
from reprocheck.sources.links import web_url

GITHUB = "https://github.com/owner/name"


@pytest.mark.parametrize(
    ("reference", "expected"),
    [
        ("github.com/owner/name", GitLink(GITHUB)),
        ("www.github.com/owner/name/", GitLink(GITHUB)),
        (f"{GITHUB}?tab=readme-ov-file#usage", GitLink(GITHUB)),
        (f"{GITHUB}/releases", GitLink(GITHUB)),
        (f"git+{GITHUB}@release/1.0", GitLink(GITHUB, "release/1.0")),
        ("git@github.com:owner/name.git@v1", GitLink(f"{GITHUB}.git", "v1")),
        ("ssh://git@github.com:22/owner/name", GitLink(GITHUB)),
        (f"{GITHUB}/tree/main/my%20code/tree/x", GitLink(GITHUB, "main/my code/tree/x", is_page=True)),
        (f"{GITHUB}/blob/v1/a.py#L3", GitLink(GITHUB, "v1/a.py", is_page=True)),
        (f"{GITHUB}/commit/abc1234", GitLink(GITHUB, "abc1234", is_page=True)),
        (f"{GITHUB}/releases/tag/v1", GitLink(GITHUB, "v1", is_page=True)),
        ("github.com/owner/tree/tree/main", GitLink("https://github.com/owner/tree", "main", is_page=True)),
        ("gitlab.com/a/b/tree/c/-/tree/main", GitLink("https://gitlab.com/a/b/tree/c", "main", is_page=True)),
        ("bitbucket.org/a/b/src/main/x", GitLink("https://bitbucket.org/a/b", "main/x", is_page=True)),
        ("https://user:pass@example.org/@a/b", GitLink("https://user:pass@example.org/@a/b")),
    ],
)
def test_git_links(reference, expected):
    assert git_link(web_url(reference)) == expected


def test_only_in_a_paper_is_any_dotted_name_a_host():
    assert web_url("example.org/code") is None
    assert web_url("example.org/code", any_host=True) == "https://example.org/code"


def test_a_page_that_shows_an_archive_is_not_an_archive():
    assert names_archive(f"{GITHUB}/archive/refs/heads/main.tar.gz?download=1")
    assert not names_archive(f"{GITHUB}/blob/main/code.zip")
