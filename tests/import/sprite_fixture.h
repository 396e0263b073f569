/* Reading a sprite that has `aseprite`, and saying in letters what it shows. */
#ifndef TESTS_IMPORT_SPRITE_FIXTURE_H
#define TESTS_IMPORT_SPRITE_FIXTURE_H

#include "formats/document/document.h"
#include "tests/import/fixture.h"
#include "trogc/import/external.h"

typedef struct {
    bool was_read;
    const Sprite *sprite;
    Image sheet; /* in the scratch arena */
    const char *messages;
} ReadSprite;

static inline ReadSprite read_sprite_in(int edition, const char *file, const char *keys) {
    Arena *arena = scratch_arena();
    DiagnosticList records;
    diagnostic_list_init(&records);
    Diagnostics scope = diagnostic_list_scope(&records, CODE_A2);
    scope.edition = edition;
    scratch_write("O.TOF", arena_format(arena, "troglodyte object 2\nsprite {\naseprite = \"%s\"\n%s\n}\n",
                                        file, keys));
    Object *object =
        document_read(arena, document_load(arena, "O.TOF", FILE_OBJECT, (Span){0}, &scope), &scope);
    ExternalFiles files = {0};
    ReadSprite read = {.sprite = object->sprite};
    read.was_read = external_read_aseprite(arena, "O.TOF", object->sprite, &files, &scope);
    if (read.was_read) {
        Image sheet = {0};
        Bytes png =
            files.images.count > 0 ? files.images.items[0].png : scratch_read(read.sprite->image.path);
        cr_assert(image_read_png(png, "sheet", &sheet, &scope));
        read.sheet = sheet;
        read.sheet.pixels = arena_copy(arena, sheet.pixels, sizeof(Colour) * sheet.width * sheet.height);
        image_free(&sheet);
    }
    read.messages = records_text(&records);
    diagnostic_list_free(&records);
    return read;
}

static inline ReadSprite read_sprite(const char *file, const char *keys) {
    return read_sprite_in(2027, file, keys);
}

static inline Colour frame_pixel(ReadSprite read, int32_t frame, int x, int y) {
    const FrameRegion *region = &read.sprite->regions.items[frame];
    x -= (int)region->offset.x;
    y -= (int)region->offset.y;
    bool is_inside = x >= 0 && y >= 0 && x < region->area.width && y < region->area.height;
    return is_inside
               ? read.sheet.pixels[((int)region->area.y + y) * read.sheet.width + (int)region->area.x + x]
               : (Colour){0};
}

/* Row after row, as letter_of gives them. */
static inline const char *frame_letters(ReadSprite read, int32_t frame) {
    cr_assert(read.was_read, "%s", read.messages);
    Size size = read.sprite->frame_size;
    char *letters = arena_allocate(scratch_arena(), (size_t)size.width * size.height + 1, 1);
    for (int pixel = 0; pixel < size.width * size.height; pixel++) {
        letters[pixel] = letter_of(frame_pixel(read, frame, pixel % size.width, pixel / size.width));
    }
    return letters;
}

/* Each animation as "name(letters letters ...)". */
static inline const char *animation_letters(ReadSprite read) {
    cr_assert(read.was_read, "%s", read.messages);
    const char *text = "";
    for (size_t index = 0; index < read.sprite->animations.count; index++) {
        const Animation *animation = &read.sprite->animations.items[index];
        text = arena_format(scratch_arena(), "%s%s(", text, animation->name);
        for (size_t place = 0; place < animation->frames.count; place++) {
            text = arena_format(scratch_arena(), "%s%s%s", text,
                                frame_letters(read, animation->frames.items[place]),
                                place + 1 < animation->frames.count ? " " : ")");
        }
    }
    return text;
}

/* The reverse of letter_of. */
static inline Colour colour_of(char letter) {
    static const char letters[] = ".BGCRMYW.bgcrmyw";
    long bits = strchr(letters, letter) - letters;
    return (Colour){(bits & 4) != 0 ? 255 : 0, (bits & 2) != 0 ? 255 : 0, (bits & 1) != 0 ? 255 : 0,
                    bits == 0  ? 0
                    : bits > 8 ? 128
                               : 255};
}

#define assert_letters(got, expected) cr_assert_str_eq((got), (expected), "got %s", (got))

#endif
