"""The list of rules, and the page of one."""

from rich.text import Text

from reprocheck.checks import Rule
from reprocheck.publish.terminal.lines import heading, line, wrapped


def list_rules(rules: list[Rule]) -> Text:
    width = max(len(rule.id) for rule in rules)
    return Text("\n").join(line(f"{rule.tier}  {rule.id:<{width}}  {rule.summary}") for rule in rules)


def explain(rule: Rule) -> Text:
    lines = [line(f"{rule.id} (up to tier {rule.tier})", "bold"), line(rule.summary)]
    for title, text in rule.sections.items():
        body = map(line, text.split("\n")) if title == "Example" else wrapped("    ", text)
        lines += [*heading(title), *body]
    return Text("\n").join(lines)
