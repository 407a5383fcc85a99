# Needs Python 3.11+, Node 20+ and make. Everything else is installed on the way.

PYTHON ?= python3
BIN := .venv/bin
LOCK := uv pip compile pyproject.toml --universal --python-version 3.11 --no-header --no-annotate -q

.PHONY: serve site build test test-frameworks test-pretrained lint format system-packages lock
.NOTPARALLEL:

# For example: make serve FLAGS="--port 9000"
serve: build
	$(BIN)/mlir-webgpu serve $(FLAGS)

site: build
	$(BIN)/mlir-webgpu site -o build/site

build: .venv/installed
	$(BIN)/python static/assemble.py

test: system-packages lint
	$(BIN)/pytest -n 2 --dist loadfile $(FLAGS)

# The front doors, in an environment of their own: nothing else may come to need the extras.
test-frameworks: build/frameworks/installed
	build/frameworks/bin/pytest tests/frameworks $(FLAGS)

test-pretrained: build/frameworks/installed
	build/frameworks/bin/pip install -q transformers
	build/frameworks/bin/pytest tests/frameworks/pretrained.py $(FLAGS)

build/frameworks/installed: requirements-dev.txt requirements-frameworks.txt pyproject.toml | build
	$(PYTHON) -m venv build/frameworks
	build/frameworks/bin/pip install -q --no-compile -r requirements-dev.txt -r requirements-frameworks.txt
	build/frameworks/bin/pip install -q --no-deps -e .
	touch $@

lint: .venv/installed-dev build
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy
	npm run --silent lint
	npm run --silent typecheck

format: .venv/installed-dev build
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	npm run --silent format

system-packages:
	@.ci/system-packages

# Run after changing the dependencies in pyproject.toml. Needs uv.
lock:
	$(LOCK) --extra dev -o requirements-dev.txt
	$(LOCK) --constraint requirements-dev.txt -o requirements.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("Python 3.11 or later is needed: make PYTHON=...")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/installed: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -r requirements.txt
	$(BIN)/python -m pip install -q --no-deps -e .
	touch $@

.venv/installed-dev: requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -r requirements-dev.txt
	touch $@
