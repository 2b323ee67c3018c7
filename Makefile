# Every target sets up what it needs: a private copy of uv, then the locked dependencies.
PYTHON ?= python3
UV := .tools/bin/uv
BIN := .venv/bin

.PHONY: demo test lint docs

demo: .venv/.synced
	$(BIN)/reprocheck demo --out build/demo

test: .venv/.synced
	$(BIN)/pytest --numprocesses auto --dist worksteal

lint: .venv/.synced
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/.synced
	$(BIN)/python -m reprocheck.publish.manual docs

$(UV):
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "ReproCheck needs Python 3.11 or later: run make PYTHON=python3.11")'
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet 'uv==0.13.15'

.venv/.synced: pyproject.toml uv.lock | $(UV)
	$(UV) sync --quiet --locked --compile-bytecode --python .tools/bin/python
	$(BIN)/python -m compileall -q reprocheck
	@touch $@
