PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip --disable-pip-version-check

.PHONY: install demo test test-integration lint

install: .venv/.installed

.venv/.installed: pyproject.toml constraints.txt scripts/install-torch.sh
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	sh scripts/install-torch.sh $(BIN)/python constraints.txt
	$(PIP) install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@

# Succeeds if the gate fails the adapter, which is what the demo is there to show.
demo: install
	@$(BIN)/python -m benchmarks.chat.demo

.PHONY: demo-pipeline
demo-pipeline: install
	@$(BIN)/python -m pipelines.demo

test: install
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile -m "not integration"

# Needs Chromium and PostgreSQL, which .ci/run installs.
test-integration: install
	$(BIN)/pytest -n 2 --dist loadfile -m integration

# The oldest transformers and peft that pyproject.toml allows, on the tests that load a model.
# That transformers does not need `kernels`, and cannot be imported beside the newer one's.
.PHONY: test-floors
FLOORS = $(shell sed -nE 's/^ *"(transformers|peft)>=([0-9.]+).*/\1==\2/p' pyproject.toml)
test-floors: build/floors/.installed
	build/floors/bin/python -m pytest -n auto --maxprocesses 4 --dist loadfile -m "not integration" \
		-p no:huggingface_hub tests/checkpoints tests/engine tests/cli/test_check.py

build/floors/.installed: scripts/install-beside.sh .venv/.installed
	sh scripts/install-beside.sh $(BIN)/python build/floors $(FLOORS)
	echo 'import sys; sys.modules["kernels"] = None' >$$(echo build/floors/lib/*/site-packages)/hide.pth
	touch $@

# Trains with TRL, SFT and then DPO on top, and checks each stage.
.PHONY: test-trl
test-trl: install
	sh scripts/install-beside.sh $(BIN)/python build/trl trl
	build/trl/bin/python -m pytest tests/checkpoints/test_trl.py

.PHONY: docs
docs: install
	$(BIN)/python -m tests.manual.reference

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Takes hours, and continues where it stopped. DATA holds the public sets: see benchmarks/verdict/__init__.py.
.PHONY: bench-verdict
VERDICT_RUN = OMP_NUM_THREADS=1 $(BIN)/python -m benchmarks.verdict run $(if $(DATA),--data "$(DATA)")
bench-verdict: install
	$(VERDICT_RUN) & other=$$!; trap 'kill $$other' INT TERM; \
		$(VERDICT_RUN); code=$$?; wait $$other && exit $$code
	$(BIN)/python -m benchmarks.verdict summary

# Takes hours, and continues where it stopped. FILES holds the real training files, and
# CHILDREN is a pattern of names: see docs/error-rates.md.
.PHONY: bench-chat
CHILDREN ?= report2-*
CHAT = $(BIN)/python -m benchmarks.chat $(if $(FILES),--files "$(FILES)")
bench-chat: install
	$(PIP) install --quiet --constraint constraints.txt --editable ".[bench-chat]"
	$(CHAT) train '$(CHILDREN)'
	$(CHAT) check '$(CHILDREN)'
	$(CHAT) summary '$(CHILDREN)'

# Needs a container engine. Builds the CPU image, unless BIAS_GATE_TEST_IMAGE names one.
.PHONY: test-docker
test-docker: install
	test -n "$(BIAS_GATE_TEST_IMAGE)" || docker build -f docker/Dockerfile -t bias-gate:cpu .
	BIAS_GATE_TEST_IMAGE="$(or $(BIAS_GATE_TEST_IMAGE),bias-gate:cpu)" $(BIN)/pytest -m docker tests/container

# Needs a CUDA card and no network. ARGS=--help lists the options.
.PHONY: bench-gpu
bench-gpu: install
	$(BIN)/python -m benchmarks.gpu $(ARGS)

# About 20 minutes on two quiet cores, and continues where it stopped: see docs/speed.md.
.PHONY: bench-speed
bench-speed: build/harness/.installed
	build/harness/bin/python -m benchmarks.speed $(if $(BBQ),--bbq "$(BBQ)") $(ARGS)

build/harness/.installed: scripts/install-harness.sh .venv/.installed
	sh scripts/install-harness.sh $(BIN)/python build/harness
	touch $@
