"""All of a batch's jobs count as one client."""

import time
from itertools import pairwise

import pytest


@pytest.mark.parametrize("on_cluster", [False, True])
def test_a_batch_paces_arxiv_across_its_jobs_and_stops_at_a_403(
    batch, server, make_paper, make_folder, monkeypatch, request, on_cluster
):
    # The cluster is given another mirror, since its workers are not the ones that ask arXiv.
    monkeypatch.setenv("REPROCHECK_ARXIV_URL", f"{server.url}/workers")
    place = ("--scheduler", request.getfixturevalue("cluster").scheduler_address) if on_cluster else ()
    monkeypatch.setenv("REPROCHECK_ARXIV_URL", server.url)
    monkeypatch.setenv("REPROCHECK_PACE", "0.1")
    pdf = make_paper("# Cairns\n\nWe count cairns.\n").read_bytes()
    times = []

    def arxiv(handler):
        times.append(time.time())
        handler.reply(403 if len(times) == 2 else 200, pdf)

    server.routes["/pdf/2101.00001"] = arxiv
    code, counted = make_folder({"train.py": "x = 1\n"}), {"citations_s2": 1, "citations_openalex": 1}
    rows = [{"id": f"p{n}", "paper": "arXiv:2101.00001", "repo": code} | counted for n in range(4)]
    options = ("--jobs", 2, "--select", "leakage/early-stop", *place)
    refused = batch(rows, *options, online=True)
    assert (len(times), refused.stderr.count("HTTP 403")) == (2, 3)
    assert "3 done now, 1 unchanged" in batch(rows, *options, online=True).stdout
    assert (len(times), min(later - earlier for earlier, later in pairwise(times)) >= 0.299) == (5, True)
