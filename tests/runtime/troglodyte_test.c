/* The public library, used as its header says. */
#include "runtime/troglodyte.h"

#include <stdio.h>

#include "tests/runtime/draw/stage.h"

#define PACK "Bin/Stage_L1.TBF"

TestSuite(library, .init = scratch_enter, .fini = scratch_leave);

static char heard[512];

static void on_report(void *context, const TrogDiagnostic *fault) {
    (void)snprintf(context, sizeof(heard), "%s %s %u: %s", fault->severity, fault->code, fault->line,
                   fault->message);
}

static void on_print(void *context, const char *line, size_t length) {
    (void)snprintf(context, sizeof(heard), "%.*s", (int)length, line);
}

static const TrogOptions options = {
    .size = sizeof(options), .report = on_report, .print = on_print, .context = heard};

static TrogGame *open_stage(const char *lua) {
    stage_art("a.png", "rg");
    stage_object("A.TOF", "sprite { image = \"a.png\"; frame_size = 1 1; frame = 1 }");
    stage_build("screen = 4 2",
                "orientation = platform; grid = 8; background = \"#0000ff\"; use A = \"A.TOF\"\n"
                "layer 1 { object A { id = 7; at = 2 1 } }",
                lua);
    TrogGame *game = trog_open(PACK, &options);
    cr_assert_not_null(game, "%s", heard);
    return game;
}

static const char *screen_of(TrogGame *game) {
    const TrogImage *screen = trog_render(game);
    cr_assert_not_null(screen, "%s", heard);
    return stage_text(
        (Image){.width = screen->width, .height = screen->height, .pixels = (Colour *)screen->pixels});
}

Test(library, lists_and_renders_a_frame) {
    TrogGame *game = open_stage("function s.draw() gfx.rect(0, 0, 2, 1, '#ffff00') end");
    cr_assert(trog_step(game, NULL));
    const TrogFrame *frame = trog_draw(game);
    cr_assert(frame->width == 4 && frame->height == 2 && frame->background[2] == 255 &&
              frame->command_count == 2);
    const TrogCommand *command = trog_command(game, 0);
    cr_assert(command->image->width == 2 && command->source_x == 1 && command->x == 2 && command->y == 1);
    uint64_t identity = command->image->identity;
    command = trog_command(game, 1);
    cr_assert(command->image == NULL && command->source_width == 2 && command->tint[2] == 0);
    cr_assert_null(trog_command(game, 2));
    cr_assert_str_eq(screen_of(game), "yybb|bbgb");

    cr_assert(trog_step(game, NULL));
    cr_assert_null(trog_command(game, 0));
    cr_assert_not_null(trog_draw(game));
    cr_assert_eq(trog_command(game, 0)->image->identity, identity);
    trog_close(game);
}

Test(library, passes_input_in_and_the_exit_code_out) {
    TrogGame *game = open_stage(
        "function s.update() print(input.down('left'), input.down('jump'), (input.pointer()) == 3)\n"
        "if game.frame() >= 2 then game.quit(5) end end");
    cr_assert(trog_set_action(game, "left", true) && trog_set_key(game, "Space", true));
    cr_assert_not(trog_set_action(game, "fly", true) || trog_set_key(game, "Hyperspace", true));
    trog_set_pointer(game, 3, 1, false);
    for (int step = 0; trog_step(game, NULL); step++) {
        cr_assert_lt(step, 5);
    }
    cr_assert_str_eq(heard, "true\ttrue\ttrue");
    cr_assert(!trog_failed(game) && trog_exit_code(game) == 5);
    trog_close(game);
}

Test(library, gives_the_sound) {
    run_ok("cp \"$TROG_ROOT/tests/samples/Tiny/Audio/bird.wav\" .");
    stage_build("", "orientation = platform; grid = 8; sound a { file = \"bird.wav\"; autoplay = true }", "");
    TrogGame *game = trog_open(PACK, NULL);
    int16_t samples[TROG_SAMPLES_PER_STEP];
    int loudest = 0;
    for (int step = 0; step < 10 && trog_step(game, samples); step++) {
        for (int index = 0; index < TROG_SAMPLES_PER_STEP; index++) {
            loudest = samples[index] > loudest ? samples[index] : loudest;
        }
    }
    cr_assert_gt(loudest, 1000);
    trog_close(game);
}

