PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test soak lint benchmark

run: .venv/.run
	@$(BIN)/tableside $(ARGS)

test: .venv/.test
	$(BIN)/pytest -n auto $(ARGS)

soak: .venv/.test
	$(BIN)/pytest -n auto -m soak $(ARGS)

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: .venv/.test
	$(BIN)/python benchmarks/run.py $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.test .venv/.lint: .venv/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@
