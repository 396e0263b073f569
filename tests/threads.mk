# `make races` runs the tests against programs built with ThreadSanitizer. The test runner itself is built as usual,
# because Criterion cannot start under ThreadSanitizer.

.PHONY: races

races:
	$(MAKE) VARIANT=thread all
	$(MAKE) test TESTED_BIN=build/thread/bin TESTED_VARIANT=thread