Test(library, drops_and_adds_components) {
    TrogGame *game = open_stage("");
    cr_assert(trog_drop_component(game, 7, "sprite", NULL), "%s", trog_problem(game));
    cr_assert_str_eq(screen_of(game), "bbbb|bbbb");
    cr_assert(trog_add_component(game, 7, "sprite { image = \"a.png\" }"), "%s", trog_problem(game));
    cr_assert_str_eq(screen_of(game), "bbbb|bbrg");
    cr_assert_not(trog_add_component(game, 99, "collider { box = 0 0 1 1 }"));
    assert_contains(trog_problem(game), "99");
    cr_assert(trog_step(game, NULL));
    trog_close(game);
}

Test(library, reports_faults_through_the_callback) {
    cr_assert_null(trog_open("absent.TBF", &options));
    assert_contains(heard, "critical D3");
    TrogGame *game = open_stage("function s.update() error('spilt') end");
    cr_assert(!trog_step(game, NULL) && trog_failed(game));
    assert_contains(heard, "critical S2 2: ");
    assert_contains(heard, "spilt");
    trog_close(game);
}

Test(library, reads_no_option_past_the_size_given) {
    trog_close(open_stage(""));
    TrogOptions older = {.size = offsetof(TrogOptions, scene), .scene = "Absent"};
    TrogGame *game = trog_open(PACK, &older);
    cr_assert_not_null(game);
    trog_close(game);
    older.size = sizeof(older);
    cr_assert_null(trog_open(PACK, &older));
}

Test(library, lists_objects_and_reads_values) {
    TrogGame *game =
        open_stage("function s.update(self) local a = scene.all('A')[1]\n"
                   "a.x, a.state, a.health, self.mood = 2.5, 'awake', 3, true\n"
                   "game.vars.bag = {big = math.maxinteger, list = {'a\\0b', false, print}} end");
    cr_assert(trog_step(game, NULL), "%s", heard);
    cr_assert_eq(trog_list_objects(game), 1);
    const TrogObject *object = trog_object(game, 0);
    cr_assert(object->id == 7 && object->layer == 1 && object->x == 2.5 && object->y == 1 && !object->name);
    cr_assert_null(trog_object(game, 1));
    cr_assert_eq(trog_read_field(game, 7, "health")->integer, 3);
    cr_assert_eq(trog_read_field(game, 7, "x")->number, 2.5);
    cr_assert_eq(trog_read_field(game, 7, "scripts")->kind, TROG_NIL);
    cr_assert(trog_read_field(game, 0, "mood")->boolean);
    cr_assert_str_eq(object->type, "A");
    cr_assert_str_eq(object->state, "awake");
    cr_assert_null(trog_read_field(game, 99, "health"));
    assert_contains(trog_problem(game), "no object 99");

    cr_assert_eq(trog_read_var(game, "absent")->kind, TROG_NIL);
    cr_assert_str_eq(trog_problem(game), "");
    const TrogValue *bag = trog_read_var(game, trog_item(trog_read_var(game, NULL), 0)->key);
    cr_assert(bag->kind == TROG_TABLE && bag->length == 2 && trog_item(bag, 0)->integer == INT64_MAX);
    const TrogValue *list = trog_item(bag, 1);
    cr_assert_str_eq(list->key, "list");
    cr_assert(trog_item(list, 0)->length == 3 && memcmp(trog_item(list, 0)->text, "a\0b", 4) == 0);
    cr_assert(trog_item(list, 1)->kind == TROG_BOOLEAN && !trog_item(list, 1)->boolean &&
              !trog_item(list, 1)->key);
    cr_assert_str_eq(trog_item(list, 2)->text, "<function>");
    cr_assert(trog_item(list, 3) == NULL && trog_item(trog_item(list, 0), 0) == NULL);
    trog_close(game);
}

