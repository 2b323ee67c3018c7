"""Landing pages, the ACL Anthology, PubMed Central, OpenReview and a DOI's other copies, each on a local server."""

import hashlib
import json
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest

from reprocheck.sources import Retrieval
from reprocheck.sources.landing import pdf_link

PDF = b"%PDF-1.7\n"


@pytest.fixture
def hosts(make_server, monkeypatch):
    servers = {name: make_server() for name in ("arxiv", "acl", "pmc", "openreview", "openalex", "semantic_scholar")}
    for name, server in servers.items():
        monkeypatch.setenv(f"REPROCHECK_{name.upper()}_URL", server.url)
    return SimpleNamespace(**servers)


@pytest.fixture
def retrieval(hosts):
    with Retrieval() as retrieval:
        yield retrieval


def page(link):
    return f'<!DOCTYPE html><title>Cairns</title><META content="{link}" NAME=citation_pdf_url><p>Abstract'


def test_a_landing_page_names_its_pdf(retrieval, server):
    server.add("2024/papers/a.pdf", PDF)
    landing = server.add("2024/html/a.html", page("../papers/a.pdf?v=1&amp;w=2"))
    pdf = retrieval.paper(server.answer("short", 302, headers={"Location": landing}))
    assert (pdf.path.read_bytes(), pdf.url) == (PDF, f"{server.url}/2024/papers/a.pdf?v=1&w=2")


def test_a_landing_page_leads_to_no_private_server_file_or_second_page(retrieval, server, make_server, refusal):
    private = make_server()
    assert "private address" in refusal(retrieval.paper, server.add("a.html", page(private.add("a.pdf", PDF))))
    assert not private.requests
    assert "not a valid http" in refusal(
        retrieval.paper, server.add("b.html", page((private.folder / "a.pdf").as_uri()))
    )
    assert "is a web page" in refusal(retrieval.paper, server.add("c.html", page("c.html")))
    assert "is a web page" in refusal(retrieval.paper, server.add("d.html", "<html>Sign in</html>"))
    assert "is not a PDF" in refusal(retrieval.paper, server.add("e.html", ""))


def test_a_secure_page_is_not_left_for_an_insecure_link(tmp_path):
    (tmp_path / "page").write_text(page("http://example.org/a.pdf"))
    assert pdf_link(tmp_path / "page", "https://example.org/a.html") == "https://example.org/a.pdf"


@pytest.mark.parametrize(
    ("reference", "name"),
    [
        ("P18-1001", "P18-1001"),
        ("2022.emnlp-main.62", "2022.emnlp-main.62"),
        ("https://aclanthology.org/2022.emnlp-main.62/", "2022.emnlp-main.62"),
        ("aclanthology.org/2022.emnlp-main.62v2.pdf", "2022.emnlp-main.62v2"),
        ("https://www.aclweb.org/anthology/P/P18/P18-1001.pdf", "P18-1001"),
        ("10.18653/v1/p18-1001", "P18-1001"),
    ],
)
def test_the_acl_anthology(retrieval, hosts, reference, name):
    hosts.acl.add(f"{name}.pdf", PDF)
    assert retrieval.paper(reference).url == f"https://aclanthology.org/{name}.pdf"
    assert not hosts.openalex.requests


def bucket(server, versions, md5=None):
    """PMC12 in these versions. As S3 does, the listing goes by the prefix and sorts as text."""
    folders = sorted([f"PMC12.{version}/" for version in versions] + ["PMC123.99/"])

    def listing(handler):
        query = parse_qs(urlsplit(handler.path).query)
        assert (query["list-type"], query["delimiter"]) == (["2"], ["/"])
        (prefix,) = query["prefix"]
        found = "".join(
            f"<CommonPrefixes><Prefix>{f}</Prefix></CommonPrefixes>" for f in folders if f.startswith(prefix)
        )
        handler.reply(200, f"<ListBucketResult><Prefix>{prefix}</Prefix>{found}</ListBucketResult>".encode())

    server.routes["/"] = listing
    for name in (f"PMC12.{version}" for version in versions):
        server.add(f"{name}/{name}.pdf", content := PDF + name.encode())
        address = f"s3://pmc-oa-opendata/{name}/{name}.pdf?md5={md5 or hashlib.md5(content).hexdigest()}"
        server.add(f"metadata/{name}.json", json.dumps({"pdf_url": address}))


