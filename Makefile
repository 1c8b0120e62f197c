# Needs only Python 3.11+ and make. Each target installs what it needs into .venv/.
# Pass options on with ARGS, as in: make demo ARGS="--port 8001"

PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
# Installing compiles the translations.
DEPENDENCIES := pyproject.toml constraints.txt $(wildcard locale/*/LC_MESSAGES/*.po)
# Checks load the settings, which must not touch the developer's own data.
SCRATCH := SALIENT_DATA_DIR=.venv/scratch DATABASE_URL= REDIS_URL=

.PHONY: demo install test lint bench messages

demo: .venv/has-runtime
	@$(BIN)/salient demo $(ARGS)

install: .venv/has-runtime
	@echo "Installed. Start your own site with: $(BIN)/salient serve"

# One process for each core. ARGS comes last, so that ARGS="-n 0" runs in a single one.
test: .venv/has-test
	$(BIN)/python -m pytest -n logical --dist worksteal $(ARGS)

lint: .venv/has-lint
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(SCRATCH) $(BIN)/mypy
	$(BIN)/lint-imports
	$(SCRATCH) $(BIN)/salient makemigrations --check --dry-run

bench: .venv/has-test
	$(BIN)/python -m tests.benchmarks $(ARGS)

messages: .venv/has-test
	$(SCRATCH) $(BIN)/python -m scripts.messages

# Named for pip, which a half-made environment lacks.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"Salient needs Python 3.11 or later. Name one, as in: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/has-runtime: $(DEPENDENCIES) | $(BIN)/pip
	@echo "Installing Salient into .venv/ ..."
	@$(INSTALL) -e .
	@touch $@

.venv/has-test .venv/has-lint: .venv/has-%: $(DEPENDENCIES) | $(BIN)/pip
	@echo "Installing Salient and its $* tools into .venv/ ..."
	@$(INSTALL) -e '.[$*]'
	@touch $@ .venv/has-runtime
