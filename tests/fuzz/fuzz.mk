# `make fuzz` runs each libFuzzer target for FUZZ_SECONDS under ASan and UBSan; fuzz-log,
# fuzz-import, fuzz-baseline and fuzz-rules run one. They need clang. Corpora and findings stay in
# $(BUILD)/fuzz.

FUZZ_SECONDS ?= 600
FUZZ_BUILD   := $(BUILD)/fuzz
FUZZERS      := log import baseline rules

SEEDS_log      := $(wildcard tests/golden/family-*/logs tests/golden/wrapped-*/logs)
SEEDS_import   := $(wildcard tests/golden/import-*/logs)
SEEDS_baseline := tests/fixtures/baselines/acme
SEEDS_rules    := data/rules

$(BUILD)/%_fuzzer: tests/fuzz/%_fuzzer.c tests/fuzz/fuzz.c $(INTERNAL)
	$(call say,LINK)
	$(Q)$(COMPILE) -Itests -fsanitize=fuzzer $^ $(LIBS) -o $@

fuzzers:
	$(Q)$(MAKE) --no-print-directory BUILD=$(FUZZ_BUILD) CC=clang CFLAGS='-O1 -g' \
		SANITIZE=fuzzer-no-link,address,undefined $(FUZZERS:%=$(FUZZ_BUILD)/%_fuzzer)

$(FUZZERS:%=fuzz-%): fuzz-%: fuzzers
	@mkdir -p $(FUZZ_BUILD)/corpus-$*
	G_SLICE=always-malloc $(FUZZ_BUILD)/$*_fuzzer -max_total_time=$(FUZZ_SECONDS) -max_len=4096 \
		-timeout=10 -print_final_stats=1 -artifact_prefix=$(FUZZ_BUILD)/$*- \
		$(FUZZ_BUILD)/corpus-$* $(SEEDS_$*)

fuzz: $(FUZZERS:%=fuzz-%)

# Runs only the seeds, with the same outcome each time. That needs no coverage, so the fuzzers are
# linked with the objects of any build by clang.
$(FUZZERS:%=seeds-%): seeds-%: $(BUILD)/%_fuzzer
	$(Q)G_SLICE=always-malloc $< -runs=0 -max_len=4096 -artifact_prefix=$(BUILD)/$*- $(SEEDS_$*)

fuzz-seeds: $(FUZZERS:%=seeds-%)

.PHONY: fuzz fuzz-seeds fuzzers $(FUZZERS:%=fuzz-%) $(FUZZERS:%=seeds-%)
