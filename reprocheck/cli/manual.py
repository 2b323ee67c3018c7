"""Lists the rules, or explains one."""

from pathlib import Path

from reprocheck.cli import console
from reprocheck.pipeline.auditor import Options, Toolkit
from reprocheck.publish.terminal.rules import explain, list_rules


def show_rules(rule: str | None, rules: Path | None) -> None:
    chosen = Toolkit.of(Options([rule] if rule else [], rules=rules)).rules
    is_one = rule is not None and len(chosen) == 1 and rule.rstrip("/") != chosen[0].family
    console.show(explain(chosen[0]) if is_one else list_rules(chosen))
