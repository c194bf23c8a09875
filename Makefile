# Keep to what GNU make 3.81 understands: macOS ships it.

VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
DEV := $(BIN)/python -m dev
STUBS := $(VENV)/micropython-stubs
PAGE_MATCHES := tests/host_sim/web/test_match.py

# The first Python that is new enough, unless one is named: make sim PYTHON=python3.12
NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$python $(NEW_ENOUGH) 2>/dev/null && echo $$python && break; done)

.PHONY: help sim test long-tests site site-tests site-bench page-matches goldens pictures wiring soak powercuts fuzz bench profile battery pace strength build flash install-check lint format setup micropython clean distclean
.NOTPARALLEL:

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-14s %s\n", $$1, $$2 }' Makefile
	@echo 'ARGS goes to the command behind a target: make sim ARGS="--watch --seed 7"'

sim: micropython ## Play on two simulated handhelds in the browser
	@exec $(BIN)/holdfast sim $(ARGS)

test: $(VENV)/.dev $(STUBS)/.installed micropython ## Run the tests on every core
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

long-tests: $(VENV)/.dev micropython ## Run the longer tests that `make test` leaves out
	$(BIN)/pytest -n auto --dist worksteal -m slow --ignore tests/site --ignore $(PAGE_MATCHES) $(ARGS)

site: $(VENV)/.run ## Write the web site to site/ (needs Node): make site ARGS=--no-images
	$(BIN)/holdfast site --out site $(ARGS)

site-tests: $(VENV)/.dev micropython ## Play and install on the built site, in Chromium and Firefox
	$(BIN)/pytest -n auto --dist worksteal -m slow tests/site $(ARGS)

site-bench: $(VENV)/.dev ## Measure the play page's size, speed and idle load
	$(DEV) site-bench

page-matches: $(VENV)/.dev micropython ## Play whole matches in a browser, with every kind of controls
	$(BIN)/pytest -n auto -m slow $(PAGE_MATCHES) $(ARGS)

goldens: $(VENV)/.dev micropython ## Write the golden pictures anew, then look at those that changed
	WRITE_GOLDENS=1 $(BIN)/pytest -n auto tests/firmware -m "" -k golden

pictures: micropython ## Make the README's film and the manual's display pictures
	$(DEV) film docs/pictures/match.gif
	$(DEV) display-pictures docs/pictures

wiring: $(VENV)/.run ## Write docs/boards/ and the table of builds anew from the profiles
	$(DEV) wiring docs

soak: micropython ## Play 5,000 matches over bad links with power cuts, then handle units roughly
	$(DEV) soak $(ARGS)

fuzz: micropython ## Feed the firmware a million spoiled frames and a million spoiled saves
	$(DEV) fuzz $(ARGS)

powercuts: micropython ## Cut the power at every flash operation and send of a match of each game
	$(DEV) powercuts $(ARGS)

bench: micropython ## Measure the firmware against its budgets (needs Node)
	$(BIN)/holdfast bench $(ARGS)

profile: micropython ## Split the time of a move, shot or screen change: make profile ARGS=cursor
	$(DEV) profile $(ARGS)

battery: micropython ## Estimate each build's hours of play on a 1,000 mAh cell
	$(DEV) battery $(ARGS)

pace: micropython ## Time a Classic shot with one, two and three buttons
	$(DEV) pace $(ARGS)

strength: $(VENV)/.dev micropython ## Measure how well the computer plays, and how long it thinks
	$(DEV) strength $(ARGS)

build: $(VENV)/.run ## Write the files that go onto a handheld to build/
	$(BIN)/holdfast build --out build $(ARGS)

# Only from the command line: PORT is a common name in the environment, for other things.
given = $(if $(filter command line,$(origin $1)),$(if $(value $1),$2 '$(subst ','\'',$(value $1))'))

flash: $(VENV)/.run ## Put Holdfast on a board: make flash BOARD=c3-oled [PORT=...]
	@$(BIN)/holdfast flash $(call given,BOARD,--board) $(call given,PORT,--port) $(ARGS)

install-check: micropython ## Install from a wheel and from git, and run each outside the checkout
	$(DEV) install-check

lint: $(VENV)/.dev $(STUBS)/.installed node_modules/.installed ## Check style, formatting and types (needs Node)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy --config-file mypy-micropython.toml
	npm run --silent lint

format: $(VENV)/.dev ## Sort imports and format the code
	$(BIN)/ruff check --select I --fix
	$(BIN)/ruff format

setup: $(VENV)/.dev $(STUBS)/.installed node_modules/.installed micropython ## Install everything now, to work offline later

clean: ## Remove build output and caches
	rm -rf build site .hypothesis .mypy_cache .pytest_cache .ruff_cache
	find dev firmware host_cli host_sim host_tools tests -name __pycache__ -prune -exec rm -rf {} +

distclean: clean ## Remove the virtual environment and node_modules too
	rm -rf $(VENV) node_modules

micropython: $(VENV)/.run
	@$(DEV) micropython >/dev/null

$(BIN)/pip:
	@"$(PYTHON)" $(NEW_ENOUGH) 2>/dev/null || { \
		echo "Holdfast needs Python 3.11 or later. Install it, or name one: make PYTHON=/path/to/python" >&2; \
		exit 2; }
	@"$(PYTHON)" -m venv $(VENV) || { \
		echo "Could not create $(VENV). On Debian or Ubuntu: sudo apt install python3-venv" >&2; \
		exit 2; }

PIP_FAILED := { echo "pip failed (see above). Check the network and try again; 'make distclean' starts afresh." >&2; exit 2; }

$(VENV)/.run: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Holdfast and its libraries into $(VENV)"
	@$(INSTALL) --editable . || $(PIP_FAILED)
	@touch $@

$(VENV)/.dev: $(VENV)/.run
	@echo "Installing the development tools into $(VENV)"
	@$(INSTALL) --editable '.[dev]' || $(PIP_FAILED)
	@touch $@

node_modules/.installed: package-lock.json
	@echo "Installing TypeScript and ESLint into node_modules"
	@npm ci --loglevel=error --ignore-scripts --no-audit --no-fund >/dev/null || { \
		echo "npm failed. It needs Node 18.18 or later, and the network." >&2; \
		exit 2; }
	@touch $@

# Not in site-packages, where they would hide CPython's own `time`, `random` and others from mypy.
$(STUBS)/.installed: constraints.txt | $(BIN)/pip
	@echo "Installing MicroPython's type stubs into $(STUBS)"
	@rm -rf $(STUBS)
	@$(INSTALL) --target $(STUBS) micropython-esp32-stubs || $(PIP_FAILED)
	@touch $@
