PYTHON ?= python3
PORT ?= 8501
BIN := .venv/bin

.PHONY: run test lint bench reference

run: .venv/installed
	$(BIN)/spec-debate app --server.address=localhost --server.port=$(PORT)

test: .venv/installed-dev
	$(BIN)/pytest -n auto --maxprocesses=4 --dist=worksteal

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks

reference: .venv/installed-dev
	$(BIN)/python -m scripts.reference

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Spec Debate needs Python 3.11 or later. Try: make PYTHON=python3.13")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ .venv/installed
