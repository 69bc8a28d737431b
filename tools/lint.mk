# make lint checks the whole tree; make lint-some ONLY='validator tests/validator' checks those paths.
# Other rules.mk files add targets to LINT_MORE, and C files that only another compiler reads to FOREIGN_C.

LINTED := $(if $(ONLY),$(ONLY),$(ROOMS) cli contrib tests tools .ci)
LINTED_C := $(filter-out $(FOREIGN_C),$(call files_in,$(LINTED),-name '*.c'))
LINTED_SOURCES := $(filter-out tests/%,$(LINTED_C))
LINTED_SCRIPTS = $(shell grep -rlE '^\#!.*(sh|bats)$$' $(wildcard $(LINTED))) $(call files_in,$(LINTED),-name '*.bash')
TIDY_STAMPS := $(patsubst %.c,$(BUILD)/lint/%.tidy,$(LINTED_C))

.PHONY: lint lint-some lint-format lint-cppcheck lint-scripts lint-includes format

lint:
	@tools/install-packages build lint
	@$(SUBMAKE) --keep-going lint-some lint-includes $(LINT_MORE)

lint-some: lint-format lint-cppcheck lint-scripts $(TIDY_STAMPS)

format:
	@clang-format -i $(call files_in,$(LINTED),-name '*.[ch]')

lint-format:
	@echo $(call files_in,$(LINTED),-name '*.[ch]') | xargs -r clang-format --dry-run -Werror

# The analyzer's budget is cut to a tenth of its default, which keeps a whole run within minutes.
$(BUILD)/lint/%.tidy: %.c .clang-tidy | $(BUILD)/generated/commands.inc
	@mkdir -p $(@D)
	@$(CC) $(PREPROCESS) $(if $(filter tests/%,$<),-MM,$(WARNINGS) -Werror -O2 -S -o /dev/null -MMD) -MP -MT $@ -MF $@.d $<
	@clang-tidy --quiet $< -- $(PREPROCESS) -fno-caret-diagnostics \
		-Xclang -analyzer-config -Xclang max-nodes=22000
	@touch $@

# cppcheck cannot see clean-up attributes, hence no leak checks; readdir is safe on a stream of its own.
lint-cppcheck: | $(BUILD)/generated/commands.inc
	@mkdir -p $(BUILD)/lint/cppcheck
	@echo $(LINTED_SOURCES) | xargs -r cppcheck --quiet --error-exitcode=1 --inline-suppr \
		--cppcheck-build-dir=$(BUILD)/lint/cppcheck --enable=warning,performance,portability \
		--library=gnu,posix,gtk --suppress=memleak --suppress=resourceLeak --suppress=leakNoVarFunctionCall \
		--suppress=leakReturnValNotUsed --suppress=readdirCalled \
		-D__GNUC__ -D__x86_64__ -DSHIFTJUDGE_VERSION='"0"' -I. -I$(BUILD)/generated

lint-scripts:
	@echo $(LINTED_SCRIPTS) | xargs -r shellcheck --external-sources

lint-includes:
	@tools/check-includes

-include $(shell find $(BUILD)/lint -name '*.d' 2>/dev/null)
