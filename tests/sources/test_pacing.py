"""How hosts are spared. Only the least waits are asserted, which a busy machine cannot shorten."""

import time
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate

import pytest

from reprocheck.sources import Retrieval

PDF = b"%PDF-1.7\n"


def timed(server, path, *answers):
    """Gives these answers in turn, and then the last again. Returns the times at which it was asked."""
    times = []

    def answer(handler):
        times.append(time.time())
        handler.reply(*answers[min(len(times), len(answers)) - 1])

    server.routes[path] = answer
    return times


def fetch(reference, **options):
    with Retrieval(**options) as retrieval:
        return retrieval.paper(reference).sha256


def test_jobs_take_turns_at_a_host(server, monkeypatch):
    monkeypatch.setenv("REPROCHECK_PACE", "0.4")
    times, start = timed(server, "/a.pdf", (200, PDF)), time.time()
    with ThreadPoolExecutor(4) as jobs:
        assert len(set(jobs.map(fetch, [f"{server.url}/a.pdf"] * 4))) == 1
    assert all(asked - start >= 0.099 * turn for turn, asked in enumerate(times))


@pytest.mark.parametrize(("status", "as_date"), [(429, False), (503, True)])
def test_retry_after_is_obeyed(server, status, as_date):
    until = int(time.time()) + 1 + as_date
    wait = formatdate(until, usegmt=True) if as_date else "1"
    times = timed(server, "/a.pdf", (status, b"", {"Retry-After": wait}), (200, PDF))
    assert fetch(f"{server.url}/a.pdf")
    assert times[1] >= (until if as_date else times[0] + 1) - 0.001


def test_a_long_wait_is_not_sat_out_and_holds_for_every_job(server, make_server, refusal):
    server.answer("a.pdf", 429, headers={"Retry-After": "3600"})
    for link in (f"{server.url}/a.pdf", server.add("b.pdf", PDF)):
        assert "asks for a wait of 60 minutes" in refusal(fetch, link)
    assert len(server.requests) == 1
    assert fetch(make_server().add("c.pdf", PDF))


def test_a_host_that_stays_busy_is_given_up_on(server, refusal):
    assert "limiting requests" in refusal(fetch, server.answer("a.pdf", 429, headers={"Retry-After": "0"}))
    assert len(server.requests) == 3


def test_one_closed_file_does_not_close_an_ordinary_host_but_three_in_a_row_do(server, refusal):
    closed, open = server.answer("closed.pdf", 403), server.add("open.pdf", PDF)
    for _ in range(2):
        refusal(fetch, closed, run="one")
    assert fetch(open, run="one")
    for _ in range(3):
        assert "not asked again" not in refusal(fetch, closed, run="one")
    assert "not asked again" in refusal(fetch, open, run="one")
    assert len(server.requests) == 6
    assert fetch(open, run="the next")


def test_a_download_names_the_tool_and_a_contact(server, monkeypatch):
    monkeypatch.setenv("REPROCHECK_CONTACT", "chair@example.org")
    fetch(server.add("a.pdf", PDF))
    tool, contact = server.requests[0].headers["User-Agent"].split()
    assert (tool.startswith("reprocheck/0."), contact) == (True, "(chair@example.org)")


def test_a_cache_that_is_damaged_or_unusable_stops_no_download(server, monkeypatch, tmp_path, refusal):
    link = server.add("a.pdf", PDF)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    fetch(link)
    (state,) = tmp_path.rglob("*.json")
    state.write_text('{"next_tu')
    assert fetch(link)
    monkeypatch.setenv("XDG_CACHE_HOME", str(state))
    assert fetch(link)
    monkeypatch.setenv("REPROCHECK_PACE", "fast")
    assert "set it to a number" in refusal(fetch, link)
