# The HTML report in headless Chromium. $CHROMIUM and $CHROMEDRIVER override those on the PATH.

test-html: $(PROGRAM)
	$(Q)CTSDIFF='$(abspath $(PROGRAM))' python3 -B -m unittest discover -s tests/html -p '*_test.py'

# Checks the page's scripts against their JSDoc types.
lint-html:
	$(Q)tsc -p tests/html/jsconfig.json

.PHONY: test-html lint-html
