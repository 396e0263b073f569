/* The reference index. It is written from the load pass's facts each time that it is opened, so it is never
 * stale; where .trog cannot be written it lives in memory. */
#include "trogc/compile/index.h"

#include <sqlite3.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/platform/folder_walk.h"
#include "base/system_rules.h"
#include "trogc/compile/cache/cache.h"
#include "trogc/compile/cache/products.h"
#include "trogc/compile/passes/load.h"
#include "trogc/compile/passes/passes.h"
#include "trogc/project/locate.h"

enum {
    BUSY_TIMEOUT_MS = 2000
};

struct ProjectIndex {
    sqlite3 *database;
};

static const char SCHEMA[] =
    "PRAGMA synchronous = OFF; BEGIN IMMEDIATE;"
    "DROP TABLE IF EXISTS files; DROP TABLE IF EXISTS uses;"
    "CREATE TABLE files (id INTEGER PRIMARY KEY, file TEXT, kind TEXT, title TEXT, category TEXT,"
    " in_build INTEGER, generated INTEGER);"
    "CREATE TABLE uses (user INTEGER REFERENCES files, file TEXT, line INTEGER, column INTEGER);"
    "CREATE INDEX uses_by_file ON uses (file);";
static const char ADD_FILE[] = "INSERT INTO files VALUES (?, ?, ?, ?, ?, ?, ?)";
static const char ADD_USE[] = "INSERT INTO uses VALUES (?, ?, ?, ?)";
static const char USERS[] = "SELECT files.file, kind, title, min(line), column, in_build FROM uses"
                            " JOIN files ON files.id = user WHERE uses.file = ?"
                            " GROUP BY user ORDER BY in_build DESC, files.file";
static const char TYPES[] = "SELECT file, title, category, in_build FROM files WHERE kind = 'object'"
                            " AND NOT generated AND (instr(lower(title), lower(?1))"
                            " OR instr(lower(category), lower(?1)) OR instr(lower(file), lower(?1)))"
                            " ORDER BY category COLLATE NOCASE, title COLLATE NOCASE, file";

/* Other projects are left out. */
static bool add_entry(void *context, const FolderEntry *entry) {
    Compilation *compilation = context;
    if (entry->info.kind == OS_FOLDER) {
        return entry->depth < TROG_MAX_NESTING &&
               !locate_folder_has_project(&compilation->arena, entry->path);
    }
    if (path_has_extension(entry->name, "TOF")) {
        compilation_unit(compilation, FILE_ROLE_OBJECT, entry->name, entry->path);
    } else if (path_has_extension(entry->name, "TSF")) {
        compilation_unit(compilation, FILE_ROLE_SCENE, entry->name, entry->path);
    }
    return false;
}

static void bind_text(sqlite3_stmt *statement, int number, const char *text) {
    sqlite3_bind_text(statement, number, text, -1, SQLITE_STATIC);
}

static bool run_statement(sqlite3_stmt *statement) {
    int status = sqlite3_step(statement);
    sqlite3_reset(statement);
    return status == SQLITE_DONE;
}

static bool add_use(sqlite3_stmt *statement, size_t user, const char *file, Position position) {
    sqlite3_bind_int64(statement, 1, (int64_t)user);
    bind_text(statement, 2, file);
    sqlite3_bind_int64(statement, 3, position.file ? 0 : position.line);
    sqlite3_bind_int64(statement, 4, position.file ? 0 : position.column);
    return file && run_statement(statement);
}

static bool add_uses(Compilation *compilation, sqlite3_stmt *statement, size_t id) {
    Unit *unit = compilation->units.items[id];
    bool added = true;
    for (size_t index = 0; added && index < unit->facts.references.count; index++) {
        const Reference *reference = &unit->facts.references.items[index];
        const char *path = reference->target ? reference->target->path : reference->path;
        added = add_use(statement, id, compilation_name_of(compilation, &compilation->arena, path),
                        reference->position);
    }
    for (size_t index = 0; added && index < unit->external_inputs.count; index++) {
        const char *path = unit->external_inputs.items[index].path;
        const char *name = compilation_name_of(compilation, &compilation->arena, path);
        const Fact *base = name ? facts_find(&compilation->arena, &unit->facts, FACT_BASE, name) : NULL;
        added = add_use(statement, id, name, base ? base->position : (Position){0});
    }
    return added;
}

static bool add_file(Compilation *compilation, sqlite3_stmt *statement, size_t id) {
    const Unit *unit = compilation->units.items[id];
    const Fact *category = facts_first(&unit->facts, FACT_CATEGORY);
    const char *file = compilation_name_of(compilation, &compilation->arena, unit->path);
    sqlite3_bind_int64(statement, 1, (int64_t)id);
    bind_text(statement, 2, file);
    bind_text(statement, 3, role_info(unit->role)->word);
    bind_text(statement, 4, unit_title(unit));
    bind_text(statement, 5, category ? category->name : NULL);
    sqlite3_bind_int(statement, 6, id < compilation->order.count);
    sqlite3_bind_int(statement, 7, unit->generator != NULL);
    return file && run_statement(statement);
}

