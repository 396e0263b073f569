/* The database of saved games: one transaction for each save, and a slot's name is data in it, never a path.
 * It is opened for each call, so a running game holds no lock on it. */
#include <errno.h>
#include <sqlite3.h>

#include "base/path.h"
#include "base/platform/os.h"
#include "base/system_rules.h"
#include "formats/rules/pack.h"
#include "hml/saves.h"

/* Of the table. Each record has a version of its own. */
#define DATABASE_VERSION 1
#define LOCK_WAIT_MS 2000
/* Results of our own, beside SQLite's. */
#define RESULT_TOO_NEW (-1)
#define RESULT_NO_SLOT (-2)

#define TEXT_OF(number) #number
#define TEXT_OF_VALUE(number) TEXT_OF(number)

/* EXTRA also flushes the folder once the journal is removed, which is the moment at which a save counts. */
static const char begin_save[] = "PRAGMA synchronous = EXTRA; BEGIN IMMEDIATE";
static const char create_table[] = "CREATE TABLE IF NOT EXISTS saves (slot TEXT PRIMARY KEY, record BLOB);"
                                   "PRAGMA user_version = " TEXT_OF_VALUE(DATABASE_VERSION);

typedef struct {
    const char *folder;
    StringList former; /* the paths of the databases under the game's earlier names */
} Location;

typedef struct {
    sqlite3 *connection;
    const char *path;
    bool impatient;
    int system_error;
} Database;

static int execute(Database *database, const char *statements) {
    return sqlite3_exec(database->connection, statements, NULL, NULL, NULL);
}

