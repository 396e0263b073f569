/* Files, on POSIX. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/platform/os.h"
#include "base/platform/posix/timespec.h"

enum {
    NEW_FILE_PERMISSIONS = 0666,
    LOCK_ATTEMPTS = 100
};

static int result_of(int status) {
    return status < 0 ? errno : 0;
}

static OsFileInfo describe(const struct stat *status) {
    OsFileKind other = S_ISDIR(status->st_mode) ? OS_FOLDER : OS_OTHER;
    return (OsFileInfo){.kind = S_ISREG(status->st_mode) ? OS_FILE : other,
                        .size = (uint64_t)status->st_size,
                        .modified_ns = timespec_to_ns(status->st_mtim),
                        .changed_ns = timespec_to_ns(status->st_ctim),
                        .inode = status->st_ino,
                        .device = status->st_dev,
                        .permissions = status->st_mode & 07777};
}

int os_file_info(const char *path, OsFileInfo *info) {
    struct stat status;
    int error = result_of(stat(path, &status));
    *info = error ? (OsFileInfo){.kind = OS_OTHER} : describe(&status);
    return error;
}

bool os_exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

bool os_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool os_is_symlink(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

static int open_file(const char *path, int flags, OsFile *file) {
    file->descriptor = open(path, flags | O_CLOEXEC, NEW_FILE_PERMISSIONS);
    return result_of(file->descriptor);
}

static int close_on_error(OsFile *file, int error) {
    if (error) {
        os_close(file);
    }
    return error;
}

int os_open_for_reading(const char *path, OsFile *file, OsFileInfo *info) {
    *info = (OsFileInfo){.kind = OS_OTHER};
    /* Without O_NONBLOCK, opening a named pipe would wait for a writer. */
    int error = open_file(path, O_RDONLY | O_NONBLOCK, file);
    struct stat status;
    if (!error) {
        error = result_of(fstat(file->descriptor, &status));
    }
    if (!error) {
        *info = describe(&status);
    }
    if (!error && info->kind != OS_FILE) {
        error = info->kind == OS_FOLDER ? EISDIR : ENOTSUP;
    }
    return close_on_error(file, error);
}

int os_read_at(OsFile file, uint64_t offset, void *bytes, size_t size) {
    size_t done = 0;
    while (done < size) {
        ssize_t count = pread(file.descriptor, (char *)bytes + done, size - done, (off_t)(offset + done));
        if (count > 0) {
            done += (size_t)count;
        } else if (count == 0) {
            return ENODATA;
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

int os_open_for_writing(const char *path, OsFile *file) {
    return open_file(path, O_WRONLY | O_CREAT | O_TRUNC, file);
}

/* A negative offset means the file's own position, which also works for pipes. */
static int write_all(OsFile file, off_t offset, Bytes bytes) {
    size_t done = 0;
    while (done < bytes.size) {
        ssize_t count =
            offset < 0 ? write(file.descriptor, bytes.data + done, bytes.size - done)
                       : pwrite(file.descriptor, bytes.data + done, bytes.size - done, offset + (off_t)done);
        if (count >= 0) {
            done += (size_t)count;
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

int os_write(OsFile file, Bytes bytes) {
    return write_all(file, -1, bytes);
}

int os_write_at(OsFile file, uint64_t offset, Bytes bytes) {
    return write_all(file, (off_t)offset, bytes);
}

int os_flush(OsFile file) {
    int error = result_of(fsync(file.descriptor));
    /* Pipes, terminals and some file systems' folders have nothing to flush. */
    return error == EINVAL ? 0 : error;
}

void os_begin_flush(OsFile file) {
#ifdef SYNC_FILE_RANGE_WRITE
    (void)sync_file_range(file.descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
#else
    (void)file;
#endif
}

int os_set_modified(OsFile file, int64_t modified_ns) {
    const struct timespec times[] = {{.tv_nsec = UTIME_OMIT}, timespec_of_ns(modified_ns)};
    return result_of(futimens(file.descriptor, times));
}

int os_set_permissions(OsFile file, uint32_t permissions) {
    return result_of(fchmod(file.descriptor, (mode_t)permissions));
}

int os_close(OsFile *file) {
    int error = file->descriptor < 0 ? 0 : result_of(close(file->descriptor));
    file->descriptor = -1;
    return error;
}

static bool still_has_path(OsFile file, const char *path) {
    struct stat opened;
    struct stat named;
    return fstat(file.descriptor, &opened) == 0 && lstat(path, &named) == 0 &&
           opened.st_ino == named.st_ino && opened.st_dev == named.st_dev;
}

int os_open_locked(const char *path, OsFile *file) {
    for (int attempt = 0; attempt < LOCK_ATTEMPTS; attempt++) {
        int error = open_file(path, O_RDWR | O_CREAT | O_NOFOLLOW, file);
        if (!error) {
            error = result_of(flock(file->descriptor, LOCK_EX | LOCK_NB));
        }
        if (error) {
            return close_on_error(file, error);
        }
        /* The last holder may have renamed the file into place between our open and our lock. */
        if (still_has_path(*file, path)) {
            return close_on_error(file, result_of(ftruncate(file->descriptor, 0)));
        }
        os_close(file);
    }
    return EWOULDBLOCK;
}

int os_lock_existing(const char *path, bool wait, OsFile *file) {
    int error = open_file(path, O_RDONLY | O_NONBLOCK, file);
    if (!error) {
        error = result_of(flock(file->descriptor, LOCK_EX | (wait ? 0 : LOCK_NB)));
    }
    return close_on_error(file, error);
}

int os_rename(const char *from, const char *to) {
    return result_of(rename(from, to));
}

int os_remove(const char *path) {
    return result_of(remove(path));
}

int os_flush_folder(const char *path) {
    OsFile folder;
    int error = open_file(path, O_RDONLY | O_DIRECTORY, &folder);
    if (!error) {
        error = os_flush(folder);
    }
    os_close(&folder);
    return error;
}
