/* The compiler as the editor calls it. */
#include "formats/pack/reader.h"
#include "tests/support/scratch.h"
#include "trogc/compile/compile.h"
#include "trogc/compile/index.h"

static DiagnosticList records;
static Diagnostics diagnostics;
static CompileResult result;

static void set_up(void) {
    scratch_enter();
    scratch_copy_sample("Tiny");
    diagnostic_list_init(&records);
    diagnostics = diagnostic_list_scope(&records, CODE_D2);
}

static void tear_down(void) {
    compile_result_free(&result);
    diagnostic_list_free(&records);
    scratch_leave();
}

TestSuite(compile, .init = set_up, .fini = tear_down);

Test(compile, takes_files_from_memory) {
    SourceOverride overrides[] = {
        {"Objects/Door.TOF", bytes_of_text("troglodyte object 2\nscript \"new.lua\"\n")},
        {"Objects/new.lua", bytes_of_text("return {}\n")},
    };
    CompileOptions options = {.path = "Tiny.TPF",
                              .write_packs = true,
                              .pack_folder = "Preview",
                              .overrides = overrides,
                              .override_count = 2};
    cr_assert(compile(&options, &result, &diagnostics), "%s", records_text(&records));
    Pack *pack = pack_open("Preview/Tiny_L1.TBF", &diagnostics);
    cr_assert_not_null(pack_find(pack, ENTRY_SCRIPT, "Objects/new.lua"));
    cr_assert_null(pack_find(pack, ENTRY_SCRIPT, "Scripts/door.lua"));
    pack_close(pack);
    cr_assert_not(os_exists("Bin"));
    compile_result_free(&result);

    overrides[1].bytes = bytes_of_text("\nreturn { start = function() game.go('Nowhere') end }\n");
    cr_assert_not(compile(&options, &result, &diagnostics));
    assert_contains(records_text(&records), "Objects/new.lua:2:37: unknown-scene");
    assert_contains(records.items[0].place.excerpt, "Nowhere");
}

Test(compile, says_in_the_manifest_where_each_scene_leads) {
    scratch_write("Scripts/door.lua", "local ways = { 'Title', 'Elsewhere' }\n"
                                      "return { collide = function(self) game.go(ways[self.id]) end }\n");
    cr_assert(compile(&(CompileOptions){.path = "Tiny.TPF", .write_packs = true}, &result, &diagnostics));
    Pack *pack = pack_open("Bin/Tiny_L1.TBF", &diagnostics);
    const ManifestScene *scenes = pack_manifest(pack)->scenes.items;
    cr_assert(scenes[0].leads_to.count == 1 && scenes[1].leads_to.count == 1);
    cr_assert_str_eq(scenes[0].leads_to.items[0], "Meadow");
    cr_assert_str_eq(scenes[1].leads_to.items[0], "Title");
    pack_close(pack);
}

static void interrupt_at_linking(void *context, const char *activity, size_t done, size_t total) {
    (void)done;
    (void)total;
    if (activity && strcmp(activity, "Linking") == 0) {
        *(atomic_bool *)context = true;
    }
}

Test(compile, an_interrupt_leaves_nothing_behind) {
    atomic_bool interrupt = false;
    CompileOptions options = {.path = "Tiny.TPF",
                              .write_packs = true,
                              .interrupt = &interrupt,
                              .progress = interrupt_at_linking,
                              .context = &interrupt};
    cr_assert_not(compile(&options, &result, &diagnostics));
    cr_assert(result.interrupted);
    cr_assert_str_eq(run_ok("ls -A Bin"), "");
}

Test(compile, a_long_chain_of_uses_needs_no_deep_stack) {
    for (int number = 0; number < 1500; number++) {
        scratch_write(
            arena_format(scratch_arena(), "Chain/%d.TOF", number),
            arena_format(scratch_arena(), "troglodyte object 2\nuse Next = \"%d.TOF\"\n", number + 1));
    }
    cr_assert_not(compile(&(CompileOptions){.path = "Chain/0.TOF"}, &result, &diagnostics));
    cr_assert_eq(records.count, 1);
    assert_contains(records_text(&records), "Chain/1499.TOF:2:12: missing-file");
}

Test(compile, the_index_lists_every_type_by_category) {
    scratch_write("Spare/Pear.TOF", "troglodyte object 2\ncategory = \"Items\"\n");
    scratch_write("Other/Other.TPF", "");
    scratch_write("Other/Plum.TOF", "troglodyte object 2\ncategory = \"Items\"\n");
    ProjectIndex *index = project_index_open("Tiny.TPF", &diagnostics);
    cr_assert_not_null(index);
    IndexedTypeList types;
    cr_assert(project_index_types(index, scratch_arena(), NULL, &types, &diagnostics));
    cr_assert_eq(types.count, 6);
    cr_assert(project_index_types(index, scratch_arena(), "ITEM", &types, &diagnostics));
    cr_assert_eq(types.count, 2);
    cr_assert(strcmp(types.items[0].name, "Apple") == 0 && types.items[0].in_build);
    cr_assert(strcmp(types.items[1].name, "Pear") == 0 && !types.items[1].in_build);
    cr_assert_str_eq(types.items[1].file, "Spare/Pear.TOF");
    cr_assert(project_index_types(index, scratch_arena(), "%' OR '1", &types, &diagnostics));
    cr_assert_eq(types.count, 0);
    project_index_close(index);
}
