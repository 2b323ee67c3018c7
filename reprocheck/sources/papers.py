"""Downloads a paper from wherever its reference leads."""

import hashlib
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import urlsplit

from reprocheck.records import InputError
from reprocheck.sources import pmc, services
from reprocheck.sources.arxiv import ArxivId, parse_arxiv
from reprocheck.sources.citations import OpenAlex, Pace, SemanticScholar, UnavailableError
from reprocheck.sources.credentials import without_credentials
from reprocheck.sources.deposits import Deposits
from reprocheck.sources.formats import FileFormat, format_of
from reprocheck.sources.guard import HostGuard
from reprocheck.sources.landing import pdf_link
from reprocheck.sources.limits import Limits
from reprocheck.sources.links import anthology_id, openreview_id, parse_doi, pmc_id, valid_url, zenodo_record
from reprocheck.sources.pdf import PinnedPdf, pin_pdf
from reprocheck.sources.web import Web

# Somebody is waiting for this one answer, so a busy service is not waited on for long.
_FEW_RETRIES = Pace(between_requests=0, first_wait=1, attempts=2)
_ANTHOLOGY_DOI = re.compile(r"10\.(?:18653|3115)/v1/(.+)", re.IGNORECASE)


@dataclass(frozen=True)
class Papers:
    """`web` has no guard. One is put on it for each link that a stranger wrote, which may lead to `trusted_hosts`."""

    web: Web
    scratch: Callable[[], Path]
    limits: Limits
    arxiv_url: str
    trusted_hosts: Collection[str]

    def download(self, reference: str, *, is_untrusted: bool) -> PinnedPdf:
        """`reference` is an id, or a valid link."""
        if doi := None if parse_arxiv(reference) or zenodo_record(reference) else parse_doi(reference):
            return self._open_copy(doi)
        return self._from_service(reference) or self._linked(reference, self._guard() if is_untrusted else None)

    def _from_service(self, reference: str) -> PinnedPdf | None:
        if arxiv := parse_arxiv(reference):
            return self._arxiv(arxiv)
        if number := zenodo_record(reference):
            path, url = Deposits(self.web, self.scratch(), self.limits).zenodo_paper(number)
            return pin_pdf(path, url=url)
        if name := anthology_id(reference):
            return self._served(services.ANTHOLOGY, f"/{name}.pdf")
        if name := openreview_id(reference):
            return self._served(services.OPENREVIEW, f"/pdf?id={name}")
        if name := pmc_id(reference):
            return self._pubmed_central(name)
        return None

    def _linked(self, url: str, guard: HostGuard | None) -> PinnedPdf:
        """The PDF at a link, or the one that its landing page names. Only one page is followed."""
        path = self.scratch() / "paper.pdf"
        served = replace(self.web, guard=guard).download(url, path, self.limits.pdf_bytes)
        link = pdf_link(path, served.url) if format_of(path) is not FileFormat.PDF else None
        if link is None:
            return pin_pdf(path, url=without_credentials(url))
        try:
            if pdf := self._from_service(link):
                return pdf
            # The page's link is a stranger's, unless it stays on the server that the user named.
            is_same_server = urlsplit(link)[:2] == urlsplit(url)[:2]
            guard = guard if guard or is_same_server else self._guard()
            replace(self.web, guard=guard).download(valid_url(link), path, self.limits.pdf_bytes)
            return pin_pdf(path, url=without_credentials(link))
        except InputError as error:
            raise InputError(f"its PDF at {without_credentials(link)[:300]}: {error}") from error

    def _open_copy(self, doi: str) -> PinnedPdf:
        # An index's links are a stranger's, but a mirror that the user chose may serve copies of its own.
        guard = self._guard(*(services.host_of(index.url) for index in (services.OPENALEX, services.SEMANTIC_SCHOLAR)))
        fault, tried = "no open copy is known; give a local copy", set[object]()
        for copy in self._copies(doi):
            if (name := parse_arxiv(copy) or anthology_id(copy) or pmc_id(copy) or copy) not in tried:
                tried.add(name)
                try:
                    return self._from_service(copy) or self._linked(valid_url(copy), guard)
                except InputError as error:
                    fault = f"its open copy at {without_credentials(copy)}: {error}"
        raise InputError(fault)

    def _copies(self, doi: str) -> Iterator[str]:
        """Links and ids. Raises `InputError` when they run out and a service could not be asked."""
        if (own := _ANTHOLOGY_DOI.fullmatch(doi)) and (name := anthology_id(f"aclanthology.org/{own[1]}")):
            yield f"{services.ANTHOLOGY.home}/{name}"
        failure = None
        for index in (OpenAlex(_FEW_RETRIES, self.web.pacer), SemanticScholar(_FEW_RETRIES, self.web.pacer)):
            try:
                yield from index.open_copies(doi)
            except UnavailableError as error:
                failure = error
        if failure:
            raise InputError(f"its open copies could not all be looked up ({failure}); try again, or give a local copy")

    def _arxiv(self, arxiv: ArxivId) -> PinnedPdf:
        path = self.scratch() / "paper.pdf"
        served = self.web.download(f"{self.arxiv_url}/pdf/{arxiv}", path, self.limits.pdf_bytes)
        arxiv = arxiv.with_version_in(f"{served.disposition} {served.url}")
        return pin_pdf(path, url=arxiv.abstract_url, arxiv=str(arxiv))

    def _served(self, service: services.Endpoint, place: str) -> PinnedPdf:
        path = self.scratch() / "paper.pdf"
        self.web.download(service.url + place, path, self.limits.pdf_bytes)
        return pin_pdf(path, url=service.home + place)

    def _pubmed_central(self, name: str) -> PinnedPdf:
        path = self.scratch() / "paper.pdf"
        copy = pmc.find_copy(self.web, name, path.parent)
        self.web.download(copy.url, path, self.limits.pdf_bytes)
        if copy.md5 and hashlib.md5(path.read_bytes(), usedforsecurity=False).hexdigest() != copy.md5:
            raise InputError("the PDF does not match its checksum; try again, or give a local copy")
        return pin_pdf(path, url=copy.page)

    def _guard(self, *hosts: str) -> HostGuard:
        return HostGuard((*self.trusted_hosts, *hosts))
