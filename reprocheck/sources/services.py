"""The services that papers and code come from: the address and the rate limit of each."""

import os
from dataclasses import dataclass
from urllib.parse import urlsplit

from reprocheck.sources.arxiv import EXPORT_URL


@dataclass(frozen=True)
class RateLimit:
    """`seconds` pass between requests, and a host is left alone after `refusals` answers of 403 in a row.

    On most hosts one 403 may mean one closed file. With no `refusals`, it never means more.
    """

    seconds: float = 0.25
    refusals: int | None = 3
    one_connection: bool = False


@dataclass(frozen=True)
class Endpoint:
    """Where a service is. The environment `variable` may name a mirror, which gets the same rate limit."""

    home: str
    variable: str
    rate_limit: RateLimit

    @property
    def url(self) -> str:
        return (os.environ.get(self.variable) or self.home).rstrip("/")


ARXIV = Endpoint(EXPORT_URL, "REPROCHECK_ARXIV_URL", RateLimit(3, refusals=1, one_connection=True))
OPENREVIEW = Endpoint("https://openreview.net", "REPROCHECK_OPENREVIEW_URL", RateLimit(1, refusals=1))
ANTHOLOGY = Endpoint("https://aclanthology.org", "REPROCHECK_ACL_URL", RateLimit(1, refusals=1))
PMC = Endpoint("https://pmc-oa-opendata.s3.amazonaws.com", "REPROCHECK_PMC_URL", RateLimit())
ZENODO = Endpoint("https://zenodo.org", "REPROCHECK_ZENODO_URL", RateLimit(1))
# It allows 350 requests in 15 minutes, and answers 403 where one repository's download is switched off.
ANONYMISER = Endpoint("https://anonymous.4open.science", "REPROCHECK_ANONYMOUS_URL", RateLimit(2.6, refusals=None))
SEMANTIC_SCHOLAR = Endpoint("https://api.semanticscholar.org/graph/v1", "REPROCHECK_SEMANTIC_SCHOLAR_URL", RateLimit(1))
OPENALEX = Endpoint("https://api.openalex.org", "REPROCHECK_OPENALEX_URL", RateLimit(0.15))

_SERVICES = (ARXIV, OPENREVIEW, ANTHOLOGY, ANONYMISER, ZENODO, SEMANTIC_SCHOLAR, PMC, OPENALEX)
_DOMAINS = {
    "arxiv.org": ARXIV.rate_limit,
    "biorxiv.org": RateLimit(1, refusals=1),
    "medrxiv.org": RateLimit(1, refusals=1),
}


def host_of(url: str) -> str:
    """With its port, and without credentials."""
    return urlsplit(url).netloc.rpartition("@")[2].lower()


def rate_limit_of(host: str) -> RateLimit:
    served = (service.rate_limit for service in _SERVICES if host in (host_of(service.url), host_of(service.home)))
    within = (rate_limit for domain, rate_limit in _DOMAINS.items() if f".{host}".endswith(f".{domain}"))
    return next(served, None) or next(within, RateLimit())
