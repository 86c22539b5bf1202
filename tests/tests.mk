# The Check suites, and the checks on the source itself.

TEST_SOURCES := $(sort $(wildcard tests/support/*.c tests/unit/*_test.c))
TEST_NAMES   := $(patsubst tests/unit/%_test.c,%,$(filter tests/unit/%,$(TEST_SOURCES)))
# These mostly wait for the processes that they start, so they begin first.
WAITING      := runner% reproduce% bisect%
TEST_NAMES   := $(filter $(WAITING),$(TEST_NAMES)) $(filter-out $(WAITING),$(TEST_NAMES))
TEST_OBJECTS := $(TEST_SOURCES:%.c=$(BUILD)/%.o)
TEST_FLAGS    = -Itests -I$(BUILD)/tests -DBUILD_FOLDER='"$(BUILD)"' $(call module_flags,check)

$(BUILD)/tests/test_files.h: FORCE
	@mkdir -p $(@D)
	@printf 'TEST_FILE(%s)\n' $(TEST_NAMES) | cmp -s - $@ || printf 'TEST_FILE(%s)\n' $(TEST_NAMES) >$@

# Check's own macros trip the last two warnings.
$(TEST_OBJECTS): $(BUILD)/%.o: %.c $(BUILD)/flags $(BUILD)/tests/test_files.h
	$(call say,CC)
	@mkdir -p $(@D)
	$(Q)$(COMPILE) $(TEST_FLAGS) -Wno-pedantic -Wno-double-promotion -MMD -MP -c $< -o $@

$(BUILD)/tests/run: $(TEST_OBJECTS) $(INTERNAL)
	$(call say,LINK)
	$(Q)$(LINK) $^ $(LIBS) $$($(PKG_CONFIG) --libs check) -o $@

# CK_RUN_CASE=store runs tests/unit/store_test.c alone, and THOROUGH=1 runs the property tests at
# length. GLib's slabs would hide leaks.
test: all $(BUILD)/tests/run
	$(Q)G_SLICE=always-malloc $(BUILD)/tests/run

golden: all $(BUILD)/tests/run
	$(Q)CTSDIFF_REFRESH=1 CK_RUN_CASE=golden $(BUILD)/tests/run

baselines: $(PROGRAM)
	$(Q)PATH="$(abspath $(BUILD)):$$PATH" sh tests/support/sample-baselines.sh baselines

C_FILES ?= $(sort $(shell find src include tests docs -name '*.[ch]' -not -path 'tests/golden/*'))

format:
	$(Q)clang-format -i $(C_FILES)

TIDY_TARGETS := $(addprefix tidy/,$(filter %.c,$(C_FILES)))
$(TIDY_TARGETS): tidy/%: $(BUILD)/tests/test_files.h
	$(call say,TIDY)
	$(Q)clang-tidy --quiet $* -- -std=c11 $(CPPFLAGS) $(call module_flags,$(MODULES)) $(TEST_FLAGS) \
		-fno-caret-diagnostics

layers: $(SOURCES:%.c=$(BUILD)/%.o)
	$(Q)sh tests/support/layers.sh $^

lint: layers $(TIDY_TARGETS)
	$(Q)clang-format --dry-run --Werror $(C_FILES)
	$(Q)shellcheck .ci/run $$(find data tests -name '*.sh' -o -name '*.bash')

-include $(TEST_OBJECTS:.o=.d)

.PHONY: test golden baselines format layers lint $(TIDY_TARGETS)
