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


def test_a_package_that_is_installed_from_an_address(declared):
    commands = "pip install https://example.org/torch-2.5.0-py3-none-any.whl\npip install git+https://a.org/b#egg=numpy"
    assert declared("README.md", commands) == ((), ("numpy",))


def test_a_package_that_imports_itself_is_no_dependency(declared):
    assert declared("layers/__init__.py", "import layers.ring")[0] == ("numpy", "torch")


def test_a_build_for_one_device_declares_the_package(declared):
    assert declared("requirements.txt", "numpy==2.1\ntorch-cu118") == ((), ("torch",))


@pytest.mark.parametrize("row", ["torch-scatter      1.4.0", "| torch-scatter | 1.4.0 |"])
def test_versions_may_stand_in_a_column(make_folder, row):
    folder = make_folder({"train.py": "import torch_scatter", "README.md": f"We used these.\n\n{row}"})
    assert reprocheck.scan(folder, select="no-environment", offline=True).readiness.dimensions[3].score == 2
