"""Each value of a configuration file has its line, and a file that does not parse is listed."""

import pytest

from reprocheck.repo import Codebase
from reprocheck.repo.configs import read_config
from reprocheck.repo.limits import OverLimitError
from reprocheck.sources import Retrieval


def leaves(config, route=""):
    if not isinstance(config.value, dict | list):
        return {route[1:]: (config.value, config.at.line)}
    items = config.value.items() if isinstance(config.value, dict) else enumerate(config.value)
    return {name: leaf for key, item in items for name, leaf in leaves(item, f"{route}/{key}").items()}


def test_json_with_comments():
    text = '{\n  "rate": 0.1, // was "0.2"\n  "home": "https://example.org" // the last\n}'
    assert leaves(read_config("a.json", text)) == {"rate": (0.1, 2), "home": ("https://example.org", 3)}


def test_toml():
    text = 'a.b = 1\n[x."y.z"]\nk = [\n  2, # two\n  {q = 3},\n]\n[[t]]\nu = 4\n[[t]]\nu = 5\n[t.v]\nw = "six"'
    assert leaves(read_config("a.toml", text)) == {
        "a/b": (1, 1),
        "x/y.z/k/0": (2, 4),
        "x/y.z/k/1/q": (3, 5),
        "t/0/u": (4, 8),
        "t/1/u": (5, 10),
        "t/1/v/w": ("six", 12),
    }


def test_yaml_merges_a_list_with_the_first_winning():
    text = "a: &a {x: 1, z: 1}\nb: &b {x: 2, y: 2}\nc:\n  z: 3\n  <<: [*a, *b]"
    assert leaves(read_config("a.yaml", text).value["c"]) == {"x": (1, 1), "y": (2, 2), "z": (3, 4)}


def test_ini_has_defaults_and_continued_values():
    text = "[run]  ; main\nLR = 0.1  # tuned\nsets = a\n  b = c\nbatch size: 8\n[DEFAULT]\nLR = 1\nseed = 7"
    run = read_config("a.ini", text).value["run"]
    assert run.at.line == 1
    assert leaves(run) == {"LR": (0.1, 2), "sets": ("a\nb = c", 3), "batch size": (8, 5), "seed": (7, 8)}


def test_keys_with_no_section():
    text = "name = lego\nverbose\ntrain {\n    rate = 5e-4\n}"
    assert leaves(read_config("a.conf", text)) == {"name": ("lego", 1), "rate": (5e-4, 4)}


def test_defaults_count_for_each_section_that_inherits_them():
    text = "[DEFAULT]\n" + "".join(f"k{n} = 1\n" for n in range(200)) + "".join(f"[s{n}]\n" for n in range(200))
    with pytest.raises(OverLimitError):
        read_config("a.ini", text)


def test_what_does_not_parse_is_listed_unless_it_is_data(make_folder):
    invalid = {"a.yaml": "lr: [1", "a.toml": "lr = ", "a.ini": "[run]\nlr", "a.json": '{"lr": 1'}
    data = {"rows.json": '{"lr": 1}\n{"lr": 2}\n'}
    with Retrieval(offline=True) as retrieval:
        codebase = Codebase(retrieval.repository(str(make_folder(invalid | data))))
        assert not any(map(codebase.config, invalid | data))
    assert set(codebase.unread_settings) == set(invalid)
