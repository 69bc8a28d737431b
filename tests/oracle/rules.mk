# The straightforward checker: the baseline for speed, and an oracle that shares no code with the real one.
TEST_NEEDS += $(BUILD)/plain-check
BENCH_NEEDS += $(BUILD)/plain-check

$(BUILD)/plain-check: tests/oracle/plain-check.c
	@mkdir -p $(@D)
	@$(CC) -O2 -o $@ $<
