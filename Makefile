# Each target installs what it needs from uv.lock. uv itself goes into .tools/ if it is missing.
PYTHON ?= python3
TESTS ?= -q -n auto --dist worksteal
UV := $(or $(shell command -v uv),.tools/bin/uv)
RUN := $(UV) run --frozen --python $(PYTHON)
LOWEST := .tools/lowest

.PHONY: demo compiled test test-lowest check bench score docs

demo: $(UV)
	$(RUN) --no-dev gmscreen demo

# Tests and the benchmark start the program many times, and should not compile it each time.
compiled: $(UV)
	$(RUN) python -m compileall -q src

test: compiled
	$(RUN) pytest $(TESTS)

# Proves the minimums in pyproject.toml, so it is the one target that leaves uv.lock aside.
test-lowest: $(UV)
	$(UV) venv -q --clear --python $(PYTHON) $(LOWEST)
	$(UV) pip compile -q --python $(LOWEST) --resolution lowest-direct -o $(LOWEST)/pins pyproject.toml
	$(UV) pip install -q --python $(LOWEST) -c $(LOWEST)/pins --group dev -e .
	$(LOWEST)/bin/python -m compileall -q src
	$(LOWEST)/bin/pytest $(TESTS)

check: $(UV)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports

bench: compiled
	PYTHONPATH=tests $(RUN) python -m bench $(ROWS)

# FOLDER holds published files and their answer keys: see docs/formats.md.
score: $(UV)
	PYTHONPATH=tests $(RUN) python -m scoring "$(FOLDER)"

docs: $(UV)
	PYTHONPATH=tests $(RUN) python -m manual
	PYTHONPATH=tests $(RUN) python -m manual.web_screenshot

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv
