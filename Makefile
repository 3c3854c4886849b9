PYTHON ?= python3
BIN := .venv/bin

.PHONY: run demo test postgres-test check bench browser-test catalogue

run: .venv/with-languages .venv/with-postgres
	$(BIN)/doublets run

demo: .venv/with-demo
	$(BIN)/doublets demo $(ARGS)

# The tests start dozens of processes, and each would compile the bot afresh without bytecode.
test: .venv/with-test
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n auto --dist worksteal $(ARGS)

# The same tests of behaviour, and those of several processes. It needs PostgreSQL installed.
postgres-test:
	$(MAKE) test ARGS="--postgres $(ARGS)"

check: .venv/with-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/with-bench
	$(BIN)/python -m tests.bench $(ARGS)

browser-test: .venv/with-dev
	$(BIN)/pytest tests/browser/play_the_demo.py $(ARGS)

catalogue: .venv/with-test
	$(BIN)/python -m data.catalogue

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"Doublets needs Python 3.11 or newer. Name one, as in: make demo PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

# One stamp for each extra in pyproject.toml.
.venv/with-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[$*]'
	@touch $@
