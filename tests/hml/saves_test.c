/* Saved games are whole, or say that they are not. */
#include "hml/saves.h"

#include <signal.h>
#include <sqlite3.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/platform/os.h"
#include "tests/support/scratch.h"

#define DATABASE "saves/saves.sqlite"

static DiagnosticList records;
static Diagnostics diagnostics;

static void set_up(void) {
    scratch_enter();
    diagnostic_list_init(&records);
    diagnostics = diagnostic_list_scope(&records, CODE_D4);
}

static void tear_down(void) {
    diagnostic_list_free(&records);
    scratch_leave();
}

TestSuite(saves, .init = set_up, .fini = tear_down);

/* Every byte of the game and of its scene is `mark`. */
static SavedGame marked_game(uint8_t mark, size_t size) {
    Bytes bytes = {memset(arena_allocate(scratch_arena(), size, 1), mark, size), size};
    SavedScene scenes[] = {{"Meadow", bytes, "Meadow.TSF", 1}, {.name = "Menu"}};
    return (SavedGame){"Forest", bytes, .scenes = {arena_copy(scratch_arena(), scenes, sizeof scenes), 2}};
}

static const SaveStore *store_in(const char *folder) {
    SaveStore store = saves_in_folder(scratch_arena(), folder, (StringList){0});
    return arena_copy(scratch_arena(), &store, sizeof store);
}

static bool save(const char *slot, uint8_t mark, size_t size) {
    SavedGame saved = marked_game(mark, size);
    return saves_write(store_in("saves"), slot, &saved, &diagnostics);
}

/* -1 if the slot cannot be read. */
static int mark_of(const char *slot) {
    SavedGame saved;
    diagnostic_list_free(&records);
    if (saves_read(scratch_arena(), store_in("saves"), slot, &saved, &diagnostics) != SAVE_INTACT) {
        return -1;
    }
    cr_assert(bytes_equal(saved.game, marked_game(saved.game.data[0], saved.game.size).game));
    cr_assert(saved.scenes.count == 2 && bytes_equal(saved.scenes.items[0].state, saved.game));
    cr_assert_str_eq(saved.level, "Forest");
    cr_assert_str_eq(saved.scenes.items[1].name, "Menu");
    return saved.game.data[0];
}

static SaveFault look_for(const char *slot) {
    const SaveStore *store = store_in("saves");
    return store->read(store, slot, NULL, &diagnostics);
}

static void assert_refused(const char *slot, const char *slug) {
    cr_assert_eq(mark_of(slot), -1);
    assert_contains(records_text(&records), slug);
    cr_assert_eq(records.items[0].code, CODE_D4);
}

static sqlite3 *open_and_run(const char *statements) {
    sqlite3 *connection;
    cr_assert_eq(sqlite3_open(DATABASE, &connection), SQLITE_OK);
    cr_assert_eq(sqlite3_exec(connection, statements, NULL, NULL, NULL), SQLITE_OK);
    return connection;
}

Test(saves, slots_are_data_and_a_save_replaces_only_its_own) {
    const char *slots[] = {"1", "01", "", "../../escape", "'); DROP TABLE saves; --", "a\nb\x1b[0m", "\xff"};
    for (uint8_t index = 0; index < 7; index++) {
        cr_assert(save(slots[index], index, 10));
    }
    cr_assert(save("1", 99, 100000));
    for (int index = 0; index < 7; index++) {
        cr_assert_eq(look_for(slots[index]), SAVE_INTACT);
        cr_assert_eq(mark_of(slots[index]), index == 0 ? 99 : index);
    }
    cr_assert_str_eq(run_ok("find . -type f"), "./" DATABASE "\n");
}

Test(saves, reading_creates_nothing) {
    cr_assert_eq(look_for("a"), SAVE_MISSING);
    assert_refused("a", "save-missing");
    cr_assert_not(os_exists("saves"));
    scratch_write(DATABASE, "");
    assert_refused("a", "save-missing");
    cr_assert(save("b", 1, 1));
    assert_refused("a", "save-missing");
    assert_contains(saves_default_folder(scratch_arena(), "Quest"), "/troglodyte/Quest");
}

Test(saves, newer_saves_are_neither_read_nor_written) {
    cr_assert(save("a", 1, 10));
    sqlite3_close(open_and_run("PRAGMA user_version = 2"));
    Bytes before = scratch_read(DATABASE);
    assert_refused("a", "save-too-new");
    cr_assert_not(save("a", 2, 10));
    cr_assert(bytes_equal(scratch_read(DATABASE), before));
}

