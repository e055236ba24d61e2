PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: demo test test-oldest lint

demo: $(VENV)/base
	$(BIN)/ludo-kit check examples/sunday_at_grans.yaml
	$(BIN)/ludo-kit play examples/sunday_at_grans.yaml --bots lumi,greedy,leader,random

test: $(VENV)/dev
	$(BIN)/python -m pytest -n auto --dist worksteal

test-oldest: $(VENV)/dev $(VENV)/oldest
	PYTHONPATH=$(VENV)/oldest $(BIN)/python -m pytest tests/test_native.py -k "not cache"

lint: $(VENV)/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --yes @biomejs/biome@2.6.11 ci

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

$(VENV)/oldest: | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --target $@ numba==0.62.0

$(VENV)/base: pyproject.toml | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/dev: pyproject.toml | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@
