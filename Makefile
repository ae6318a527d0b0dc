# Every target does its own set-up, so each works on a fresh machine.
PYTHON ?= python3
BIN := .venv/bin

# What Qt loads at run time, as Debian and Ubuntu name it. The Noto font draws Chinese names.
SYSTEM_PACKAGES := libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon-x11-0 \
	libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0 \
	libxcb-shape0 libxcb-xkb1 libx11-xcb1 fonts-dejavu-core fonts-noto-cjk

IS_RECENT := import sys; sys.exit(sys.version_info < (3, 11))
# A .venv is made anew if it is missing, half made, or of a Python that is too old or gone.
NEW_VENV := $(shell $(BIN)/python -c 'import pip; $(IS_RECENT)' 2>/dev/null || echo venv)

.PHONY: run test lint bench endurance system venv

run: .venv/app-installed
	$(BIN)/lrviz $(if $(FILE),"$(FILE)")

test: .venv/dev-installed
	$(BIN)/pytest -n 2 --dist worksteal

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Most laptops lack AVX-512, so numpy goes without it here. Elsewhere than on x86 it ignores the name.
bench: .venv/dev-installed
	NPY_DISABLE_CPU_FEATURES=X86_V4 $(BIN)/python -m tests.benchmarks $(ONLY)

endurance: .venv/dev-installed
	LRVIZ_ACTIONS=20000 $(BIN)/pytest tests/ui/test_endurance.py

.venv/app-installed: pyproject.toml $(NEW_VENV) | system
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/dev-installed: pyproject.toml $(NEW_VENV) | system
	$(BIN)/pip install --quiet --editable ".[dev]"
	@touch $@ .venv/app-installed

venv: | system
	@rm -rf .venv
	@$(PYTHON) -c '$(IS_RECENT)' 2>/dev/null || { \
		echo "lrviz needs Python 3.11 or later, but $(PYTHON) is $$($(PYTHON) --version 2>/dev/null || echo missing)." >&2; \
		echo "Install one from python.org, and name it if need be: make run PYTHON=python3.14" >&2; \
		exit 1; }
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

# Newer releases renamed some packages to NAME + t64, which provide the old name.
system:
	@command -v apt-get >/dev/null || exit 0; \
	missing=; \
	for package in $(SYSTEM_PACKAGES); do \
		dpkg-query -W -f='$${Status}\n' $$package $${package}t64 2>/dev/null | grep -q 'ok installed' \
			|| missing="$$missing $$package"; \
	done; \
	$(PYTHON) -c 'import ensurepip' 2>/dev/null || missing="$$missing python3-venv"; \
	[ -n "$$missing" ] || exit 0; \
	echo "Installing:$$missing"; \
	[ "$$(id -u)" = 0 ] || sudo=sudo; \
	$$sudo apt-get update -qq; \
	$$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $$missing
