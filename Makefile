PYTHON ?= python3
BIN := .venv/bin
# Programs that .ci/run installs for the tests.
export PATH := $(CURDIR)/$(BIN):$(CURDIR)/.tools/bin:$(PATH)

# The tests start hundreds of interpreters, and each would compile the project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo crawl test lint install clean

demo: install
	@$(BIN)/python examples/demo/run.py output/demo

# Through the environment, so that no character of the URL means anything to make or the shell.
crawl: export START := $(value URL)
crawl: install
	@test -n "$$START" || { echo "usage: make crawl URL=https://example.com/ [ARGS='-a max_articles=20']" >&2; exit 2; }
	@$(BIN)/scrapy crawl news -a start="$$START" -a archive=output/archive \
		-o output/articles.jsonl -o output/articles/:markdown $(ARGS)

# More processes than two cores, since many tests wait for a browser or a time limit.
test: .venv/.development
	$(BIN)/pytest -q -n 3 --dist loadgroup $(ARGS)

lint: .venv/.development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

install: .venv/.installed

.venv/.installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed; name it with PYTHON=...")'
	@echo "Installing into .venv"
	@$(PYTHON) -m venv .venv
	@$(BIN)/pip install -q -r requirements.txt -e .
	@touch $@

.venv/.development: requirements-dev.txt .venv/.installed
	@$(BIN)/pip install -q -r requirements-dev.txt
	@touch $@

clean:
	rm -rf .venv .tools build dist output/demo *.egg-info