static int64_t any_size(void *context, const char *path) {
    (void)context;
    return strcmp(path, "there") == 0 ? 1000 : -1;
}

static bool fail_to_read(void *context, const char *path, uint64_t offset, void *bytes, size_t size) {
    (void)context, (void)path, (void)offset, (void)bytes, (void)size;
    return false;
}

static const void *read_rubbish(void *context, const char *slot, size_t *size) {
    (void)context;
    *size = 7;
    return strcmp(slot, "full") == 0 ? "rubbish" : NULL;
}

static bool fail_to_write(void *context, const char *slot, const void *bytes, size_t size) {
    (void)context, (void)slot, (void)bytes, (void)size;
    return false;
}

/* A host's saves, the last written last. */
static struct {
    const char *name;
    Bytes bytes;
} shelf[8];
static size_t shelf_count;

static const void *read_shelf(void *context, const char *slot, size_t *size) {
    (void)context;
    for (size_t left = shelf_count; left > 0; left--) {
        if (strcmp(shelf[left - 1].name, slot) == 0) {
            *size = shelf[left - 1].bytes.size;
            return shelf[left - 1].bytes.data;
        }
    }
    return NULL;
}

static bool write_shelf(void *context, const char *slot, const void *bytes, size_t size) {
    (void)context;
    cr_assert_lt(shelf_count, sizeof shelf / sizeof *shelf);
    shelf[shelf_count].name = arena_string(scratch_arena(), slot);
    shelf[shelf_count++].bytes = (Bytes){arena_copy(scratch_arena(), bytes, size), size};
    return true;
}

static const char *name_on_shelf(void *context, size_t number) {
    (void)context;
    return number < shelf_count ? shelf[shelf_count - 1 - number].name : NULL;
}

Test(library, a_hosts_own_saves_are_listed_deleted_and_hold_stored_values) {
    trog_close(open_stage("function s.update()\n"
                          "  local list = game.saves()\n"
                          "  game.vars.seen = #list == 1 and list[1].summary[1] + game.stored('n')\n"
                          "  if #list == 0 then game.save('a') game.save('b', {40}) game.store('n', 2) end\n"
                          "  if #list == 2 then game.delete_save('a') end\n"
                          "end"));
    TrogOptions own = options;
    own.read_save = read_shelf;
    own.write_save = write_shelf;
    own.save_name = name_on_shelf;
    for (int run = 0; run < 3; run++) {
        TrogGame *game = trog_open(PACK, &own);
        cr_assert(trog_step(game, NULL), "%s", heard);
        cr_assert_eq(trog_read_var(game, "seen")->integer, run == 2 ? 42 : 0);
        trog_close(game);
    }
}

Test(library, reports_the_faults_of_a_hosts_own_packs_and_saves) {
    trog_close(open_stage("function s.update() if game.frame() == 0 then game.save('a') end\n"
                          "game.vars.lost = game.save_failed() end"));
    TrogOptions own = options;
    own.read_save = read_rubbish;
    own.write_save = fail_to_write;
    TrogGame *game = trog_open(PACK, &own);
    cr_assert(trog_step(game, NULL) && trog_step(game, NULL) && trog_read_var(game, "lost")->boolean);
    assert_contains(heard, "C5 0: cannot write slot 'a'");
    trog_close(game);
    own.saved_game = "full";
    cr_assert_null(trog_open(PACK, &own));
    assert_contains(heard, "D4 0: the saved game in slot 'full' is damaged");
    own.saved_game = "empty";
    cr_assert_null(trog_open(PACK, &own));
    assert_contains(heard, "D4 0: there is no saved game in slot 'empty'");

    own.pack_size = any_size;
    own.read_pack = fail_to_read;
    cr_assert_null(trog_open(PACK, &own));
    assert_contains(heard, "the pack does not exist");
    cr_assert_null(trog_open("there", &own));
    assert_contains(heard, "cannot read 'there'");
}
