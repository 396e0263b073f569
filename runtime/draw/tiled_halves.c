/* Where a flipped tile lies exactly between two pixels, Tiled's export loses its first line of pixels and
 * moves the others up to take its place. A mirrored tile repeats its last line, and a turned one leaves a
 * gap. */
#include "runtime/draw/planes.h"

/* `length` lines of the flipped picture, from line `from`, drawn from line `to`. */
typedef struct {
    double from;
    double to;
    double length;
} Strip;

typedef struct {
    Strip items[2];
    int count;
} Strips;

static Strips strips_along(double position, double length, bool slips, bool repeats) {
    if (!slips || position - floor(position) != 0.5) {
        return (Strips){{{0, 0, length}}, 1};
    }
    return (Strips){{{1, 0, length - 1}, {length - 1, length - 1, 1}}, repeats ? 2 : 1};
}

/* The part of the source that a part of the flipped picture shows. */
static Box source_of(Box part, Box source, Box target, Cell cell) {
    if (cell & CELL_FLIP_HORIZONTAL) {
        part.x = target.width - part.x - part.width;
    }
    if (cell & CELL_FLIP_VERTICAL) {
        part.y = target.height - part.y - part.height;
    }
    if (cell & CELL_FLIP_DIAGONAL) {
        part = (Box){part.y, part.x, part.height, part.width};
    }
    return (Box){source.x + part.x, source.y + part.y, part.width, part.height};
}

void tile_add_as_tiled(DrawList *list, const DrawCommand *command, Box box, Box target, Cell cell) {
    bool horizontal = (cell & CELL_FLIP_HORIZONTAL) != 0;
    bool vertical = (cell & CELL_FLIP_VERTICAL) != 0;
    bool diagonal = (cell & CELL_FLIP_DIAGONAL) != 0;
    Box whole = source_of((Box){0, 0, target.width, target.height}, command->source, target, cell);
    if (whole.width != command->source.width || whole.height != command->source.height) {
        draw_list_add(list, command);
        return;
    }
    bool is_turned = diagonal && horizontal != vertical;
    Strips across = strips_along(box.x, target.width, diagonal ? vertical : horizontal, !is_turned);
    Strips down = strips_along(box.y, target.height, diagonal ? horizontal : vertical, !is_turned);
    for (const Strip *rows = down.items; rows < down.items + down.count; rows++) {
        for (const Strip *columns = across.items; columns < across.items + across.count; columns++) {
            DrawCommand piece = *command;
            piece.source = source_of((Box){columns->from, rows->from, columns->length, rows->length},
                                     command->source, target, cell);
            piece.transform = transform_into(
                (Box){target.x + columns->to, target.y + rows->to, columns->length, rows->length},
                piece.source, cell);
            draw_list_add(list, &piece);
        }
    }
}
