/* Linked into copies of the programs, to make one chosen allocation or system call fail.
 *
 * TROG_FAULT=KIND:N fails the Nth call of a kind: allocation, read, write, flush or rename. With N = 0
 * nothing fails, and the number of such calls is printed at exit. The system calls are replaced for the whole
 * process, so SQLite's count too. Allocations are ours, through the linker's --wrap, and SQLite's. */
#include <errno.h>
#include <fcntl.h>
#include <sqlite3.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static const char *chosen_kind = "";
static long chosen_call;
static atomic_long calls;
static sqlite3_mem_methods sqlite_memory;

static bool fails(const char *kind, int error) {
    if (strncmp(chosen_kind, kind, strlen(kind)) != 0 || atomic_fetch_add(&calls, 1) + 1 != chosen_call) {
        return false;
    }
    errno = error;
    return true;
}

static void *sqlite_allocate(int size) {
    return fails("allocation", ENOMEM) ? NULL : sqlite_memory.xMalloc(size);
}

static void *sqlite_resize(void *block, int size) {
    return fails("allocation", ENOMEM) ? NULL : sqlite_memory.xRealloc(block, size);
}

__attribute__((constructor)) static void choose_fault(void) {
    const char *fault = getenv("TROG_FAULT");
    if (!fault || !strchr(fault, ':')) {
        return;
    }
    chosen_kind = fault;
    chosen_call = strtol(strchr(fault, ':') + 1, NULL, 10);
    sqlite3_config(SQLITE_CONFIG_GETMALLOC, &sqlite_memory);
    sqlite3_mem_methods failing = sqlite_memory;
    failing.xMalloc = sqlite_allocate;
    failing.xRealloc = sqlite_resize;
    sqlite3_config(SQLITE_CONFIG_MALLOC, &failing);
}

__attribute__((destructor)) static void print_count(void) {
    if (chosen_kind[0] && chosen_call == 0) {
        fprintf(stderr, "calls: %ld\n", atomic_load(&calls));
    }
    /* What runs after this, such as gcov's writer, is not ours to test. */
    chosen_kind = "";
}

/* The labels give these the names that the linker expects. */
void *real_allocate(size_t size) __asm__("__real_malloc");
void *real_allocate_zeroed(size_t count, size_t size) __asm__("__real_calloc");
void *real_resize(void *block, size_t size) __asm__("__real_realloc");
void *failing_allocate(size_t size) __asm__("__wrap_malloc");
void *failing_allocate_zeroed(size_t count, size_t size) __asm__("__wrap_calloc");
void *failing_resize(void *block, size_t size) __asm__("__wrap_realloc");

void *failing_allocate(size_t size) {
    return fails("allocation", ENOMEM) ? NULL : real_allocate(size);
}

void *failing_allocate_zeroed(size_t count, size_t size) {
    return fails("allocation", ENOMEM) ? NULL : real_allocate_zeroed(count, size);
}

void *failing_resize(void *block, size_t size) {
    return fails("allocation", ENOMEM) ? NULL : real_resize(block, size);
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's own names are reserved.
 */
#pragma GCC visibility push(default)

ssize_t pread64(int descriptor, void *bytes, size_t size, off64_t offset) {
    return fails("read", EIO) ? -1 : syscall(SYS_pread64, descriptor, bytes, size, offset);
}

ssize_t pread(int descriptor, void *bytes, size_t size, off_t offset) {
    return pread64(descriptor, bytes, size, offset);
}

ssize_t pwrite64(int descriptor, const void *bytes, size_t size, off64_t offset) {
    return fails("write", ENOSPC) ? -1 : syscall(SYS_pwrite64, descriptor, bytes, size, offset);
}

ssize_t pwrite(int descriptor, const void *bytes, size_t size, off_t offset) {
    return pwrite64(descriptor, bytes, size, offset);
}

ssize_t write(int descriptor, const void *bytes, size_t size) {
    return descriptor > STDERR_FILENO && fails("write", ENOSPC) ? -1
                                                                : syscall(SYS_write, descriptor, bytes, size);
}

int fsync(int descriptor) {
    return fails("flush", EIO) ? -1 : (int)syscall(SYS_fsync, descriptor);
}

int fdatasync(int descriptor) {
    return fsync(descriptor);
}

int rename(const char *from, const char *target) {
    return fails("rename", EIO) ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, target);
}

#pragma GCC visibility pop
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
