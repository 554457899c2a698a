PYTHON ?= python3
UV := .tools/bin/uv
BIN := .venv/bin
# The program that scores tieout on a labelled corpus. Neither is in this repository, and without it nothing is scored.
SCORER ?= $(TIEOUT_SCORER)
LOCAL := build/local-model
# The scenarios share a cache, so that each PDF is read once.
score = $(if $(SCORER),TIEOUT_CACHE=$${TIEOUT_CACHE:-$(CURDIR)/build/cache} $(SCORER) $(1),@echo "SCORER is not set: skipped $(1).")

.PHONY: run ui test test-full test-local-model score-quick check-wheel lint bench sample docs lock

run: .venv/.run  ## Check, repair and publish the sample
	@$(BIN)/tieout run

ui: .venv/.run  ## Open the sample in the Dagster UI
	@$(BIN)/tieout ui

test: .venv/.dev  ## The tests, without the slow ones
	$(BIN)/pytest -n 2 --dist loadfile

# The last line misses two targets and fails, for the reason under "Measured" in docs/finance.md.
test-full: .venv/.dev  ## Every test, both ways to install, and every scorer scenario
	$(BIN)/python .ci/check_wheel.py $(UV) --git
	$(BIN)/pytest -n 2 --dist loadfile -m ""
	$(call score,ubx check vote repair read keys)
	$(call score,seismic)
	$(call score,finance clean detect quarters triage repair read items)
	$(call score,finance detect triage repair --seed 3)
	$(call score,documents)
	$(call score,documents detect repair --seed 2)
	$(call score,documents detect repair --seed 3)
	$(call score,finance detect triage repair --seed 2)

test-local-model: $(LOCAL)/llama/bin/llama-server $(LOCAL)/model.gguf .venv/.dev  ## The loop against a real llama.cpp server
	$(BIN)/pytest -v -s tests/local_model/real_server.py

$(LOCAL)/llama/bin/llama-server:
	@command -v micromamba >/dev/null || { echo "This test needs micromamba on PATH, to install llama.cpp from conda-forge." >&2; exit 1; }
	micromamba create --yes --quiet --prefix "$(CURDIR)/$(LOCAL)/llama" --override-channels -c conda-forge 'llama.cpp=*=cpu*'

$(LOCAL)/model.gguf: tests/local_model/make_gguf.py tests/local_model/requirements.txt | $(UV)
	$(UV) venv --quiet --clear --python $(PYTHON) $(LOCAL)/venv
	$(UV) pip install --quiet --python $(LOCAL)/venv/bin/python -r tests/local_model/requirements.txt
	$(LOCAL)/venv/bin/python tests/local_model/make_gguf.py $@

score-quick: .venv/.dev
	$(call score,ubx check)
	$(call score,seismic)
	$(call score,finance clean)

check-wheel: | $(UV) $(BIN)/python  ## Build the wheel, install it afresh, and run the sample from it
	$(BIN)/python .ci/check_wheel.py $(UV)

lint: .venv/.dev  ## ruff on all code, and mypy on the source
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy -p tieout
	$(BIN)/mypy data/make/*.py benchmarks/*.py docs/*.py .ci/*.py

bench: export PAPERPIN_PYTHON = build/paperpin/bin/python
bench: .venv/.dev build/paperpin  ## Time and memory on made-up archives, and on the corpus if TIEOUT_CORPUS names it
	@status=0; for name in documents documents_archive archive ubx_corpus finance_reading seismic; do $(BIN)/python benchmarks/$$name.py || status=1; done; exit $$status

build/paperpin: | $(UV)
	$(UV) venv --quiet --python $(PYTHON) $@
	$(UV) pip install --quiet --python $@/bin/python 'paperpin[pdf,ocr]'

sample: .venv/.dev  ## Write the made-up sample in data/ again
	$(BIN)/python data/make/documents_sample.py
	$(BIN)/python data/make/ubx_sample.py
	$(BIN)/python data/make/finance_sample.py
	$(BIN)/python data/make/seismic_sample.py

docs: .venv/.run  ## Write docs/reference.md again from the SQL
	$(BIN)/python docs/make_reference.py

lock: $(UV)  ## Resolve requirements.lock again after a change to pyproject.toml
	$(UV) pip compile --quiet --universal --python-version 3.11 --all-extras --group dev --no-header --no-annotate \
		pyproject.toml -o requirements.lock

$(UV):
	$(PYTHON) -m pip install --quiet --target .tools uv

$(BIN)/python: | $(UV)
	$(UV) venv --quiet --python $(PYTHON) .venv

.venv/.run: pyproject.toml requirements.lock | $(BIN)/python
	$(UV) pip install --quiet --python $(BIN)/python --compile-bytecode -c requirements.lock -e .
	@touch $@

.venv/.dev: pyproject.toml requirements.lock | $(BIN)/python
	$(UV) pip install --quiet --python $(BIN)/python --compile-bytecode -r requirements.lock -e .
	@touch $@ .venv/.run
