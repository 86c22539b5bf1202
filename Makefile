# Builds ctsdiff under $(BUILD). Local settings may go into config.mak; V=1 shows the commands.
#
#   make deps demo    install what is missing, build, and compare two sample runs
#   make deps test    the same, then run the tests
#
# docs/development.md lists the other targets.

all:

-include config.mak

BUILD      ?= build
CFLAGS     ?= -O2 -g
PKG_CONFIG ?= pkg-config
VERSION    := $(shell sed -n 's/.*define CTSDIFF_VERSION "\(.*\)"/\1/p' include/ctsdiff.h)

# pkg-config runs inside the recipes, so that `make deps` can install it in the same invocation.
MODULES     := glib-2.0 jansson libarchive icu-uc xlsxwriter zlib libzstd
module_flags = $$($(PKG_CONFIG) --cflags $(1) | sed 's/\(^\| \)-I/\1-isystem /g')
LIBS         = $$($(PKG_CONFIG) --libs $(MODULES)) -lcsv -lm -pthread

WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wundef -Wvla \
            -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings -Wdouble-promotion
override CPPFLAGS += -D_GNU_SOURCE -Iinclude -Isrc
override CFLAGS   += -std=c11 -pthread -fPIC -fvisibility=hidden $(WARNINGS)
ifdef WERROR
override CFLAGS   += -Werror
endif
ifdef SANITIZE
override CFLAGS   += -fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer
endif

Q   := $(if $(V),,@)
say  = $(if $(V),,@printf '  %-7s %s\n' $(1) $@)

SOURCES     := $(sort $(shell find src -name '*.c'))
CLI_SOURCES := $(filter src/cli/%,$(SOURCES))
EMBEDDED    := $(sort $(wildcard data/catalogue/*.tsv data/html/* data/rules/* data/ulp/*))
CLI_OBJECTS := $(CLI_SOURCES:%.c=$(BUILD)/%.o)
LIB_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out $(CLI_SOURCES),$(SOURCES))) \
               $(EMBEDDED:%=$(BUILD)/%.o)
PROGRAM     := $(BUILD)/ctsdiff
INTERNAL    := $(BUILD)/libctsdiff-internal.a

all: $(PROGRAM)

# Anything that compiles waits for `deps` when both were asked for, even under -j.
AFTER_DEPS := $(filter deps,$(MAKECMDGOALS))
COMPILE     = $(CC) $(CPPFLAGS) $(call module_flags,$(MODULES)) $(CFLAGS)
LINK        = $(CC) $(CFLAGS) $(LDFLAGS)

# Changes only when the flags do, and so rebuilds everything then.
$(BUILD)/flags: FORCE | $(AFTER_DEPS)
	@mkdir -p $(@D)
	@echo '$(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS)' | cmp -s - $@ || \
		echo '$(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS)' >$@

$(BUILD)/%.o: %.c $(BUILD)/flags
	$(call say,CC)
	@mkdir -p $(@D)
	$(Q)$(COMPILE) -MMD -MP -c $< -o $@

# data/html/page.css becomes the array embedded_html_page_css; see src/base/embedded.h.
$(BUILD)/data/%.o: data/% $(BUILD)/flags
	$(call say,EMBED)
	@mkdir -p $(@D)
	$(Q){ echo 'const unsigned char embedded_$(subst -,_,$(subst .,_,$(subst /,_,$*)))[] = {'; \
		od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g'; echo '0};'; } | \
		$(CC) $(CFLAGS) -x c -c - -o $@

$(INTERNAL): $(LIB_OBJECTS)
	$(call say,AR)
	$(Q)rm -f $@ && $(AR) qcs $@ $^

$(PROGRAM): $(CLI_OBJECTS) $(INTERNAL)
	$(call say,LINK)
	$(Q)$(LINK) $^ $(LIBS) -o $@

# The second sample has an injected fault, so ctsdiff's status 1 is the expected one here.
demo: $(PROGRAM)
	@$(PROGRAM) diff data/runs/pocl-7.1 data/runs/pocl-7.1-faulty --partial; test $$? -eq 1

deps:
	@CC='$(CC)' PKG_CONFIG='$(PKG_CONFIG)' sh data/packaging/deps.sh

clean:
	rm -rf $(BUILD)

include $(sort $(wildcard tests/*.mk tests/*/*.mk data/packaging/*.mk))
-include $(CLI_OBJECTS:.o=.d) $(LIB_OBJECTS:.o=.d)

.PHONY: all demo deps clean FORCE
.DELETE_ON_ERROR:
.SUFFIXES:
