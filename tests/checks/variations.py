"""Changes to the tidy repository, in which no rule finds anything."""

from tests.programs import TIDY

TRAIN = TIDY["train.py"]


def grades(findings):
    return ["lead" if finding.is_lead else finding.tier for finding in findings]


def importing(line, **others):
    return {"train.py": f"{line}\n{TRAIN}", **others}


def readme(text):
    return {"README.md": f"{TIDY['README.md']}\n## More\n\n{text}\n"}
