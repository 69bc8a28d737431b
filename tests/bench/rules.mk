BENCH_NEEDS += $(BUILD)/samples/sample-c.zip $(BUILD)/samples/sample-win32.zip
