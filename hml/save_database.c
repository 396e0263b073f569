/* The database of saved games: one transaction for each save, and a slot's name is data in it, never a path.
 * It is opened for each call, so a running game holds no lock on it. */
#include <errno.h>
#include <sqlite3.h>

#include "base/path.h"
#include "base/platform/os.h"
#include "base/system_rules.h"
#include "base/version.h"
#include "formats/rules/pack.h"
#include "hml/saves.h"

#define SAVES_FILE "saves.sqlite"
#define LOCK_WAIT_MS 2000
/* Results of our own, beside SQLite's. */
#define RESULT_TOO_NEW (-1)
#define RESULT_NO_SLOT (-2)

#define TEXT_OF(number) #number
#define TEXT_OF_VALUE(number) TEXT_OF(number)

/* EXTRA also flushes the folder once the journal is removed, which is the moment at which a save counts. */
static const char begin_save[] = "PRAGMA synchronous = EXTRA; BEGIN IMMEDIATE";
static const char create_table[] = "CREATE TABLE IF NOT EXISTS saves (slot TEXT PRIMARY KEY, record BLOB);"
                                   "PRAGMA user_version = " TEXT_OF_VALUE(TROG_SAVE_VERSION);

typedef struct {
    sqlite3 *connection;
    const char *path;
    int system_error;
} Database;

static int execute(Database *database, const char *statements) {
    return sqlite3_exec(database->connection, statements, NULL, NULL, NULL);
}

/* Even reading opens it for writing, where it can, to roll back what a killed game left half done. */
static int database_open(Database *database, bool create) {
    /* SQLite would take a relative path that begins with "file:" for a URI. */
    char *path = sqlite3_mprintf("%s%s", database->path[0] == '/' ? "" : "./", database->path);
    int flags = SQLITE_OPEN_READWRITE | (create ? SQLITE_OPEN_CREATE : 0);
    int result = path ? sqlite3_open_v2(path, &database->connection, flags, NULL) : SQLITE_NOMEM;
    sqlite3_free(path);
    if (result == SQLITE_OK) {
        /* Players pass saves around, so nothing in the file may run. */
        sqlite3_db_config(database->connection, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
        sqlite3_db_config(database->connection, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
        sqlite3_db_config(database->connection, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
        sqlite3_db_config(database->connection, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
        sqlite3_busy_timeout(database->connection, LOCK_WAIT_MS);
    }
    return result;
}

/* Closing rolls back a transaction that was not committed. */
static void database_close(Database *database) {
    database->system_error = database->connection ? sqlite3_system_errno(database->connection) : 0;
    sqlite3_close(database->connection);
    database->connection = NULL;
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
    return result == SQLITE_OK && *version > TROG_SAVE_VERSION ? RESULT_TOO_NEW : result;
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

static bool report_result(const Database *database, int result, const char *action, const char *slot,
                          const Diagnostics *diagnostics) {
    const char *path = database->path;
    if (result == RESULT_NO_SLOT || result == RESULT_TOO_NEW) {
        return saves_report(path, result == RESULT_NO_SLOT ? SAVE_MISSING : SAVE_TOO_NEW, action, slot,
                            diagnostics);
    }
    if (means_damage(result)) {
        return saves_report(path, SAVE_DAMAGED, action, slot, diagnostics);
    }
    if (result == SQLITE_NOMEM) {
        return diagnose_out_of_memory(diagnostics);
    }
    if (result == SQLITE_BUSY || result == SQLITE_LOCKED) {
        return diagnose_file(diagnostics, &rule_file_in_use, path,
                             "cannot %s slot '%s': another program is using the saved games", action, slot);
    }
    int error = result == SQLITE_FULL       ? ENOSPC
                : result == SQLITE_TOOBIG   ? EFBIG
                : result == SQLITE_READONLY ? EACCES
                                            : database->system_error;
    return diagnose_system(diagnostics, action, path, error ? error : EIO);
}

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
    result = result == SQLITE_OK ? insert_record(database, slot, record) : result;
    result = result == SQLITE_OK ? execute(database, "COMMIT") : result;
    database_close(database);
    return result;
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

static bool write_record(const SaveStore *store, const char *slot, Bytes record,
                         const Diagnostics *diagnostics) {
    if (!store->path) {
        return report_no_folder(diagnostics);
    }
    Database database = {.path = store->path};
    const char *folder = store->context;
    int error = os_make_folders(folder);
    if (error) {
        return diagnose_system(diagnostics, "create", folder, error);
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
    return result == SQLITE_OK || report_result(&database, result, "write", slot, diagnostics);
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

static int fetch(Database *database, const char *slot, Buffer *record) {
    OsFileInfo info;
    int error = os_file_info(database->path, &info);
    if (error == ENOENT || error == ENOTDIR) {
        return RESULT_NO_SLOT;
    }
    int version = 0;
    int result = database_open(database, false);
    result = result == SQLITE_OK ? read_version(database, &version) : result;
    result = result == SQLITE_OK ? select_record(database, slot, record) : result;
    if (result == SQLITE_ERROR && version == 0) {
        result = RESULT_NO_SLOT; /* the first save was cut off before it made the table */
    }
    database_close(database);
    return result;
}

static bool read_record(const SaveStore *store, const char *slot, Buffer *record,
                        const Diagnostics *diagnostics) {
    if (!store->path) {
        return report_no_folder(diagnostics);
    }
    Database database = {.path = store->path};
    int result = fetch(&database, slot, record);
    return result == SQLITE_OK || report_result(&database, result, "read", slot, diagnostics);
}

static bool has_record(const SaveStore *store, const char *slot) {
    return store->path && fetch(&(Database){.path = store->path}, slot, NULL) == SQLITE_OK;
}

SaveStore saves_in_folder(Arena *arena, const char *folder) {
    return (SaveStore){has_record, read_record, write_record, path_join(arena, folder, SAVES_FILE), folder};
}

char *saves_default_folder(Arena *arena, const char *project_name) {
    return path_join(arena, path_join(arena, os_data_folder(arena), "troglodyte"), project_name);
}
