# The programs that the judge carries inside it: the supervisor, the prober, and for each kind a program that does
# nothing. Those are spelt out in assembly, so that building the judge needs no compiler for their platforms.

STANDALONE := judge/sandbox/standalone
CARRIED := $(BUILD)/sandbox
ASSETS += $(addprefix $(CARRIED)/,supervisor prober idle-win32 idle-win64 idle-dotnet idle-java idle-elf)

# Never sanitized: they are static, and run where a sanitizer's runtime cannot.
$(CARRIED)/supervisor: $(wildcard $(STANDALONE)/supervisor/*) judge/sandbox/protocol.h judge/sandbox/ending.h
$(CARRIED)/prober: $(STANDALONE)/prober.c
$(CARRIED)/supervisor $(CARRIED)/prober:
	@echo "link $@"
	@mkdir -p $(@D)
	@$(CC) -std=gnu17 -D_GNU_SOURCE -I. $(WARNINGS) -O2 -static -s -o $@ $(filter %.c,$^)

assemble = mkdir -p $(@D) && $(AS) -I $(STANDALONE) $(1) -o $@.o $<
assemble_bytes = $(call assemble,$(1)) && objcopy -O binary -j .text $@.o $@

$(CARRIED)/idle-win32 $(CARRIED)/idle-win64: $(CARRIED)/idle-win%: $(STANDALONE)/idle_windows.s $(STANDALONE)/pe.inc
	@$(call assemble_bytes,--defsym bits=$*)

$(CARRIED)/idle-dotnet $(CARRIED)/idle-java: $(CARRIED)/idle-%: $(STANDALONE)/idle_%.s $(STANDALONE)/pe.inc
	@$(call assemble_bytes)

$(CARRIED)/idle-elf: $(STANDALONE)/idle_elf.s
	@$(call assemble) && $(LD) -s -o $@ $@.o
