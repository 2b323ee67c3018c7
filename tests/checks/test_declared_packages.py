"""The ways in which a repository declares and pins a package."""

import pytest

import reprocheck

FORMS = {
    "frozen by conda": ("requirements.txt", "numpy @ file:///build/numpy_1/work\ntorch==2.5.0"),
    "Poetry": ("pyproject.toml", '[tool.poetry.dependencies]\nnumpy = "^2.1"\ntorch = {version = "2.5.0"}'),
    "Pipenv": ("Pipfile", '[packages]\nnumpy = "2.*"\ntorch = "==2.5.0"'),
}


@pytest.fixture
def declared(make_folder):
    def declared(name, text):
        folder = make_folder({"train.py": "import numpy, torch", name: text})
        readiness = reprocheck.scan(folder, select="no-environment", offline=True).readiness
        return readiness.undeclared, readiness.unpinned

    return declared


@pytest.mark.parametrize(("name", "text"), FORMS.values(), ids=FORMS)
def test_one_pinned_and_one_not(declared, name, text):
    assert declared(name, text) == ((), ("numpy",))


def test_pipenvs_lock_file(declared):
    assert declared("Pipfile.lock", '{"default": {"numpy": {"hashes": [], "version": "==2.1.0"}}}') == (("torch",), ())
