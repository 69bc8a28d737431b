# make          builds build/shiftjudge
# make demo     installs what is missing and judges the sample entries
# make test     installs what is missing and runs every test
# make lint, make bench, make fuzz, make install, make deb: see docs/development.md
#
# A folder with build steps of its own keeps them in its rules.mk.

VERSION := 1.1.0
BUILD ?= build
JOBS ?= $(shell nproc)
ROOMS := base db validator generator judge scoring contest server
LIBRARIES := glib-2.0 gmime-3.0 gumbo inih jansson libcrypto libmicrohttpd libisal libseccomp libzip libzstd sqlite3 yaml-0.1 zlib

CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes
PREPROCESS := -std=gnu17 -D_GNU_SOURCE -DSHIFTJUDGE_VERSION='"$(VERSION)"' -I. -I$(BUILD)/generated \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES) 2>/dev/null))
COMPILE = $(CC) $(PREPROCESS) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) $(SANITIZE) -MMD -MP
LINK = $(CC) $(CFLAGS) $(SANITIZE) $(LDFLAGS) -Wl,--as-needed
LIBS := $(shell pkg-config --libs $(LIBRARIES) 2>/dev/null) -lm -pthread
SUBMAKE = $(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS))

files_in = $(sort $(shell find $(wildcard $(1)) -type f $(2)))

# assets/ folders are embedded as data; standalone/ folders hold programs of their own.
LIBRARY_SOURCES := $(call files_in,$(ROOMS),-name '*.c' ! -path '*/assets/*' ! -path '*/standalone/*')
CLI_SOURCES := $(wildcard cli/*.c)
ASSETS := $(call files_in,$(ROOMS) cli,-path '*/assets/*')
PROGRAM := $(BUILD)/shiftjudge
LIBRARY := $(BUILD)/libshiftjudge.a
objects_of = $(patsubst %.c,$(BUILD)/objects/%.o,$(1))

# Small programs that the judge carries inside it. They are static, and run where a sanitizer's runtime cannot.
EMBEDDED := $(BUILD)/embedded
link_embedded = echo "link $@" && mkdir -p $(@D) && \
	$(CC) -std=gnu17 -D_GNU_SOURCE -I. $(WARNINGS) -O2 -static -s -o $@ $(filter %.c,$^)

.PHONY: all clean libraries FORCE
.DELETE_ON_ERROR:
.SECONDARY:
all: $(PROGRAM)

include $(call files_in,$(ROOMS) contrib tests,-name rules.mk ! -path tests/rules.mk) tests/rules.mk tools/lint.mk

$(PROGRAM): $(call objects_of,$(CLI_SOURCES)) $(LIBRARY)
	@echo "link $@"
	@$(LINK) -o $@ $^ $(LIBS)

$(LIBRARY): $(call objects_of,$(LIBRARY_SOURCES)) $(BUILD)/generated/assets.o $(BUILD)/generated/sources.list
	@rm -f $@
	@$(AR) qcs $@ $(filter %.o,$^)

$(BUILD)/objects/%.o: %.c | libraries
	@echo "compile $<"
	@mkdir -p $(@D)
	@$(COMPILE) -c -o $@ $<

libraries:
	@pkg-config --exists $(LIBRARIES) 2>/dev/null || { \
		echo "Some libraries are missing. 'tools/install-packages build' installs them, as does 'make demo'."; \
		exit 1; }

# Writes the output of the command $(1) to the target, leaving an unchanged file's time alone.
write_if_changed = mkdir -p $(@D) && $(1) >$@.new && { cmp -s $@.new $@ && rm $@.new || mv $@.new $@; }

$(BUILD)/generated/sources.list: FORCE
	@$(call write_if_changed,echo $(LIBRARY_SOURCES) $(CLI_SOURCES))

$(BUILD)/generated/commands.inc: FORCE
	@$(call write_if_changed,printf 'COMMAND(%s)\n' $(patsubst cli/cmd_%.c,%,$(sort $(wildcard cli/cmd_*.c))))
$(BUILD)/objects/cli/commands.o: $(BUILD)/generated/commands.inc

$(BUILD)/generated/assets.s: FORCE
	@$(call write_if_changed,tools/embed $(BUILD) $(sort $(ASSETS)))
$(BUILD)/generated/assets.o: $(BUILD)/generated/assets.s $(ASSETS)
	@$(AS) -o $@ $<

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/objects -name '*.d' 2>/dev/null)
