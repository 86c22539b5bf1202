# Tries what `make install` delivers, without changing the machine. docs/install.md has details.

INSTALL_TESTS := test-manual test-completion test-packages

test-install: $(INSTALL_TESTS)

test-manual test-completion: test-%: $(PROGRAM)
	$(Q)PATH="$(abspath $(BUILD)):$$PATH" bash tests/install/$*.sh

test-packages:
	$(Q)CC='$(CC)' bash tests/install/packages.sh

.PHONY: test-install $(INSTALL_TESTS)
