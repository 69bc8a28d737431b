TEST_NEEDS += $(BUILD)/workload
BENCH_NEEDS += $(BUILD)/workload
FUZZED += $(wildcard validator/*.c validator/simd/*.c)

$(BUILD)/workload: $(call objects_of,tests/validator/workload.c tests/support/move_shapes.c) $(LIBRARY)
	@$(LINK) -o $@ $^ $(LIBS)

# The emulated 512-bit vectors pass only between static functions, so their calling convention does not matter.
%/tests/support/all_kernels.o: WARNINGS += -Wno-psabi
