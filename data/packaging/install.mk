# The shared library, and install, uninstall, dist and deb. docs/install.md describes them.

# The soname follows the major version, as the promise in ctsdiff.h does.
SONAME  := libctsdiff.so.$(firstword $(subst ., ,$(VERSION)))
LIBRARY := $(BUILD)/libctsdiff.so.$(VERSION)

# Clang leaves a sanitizer's symbols for the program to define.
LIBRARY_FLAGS := -shared -Wl,-soname,$(SONAME) -Wl,--version-script=data/packaging/libctsdiff.map \
                 $(if $(SANITIZE),,-z defs)

# The library starts no process.
PROGRAM_ONLY := $(foreach folder,runner reproduce bisect,$(BUILD)/src/$(folder)/%)

all: $(LIBRARY)

$(LIBRARY): $(LIB_OBJECTS) data/packaging/libctsdiff.map
	$(call say,LINK)
	$(Q)$(LINK) $(LIBRARY_FLAGS) $(filter-out $(PROGRAM_ONLY),$(LIB_OBJECTS)) $(LIBS) -o $@
	$(Q)ln -sf $(@F) $(@D)/$(SONAME) && ln -sf $(SONAME) $(@D)/libctsdiff.so

PREFIX       ?= /usr/local
BINDIR       ?= $(PREFIX)/bin
LIBDIR       ?= $(PREFIX)/lib
INCLUDEDIR   ?= $(PREFIX)/include
DATADIR      ?= $(PREFIX)/share
MANDIR       ?= $(DATADIR)/man
PKGCONFIGDIR ?= $(LIBDIR)/pkgconfig
BASHDIR      ?= $(DATADIR)/bash-completion/completions
ZSHDIR       ?= $(DATADIR)/zsh/site-functions

# The one list of what is installed. It calls $(1) with mode, source and destination for a file,
# and $(2) with target and destination for a link.
define each_installed
$(call $(1),755,$(PROGRAM),$(BINDIR)/ctsdiff)
$(call $(1),644,$(LIBRARY),$(LIBDIR)/$(notdir $(LIBRARY)))
$(call $(2),,$(notdir $(LIBRARY)),$(LIBDIR)/$(SONAME))
$(call $(2),,$(SONAME),$(LIBDIR)/libctsdiff.so)
$(call $(1),644,include/ctsdiff.h,$(INCLUDEDIR)/ctsdiff.h)
$(call $(1),644,$(BUILD)/ctsdiff.pc,$(PKGCONFIGDIR)/ctsdiff.pc)
$(call $(1),644,docs/man/ctsdiff.1,$(MANDIR)/man1/ctsdiff.1)
$(call $(1),644,docs/man/ctsdiff-formats.5,$(MANDIR)/man5/ctsdiff-formats.5)
$(call $(1),644,data/packaging/completion.bash,$(BASHDIR)/ctsdiff)
$(call $(1),644,data/packaging/completion.zsh,$(ZSHDIR)/_ctsdiff)
endef

# A shell other than bash leaves the tilde of PREFIX=~/.local to us.
absolute     = $(if $(filter ~/%,$(firstword $(1))),$(subst ~/,$(HOME)/,$(1)),$(1))
destination  = "$(DESTDIR)$(call absolute,$(1))"
install_file = $(Q)install -D -m $(1) $(2) $(call destination,$(3))
install_link = $(Q)ln -sf $(2) $(call destination,$(3))
remove_path  = $(Q)rm -f $(call destination,$(3))

install: all $(BUILD)/ctsdiff.pc
	$(call each_installed,install_file,install_link)
	@echo "Installed ctsdiff $(VERSION) as "$(call destination,$(BINDIR)/ctsdiff)

uninstall:
	$(call each_installed,remove_path,remove_path)

# Made anew each time, since it holds the folders, and removed first, since root may own it.
$(BUILD)/ctsdiff.pc: data/packaging/ctsdiff.pc.in FORCE
	@mkdir -p $(@D) && rm -f $@
	$(Q){ printf '%s\n' "libdir=$(call absolute,$(LIBDIR))" \
		"includedir=$(call absolute,$(INCLUDEDIR))" | sed 's/ /\\ /g' && \
		sed 's/@VERSION@/$(VERSION)/' $<; } >$@

TARBALL := $(BUILD)/ctsdiff-$(VERSION).tar.gz

dist:
	@mkdir -p $(BUILD)
	$(Q)git archive --prefix=ctsdiff-$(VERSION)/ -o $(TARBALL) HEAD
	@git diff --quiet HEAD || echo 'Uncommitted changes are not in the tarball.' >&2
	@echo $(TARBALL)

DEB_ROOT := $(BUILD)/deb/debian/ctsdiff

# Every folder is given, so that none from config.mak or the command line reaches the package.
deb: all
	$(Q)rm -rf $(BUILD)/deb
	$(Q)$(MAKE) -s install DESTDIR=$(DEB_ROOT) BINDIR=/usr/bin INCLUDEDIR=/usr/include \
		LIBDIR=/usr/lib/$$(dpkg-architecture -qDEB_HOST_MULTIARCH) \
		PKGCONFIGDIR='$$(LIBDIR)/pkgconfig' MANDIR=/usr/share/man \
		BASHDIR=/usr/share/bash-completion/completions ZSHDIR=/usr/share/zsh/vendor-completions \
		>/dev/null
	$(Q)DEB_MAINTAINER="$(DEB_MAINTAINER)" sh data/packaging/deb.sh $(BUILD) $(VERSION)

.PHONY: install uninstall dist deb
