/* Stands in for libFuzzer, so that any compiler can replay the kept inputs: replay-NAME FILE... */
#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/platform/os.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool replay(const char *path) {
    Buffer contents = {0};
    /* An exact copy, so that a sanitizer sees any read past the end. */
    uint8_t *input =
        os_read_file(path, TROG_MAX_TEXT_BYTES, &contents) == 0 ? memory_allocate(contents.size) : NULL;
    bool is_read = input != NULL;
    if (is_read) {
        memcpy(input, contents.data, contents.size);
        LLVMFuzzerTestOneInput(input, contents.size);
    }
    memory_free(input);
    buffer_free(&contents);
    return is_read;
}

int main(int word_count, char **words) {
    for (int index = 1; index < word_count; index++) {
        if (!replay(words[index])) {
            fprintf(stderr, "cannot read %s\n", words[index]);
            return 1;
        }
    }
    return word_count > 1 ? 0 : 1;
}