static bool fill(sqlite3 *database, Compilation *compilation) {
    sqlite3_stmt *files = NULL;
    sqlite3_stmt *uses = NULL;
    bool filled = sqlite3_exec(database, SCHEMA, NULL, NULL, NULL) == SQLITE_OK &&
                  sqlite3_prepare_v2(database, ADD_FILE, -1, &files, NULL) == SQLITE_OK &&
                  sqlite3_prepare_v2(database, ADD_USE, -1, &uses, NULL) == SQLITE_OK;
    for (size_t id = 0; filled && id < compilation->units.count; id++) {
        filled = add_file(compilation, files, id) && add_uses(compilation, uses, id);
    }
    sqlite3_finalize(files);
    sqlite3_finalize(uses);
    return filled && sqlite3_exec(database, "COMMIT", NULL, NULL, NULL) == SQLITE_OK;
}

static sqlite3 *write_database(const char *path, Compilation *compilation) {
    sqlite3 *database = NULL;
    if (sqlite3_open(path, &database) == SQLITE_OK &&
        sqlite3_busy_timeout(database, BUSY_TIMEOUT_MS) == SQLITE_OK && fill(database, compilation)) {
        return database;
    }
    sqlite3_close(database);
    return NULL;
}

static sqlite3 *make_database(Compilation *compilation) {
    products_open(compilation);
    if (!load_pass(compilation)) {
        return NULL;
    }
    if (!compilation->project->facts.known) {
        diagnostic_list_replay(&compilation->project->load.records, &compilation->diagnostics);
        return NULL;
    }
    size_t first_unused = compilation->units.count;
    folder_walk(&compilation->arena, compilation->folder, add_entry, compilation, NULL);
    if (!load_units_from(compilation, first_unused)) {
        return NULL;
    }
    const char *path = build_cache_file_path(&compilation->arena, compilation->folder, "index.db");
    sqlite3 *database = path ? write_database(path, compilation) : NULL;
    if (path && !database) {
        (void)os_remove(path);
    }
    database = database ? database : write_database(":memory:", compilation);
    if (!database && !compilation->arena.failed) {
        diagnose_out_of_memory(&compilation->diagnostics);
    }
    return database;
}

/* A fault in a source leaves a gap in the index, but a refusal by the system must not pass for one. */
static bool report_refusals(const Compilation *compilation) {
    for (size_t index = 0; index < compilation->units.count; index++) {
        const DiagnosticList *records = &compilation->units.items[index]->load.records;
        if (records->sink.system_refused || records->lost_records) {
            diagnostic_list_replay(records, &compilation->diagnostics);
            return true;
        }
    }
    return false;
}

ProjectIndex *project_index_open(const char *project_path, const Diagnostics *diagnostics) {
    ProjectIndex *index = memory_allocate_zeroed(1, sizeof *index);
    if (!index) {
        diagnose_out_of_memory(diagnostics);
        return NULL;
    }
    CompileOptions options = {.path = project_path, .is_project = true};
    CompileResult unused = {0};
    Compilation compilation;
    if (compilation_open(&compilation, &options, &unused, diagnostics)) {
        index->database = make_database(&compilation);
    }
    if (!index->database || compilation.arena.failed || report_refusals(&compilation)) {
        project_index_close(index);
        index = NULL;
    }
    products_close(&compilation);
    compilation_close(&compilation);
    return index;
}

void project_index_close(ProjectIndex *index) {
    if (index) {
        sqlite3_close(index->database);
        memory_free(index);
    }
}

typedef bool RowReader(sqlite3_stmt *row, Arena *arena, void *list);

static bool query(ProjectIndex *index, const char *sql, const char *argument, RowReader *read_row,
                  Arena *arena, void *list, const Diagnostics *diagnostics) {
    sqlite3_stmt *statement = NULL;
    int status = sqlite3_prepare_v2(index->database, sql, -1, &statement, NULL);
    if (status == SQLITE_OK) {
        bind_text(statement, 1, argument);
        do {
            status = sqlite3_step(statement);
        } while (status == SQLITE_ROW && read_row(statement, arena, list));
    }
    sqlite3_finalize(statement);
    if (status != SQLITE_DONE && !arena->failed) {
        diagnose(diagnostics, &rule_system_refused, (Span){0}, "cannot read the reference index: %s",
                 sqlite3_errstr(status));
    }
    return status == SQLITE_DONE;
}

static const char *column_text(sqlite3_stmt *row, Arena *arena, int column) {
    return arena_string(arena, (const char *)sqlite3_column_text(row, column));
}

static bool read_user(sqlite3_stmt *row, Arena *arena, void *list) {
    return LIST_ADD(arena, (IndexedUserList *)list,
                    (IndexedUser){column_text(row, arena, 0), column_text(row, arena, 1),
                                  column_text(row, arena, 2), sqlite3_column_int(row, 3),
                                  sqlite3_column_int(row, 4), sqlite3_column_int(row, 5)}) &&
           !arena->failed;
}

static bool read_type(sqlite3_stmt *row, Arena *arena, void *list) {
    return LIST_ADD(arena, (IndexedTypeList *)list,
                    (IndexedType){column_text(row, arena, 0), column_text(row, arena, 1),
                                  column_text(row, arena, 2), sqlite3_column_int(row, 3)}) &&
           !arena->failed;
}

bool project_index_users(ProjectIndex *index, Arena *arena, const char *file, IndexedUserList *users,
                         const Diagnostics *diagnostics) {
    *users = (IndexedUserList){0};
    return query(index, USERS, file, read_user, arena, users, diagnostics);
}

bool project_index_types(ProjectIndex *index, Arena *arena, const char *search, IndexedTypeList *types,
                         const Diagnostics *diagnostics) {
    *types = (IndexedTypeList){0};
    return query(index, TYPES, search ? search : "", read_type, arena, types, diagnostics);
}
