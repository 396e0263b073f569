#include "trogc/export/web_saves.h"

#include <sqlite3.h>

#include "base/path.h"
#include "base/platform/os.h"
#include "formats/pack/saved_game.h"
#include "formats/pack/slot_file.h"
#include "formats/rules/pack.h"

static Bytes read_column(sqlite3_stmt *statement, int column) {
    const uint8_t *bytes = sqlite3_column_blob(statement, column);
    return (Bytes){bytes, (size_t)sqlite3_column_bytes(statement, column)};
}

bool web_saves_convert(Arena *arena, const char *folder, const Diagnostics *diagnostics) {
    const char *path = os_library_path(arena, path_join(arena, folder, SAVES_FILE));
    if (!path || !os_exists(path)) {
        return path != NULL;
    }
    sqlite3 *database = NULL;
    sqlite3_stmt *rows = NULL;
    /* For writing, to roll back what a killed game left half done. */
    int result = sqlite3_open_v2(path, &database, SQLITE_OPEN_READWRITE, NULL);
    if (result == SQLITE_OK) {
        /* Players pass saves around, so nothing in the file may run. */
        sqlite3_db_config(database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
        result =
            sqlite3_prepare_v2(database, "SELECT slot, record FROM saves ORDER BY rowid", -1, &rows, NULL);
    }
    bool written = true;
    result = result == SQLITE_OK ? sqlite3_step(rows) : result;
    for (uint64_t order = 1; written && result == SQLITE_ROW; order++, result = sqlite3_step(rows)) {
        SlotFile file = {.order = order, .slot = read_column(rows, 0), .record = read_column(rows, 1)};
        written = slot_file_write(folder, file, diagnostics);
    }
    if (written && result != SQLITE_DONE) {
        written = diagnose_file(diagnostics, &rule_save_damaged, NULL,
                                "the playthrough's saved games cannot be read: %s", sqlite3_errmsg(database));
    }
    sqlite3_finalize(rows);
    sqlite3_close(database);
    return written;
}
