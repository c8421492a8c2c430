# Each target installs what it needs from uv.lock. uv itself goes into .tools/ if it is missing.
PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)
RUN := $(UV) run --frozen --python $(PYTHON)

.PHONY: demo compiled test check bench docs

demo: $(UV)
	$(RUN) --no-dev gmscreen demo

# Tests and the benchmark start the program many times, and should not compile it each time.
compiled: $(UV)
	$(RUN) python -m compileall -q src

test: compiled
	$(RUN) pytest -q -n auto --dist worksteal

check: $(UV)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports

bench: compiled
	PYTHONPATH=tests $(RUN) python -m bench

docs: $(UV)
	PYTHONPATH=tests $(RUN) python -m manual

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv
