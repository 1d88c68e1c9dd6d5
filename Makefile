PYTHON ?= python3
BIN := .venv/bin
UV := $(shell command -v uv || echo .tools/bin/uv)
SAMPLE := build/sample-report.pdf
FIND_BROWSER := $(BIN)/python -m tests.support.chromium
APT := $(if $(filter 0,$(shell id -u)),,sudo -n) env DEBIAN_FRONTEND=noninteractive apt-get

.PHONY: install browser up down demo test bench partition chaos lint lock

install: .venv/installed

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv

.venv/installed: requirements.lock pyproject.toml | $(UV)
	$(UV) venv --quiet --allow-existing --python $(PYTHON) .venv
	$(UV) pip install --quiet --python .venv --compile-bytecode --requirement requirements.lock --editable .
	touch $@

$(SAMPLE): $(wildcard samples/*.*) | install
	mkdir -p $(@D)
	$(BIN)/python samples/make_report.py $@

demo: install $(SAMPLE)
	$(BIN)/pagehound ask "When did the Alder Creek treatment plant open?" $(SAMPLE)

up: install $(SAMPLE)
	$(BIN)/pagehound up --detach

down: install
	$(BIN)/pagehound down

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The web app's tests drive Chromium or Chrome: the one on PATH, else Debian's, else Playwright's own.
browser: install
	@$(FIND_BROWSER) || { $(APT) update -qq && $(APT) install -y -qq --no-install-recommends chromium; $(FIND_BROWSER); } \
		|| $(BIN)/playwright install chromium

test: lint browser
	$(BIN)/pytest --numprocesses 2

# PDFS may name real files of about 200 pages.
bench: install browser
	$(BIN)/python -m benchmarks.speed $(PDFS)

partition: install
	$(BIN)/python -m tests.partition.run

chaos: install
	$(BIN)/python -m tests.chaos.run

lock: | $(UV)
	$(UV) pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--all-extras --group dev pyproject.toml --output-file requirements.lock
