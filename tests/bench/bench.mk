# docs/performance.md has the figures and explains them.
bench: $(PROGRAM)
	$(Q)python3 tests/bench/bench.py $(PROGRAM)

.PHONY: bench
