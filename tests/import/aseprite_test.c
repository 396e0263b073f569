/* Aseprite's own files as the source of a sprite. The files are written here, chunk by chunk. */
#include <zlib.h>

#include "tests/import/sprite_fixture.h"
#include "trogc/import/aseprite/blend.h"

TestSuite(import_aseprite, .init = scratch_enter, .fini = scratch_leave);

enum {
    HIDDEN = 0,
    VISIBLE = 1,
    BACKGROUND = 8,
    REFERENCE = 64
};
enum {
    PLAIN,
    GROUP,
    TILE_MAP
};

static Buffer file;
static Buffer chunks; /* of the frame being written */
static Buffer chunk;
static uint16_t chunk_count;
static uint16_t frame_count;

/* A letter of the format for each number: b, w and d are 1, 2 and 4 bytes, and "." is a zero byte. */
static void put(Buffer *buffer, const char *format, const int64_t *numbers) {
    for (; *format != '\0'; format++) {
        uint64_t number = *format == '.' ? 0 : (uint64_t)*numbers++;
        for (int bytes = *format == 'd' ? 4 : *format == 'w' ? 2 : 1; bytes > 0; bytes--, number >>= 8) {
            buffer_write_u8(buffer, (uint8_t)number);
        }
    }
}
#define PUT(buffer, format, ...) put(buffer, format, (const int64_t[]){__VA_ARGS__})

static void put_name(const char *name) {
    PUT(&chunk, "w", (int64_t)strlen(name));
    buffer_append_text(&chunk, name);
}

static Bytes deflated(Buffer *plain) {
    uLongf size = compressBound(plain->size);
    uint8_t *bytes = arena_allocate(scratch_arena(), size, 1);
    cr_assert_eq(compress(bytes, &size, plain->data, plain->size), Z_OK);
    buffer_free(plain);
    return (Bytes){bytes, size};
}

static Bytes deflated_letters(const char *letters) {
    Buffer pixels = {0};
    for (; *letters != '\0'; letters++) {
        Colour colour = colour_of(*letters);
        PUT(&pixels, "bbbb", colour.red, colour.green, colour.blue, colour.alpha);
    }
    return deflated(&pixels);
}

static void end_chunk(int type, Bytes rest) {
    buffer_append(&chunk, rest.data, rest.size);
    PUT(&chunks, "dw", (int64_t)chunk.size + 6, type);
    buffer_append(&chunks, chunk.data, chunk.size);
    buffer_free(&chunk);
    chunk_count++;
}

static void end_frame(int duration) {
    PUT(&file, "dwww..d", (int64_t)chunks.size + 16, 0xf1fa, chunk_count, duration, chunk_count);
    buffer_append(&file, chunks.data, chunks.size);
    buffer_free(&chunks);
    chunk_count = 0;
    frame_count++;
}

/* As "a.aseprite", whose transparent index is 1. */
static void save(int width, int height, int bits, int flags) {
    Buffer whole = {0};
    PUT(&whole, "dwwwwwdw........b", (int64_t)file.size + 128, 0xa5e0, frame_count, width, height, bits,
        flags, 100, 1);
    buffer_append_repeated(&whole, 0, 128 - whole.size);
    buffer_append(&whole, file.data, file.size);
    scratch_write_bytes("a.aseprite", buffer_bytes(&whole));
    buffer_free(&whole);
    buffer_free(&file);
    frame_count = 0;
}

typedef struct {
    int flags;
    int type;
    int depth;
    MixMode mode;
    int fade; /* 255 less the opacity */
} LayerChunk;

static void add_layer(const char *name, LayerChunk layer) {
    PUT(&chunk, "www....wb...", layer.flags, layer.type, layer.depth, layer.mode, 255 - layer.fade);
    put_name(name);
    if (layer.type == TILE_MAP) {
        PUT(&chunk, "d", 0);
    }
    end_chunk(0x2004, (Bytes){0});
}
#define LAYER_CHUNK(name, ...) add_layer(name, (LayerChunk){.flags = __VA_ARGS__})

static void add_cel(int layer, int x, int z_index, const char *letters) {
    PUT(&chunk, "wwwbww.....ww", layer, x, 0, 255, 2, z_index, (int64_t)strlen(letters), 1);
    end_chunk(0x2005, deflated_letters(letters));
}

static void add_raw_cel(int layer, int width, Bytes pixels) {
    PUT(&chunk, "wwwbww.....ww", layer, 0, 0, 255, 0, 0, width, 1);
    end_chunk(0x2005, pixels);
}

static void add_tag(const char *name, int from, int to, int direction, int repeats) {
    PUT(&chunk, "w........wwbw..........", 1, from, to, direction, repeats);
    put_name(name);
    end_chunk(0x2018, (Bytes){0});
}

