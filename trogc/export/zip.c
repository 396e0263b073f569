/* Writing an export as a zip. Nothing of the time, the user or the system reaches it. */
#include <errno.h>
#include <minizip/zip.h>
#include <string.h>

#include "base/platform/file_writer.h"
#include "trogc/export/bundle.h"

/* The archive's comment, which ends the file. */
#define SIGNATURE "Exported with Troglodyte"
/* Unpackers take permissions only from an archive that says it was made on Unix. */
#define MADE_ON_UNIX 0x031e
#define NAMES_ARE_UTF8 0x0800
#define PROGRAM_ATTRIBUTES (0100755UL << 16)
#define DATA_ATTRIBUTES (0100644UL << 16)
/* Leaves room for a file that deflate makes a little larger. */
#define LARGEST_PLAIN_ENTRY 0xf0000000U

/* minizip goes back to fill in each entry's header. */
typedef struct {
    FileWriter writer;
    uint64_t position;
    uint64_t size;
    int error;
} Archive;

static voidpf on_open(voidpf archive, const void *name, int mode) {
    (void)name;
    (void)mode;
    return archive;
}

static uLong on_write(voidpf context, voidpf stream, const void *bytes, uLong size) {
    (void)stream;
    Archive *archive = context;
    if (!archive->error) {
        archive->error = os_write_at(archive->writer.file, archive->position, (Bytes){bytes, size});
    }
    archive->position += size;
    archive->size = archive->position > archive->size ? archive->position : archive->size;
    return archive->error ? 0 : size;
}

static ZPOS64_T on_tell(voidpf context, voidpf stream) {
    (void)stream;
    return ((const Archive *)context)->position;
}

static long on_seek(voidpf context, voidpf stream, ZPOS64_T offset, int origin) {
    (void)stream;
    Archive *archive = context;
    uint64_t start = origin == ZLIB_FILEFUNC_SEEK_END ? archive->size : archive->position;
    archive->position = offset + (origin == ZLIB_FILEFUNC_SEEK_SET ? 0 : start);
    return 0;
}

static int on_close(voidpf context, voidpf stream) {
    (void)stream;
    return ((const Archive *)context)->error;
}

typedef struct {
    zipFile zip;
    bool failed;
} Entry;

static bool add_piece(void *context, Bytes piece) {
    Entry *entry = context;
    entry->failed = zipWriteInFileInZip(entry->zip, piece.data, (unsigned)piece.size) != ZIP_OK;
    return !entry->failed;
}

/* False without a report if `entry->failed`. */
static bool add_file(const Bundle *bundle, const BundleFile *file, Entry *entry) {
    zip_fileinfo attributes = {.tmz_date = {.tm_mday = 1, .tm_year = 1980},
                               .external_fa = file->is_program ? PROGRAM_ATTRIBUTES : DATA_ATTRIBUTES};
    OsFileInfo info;
    bool is_huge = file->source && os_file_info(file->source, &info) == 0 && info.size > LARGEST_PLAIN_ENTRY;
    entry->failed =
        zipOpenNewFileInZip4_64(entry->zip, file->name, &attributes, NULL, 0, NULL, 0, NULL, Z_DEFLATED,
                                Z_DEFAULT_COMPRESSION, false, -MAX_WBITS, DEF_MEM_LEVEL, Z_DEFAULT_STRATEGY,
                                NULL, 0, MADE_ON_UNIX, NAMES_ARE_UTF8, is_huge) != ZIP_OK;
    return !entry->failed && bundle_read(bundle, file, add_piece, entry);
}

static bool add_files(const Bundle *bundle, Archive *archive) {
    zlib_filefunc64_def functions = {.zopen64_file = on_open,
                                     .zwrite_file = on_write,
                                     .ztell64_file = on_tell,
                                     .zseek64_file = on_seek,
                                     .zclose_file = on_close,
                                     .zerror_file = on_close,
                                     .opaque = archive};
    Entry entry = {.zip = zipOpen2_64("", APPEND_STATUS_CREATE, NULL, &functions)};
    bool added = entry.zip != NULL;
    for (size_t index = 0; added && index < bundle->files.count; index++) {
        added = add_file(bundle, &bundle->files.items[index], &entry);
    }
    if (zipClose(entry.zip, SIGNATURE) != ZIP_OK || entry.failed) {
        return diagnose_system(bundle->diagnostics, "write", archive->writer.path,
                               archive->error ? archive->error : ENOMEM);
    }
    return added;
}

bool bundle_write_zip(const Bundle *bundle, const char *path) {
    Archive archive = {0};
    bool written = file_writer_open(&archive.writer, path, bundle->diagnostics) &&
                   add_files(bundle, &archive) && file_writer_commit(&archive.writer, bundle->diagnostics);
    file_writer_close(&archive.writer);
    return written;
}

bool bundle_may_use_zip(const char *path, Reporter *reporter) {
    char ending[sizeof SIGNATURE - 1];
    OsFile file;
    OsFileInfo info;
    bool is_ours = os_open_for_reading(path, &file, &info) == 0 && info.size > sizeof ending &&
                   os_read_at(file, info.size - sizeof ending, ending, sizeof ending) == 0 &&
                   memcmp(ending, SIGNATURE, sizeof ending) == 0;
    os_close(&file);
    return is_ours || reporter_may_overwrite(reporter, path);
}