/* Even reading opens it for writing, where it can, to roll back what a killed game left half done. */
static int database_open(Database *database, bool create) {
    /* SQLite would take a relative path that begins with "file:" for a URI. */
    Arena arena = {0};
    const char *path = os_library_path(&arena, database->path);
    int flags = SQLITE_OPEN_READWRITE | (create ? SQLITE_OPEN_CREATE : 0);
    int result = path ? sqlite3_open_v2(path, &database->connection, flags, NULL) : SQLITE_NOMEM;
    arena_free(&arena);
    if (result == SQLITE_OK) {
        /* Players pass saves around, so nothing in the file may run. */
        sqlite3_db_config(database->connection, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
        sqlite3_db_config(database->connection, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
        sqlite3_db_config(database->connection, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
        sqlite3_db_config(database->connection, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
        sqlite3_busy_timeout(database->connection, database->impatient ? 0 : LOCK_WAIT_MS);
    }
    return result;
}

/* Closing rolls back a transaction that was not committed. Gives the result of the work, corrected: SQLite
 * calls it corruption when the system fails to read, and a sound file must not be set aside for that. */
static int database_close(Database *database, int result) {
    if (database->connection && result == SQLITE_CORRUPT) {
        sqlite3_file_control(database->connection, "main", SQLITE_FCNTL_LAST_ERRNO, &database->system_error);
        result = database->system_error ? SQLITE_IOERR : result;
    } else if (database->connection) {
        database->system_error = sqlite3_system_errno(database->connection);
    }
    sqlite3_close(database->connection);
    database->connection = NULL;
    return result;
}

static int read_number(Database *database, const char *query, int *number) {
    sqlite3_stmt *statement = NULL;
    int result = sqlite3_prepare_v2(database->connection, query, -1, &statement, NULL);
    result = result == SQLITE_OK ? sqlite3_step(statement) : result;
    *number = result == SQLITE_ROW ? sqlite3_column_int(statement, 0) : 0;
    sqlite3_finalize(statement);
    return result == SQLITE_ROW ? SQLITE_OK : result;
}

/* A database to which no save has been committed is of version 0. */
static int read_version(Database *database, int *version) {
    int result = read_number(database, "PRAGMA user_version", version);
    return result == SQLITE_OK && *version > DATABASE_VERSION ? RESULT_TOO_NEW : result;
}

static int prepare_for_slot(Database *database, const char *query, const char *slot,
                            sqlite3_stmt **statement) {
    int result = sqlite3_prepare_v2(database->connection, query, -1, statement, NULL);
    return result == SQLITE_OK ? sqlite3_bind_text(*statement, 1, slot, -1, SQLITE_STATIC) : result;
}

/* Our statements are right, so a plain error means that the tables are not ours. */
static bool means_damage(int result) {
    return result == SQLITE_CORRUPT || result == SQLITE_NOTADB || result == SQLITE_ERROR ||
           result == SQLITE_CONSTRAINT || result == SQLITE_MISMATCH;
}

static SaveFault report_result(const Database *database, int result, const char *action, const char *slot,
                               const Diagnostics *diagnostics) {
    const char *path = database->path;
    if (result == SQLITE_OK) {
        return SAVE_INTACT;
    }
    if (result == RESULT_NO_SLOT || result == RESULT_TOO_NEW) {
        return saves_report(path, result == RESULT_NO_SLOT ? SAVE_MISSING : SAVE_TOO_NEW, action, slot,
                            diagnostics);
    }
    if (means_damage(result)) {
        return saves_report(path, SAVE_DAMAGED, action, slot, diagnostics);
    }
    if (result == SQLITE_NOMEM) {
        diagnose_out_of_memory(diagnostics);
    } else if (result == SQLITE_BUSY || result == SQLITE_LOCKED) {
        diagnose_file(diagnostics, &rule_file_in_use, path,
                      "cannot %s %s: another program is using the saved games", action,
                      saves_describe(slot).text);
    } else {
        int error = result == SQLITE_FULL       ? ENOSPC
                    : result == SQLITE_TOOBIG   ? EFBIG
                    : result == SQLITE_READONLY ? EACCES
                                                : database->system_error;
        diagnose_system(diagnostics, action, path, error ? error : EIO);
    }
    return SAVE_UNREADABLE;
}

static int delete_record(Database *database, const char *slot) {
    sqlite3_stmt *statement = NULL;
    int result = prepare_for_slot(database, "DELETE FROM saves WHERE slot = ?", slot, &statement);
    result = result == SQLITE_OK ? sqlite3_step(statement) : result;
    sqlite3_finalize(statement);
    return result == SQLITE_DONE ? SQLITE_OK : result;
}

/* The row is new even if it replaces one, so the rows' order is that in which they were written. */
static int insert_record(Database *database, const char *slot, Bytes record) {
    sqlite3_stmt *statement = NULL;
    int result = prepare_for_slot(database, "INSERT OR REPLACE INTO saves (slot, record) VALUES (?, ?)", slot,
                                  &statement);
    result = result == SQLITE_OK ? sqlite3_bind_blob64(statement, 2, record.data, record.size, SQLITE_STATIC)
                                 : result;
    result = result == SQLITE_OK ? sqlite3_step(statement) : result;
    sqlite3_finalize(statement);
    return result == SQLITE_DONE ? SQLITE_OK : result;
}

static int commit_record(Database *database, const char *slot, Bytes record) {
    int version = 0;
    int result = database_open(database, true);
    result = result == SQLITE_OK ? execute(database, begin_save) : result;
    result = result == SQLITE_OK ? read_version(database, &version) : result;
    result = result == SQLITE_OK ? execute(database, create_table) : result;
    if (result == SQLITE_OK) {
        result = record.size > 0 ? insert_record(database, slot, record) : delete_record(database, slot);
    }
    result = result == SQLITE_OK ? execute(database, "COMMIT") : result;
    return database_close(database, result);
}

/* A damaged file must not keep the player from ever saving again, and may still hold something of value. */
static bool set_aside(Arena *arena, const char *path, const Diagnostics *diagnostics) {
    const char *kept = NULL;
    int number = 0;
    do {
        kept = arena_format(arena, "%s.damaged-%d", path, ++number);
    } while (kept && os_exists(kept));
    if (!kept) {
        return false;
    }
    int error = os_rename(path, kept);
    if (error) {
        return diagnose_system(diagnostics, "rename", path, error);
    }
    diagnose_file(diagnostics, &rule_saves_set_aside, path,
                  "the saved games are damaged; they are kept as '%s', and a new file is begun",
                  path_name(kept));
    return true;
}

static bool report_no_folder(const Diagnostics *diagnostics) {
    return diagnose(diagnostics, &rule_system_refused, (Span){0},
                    "there is no folder for saved games: set HOME or XDG_DATA_HOME, or give --save-dir");
}

static bool is_absent(const char *path) {
    OsFileInfo info;
    int error = os_file_info(path, &info);
    return error == ENOENT || error == ENOTDIR;
}

/* The game's own database, or else the last written of those under its earlier names. NULL if there is none.
 */
static const char *existing_path(const SaveStore *store) {
    if (!store->path || !is_absent(store->path)) {
        return store->path;
    }
    StringList former = ((const Location *)store->context)->former;
    const char *newest = NULL;
    int64_t newest_ns = INT64_MIN;
    for (size_t index = 0; index < former.count; index++) {
        OsFileInfo info;
        if (os_file_info(former.items[index], &info) == 0 && info.modified_ns >= newest_ns) {
            newest = former.items[index];
            newest_ns = info.modified_ns;
        }
    }
    return newest;
}

static int copy_database(Database *from, Database *to) {
    int result = database_open(from, false);
    result = result == SQLITE_OK ? database_open(to, true) : result;
    if (result == SQLITE_OK) {
        sqlite3_backup *backup = sqlite3_backup_init(to->connection, "main", from->connection, "main");
        result = backup ? sqlite3_backup_step(backup, -1) : sqlite3_errcode(to->connection);
        sqlite3_backup_finish(backup);
    }
    result = database_close(from, database_close(to, result));
    return result == SQLITE_DONE ? SQLITE_OK : result;
}

/* The copy gets its name only once it is whole. The original stays, for the release that had that name; one
 * that is too damaged to copy is only left behind. */
static bool take_over(const SaveStore *store, const char *former, const Diagnostics *diagnostics) {
    Arena arena = {.sink = diagnostics->sink};
    Database from = {.path = former};
    Database to = {.path = arena_format(&arena, "%s.copy", store->path)};
    if (!to.path) {
        return false;
    }
    int result = copy_database(&from, &to);
    int error = result == SQLITE_OK ? os_rename(to.path, store->path) : 0;
    os_remove(to.path);
    arena_free(&arena);
    if (error) {
        return diagnose_system(diagnostics, "create", store->path, error);
    }
    return means_damage(result) || report_result(&from, result, "copy", NULL, diagnostics) == SAVE_INTACT;
}

static bool write_record(const SaveStore *store, const char *slot, Bytes record,
                         const Diagnostics *diagnostics) {
    const char *existing = existing_path(store);
    if (record.size == 0 && !existing) {
        return true;
    }
    if (!store->path) {
        return report_no_folder(diagnostics);
    }
    Database database = {.path = store->path, .impatient = store->impatient};
    const char *folder = ((const Location *)store->context)->folder;
    int error = os_make_folders(folder);
    if (error) {
        return diagnose_system(diagnostics, "create", folder, error);
    }
    if (existing && existing != store->path && !take_over(store, existing, diagnostics)) {
        return false;
    }
    int result = commit_record(&database, slot, record);
    if (means_damage(result)) {
        Arena arena = {.sink = diagnostics->sink};
        bool is_aside = set_aside(&arena, database.path, diagnostics);
        arena_free(&arena);
        if (!is_aside) {
            return false;
        }
        result = commit_record(&database, slot, record);
    }
    return report_result(&database, result, "write", slot, diagnostics) == SAVE_INTACT;
}

/* With a NULL `record`, only looks whether the slot is there. */
static int select_record(Database *database, const char *slot, Buffer *record) {
    sqlite3_stmt *statement = NULL;
    int result = prepare_for_slot(
        database, record ? "SELECT record FROM saves WHERE slot = ?" : "SELECT 1 FROM saves WHERE slot = ?",
        slot, &statement);
    result = result == SQLITE_OK ? sqlite3_step(statement) : result;
    if (result == SQLITE_ROW && record) {
        const void *bytes = sqlite3_column_blob(statement, 0);
        buffer_append(record, bytes, bytes ? (size_t)sqlite3_column_bytes(statement, 0) : 0);
    }
    sqlite3_finalize(statement);
    return result == SQLITE_ROW ? SQLITE_OK : result == SQLITE_DONE ? RESULT_NO_SLOT : result;
}

static int select_slots(Database *database, Arena *arena, StringList *slots) {
    sqlite3_stmt *statement = NULL;
    int result = sqlite3_prepare_v2(database->connection, "SELECT slot FROM saves ORDER BY rowid DESC", -1,
                                    &statement, NULL);
    result = result == SQLITE_OK ? sqlite3_step(statement) : result;
    for (; result == SQLITE_ROW; result = sqlite3_step(statement)) {
        string_list_push(arena, slots, arena_string(arena, (const char *)sqlite3_column_text(statement, 0)));
    }
    sqlite3_finalize(statement);
    return result == SQLITE_DONE ? SQLITE_OK : result;
}

/* A database whose first save was cut off has no table yet. */
static int open_to_read(Database *database, const SaveStore *store) {
    const char *path = existing_path(store);
    *database = (Database){.path = path ? path : store->path, .impatient = store->impatient};
    if (!path) {
        return RESULT_NO_SLOT;
    }
    int version = 0;
    int tables = 1;
    int result = database_open(database, false);
    result = result == SQLITE_OK ? read_version(database, &version) : result;
    if (result == SQLITE_OK && version == 0) {
        result = read_number(database, "SELECT count(*) FROM sqlite_master WHERE name = 'saves'", &tables);
    }
    return result == SQLITE_OK && tables == 0 ? RESULT_NO_SLOT : result;
}

static SaveFault read_record(const SaveStore *store, const char *slot, Buffer *record,
                             const Diagnostics *diagnostics) {
    if (!store->path) {
        report_no_folder(diagnostics);
        return SAVE_MISSING;
    }
    Database database;
    int result = open_to_read(&database, store);
    result = result == SQLITE_OK ? select_record(&database, slot, record) : result;
    result = database_close(&database, result);
    return report_result(&database, result, "read", slot, diagnostics);
}

static SaveFault list_slots(const SaveStore *store, Arena *arena, StringList *slots,
                            const Diagnostics *diagnostics) {
    Database database;
    int result = open_to_read(&database, store);
    result = result == SQLITE_OK ? select_slots(&database, arena, slots) : result;
    result = database_close(&database, result);
    return result == RESULT_NO_SLOT ? SAVE_INTACT
                                    : report_result(&database, result, "read", NULL, diagnostics);
}

SaveStore saves_in_folder(Arena *arena, const char *folder, StringList former) {
    Location location = {.folder = folder};
    for (size_t index = 0; index < former.count; index++) {
        string_list_push(arena, &location.former, path_join(arena, former.items[index], SAVES_FILE));
    }
    return (SaveStore){read_record, write_record, list_slots, .path = path_join(arena, folder, SAVES_FILE),
                       .context = arena_copy(arena, &location, sizeof location)};
}

char *saves_default_folder(Arena *arena, const char *project_name) {
    return path_join(arena, path_join(arena, os_data_folder(arena), "troglodyte"), project_name);
}
