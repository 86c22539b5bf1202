# The HTML report in headless browsers, one after the other. docs/html-report.md has what they need.

PYTHON   ?= python3
BROWSERS ?= chromium firefox

test-html: $(PROGRAM)
	$(Q)for browser in $(BROWSERS); do \
		echo "$$browser:" && CTSDIFF='$(abspath $(PROGRAM))' TEST_BROWSER=$$browser \
			$(PYTHON) -B -m unittest discover -s tests/html -p '*_test.py' $(ONLY:%=-k %) || exit; \
	done

# Checks the page's scripts against their JSDoc types.
lint-html:
	$(Q)tsc -p tests/html/jsconfig.json

.PHONY: test-html lint-html