/* With a pivot that is `x` from the canvas's left in frame 0, and `later_x` from frame 1 on. */
static void add_slice(const char *name, int x, int later_x) {
    PUT(&chunk, "ddd", 2, 3, 0);
    put_name(name);
    PUT(&chunk, "ddddddddddd", 0, -1, 0, 2, 1, 0, 0, 1, 1, x + 1, 1);
    PUT(&chunk, "ddddddddddd", 1, -1, 0, 2, 1, 0, 0, 1, 1, later_x + 1, 1);
    end_chunk(0x2022, (Bytes){0});
}

static void save_hero(void) {
    LAYER_CHUNK("body", VISIBLE);
    LAYER_CHUNK("gear", VISIBLE, .type = GROUP);
    LAYER_CHUNK("hat", VISIBLE, .depth = 1);
    LAYER_CHUNK("sword", HIDDEN, .depth = 1);
    LAYER_CHUNK("sketch", VISIBLE | REFERENCE);
    add_tag("walk", 0, 2, 2, 0);
    add_tag("fall", 1, 9, 1, 1);
    add_cel(0, 0, 0, "RRR");
    add_cel(2, -1, 0, "WB");
    add_cel(3, 2, 0, "YY");
    add_cel(4, 0, 0, "MMM");
    end_frame(50);
    end_frame(60);
    add_cel(0, 1, 0, "G");
    PUT(&chunk, "wwwbww.....w", 2, -1, 0, 255, 1, 0, 0); /* linked to frame 0 */
    end_chunk(0x2005, (Bytes){0});
    end_frame(70);
    save(3, 1, 32, 1);
}

Test(import_aseprite, tags_show_the_visible_layers) {
    save_hero();
    ReadSprite read = read_sprite("a.aseprite", "");
    assert_letters(animation_letters(read), "walk(BRR ... BG. ...)fall(BG. ...)");
    const Animation *animations = read.sprite->animations.items;
    cr_assert(animations[0].loop && !animations[1].loop);
    cr_assert_arr_eq(animations[0].durations.items, ((int32_t[]){50, 60, 70, 60}), 4 * sizeof(int32_t));
    cr_assert_str_empty(read.messages);
}

Test(import_aseprite, layers_are_picked_by_name_group_or_path) {
    save_hero();
    assert_letters(frame_letters(read_sprite("a.aseprite", "layers = \"gear\""), 0), "B..");
    assert_letters(frame_letters(read_sprite("a.aseprite", "layers = \"gear/sword\" \"body\""), 0), "RRY");
    assert_contains(read_sprite("a.aseprite", "layers = \"swrod\"").messages,
                    "O.TOF:4:10: import-invalid: 'a.aseprite' has no layer named 'swrod'");
}

Test(import_aseprite, a_z_index_moves_a_cel_and_a_group_fades_as_one) {
    LAYER_CHUNK("group", VISIBLE, .type = GROUP, .fade = 127);
    LAYER_CHUNK("low", VISIBLE, .depth = 1);
    LAYER_CHUNK("high", VISIBLE, .depth = 1);
    add_cel(1, 0, 1, "R");
    add_cel(2, 0, 0, "BB");
    end_frame(100);
    save(2, 1, 32, 3);
    ReadSprite read = read_sprite("a.aseprite", "");
    assert_letters(frame_letters(read, 0), "rb");
    cr_assert_eq(frame_pixel(read, 0, 0, 0).alpha, 128);
}

Test(import_aseprite, indexed_and_grey_pixels) {
    for (int flags = VISIBLE; flags <= (VISIBLE | BACKGROUND); flags += BACKGROUND) {
        PUT(&chunk, "ddd........wbbbbwbbbb", 2, 0, 1, 0, 255, 0, 0, 128, 0, 0, 255, 0, 255);
        end_chunk(0x2019, (Bytes){0});
        LAYER_CHUNK("only", flags);
        add_raw_cel(0, 2, (Bytes){(const uint8_t[]){0, 1}, 2});
        end_frame(100);
        save(2, 1, 8, 1);
        assert_letters(frame_letters(read_sprite("a.aseprite", ""), 0), flags == VISIBLE ? "r." : "rG");
    }
    LAYER_CHUNK("only", VISIBLE);
    add_raw_cel(0, 2, (Bytes){(const uint8_t[]){255, 255, 200, 9}, 4});
    end_frame(100);
    save(2, 1, 16, 1);
    assert_letters(frame_letters(read_sprite("a.aseprite", ""), 0), "Ww");
}

Test(import_aseprite, a_tile_map_layer_with_flips) {
    Bytes tiles = deflated_letters("....RGBY");
    PUT(&chunk, "dddwww..............wd", 0, 2, 2, 2, 2, 1, 0, (int64_t)tiles.size);
    end_chunk(0x2023, tiles);
    LAYER_CHUNK("map", VISIBLE, .type = TILE_MAP);
    Buffer cells = {0};
    PUT(&cells, "dddd", 1, 0x80000001, 0, 0x20000001);
    PUT(&chunk, "wwwbww.....wwwdddd..........", 0, 0, 0, 255, 3, 0, 4, 1, 32, 0x1fffffff, 0x80000000,
        0x40000000, 0x20000000);
    end_chunk(0x2005, deflated(&cells));
    end_frame(100);
    save(8, 2, 32, 1);
    assert_letters(frame_letters(read_sprite("a.aseprite", ""), 0), "RGGR..RBBYYB..GY");
}

