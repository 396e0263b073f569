/* A game for Windows: the player as a windowed program, with the game's icon, title and version as its
 * resources. Microsoft's "PE Format" and "VS_VERSIONINFO structure" give the layouts. */
#include <stdlib.h>
#include <string.h>

#include "base/encodings.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/platform/os.h"
#include "base/strings.h"
#include "trogc/export/executable.h"
#include "trogc/export/icon.h"
#include "trogc/export/target.h"

enum {
    RESOURCE_ICON = 3,
    RESOURCE_ICON_GROUP = 14,
    RESOURCE_VERSION = 16
};

/* Explorer's sizes. It would blur pixel art, were it left to scale one picture. */
static const int32_t icon_sides[] = {16, 32, 48, 256};

typedef struct {
    Resource items[COUNT_OF(icon_sides) + 2];
    size_t count;
} Resources;

static Buffer *add_resource(Resources *resources, uint16_t type, uint16_t id) {
    resources->items[resources->count] = (Resource){.type = type, .id = id};
    return &resources->items[resources->count++].bytes;
}

static bool add_icon(Resources *resources, const Image *icon, const Diagnostics *diagnostics) {
    Buffer group = {0};
    buffer_write_u16(&group, 0);
    buffer_write_u16(&group, 1); /* icons, not cursors */
    buffer_write_u16(&group, COUNT_OF(icon_sides));
    bool added = true;
    for (size_t index = 0; added && index < COUNT_OF(icon_sides); index++) {
        uint16_t id = (uint16_t)(index + 1);
        Buffer *png = add_resource(resources, RESOURCE_ICON, id);
        added = icon_write_png(png, icon, icon_sides[index], diagnostics);
        buffer_append_repeated(&group, (char)(icon_sides[index] % 256), 2); /* width and height */
        buffer_write_u16(&group, 0);                                        /* no palette */
        buffer_write_u16(&group, 1);                                        /* planes */
        buffer_write_u16(&group, 32);                                       /* bits in a pixel */
        buffer_write_u32(&group, (uint32_t)png->size);
        buffer_write_u16(&group, id);
    }
    *add_resource(resources, RESOURCE_ICON_GROUP, 1) = group;
    return added;
}

/* With its final NUL. Gives the number of 16-bit units. */
static size_t write_utf16(Buffer *out, const char *text) {
    size_t start = out->size;
    utf16_from_utf8(out, bytes_of_text(text), false);
    buffer_write_u16(out, 0);
    return (out->size - start) / 2;
}

static void align(Buffer *out) {
    buffer_append_repeated(out, 0, -out->size % 4);
}

/* The version is a tree of blocks. Each has its size, the size of its value, a key, the value and its
 * children. */
static size_t begin_block(Buffer *out, const char *key, bool is_text) {
    align(out);
    size_t start = out->size;
    buffer_write_u32(out, 0);
    buffer_write_u16(out, is_text);
    write_utf16(out, key);
    align(out);
    return start;
}

static void end_block(Buffer *out, size_t start, size_t value_size) {
    executable_patch(out, start, (uint32_t)((out->size - start) | value_size << 16));
}

static void write_text_block(Buffer *out, const char *key, const char *text) {
    if (text) {
        size_t start = begin_block(out, key, true);
        end_block(out, start, write_utf16(out, text));
    }
}

/* The first four numbers of a version such as "v1.2-beta3", up to anything that is not a dot. */
static void write_version_numbers(Buffer *out, const char *version) {
    uint16_t numbers[4] = {0};
    const char *next = version ? version + strcspn(version, "0123456789") : "";
    for (size_t index = 0; index < COUNT_OF(numbers) && char_is_digit(*next); index++) {
        char *end = NULL;
        unsigned long long number = strtoull(next, &end, 10);
        numbers[index] = number < UINT16_MAX ? (uint16_t)number : UINT16_MAX;
        next = end + (*end == '.');
    }
    buffer_write_u32(out, (uint32_t)numbers[0] << 16 | numbers[1]);
    buffer_write_u32(out, (uint32_t)numbers[2] << 16 | numbers[3]);
}

static size_t write_fixed_info(Buffer *out, const char *version) {
    /* The mask of flags, the flags, Windows NT, an application, no subtype and no date. */
    static const uint32_t rest[] = {0x3f, 0, 0x40004, 1, 0, 0, 0};
    size_t start = out->size;
    buffer_write_u32(out, 0xfeef04bd);
    buffer_write_u32(out, 0x10000);
    write_version_numbers(out, version); /* of the file */
    write_version_numbers(out, version); /* of the product */
    for (size_t index = 0; index < COUNT_OF(rest); index++) {
        buffer_write_u32(out, rest[index]);
    }
    return out->size - start;
}

static void write_version(Buffer *out, const Project *project, const char *file_name) {
    size_t root = begin_block(out, "VS_VERSION_INFO", false);
    size_t fixed_size = write_fixed_info(out, project->version);

    size_t strings = begin_block(out, "StringFileInfo", true);
    size_t table = begin_block(out, "040904b0", true); /* the language and code page below */
    write_text_block(out, "FileDescription", project_title(project));
    write_text_block(out, "FileVersion", project->version);
    write_text_block(out, "OriginalFilename", file_name);
    write_text_block(out, "ProductName", project_title(project));
    write_text_block(out, "ProductVersion", project->version);
    end_block(out, table, 0);
    end_block(out, strings, 0);

    size_t variables = begin_block(out, "VarFileInfo", true);
    size_t translation = begin_block(out, "Translation", false);
    buffer_write_u16(out, RESOURCE_LANGUAGE);
    buffer_write_u16(out, 1200); /* UTF-16 */
    end_block(out, translation, 4);
    end_block(out, variables, 0);
    end_block(out, root, fixed_size);
}

static bool make_program(const Export *export, const char *player, const char *name, Buffer *program) {
    const Diagnostics *diagnostics = export->bundle.diagnostics;
    int error = os_read_file(player, TROG_MAX_MEDIA_BYTES, program);
    if (error) {
        return diagnose_system(diagnostics, "read", player, error);
    }
    Resources resources = {0};
    bool made = !export->icon.pixels || add_icon(&resources, &export->icon, diagnostics);
    write_version(add_resource(&resources, RESOURCE_VERSION, 1), export->project, name);
    made = made && executable_make_windowed(program, player, resources.items, resources.count, diagnostics);
    for (size_t index = 0; index < resources.count; index++) {
        buffer_free(&resources.items[index].bytes);
    }
    return made;
}

static bool add_game(Export *export) {
    Arena *arena = export->bundle.arena;
    const char *player = path_join(arena, export->player_folder, target_windows.program);
    const char *name = arena_format(arena, "%s.exe", export->project->name);
    Buffer program = {0};
    bool added = player && name && make_program(export, player, name, &program) && export_add_packs(export) &&
                 bundle_add_buffer(&export->bundle, name, &program, true);
    buffer_free(&program);
    return added;
}

const Target target_windows = {.name = "windows",
                               .program = "trogplay.exe",
                               .add_game = add_game,
                               .runner = "wine",
                               .how_to_play = "run"};
