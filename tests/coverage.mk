# `make coverage` runs the tests and prints the share of lines that they reach. It fails below the floor.

COVERAGE_FLOOR := base=90 formats=90 hml=90

.PHONY: coverage

# gcov complains in the tests that pretend the disk is full, which would change what they print.
coverage:
	@if [ -d build/coverage ]; then find build/coverage -name '*.gcda' -delete; fi
	GCOV_ERROR_FILE=/dev/null $(MAKE) VARIANT=coverage test
	@sh scripts/report-coverage build/coverage $(COVERAGE_FLOOR)
