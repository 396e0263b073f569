#include "editor/sprite_frame.h"

#include "base/path.h"
#include "base/strings.h"
#include "editor/whole_type.h"
#include "trogc/image/image_file.h"
#include "trogc/import/external.h"

#define MOST_SHEET_BYTES ((size_t)256 << 20)

static bool read_sheet(const char *path, const ExternalFiles *files, Image *sheet) {
    for (size_t index = 0; index < files->images.count; index++) {
        if (string_equal(files->images.items[index].path, path)) {
            return image_file_read(files->images.items[index].png, path, sheet, UNHEARD);
        }
    }
    Buffer contents = {0};
    bool was_read = os_read_file(path, MOST_SHEET_BYTES, &contents) == 0 &&
                    image_file_read(buffer_bytes(&contents), path, sheet, UNHEARD);
    buffer_free(&contents);
    return was_read;
}

static bool lies_within(const Image *image, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < image->width && y < image->height;
}

static void copy_region(Image *frame, const Image *sheet, const FrameRegion *region) {
    for (int32_t y = 0; y < frame->height; y++) {
        for (int32_t x = 0; x < frame->width; x++) {
            int32_t across = x - (int32_t)region->offset.x;
            int32_t down = y - (int32_t)region->offset.y;
            int32_t column = (int32_t)region->area.x + across;
            int32_t row = (int32_t)region->area.y + down;
            if (across >= 0 && down >= 0 && across < region->area.width && down < region->area.height &&
                lies_within(sheet, column, row)) {
                frame->pixels[(size_t)y * frame->width + x] =
                    sheet->pixels[(size_t)row * sheet->width + column];
            }
        }
    }
}

static bool write_frame(Arena *arena, const char *object_path, Sprite *sprite, Buffer *png) {
    ExternalFiles files = {0};
    if (!external_read_aseprite(arena, object_path, sprite, &files, UNHEARD) ||
        (size_t)sprite->frame >= sprite->regions.count ||
        !image_size_allowed(sprite->frame_size.width, sprite->frame_size.height)) {
        return false;
    }
    const char *path = path_beside(arena, object_path, sprite->image.path);
    Image sheet = {0};
    Image frame = {0};
    bool is_drawn =
        path && read_sheet(path, &files, &sheet) && image_allocate(&frame, sprite->frame_size, UNHEARD);
    if (is_drawn) {
        copy_region(&frame, &sheet, &sprite->regions.items[sprite->frame]);
    }
    bool written = is_drawn && image_write_png_quickly(png, &frame, UNHEARD);
    image_free(&frame);
    image_free(&sheet);
    return written;
}

bool sprite_frame_write_png(Editor *editor, const char *name, Buffer *png) {
    Arena arena = {0};
    mutex_lock(&editor->lock);
    const char *path = folder_resolve(&editor->workspace.folder, &arena, name);
    const Object *object = path ? whole_type_read(&editor->workspace, &arena, name) : NULL;
    mutex_unlock(&editor->lock);
    bool written = object && object->sprite && object->sprite->aseprite.path &&
                   write_frame(&arena, path, object->sprite, png);
    arena_free(&arena);
    return written;
}