Test(saves, every_flip_and_cut_of_a_record_is_caught) {
    SavedGame saved = marked_game(7, 5);
    Buffer record = {0};
    save_record_encode(&record, "a", &saved);
    cr_assert_eq(save_record_decode(scratch_arena(), buffer_bytes(&record), "a", &saved), SAVE_INTACT);
    cr_assert_eq(save_record_decode(scratch_arena(), buffer_bytes(&record), "b", &saved), SAVE_DAMAGED);
    for (size_t bit = 0; bit < record.size * 8; bit++) {
        Bytes cut = {record.data, bit / 8};
        cr_assert_eq(save_record_decode(scratch_arena(), cut, "a", &saved), SAVE_DAMAGED);
        record.data[bit / 8] ^= 1U << bit % 8;
        cr_assert_eq(save_record_decode(scratch_arena(), buffer_bytes(&record), "a", &saved), SAVE_DAMAGED);
        record.data[bit / 8] ^= 1U << bit % 8;
    }
    buffer_free(&record);
}

Test(saves, a_changed_byte_of_the_file_never_gives_another_game) {
    cr_assert(save("a", 7, 40));
    Bytes file = scratch_read(DATABASE);
    uint8_t *bytes = (uint8_t *)file.data;
    int refused = 0;
    for (size_t place = 0; place < file.size; place++) {
        if (bytes[place] == 0 && place >= 100) {
            continue; /* nearly all of these are unused space */
        }
        bytes[place] ^= 1U << place % 8;
        scratch_write_bytes(DATABASE, file);
        int mark = mark_of("a");
        cr_assert(mark == 7 || (mark == -1 && records.items[0].code == CODE_D4), "byte %zu: %s", place,
                  records_text(&records));
        refused += mark == -1;
        bytes[place] ^= 1U << place % 8;
    }
    cr_assert_gt(refused, 100);
}

Test(saves, a_ruined_file_is_kept_aside_so_that_saving_goes_on) {
    for (uint8_t round = 1; round <= 2; round++) {
        scratch_write(DATABASE, "this was a database once, before something wrote over it");
        assert_refused("a", "save-damaged");
        cr_assert(save("a", round, 10));
        assert_contains(records_text(&records), "saves-set-aside");
        cr_assert_eq(mark_of("a"), round);
    }
    assert_contains(scratch_read_text(DATABASE ".damaged-1"), "database once");
    cr_assert(os_exists(DATABASE ".damaged-2"));
}

Test(saves, a_query_planted_in_the_file_does_not_run) {
    cr_assert(save("a", 1, 10));
    sqlite3_close(
        open_and_run("DROP TABLE saves; CREATE VIEW saves AS WITH RECURSIVE endless(slot, record) AS "
                     "(SELECT 0, 0 UNION ALL SELECT 0, 0 FROM endless) SELECT * FROM endless"));
    assert_refused("a", "save-damaged");
}

Test(saves, a_database_in_use_is_C1) {
    cr_assert(save("a", 1, 10));
    sqlite3 *other = open_and_run("BEGIN EXCLUSIVE");
    cr_assert_not(save("a", 2, 10));
    cr_assert_eq(records.items[0].code, CODE_C1);
    cr_assert_eq(look_for("a"), SAVE_UNREADABLE);
    sqlite3_close(other);
    cr_assert_eq(mark_of("a"), 1);
}

Test(saves, a_full_disk_leaves_the_old_save) {
    cr_assert(save("a", 1, 10));
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    cr_assert_neq(signal(SIGXFSZ, SIG_IGN), SIG_ERR);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){50000, before.rlim_max});
    bool saved = save("a", 2, 100000);
    setrlimit(RLIMIT_FSIZE, &before);
    cr_assert(!saved && records.sink.system_refused);
    cr_assert_eq(mark_of("a"), 1);
    scratch_write("file", "");
    SavedGame game = marked_game(1, 1);
    cr_assert_not(saves_write(store_in("file/saves"), "a", &game, &diagnostics));
    assert_contains(records_text(&records), "system-refused");
}

Test(saves, a_game_killed_while_saving_leaves_a_whole_save) {
    cr_assert(save("a", 0, 50000) && save("other", 200, 10));
    uint64_t random = 1;
    for (int round = 0; round < 40; round++) {
        pid_t child = fork();
        cr_assert_geq(child, 0);
        if (child == 0) {
            for (int mark = 1; mark < 1000; mark++) {
                save("a", (uint8_t)mark, 50000);
            }
            _exit(0);
        }
        os_sleep_ns(random_below(&random, 8000000));
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
        cr_assert_geq(mark_of("a"), 0, "%s", records_text(&records));
        cr_assert_eq(mark_of("other"), 200);
    }
}
