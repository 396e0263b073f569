/* loader.h, on POSIX systems that use ELF. */
#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <string.h>

#include "base/platform/loader.h"
#include "base/platform/os.h"
#include "base/strings.h"

SharedLibrary *loader_open(const char *name) {
    return dlopen(name, RTLD_LAZY);
}

void *loader_find(SharedLibrary *library, const char *symbol) {
    return dlsym(library, symbol);
}

const char *loader_error(void) {
    return dlerror();
}

static void mix(Hash *identity, Bytes bytes) {
    const Hash both[] = {*identity, hash_bytes(bytes)};
    *identity = hash_bytes((Bytes){(const uint8_t *)both, sizeof both});
}

static Bytes segment_bytes(const struct dl_phdr_info *image, const ElfW(Phdr) * segment) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as integers */
    return (Bytes){(const uint8_t *)(image->dlpi_addr + segment->p_vaddr), segment->p_filesz};
}

static size_t note_padded(size_t size) {
    return (size + 3) / 4 * 4;
}

/* The linker's hash of a program or library, or no bytes. */
static Bytes find_build_id(Bytes notes) {
    Cursor cursor = {.bytes = notes};
    ElfW(Nhdr) note;
    while (!cursor.failed && cursor_left(&cursor) >= sizeof note) {
        memcpy(&note, cursor_read_bytes(&cursor, sizeof note).data, sizeof note);
        Bytes owner = cursor_read_bytes(&cursor, note_padded(note.n_namesz));
        Bytes content = cursor_read_bytes(&cursor, note_padded(note.n_descsz));
        if (note.n_type == NT_GNU_BUILD_ID && bytes_start_with(owner, "GNU")) {
            return content;
        }
    }
    return (Bytes){0};
}

static int add_image(struct dl_phdr_info *image, size_t size, void *context) {
    (void)size;
    Hash *identity = context;
    /* The kernel's own image is no part of the program, and differs between the machines of a CI system. */
    if (string_starts_with(image->dlpi_name, "linux-")) {
        return 0;
    }
    for (size_t index = 0; index < image->dlpi_phnum; index++) {
        const ElfW(Phdr) *segment = &image->dlpi_phdr[index];
        Bytes id = segment->p_type == PT_NOTE ? find_build_id(segment_bytes(image, segment)) : (Bytes){0};
        if (id.size > 0) {
            mix(identity, id);
            return 0;
        }
    }
    for (size_t index = 0; index < image->dlpi_phnum; index++) {
        const ElfW(Phdr) *segment = &image->dlpi_phdr[index];
        if (segment->p_type == PT_LOAD && (segment->p_flags & (PF_R | PF_W)) == PF_R) {
            mix(identity, segment_bytes(image, segment));
        }
    }
    return 0;
}

/* The files of the libraries that the program may load later, ending with NULL. Only a program with
 * packaging/delayed_stubs.S has them. */
extern const char *const loader_delayed_files[] __attribute__((weak, visibility("hidden")));

/* A package gives its files the same time on every machine. */
static void add_delayed_files(Hash *identity) {
    for (const char *const *path = loader_delayed_files; *path; path++) {
        OsFileInfo info;
        (void)os_file_info(*path, &info);
        const int64_t stamp[] = {(int64_t)info.size, info.modified_ns};
        mix(identity, (Bytes){(const uint8_t *)stamp, sizeof stamp});
    }
    const char *search_path = os_environment("LD_LIBRARY_PATH");
    mix(identity, bytes_of_text(search_path ? search_path : ""));
}

static Hash program_identity;

static void find_program_identity(void) {
    dl_iterate_phdr(add_image, &program_identity);
    if (loader_delayed_files) {
        add_delayed_files(&program_identity);
    }
}

Hash loader_program_identity(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_program_identity);
    return program_identity;
}
