"""The reading procedure, which is both an Agent Skill and the server's prompt."""

from importlib import resources
from pathlib import Path

SKILL_NAME = "reprocheck-second-reader"


def skill() -> str:
    return (resources.files("reprocheck") / "reading" / "SKILL.md").read_text("utf-8")


def prompt() -> str:
    """The skill without its front matter."""
    return skill().split("---\n", 2)[2].lstrip()


def install(skills: Path) -> Path:
    path = skills / SKILL_NAME / "SKILL.md"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(skill(), "utf-8")
    return path