Test(import_aseprite, blend_modes) {
    static const uint8_t reds[MIX_MODE_COUNT] = {
        [MIX_NORMAL] = 100,     [MIX_MULTIPLY] = 78,    [MIX_SCREEN] = 222,     [MIX_OVERLAY] = 188,
        [MIX_DARKEN] = 100,     [MIX_LIGHTEN] = 200,    [MIX_DODGE] = 255,      [MIX_BURN] = 115,
        [MIX_HARD_LIGHT] = 157, [MIX_SOFT_LIGHT] = 191, [MIX_DIFFERENCE] = 100, [MIX_EXCLUSION] = 144,
        [MIX_HUE] = 60,         [MIX_SATURATION] = 60,  [MIX_COLOUR] = 60,      [MIX_LUMINOSITY] = 240,
        [MIX_ADDITION] = 255,   [MIX_SUBTRACT] = 100,   [MIX_DIVIDE] = 255};
    Colour grey = {100, 100, 100, 255};
    for (MixMode mode = 0; mode < MIX_MODE_COUNT; mode++) {
        cr_expect_eq(aseprite_blend((Colour){200, 0, 0, 255}, grey, mode, 255).red, reds[mode], "%s",
                     aseprite_mode_names[mode]);
        cr_expect_eq(aseprite_blend((Colour){0}, grey, mode, 255).red, 100);
    }
}

Test(import_aseprite, a_pivot_that_moves_stays_at_the_origin) {
    LAYER_CHUNK("only", VISIBLE);
    add_slice("feet", 1, 2);
    add_slice("hand", 0, 0);
    add_cel(0, 1, 0, "R");
    end_frame(100);
    add_cel(0, 2, 0, "G");
    end_frame(100);
    save(3, 1, 32, 1);
    ReadSprite read = read_sprite_in(2026, "a.aseprite", "");
    cr_assert(read.sprite->pivot.x == 1 && read.sprite->pivot.y == 1);
    assert_letters(animation_letters(read), "all(.R. .G.)");
    assert_contains(read.messages, "the slice 'hand' is left out");
    read = read_sprite("a.aseprite", "origin_slice = \"hand\"");
    cr_assert_eq(read.sprite->pivot.x, 0);
    assert_letters(animation_letters(read), "all(.R. ..G)");
    cr_assert_str_empty(read.messages);
    assert_contains(read_sprite("a.aseprite", "origin_slice = \"toe\"").messages,
                    "no slice with a pivot named 'toe'");
}

Test(import_aseprite, every_cut_is_refused_and_no_changed_byte_goes_unreported) {
    save_hero();
    Bytes whole = scratch_read("a.aseprite");
    for (size_t size = 0; size < whole.size; size++) {
        scratch_write_bytes("b.ase", (Bytes){whole.data, size});
        ReadSprite read = read_sprite("b.ase", "");
        cr_assert(!read.was_read && strstr(read.messages, "'b.ase'") != NULL, "cut at %zu", size);
        uint8_t *changed = arena_copy(scratch_arena(), whole.data, whole.size);
        changed[size] ^= 0x83;
        scratch_write_bytes("b.ase", (Bytes){changed, whole.size});
        read = read_sprite("b.ase", "");
        cr_assert(read.was_read || read.messages[0] != '\0', "changed at %zu", size);
    }
}

Test(import_aseprite, a_build_shows_the_file_as_it_was_last_saved) {
    scratch_write("Game/G.TPF", "troglodyte project 2\nname = \"G\"\nlevel = \"L.TLF\"\n");
    scratch_write("Game/L.TLF", "troglodyte level 2\nname = \"L\"\nscene = \"S.TSF\"\n");
    scratch_write("Game/S.TSF", "troglodyte scene 2\nid = 1\nname = \"S\"\norientation = platform\ngrid = "
                                "8\nblock = 4 1\nsize = 1 1\n"
                                "use A = \"A.TOF\"\nuse B = \"B.TOF\"\nlayer 1 { object A { id = 1 }; object "
                                "B { id = 2; at = 3 0 } }\n");
    scratch_write("Game/A.TOF", "troglodyte object 2\nsprite { aseprite = \"../a.aseprite\" }\n");
    scratch_write("Game/B.TOF",
                  "troglodyte object 2\nsprite { aseprite = \"../a.aseprite\"; layers = \"hat\" }\n");
    save_hero();
    run_ok("trogc build Game --strict");
    assert_letters(overview(), "BRRB");
    LAYER_CHUNK("hat", VISIBLE);
    add_cel(0, 0, 0, "CM");
    end_frame(100);
    save(2, 1, 32, 1);
    run_ok("trogc build Game --strict");
    assert_letters(overview(), "CM.C");
}
