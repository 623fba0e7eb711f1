# Needs only Python 3.11 or later, and make. Everything is installed into .venv.
PYTHON ?= python3
BIN := .venv/bin
GAMES := two-handed three-handed double-deck partnership
DEMO := results/runs/demo
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: demo test test-long lint bench scale results experts masters basics lab install clean

demo: install  ## Show a basic strategy, write a quick report, and store a million deals of each game
	@rm -rf $(DEMO)
	@$(BIN)/python examples/demo.py $(DEMO)

# Many tests start Python afresh, which is slow where it is told to keep no bytecode.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder

test: .venv/has-dev  ## Run the tests, but for the long ones
	$(PYTEST) -m "not long"

test-long: .venv/has-dev  ## Run those
	$(PYTEST) -m long

lint: .venv/has-dev  ## Check style everywhere, and types in the source
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/has-bench  ## Measure speed beside OpenSpiel
	$(BIN)/python benchmarks/speed.py

scale: install  ## Measure memory and time at 10 and 100 million hands
	$(BIN)/python benchmarks/scale.py

results: .venv/has-dev  ## Rebuild results/, the README's findings and the manual's table of words
	$(BIN)/python results/manual.py
	$(BIN)/python results/build.py

experts: install  ## Tune the shipped experts again
	cd strategies/pinochle_strategies/experts && for game in $(GAMES); do \
	    ../../../$(BIN)/pinochle tune book --game $$game --seed 1000 --out $$game.toml || exit; \
	done

# A training that is stopped resumes. To start afresh, delete $(TRAINING).
TRAINING := results/runs/masters
TRAIN = $(BIN)/pinochle train --seed 1000 --jobs 1 --game $(1) --minutes $(2) --out $(TRAINING)/$(1).npz

# Each game goes on from its shipped weights. `make masters START=` begins from nothing.
START ?= --start master

masters: install  ## Train the shipped masters again, on one core
	mkdir -p $(TRAINING)
	$(call TRAIN,two-handed,27) $(START)
	$(call TRAIN,three-handed,30) $(START)
	$(call TRAIN,double-deck,22) $(START)
	$(call TRAIN,partnership,24) $(START)
	$(call TRAIN,auction,4) $(START)
	$(call TRAIN,three-handed-double,3) $(START)
	$(call TRAIN,partnership-classic,2.5) --start $(TRAINING)/partnership.npz
	$(call TRAIN,double-deck-club,2.5) --start $(TRAINING)/double-deck.npz
	$(call TRAIN,three-handed-as-printed,1.5) --start $(TRAINING)/three-handed.npz
	$(call TRAIN,two-handed-as-printed,1.5) --start $(TRAINING)/two-handed.npz
	cp $(TRAINING)/*.npz strategies/pinochle_strategies/master/weights

BASICS := strategies/pinochle_strategies/basics

basics: install  ## Discover again each shipped basic strategy whose first line says how
	cd $$(mktemp -d) && for file in $(notdir $(shell grep -l 'Found by:' $(BASICS)/*.txt)); do \
	    "$(CURDIR)"/$(BIN)/$$(sed -n '1s/^# Found by: //p' "$(CURDIR)"/$(BASICS)/$$file) && \
	    mv $$file "$(CURDIR)"/$(BASICS) || exit; \
	done

lab: .venv/has-lab  ## Open the notebooks in JupyterLab
	$(BIN)/jupyter lab notebooks

install: .venv/installed  ## Install the pinochle command as .venv/bin/pinochle

clean:  ## Remove the environment and the demo's runs
	rm -rf .venv $(DEMO)

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
	    "Python 3.11 or later is needed. Name one, as in: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(INSTALL) -e .
	@touch $@

.venv/has-%: .venv/installed
	$(INSTALL) -e '.[$*]'
	@touch $@
