/* Making a sheet of frames that exist only as layers. */
#include <math.h>
#include <string.h>

#include "base/int_map.h"
#include "base/limits.h"
#include "base/path.h"
#include "trogc/import/common/images.h"
#include "trogc/import/sprite/sprite.h"

typedef struct Cutout {
    Box bounds; /* on the canvas */
    Colour *pixels;
    const struct Cutout *original; /* the first with the same pixels, which may be itself */
    Vector place;                  /* in the sheet */
} Cutout;

typedef struct {
    Timeline *timeline;
    Arena arena;
    Cutout *cutouts; /* one for each frame */
    IntMap by_hash;
    double pixel_count; /* of the originals */
    double widest;
} Sheet;

/* An empty frame keeps one pixel, because a region must have an area. */
static Box trimmed_bounds(const Image *canvas) {
    int32_t left = canvas->width;
    int32_t top = -1;
    int32_t right = 0;
    int32_t bottom = 0;
    for (int32_t y = 0; y < canvas->height; y++) {
        for (int32_t x = 0; x < canvas->width; x++) {
            if (canvas->pixels[(size_t)y * canvas->width + x].alpha != 0) {
                left = x < left ? x : left;
                right = x > right ? x : right;
                top = top < 0 ? y : top;
                bottom = y;
            }
        }
    }
    return top < 0 ? (Box){0, 0, 1, 1} : (Box){left, top, right - left + 1, bottom - top + 1};
}

static Bytes bytes_of(const Cutout *cutout) {
    return (Bytes){(const uint8_t *)cutout->pixels,
                   (size_t)(cutout->bounds.width * cutout->bounds.height) * sizeof(Colour)};
}

static bool report_size(const Timeline *timeline) {
    return importer_error(timeline->importer, &rule_import_limit, timeline->span,
                          "split it into smaller files",
                          "the frames need more pixels than an image can have");
}

/* Spoils the canvas, whose start serves to bring the trimmed rows together. */
static bool cut_out(Sheet *sheet, Image *canvas, Cutout *cutout) {
    Box bounds = trimmed_bounds(canvas);
    size_t width = (size_t)bounds.width;
    for (size_t row = 0; row < (size_t)bounds.height; row++) {
        memmove(canvas->pixels + row * width,
                canvas->pixels + ((size_t)bounds.y + row) * canvas->width + (size_t)bounds.x,
                width * sizeof(Colour));
    }
    *cutout = (Cutout){.bounds = bounds, .pixels = canvas->pixels, .original = cutout};
    Bytes bytes = bytes_of(cutout);
    uint64_t hash = hash_bytes(bytes).low;
    const Cutout *twin = int_map_get(&sheet->by_hash, hash);
    if (twin != NULL && twin->bounds.width == bounds.width && bytes_equal(bytes_of(twin), bytes)) {
        cutout->original = twin;
        return true;
    }
    sheet->pixel_count += bounds.width * bounds.height;
    sheet->widest = fmax(sheet->widest, bounds.width);
    if (sheet->pixel_count > TROG_MAX_IMAGE_PIXELS) {
        return report_size(sheet->timeline);
    }
    cutout->pixels = arena_copy(&sheet->arena, bytes.data, bytes.size);
    return cutout->pixels != NULL && (int_map_put(&sheet->by_hash, hash, cutout) ||
                                      diagnose_out_of_memory(sheet->timeline->importer->diagnostics));
}

static bool draw_frames(Sheet *sheet, FramePainter *paint, void *context) {
    const Timeline *timeline = sheet->timeline;
    uint64_t area = (uint64_t)timeline->canvas.width * timeline->canvas.height;
    if (area > TROG_MAX_IMAGE_PIXELS || area * timeline->frames.count > ASEPRITE_MOST_PIXELS_DRAWN) {
        return report_size(timeline);
    }
    Image canvas = {0};
    bool drawn = image_allocate(&canvas, timeline->canvas, timeline->importer->diagnostics);
    for (size_t index = 0; drawn && index < timeline->frames.count; index++) {
        memset(canvas.pixels, 0, area * sizeof(Colour));
        drawn = paint(context, index, &canvas) && cut_out(sheet, &canvas, &sheet->cutouts[index]);
    }
    image_free(&canvas);
    return drawn;
}

/* Fills rows from the left, to about a square. */
static bool lay_out(Sheet *sheet, Size *size) {
    double row_width = fmax(sheet->widest, ceil(sqrt(sheet->pixel_count)));
    Vector next = {0, 0};
    Vector extent = {0, 0};
    for (Cutout *cutout = sheet->cutouts; cutout < sheet->cutouts + sheet->timeline->frames.count; cutout++) {
        if (cutout->original == cutout) {
            cutout->place = next.x + cutout->bounds.width > row_width ? (Vector){0, extent.y} : next;
            next = (Vector){cutout->place.x + cutout->bounds.width, cutout->place.y};
            extent = (Vector){fmax(extent.x, next.x), fmax(extent.y, next.y + cutout->bounds.height)};
        }
    }
    *size = (Size){(int32_t)extent.x, (int32_t)extent.y};
    return image_size_allowed(size->width, size->height) || report_size(sheet->timeline);
}

static void paste(const Sheet *sheet, const Cutout *cutout, Image *image) {
    Timeline *timeline = sheet->timeline;
    Vector place = cutout->original->place;
    size_t width = (size_t)cutout->bounds.width;
    for (size_t row = 0; cutout->original == cutout && row < (size_t)cutout->bounds.height; row++) {
        memcpy(image->pixels + ((size_t)place.y + row) * image->width + (size_t)place.x,
               cutout->pixels + row * width, width * sizeof(Colour));
    }
    FrameRegion *region = LIST_PUSH(timeline->importer->arena, &timeline->sprite->regions);
    if (region != NULL) {
        *region = (FrameRegion){importer_origin(timeline->importer, timeline->span),
                                {place.x, place.y, cutout->bounds.width, cutout->bounds.height},
                                {cutout->bounds.x, cutout->bounds.y}};
    }
}

void timeline_draw_sheet(Timeline *timeline, FramePainter *paint, void *context) {
    if (timeline->only_measures) {
        return;
    }
    Importer *importer = timeline->importer;
    Sheet sheet = {.timeline = timeline, .arena = {.sink = importer->diagnostics->sink}};
    sheet.cutouts = arena_allocate(&sheet.arena, timeline->frames.count, sizeof(Cutout));
    Size size = {0, 0};
    Image image = {0};
    if (sheet.cutouts != NULL && draw_frames(&sheet, paint, context) && lay_out(&sheet, &size) &&
        image_allocate(&image, size, importer->diagnostics)) {
        for (size_t index = 0; index < timeline->frames.count; index++) {
            paste(&sheet, &sheet.cutouts[index], &image);
        }
        timeline->image = map_image_of_pixels(importer, "frames", &image, timeline->span);
    } else {
        importer_fail(importer);
    }
    image_free(&image);
    int_map_free(&sheet.by_hash);
    arena_free(&sheet.arena);
}
