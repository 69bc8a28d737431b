BENCH_NEEDS += $(BUILD)/samples/sample-win32.zip