@pytest.mark.parametrize(
    ("reference", "version"),
    [
        ("PMC12", "PMC12.10"),
        ("https://www.ncbi.nlm.nih.gov/pmc/articles/PMC12/pdf/main.pdf", "PMC12.10"),
        ("https://pmc.ncbi.nlm.nih.gov/articles/PMC12.2/", "PMC12.2"),
    ],
)
def test_pubmed_central_gives_the_latest_version_unless_one_is_named(retrieval, hosts, reference, version):
    bucket(hosts.pmc, [1, 2, 10])
    pdf = retrieval.paper(reference)
    assert (pdf.path.read_bytes(), pdf.url) == (
        PDF + version.encode(),
        f"https://pmc.ncbi.nlm.nih.gov/articles/{version}/",
    )


def test_pubmed_central_may_lack_the_article_or_its_pdf(retrieval, hosts, refusal):
    bucket(hosts.pmc, [1], md5="0")
    assert "not among PubMed Central's open articles" in refusal(retrieval.paper, "PMC1")
    assert "checksum" in refusal(retrieval.paper, "PMC12")
    hosts.pmc.add("metadata/PMC12.1.json", "{}")
    assert "its text but no PDF" in refusal(retrieval.paper, "PMC12")
    hosts.pmc.answer("", 200, b"<html>Down</html>")
    assert "cannot be read" in refusal(retrieval.paper, "PMC12")


@pytest.mark.parametrize(
    ("ids", "url"),
    [
        ({"ArXiv": "2101.00001", "CorpusId": 5}, "https://arxiv.org/abs/2101.00001"),
        ({"ArXiv": "2101.00001", "ACL": "P18-1001"}, "https://aclanthology.org/P18-1001.pdf"),
        ({"ArXiv": "2101.00001", "PubMedCentral": "12"}, "https://pmc.ncbi.nlm.nih.gov/articles/PMC12.1/"),
        ({"ArXiv": "2101.00001", "PubMedCentral": "1"}, "https://arxiv.org/abs/2101.00001"),
    ],
)
def test_a_closed_doi_leads_to_a_published_copy_or_else_its_preprint(retrieval, hosts, ids, url):
    def batch(handler):
        is_asked = "externalIds" in parse_qs(urlsplit(handler.path).query)["fields"][0]
        handler.reply(
            200, json.dumps([{"openAccessPdf": {"url": ""}, "externalIds": ids if is_asked else None}]).encode()
        )

    hosts.semantic_scholar.routes["/paper/batch"] = batch
    hosts.arxiv.add("pdf/2101.00001", PDF)
    hosts.acl.add("P18-1001.pdf", PDF)
    bucket(hosts.pmc, [1])
    assert retrieval.paper("10.1000/cairn").url == url


def test_openreviews_challenge_is_reported_and_not_worked_around(retrieval, hosts, refusal):
    hosts.openreview.answer("pdf", 200, PDF)
    assert retrieval.paper("https://openreview.net/forum?id=a1&noteId=b").url == "https://openreview.net/pdf?id=a1"
    hosts.openreview.answer("pdf", 403, b'{"name": "ChallengeRequiredError"}')
    for name in ("a2", "a3"):
        assert "download it in a browser" in refusal(retrieval.paper, f"https://openreview.net/pdf?id={name}")
    assert [request.path for request in hosts.openreview.requests] == ["/pdf?id=a1", "/pdf?id=a2"]
