# make solver packs the reference solver as an entry.

TEST_NEEDS += $(BUILD)/solver.zip
BENCH_NEEDS += $(BUILD)/solver.zip

.PHONY: solver
solver: $(BUILD)/solver.zip

# It is compiled from the very files that its ZIP holds.
$(BUILD)/solver.zip: $(wildcard contrib/solver/*.c contrib/solver/*.html generator/solver/*.[ch])
	@echo "pack $@"
	@rm -rf $@ $(BUILD)/solver
	@mkdir -p $(BUILD)/solver
	@cp $(filter contrib/%,$^) $(BUILD)/solver
	@cp --parents $(filter generator/%,$^) $(BUILD)/solver
	@cd $(BUILD)/solver && $(CC) -O2 -s -o SHIFTING.EXE main.c generator/solver/*.c && zip -qr ../solver.zip .
