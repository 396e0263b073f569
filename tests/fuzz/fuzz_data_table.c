/* A table, as CSV and as TSV. */
#include "tests/fuzz/data_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_data_file("a.csv", (Bytes){data, size});
    fuzz_data_file("a.tsv", (Bytes){data, size});
    return 0;
}
