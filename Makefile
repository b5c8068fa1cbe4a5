PYTHON ?= python3
BIN := .venv/bin
PYTHON_READY := .venv/ready
NODE_READY := frontend/node_modules/.ready
UI := backend/lutsweep/static/index.html
UI_SOURCES := $(shell find frontend -name node_modules -prune -o -type f ! -name openapi.json ! -name schema.d.ts -print)

.PHONY: run test test-all lint wheel microcode test-packages

run: $(PYTHON_READY) $(UI)
	@$(BIN)/lutsweep up $(ARGS)

test: lint $(UI) test-packages
	cd frontend && npm test
	$(BIN)/pytest -n 3 --dist worksteal $(ARGS)

test-all:
	$(MAKE) test ARGS="tests --thorough $(ARGS)"

lint: $(PYTHON_READY) $(NODE_READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/python scripts/write_openapi.py frontend/openapi.json
	cd frontend && npm run generate && npm run check
	$(BIN)/python scripts/lint_hdl.py

wheel: $(PYTHON_READY) $(NODE_READY)
	$(BIN)/hatchling build --target wheel

microcode: $(PYTHON_READY)
	PYTHONPATH=hdl/compact:hdl/models:hdl/common/bench $(BIN)/python -m microcode

test-packages: $(PYTHON_READY)
	@scripts/test_packages.sh

$(PYTHON_READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable '.[dev]'
	touch $@

$(NODE_READY): frontend/package-lock.json
	cd frontend && npm ci
	touch $@

$(UI): $(NODE_READY) $(UI_SOURCES)
	cd frontend && npm run build
