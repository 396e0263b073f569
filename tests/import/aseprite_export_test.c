/* Aseprite's JSON exports, made with each option of Export Sprite Sheet. The sprites are 2 by 1. */
#include "tests/import/sprite_fixture.h"

TestSuite(import_aseprite_export, .init = scratch_enter, .fini = scratch_leave);

#define TAG(name, from, to) "{'name':'" name "','from':" #from ",'to':" #to "}"
#define TAGS(tags) ",'frameTags':[" tags "]"
#define IDLE_AND_JUMP TAGS(TAG("idle", 0, 1) "," TAG("jump", 2, 3))
#define BODY_AND_HEAD ",'layers':[{'name':'body'},{'name':'top'},{'name':'head','group':'top'}]"

static void write_export(const char *frames, const char *meta, const Image *sheet) {
    Buffer png = {0};
    cr_assert(image_write_png(&png, sheet, &(Diagnostics){.sink = &(DiagnosticSink){0}}));
    scratch_write_bytes("s.png", buffer_bytes(&png));
    buffer_free(&png);
    write_json("s.json",
               arena_format(scratch_arena(), "{'frames':[%s],\n'meta':{'image':'s.png'%s}}", frames, meta));
}

/* Each item is its two letters and then its name, and ends with "|". */
static ReadSprite exported(const char *items, const char *meta) {
    Colour pixels[32];
    Image sheet = {.height = 1, .pixels = pixels};
    const char *frames = "";
    for (; *items != '\0'; items = strchr(items, '|') + 1) {
        frames = arena_format(scratch_arena(), "%s%s{'filename':'%.*s','frame':{'x':%d,'y':0,'w':2,'h':1}}",
                              frames, sheet.width > 0 ? "," : "", (int)strcspn(items + 3, "|"), items + 3,
                              sheet.width);
        pixels[sheet.width++] = colour_of(items[0]);
        pixels[sheet.width++] = colour_of(items[1]);
    }
    write_export(frames, meta, &sheet);
    return read_sprite("s.json", "");
}

Test(import_aseprite_export, ignore_empty_leaves_the_tags_their_frames) {
    ReadSprite read = exported("R. a 0.ase|B. a 2.ase|Y. a 3.ase|G. a 4.ase|W. a 5.ase|", IDLE_AND_JUMP);
    assert_letters(animation_letters(read), "idle(R. ..)jump(B. Y.)");
    assert_contains(read.messages, "Ignore Empty");
    cr_assert_str_empty(read_sprite_in(2026, "s.json", "").messages);

    assert_letters(animation_letters(exported("G. a 1.ase|B. a 2.ase|", IDLE_AND_JUMP)),
                   "idle(.. G.)jump(B. ..)");
    assert_contains(read_sprite_in(2026, "s.json", "").messages, "Ignore Empty");
    assert_letters(animation_letters(exported("R. a 0.ase|B. a 2.ase|", "")), "all(R. .. B.)");
}

Test(import_aseprite_export, some_versions_move_the_tags_along_with_the_items) {
    ReadSprite read = exported("R. a 0.ase|B. a 2.ase|Y. a 3.ase|",
                               ",'version':'1.2.17-x64'" TAGS(TAG("idle", 0, 0) "," TAG("jump", 1, 2)));
    assert_letters(animation_letters(read), "idle(R.)jump(B. Y.)");
}

Test(import_aseprite_export, one_tag_of_several) {
    ReadSprite read = exported("B. a #jump 0.ase|Y. a #jump 1.ase|", IDLE_AND_JUMP);
    assert_letters(animation_letters(read), "jump(B. Y.)");
    cr_assert_str_empty(read.messages);
    assert_letters(animation_letters(exported("B. a 2.ase|Y. a 3.ase|", IDLE_AND_JUMP)), "jump(B. Y.)");
}

Test(import_aseprite_export, split_tags_skips_and_repeats_frames) {
    const char *tags = TAGS(TAG("run", 1, 2) "," TAG("hit 2", 2, 2) "," TAG("die", 4, 5));
    ReadSprite read =
        exported("R. a #run 0.ase|G. a #run 1.ase|G. a #hit 2.ase|B. a #die 0.ase|Y. a #die 1.ase|", tags);
    assert_letters(animation_letters(read), "run(R. G.)hit 2(G.)die(B. Y.)");
    cr_assert_str_empty(read.messages);
    read = exported("R. run_0|G. run_1|G. hit 2_0|B. die_0|Y. die_1|", tags);
    assert_letters(animation_letters(read), "run(R. G.)hit 2(G.)die(B. Y.)");
    read = exported("R. a #run 0.ase|G. a #run 1.ase|B. a #die 0.ase|Y. a #die 1.ase|", "");
    assert_letters(animation_letters(read), "all(R. G. B. Y.)run(R. G.)die(B. Y.)");
}

