# Each target installs what it needs from uv.lock. uv itself goes into .tools/ if it is missing.
PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)
RUN := $(UV) run --frozen --python $(PYTHON)

.PHONY: demo test check

demo: $(UV)
	$(RUN) --no-dev gmscreen demo

test: $(UV)
	$(RUN) pytest -q -n auto

check: $(UV)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv
