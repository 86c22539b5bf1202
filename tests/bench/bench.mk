# docs/performance.md has the figures and explains them.
bench: $(PROGRAM)
	$(Q)python3 tests/bench/bench.py $(PROGRAM)
	$(Q)python3 tests/bench/runner.py $(PROGRAM)

.PHONY: bench
