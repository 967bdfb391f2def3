PYTHON ?= python3
PORT ?= 8501
BIN := .venv/bin

.PHONY: run test lint lint-scripts bench reference lock

run: .venv/installed
	$(BIN)/spec-debate app --server.port=$(PORT)

test: .venv/installed
	$(BIN)/pytest -n 4 --dist=worksteal

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The page's scripts need Node.js only to be checked.
lint-scripts:
	npx --yes @biomejs/biome@2.6.12 check --error-on-warnings
	npx --yes --package=typescript@7.1.2 tsc

bench: .venv/installed
	$(BIN)/python -m benchmarks

reference: .venv/installed
	$(BIN)/python -m scripts.reference

lock: | $(BIN)/python
	$(BIN)/python -m pip install --quiet 'uv>=0.14,<0.15'
	$(BIN)/uv pip compile pyproject.toml --quiet --upgrade --extra=dev --universal --python-version=3.11 \
		--no-annotate --custom-compile-command='make lock' --output-file=requirements.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Spec Debate needs Python 3.11 or later. Try: make PYTHON=python3.13")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --no-deps --requirement requirements.txt
	$(BIN)/python -m pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@
