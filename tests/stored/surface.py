"""Lists what a user's program may rely on. Run under a release, it writes that release's list."""

import inspect
import json
import re
import subprocess
import sys

from pydantic import BaseModel

import reprocheck
import reprocheck.records
from reprocheck.checks import RULES

OPTION = re.compile(r"^  (-[\w-]+(?:(?:,| /) -[\w-]+)*)(?: [<[]([\w|-]+\|[\w-]+))?", re.MULTILINE)


def helped(*command):
    arguments = [sys.executable, "-m", "reprocheck", *command, "--help"]
    return subprocess.run(arguments, capture_output=True, encoding="utf-8", check=True).stdout


def commands():
    for name in re.findall(r"^  (\w+) ", helped().partition("Commands:")[2], re.MULTILINE):
        yield f"command {name}"
        for flags, choices in OPTION.findall(helped(name)):
            yield from (f"command {name} {flag}" for flag in re.findall(r"-[\w-]+", flags))
            yield from (f"command {name} {flags.split()[-1]}={choice}" for choice in choices.split("|") if choice)


def names(module):
    for name in module.__all__:
        thing, path = getattr(module, name), f"{module.__name__}.{name}"
        yield path
        if inspect.isfunction(thing):
            for position, parameter in enumerate(inspect.signature(thing).parameters.values()):
                yield f"{path}({parameter.name}{'' if parameter.kind is parameter.KEYWORD_ONLY else f' at {position}'})"
        elif inspect.isclass(thing):
            members = (*vars(thing), *(thing.model_fields if issubclass(thing, BaseModel) else ()))
            yield from (f"{path}.{member}" for member in members if not member.startswith(("_", "model_")))


def surface():
    return {*commands(), *names(reprocheck), *names(reprocheck.records), *(f"rule {rule}" for rule in RULES)}


if __name__ == "__main__":
    print(json.dumps(sorted(surface()), indent=0))
