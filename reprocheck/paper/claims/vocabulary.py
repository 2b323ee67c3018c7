"""What the claim finders and the ledger must agree on. It loads nothing that reads a PDF."""

import re

from reprocheck.cues import Cues

TECHNIQUES = Cues("methods")
_COMPONENTS = Cues("paper/components")

# The first values of the claims that stand for several variants. The names of the baselines follow.
ABLATION = "ablation variants"
REIMPLEMENTED = "reimplemented baselines"


def family_of(technique: str) -> str | None:
    families = TECHNIQUES.rows("families")
    return next((name for name in families if TECHNIQUES.pattern("families", name).fullmatch(technique)), None)


def distinctive_words(name: str) -> list[str]:
    """Those of "a learnable edge gating module" are "edge" and "gating"."""
    words = re.findall(r"[a-z]{3,}", name.lower())
    return [word for word in words if not any(_COMPONENTS.is_all_of(cue, word) for cue in ("plain_word", "part"))]