Test(import_aseprite_export, split_layers_are_stacked_and_can_be_picked) {
    const char *items = "RR a (body) 0.ase|GG a (body) 1.ase|B. a (head) 0.ase|.Y a (head) 1.ase|";
    assert_letters(animation_letters(exported(items, "")), "all(BR GY)");
    assert_letters(animation_letters(exported(items, BODY_AND_HEAD)), "all(BR GY)");
    assert_letters(animation_letters(read_sprite("s.json", "layers = \"top\"")), "all(B. .Y)");
    assert_contains(read_sprite("s.json", "layers = \"hed\"").messages, "has no layer named 'hed'");
    ReadSprite read = exported("YY a (body).ase|C. a (shade).ase|",
                               ",'layers':[{'name':'body'},{'name':'shade','blendMode':'multiply'}]");
    assert_letters(frame_letters(read, 0), "GY");
}

Test(import_aseprite_export, split_layers_and_tags_in_either_order) {
    const char *meta = TAGS(TAG("x", 0, 0) "," TAG("y", 1, 1)) BODY_AND_HEAD;
    assert_letters(animation_letters(exported(
                       "RR a (body) #x.ase|GG a (body) #y.ase|B. a (head) #x.ase|.Y a (head) #y.ase|", meta)),
                   "x(BR)y(GY)");
    assert_letters(animation_letters(exported(
                       "RR a (body) #x.ase|B. a (head) #x.ase|GG a (body) #y.ase|.Y a (head) #y.ase|", meta)),
                   "x(BR)y(GY)");
    assert_letters(
        animation_letters(exported("B. a (head) #x.ase|GG a (body) #y.ase|.Y a (head) #y.ase|", meta)),
        "x(B.)y(GY)");
    /* A frame that two tags share is drawn once. */
    meta = TAGS(TAG("x", 0, 0) "," TAG("y", 0, 0)) BODY_AND_HEAD;
    ReadSprite read =
        exported("r. a (body) #x.ase|.B a (head) #x.ase|r. a (body) #y.ase|.B a (head) #y.ase|", meta);
    cr_assert_eq(frame_pixel(read, 0, 0, 0).alpha, 128);
}

Test(import_aseprite_export, names_that_do_not_tell_get_a_message) {
    ReadSprite read = exported("R. x|G. y|", IDLE_AND_JUMP);
    cr_assert_not(read.was_read);
    assert_contains(read.messages, "s.json:2:");
    assert_contains(read.messages, "their names do not say which they are");
    assert_contains(exported("R. a_0|G. a_2|B. a_3|Y. a_4|", IDLE_AND_JUMP).messages, "Ignore Empty");
    assert_contains(exported("R. body_0|G. head_0|", BODY_AND_HEAD).messages, "Split Layers");
    cr_assert_str_empty(exported("R. a_1|G. a_2|B. a_3|Y. a_4|", IDLE_AND_JUMP).messages);
}

Test(import_aseprite_export, names_that_only_look_like_the_usual_ones_are_taken_in_order) {
    assert_letters(animation_letters(exported("R. Run (1).png|G. Run (2).png|", "")), "all(R. G.)");
    assert_letters(animation_letters(exported("R. Run 1.png|G. Run 3.png|", "")), "all(R. G.)");
    assert_letters(animation_letters(exported("R. a 1|G. a 2|B. a 3|Y. a 4|", IDLE_AND_JUMP)),
                   "idle(R. G.)jump(B. Y.)");
}

Test(import_aseprite_export, inner_padding_moves_nothing) {
    Colour pixels[9] = {[4] = colour_of('R')};
    write_export("{'frame':{'x':0,'y':0,'w':3,'h':3},'spriteSourceSize':{'x':1,'y':0,'w':1,'h':1},'"
                 "sourceSize':{'w':2,'h':1}}",
                 "", &(Image){.width = 3, .height = 3, .pixels = pixels});
    assert_letters(frame_letters(read_sprite("s.json", ""), 0), ".R");
}

Test(import_aseprite_export, a_pivot_is_the_origin_from_2027_or_when_it_is_named) {
    ReadSprite read = exported("R. a 0.ase|", ",'slices':[{'name':'feet','keys':[{'frame':0,'bounds':{'x':1,'"
                                              "y':2,'w':1,'h':1},'pivot':{'x':3,'y':4}}]}]");
    cr_assert(read.sprite->pivot.x == 4 && read.sprite->pivot.y == 6);
    cr_assert_str_empty(read.messages);
    read = read_sprite_in(2026, "s.json", "");
    cr_assert(read.sprite->pivot.x == 0 && read.sprite->pivot.y == 0);
    cr_assert_str_empty(read.messages);
    cr_assert_eq(read_sprite_in(2026, "s.json", "origin_slice = \"feet\"").sprite->pivot.y, 6);
    cr_assert_eq(read_sprite("s.json", "origin = 0 1").sprite->pivot.y, 1);
}
