"""Sets what a person wrote, such as the authors' reply, with its paragraphs and links and with no markup of its own."""

import re

from markupsafe import Markup, escape

from reprocheck.publish.site.redaction import redact
from reprocheck.publish.wording import printable
from reprocheck.sources.credentials import without_credentials

# A link holds brackets only in pairs, and does not end in the sentence's punctuation.
_LINK = re.compile(r"""(https?://(?:[^\s<>"“”()\[\]]|\([^\s<>"()]*\))+(?<![.,;:!?'’*`]))""")


def prose(text: str) -> Markup:
    paragraphs = re.split(r"\n\s*\n", "\n".join(text.strip().splitlines()))
    lines = (Markup("<br>").join(map(_line, paragraph.split("\n"))) for paragraph in paragraphs)
    return Markup().join(Markup("<p>{}</p>").format(paragraph) for paragraph in lines)


def _line(line: str) -> Markup:
    pieces = enumerate(_LINK.split(printable(line)))
    return Markup().join(_link(piece) if at % 2 else escape(redact(piece)) for at, piece in pieces)


def _link(url: str) -> Markup:
    fragment = "".join(url.partition("#")[1:])
    safe = without_credentials(url)
    return Markup('<a href="{0}" rel="nofollow ugc noreferrer">{0}</a>').format(
        safe + fragment * (safe + fragment == url)
    )
