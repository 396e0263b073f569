/* What `draw` handlers put over the scene.
 *
 * The handlers run once at the end of each step and their calls are recorded; a host that draws replays the
 * record. So not even a handler that sets a field or a local can tell whether or how often the host draws. */
#include <string.h>

#include "base/limits.h"
#include "runtime/draw/draw_world.h"
#include "runtime/draw/sprites.h"
#include "runtime/script/api.h"

#define LARGEST_OVERLAY_BYTES (64 * TROG_MIB)

typedef enum {
    MARK_BOX,
    MARK_SPRITE,
    MARK_TEXT
} MarkKind;

typedef struct {
    MarkKind kind;
    size_t text_size; /* the text follows the mark */
    Vector position;
    union {
        struct {
            Box box;
            Colour colour;
        };
        Entity sprite; /* only its looks count */
        TextLook look;
    };
} Mark;

static void add_mark(lua_State *lua, const Mark *mark, const void *text) {
    Buffer *overlay = &stage_of(lua)->overlay.marks;
    stage_check_memory(lua, overlay->size + mark->text_size, LARGEST_OVERLAY_BYTES, "one frame's gfx calls");
    buffer_append(overlay, mark, sizeof *mark);
    buffer_append(overlay, text, mark->text_size);
    if (overlay->failed) {
        stage_out_of_memory(lua);
    }
}

void overlay_add_box(lua_State *lua, Box box, Colour colour) {
    add_mark(lua, &(Mark){.kind = MARK_BOX, .box = box, .colour = colour}, "");
}

void overlay_add_sprite(lua_State *lua, const Entity *look, Vector position) {
    add_mark(lua, &(Mark){.kind = MARK_SPRITE, .position = position, .sprite = *look}, "");
}

void overlay_add_text(lua_State *lua, Bytes text, Vector position, const TextLook *look) {
    add_mark(lua, &(Mark){.kind = MARK_TEXT, .text_size = text.size, .position = position, .look = *look},
             text.data);
}

void overlay_record(lua_State *lua) {
    Stage *stage = stage_of(lua);
    Session *session = stage->session;
    stage->overlay.marks.size = 0;
    stage->overlay.recorded = true;
    if (!stage->self->draws && stage->counts.drawing == 0) {
        return;
    }
    /* Drawing has random numbers of its own, so that adding a sparkle does not change a recorded game. */
    RandomState random = session->random;
    random_seed(&session->random, ~session->seed + (uint64_t)stage->world.steps);
    stage->phase = STAGE_DRAW;
    sandbox_progress(stage->sandbox);
    actor_call(lua, stage->self, HANDLER_DRAW, 0);
    size_t left = stage->counts.drawing;
    for (size_t index = 0; left > 0 && index < stage->world.entities.count; index++) {
        Actor *actor = actor_at(stage, index);
        if (actor->draws) {
            left--;
            sandbox_progress(stage->sandbox);
            actor_call(lua, actor, HANDLER_DRAW, 0);
        }
    }
    stage->phase = STAGE_PLAY;
    session->random = random;
}

static int record_first_overlay(lua_State *lua) {
    overlay_record(lua);
    return 0;
}

static bool replay(const Stage *stage, DrawList *list) {
    Cursor cursor = {.bytes = buffer_bytes(&stage->overlay.marks)};
    while (cursor_left(&cursor) > 0) {
        Mark mark;
        memcpy(&mark, cursor_read_bytes(&cursor, sizeof mark).data, sizeof mark);
        Bytes text = cursor_read_bytes(&cursor, mark.text_size);
        if (mark.kind == MARK_BOX) {
            draw_list_add_box(list, mark.box, mark.colour);
        } else if (mark.kind == MARK_SPRITE) {
            draw_sprite_on_screen(list, &stage->world, &mark.sprite, mark.position);
        } else if (!fonts_draw(stage->session->fonts, list, text, mark.position, &mark.look)) {
            return false;
        }
    }
    return true;
}

bool stage_draw(Stage *stage, DrawList *list) {
    if (!stage->overlay.recorded && !stage_run(stage, record_first_overlay, NULL)) {
        return false;
    }
    draw_world(list, &stage->world);
    return replay(stage, list);
}
