/* libtroglodyte: plays a Troglodyte pack inside your own program, which brings the window, input and sound.
 *
 * Compile with `pkg-config --cflags --libs troglodyte`. Games are independent of each other; use each from
 * one thread at a time. Strings are UTF-8. The library never prints or exits: it hands faults to your
 * callback.
 *
 * Later versions only add to this header: new functions, and new members at the end of structs. So never
 * declare, copy or index a struct that the library gives you by pointer. */
#ifndef TROGLODYTE_H
#define TROGLODYTE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define TROG_API __attribute__((visibility("default")))
#else
#define TROG_API
#endif

#define TROG_STEPS_PER_SECOND 60
#define TROG_SAMPLE_RATE 48000
#define TROG_SAMPLES_PER_STEP 1600 /* 800 pairs of left and right */

typedef struct TrogGame TrogGame;

/* A fault or a warning. Valid during the callback. */
typedef struct TrogDiagnostic {
    const char *code;     /* "D3" */
    const char *rule;     /* a name that never changes, such as "missing-file" */
    const char *severity; /* "critical", "noncritical" or "warning" */
    const char *message;
    const char *file; /* may be NULL, as may the two below */
    const char *hint;
    const char *details; /* such as a script's traceback */
    uint32_t line;       /* 0: none */
    int64_t object_id;   /* 0: none */
} TrogDiagnostic;

/* What your renderer can do with a TrogCommand, for TrogOptions.supports. */
#define TROG_SUPPORTS_BLEND 1u /* honours `blend` */
#define TROG_SUPPORTS_CLIP 2u  /* honours the clip box */

/* Write `TrogOptions options = {.size = sizeof options};`. Zero picks the default for every other member.
 * Callbacks run on the thread that calls the library, and must not call it themselves. */
typedef struct TrogOptions {
    size_t size;
    void (*report)(void *context, const TrogDiagnostic *diagnostic);
    void (*print)(void *context, const char *line, size_t length); /* a script's print, with no line end */
    void *context;
    uint64_t seed;
    const char *scene;       /* the name or id of the scene to start at; default: the first */
    const char *saved_game;  /* a slot to start from, in place of a scene */
    const char *save_folder; /* default: the game's own, in the user's data folder */
    size_t memory_budget;    /* bytes to keep of what can be read from the pack again */
    /* TROG_SUPPORTS_ flags. A frame that needs any other comes as one picture, drawn in software. */
    uint32_t supports;

    /* Give both to read packs from your own archive or memory, in place of files. `path` is the one given to
     * trog_open, or a later level's beside it. `pack_size` is negative if you have no such pack. `read_pack`
     * fills `bytes` from inside that size, and is false if it cannot. */
    int64_t (*pack_size)(void *context, const char *path);
    bool (*read_pack)(void *context, const char *path, uint64_t offset, void *bytes, size_t size);

    /* Give both to keep saved games yourself, in place of `save_folder`. A slot's name is any text, so do not
     * use it as a path. `read_save` gives NULL for an empty slot, or else bytes that stay valid until your
     * next callback. `write_save` replaces the slot with a copy of the bytes, or is false and leaves it as it
     * was; no bytes empty the slot. */
    const void *(*read_save)(void *context, const char *slot, size_t *size);
    bool (*write_save)(void *context, const char *slot, const void *bytes, size_t size);
    /* With those, for game.saves(): the name of a slot, the last written being number 0, or NULL past the
     * last. It stays valid until your next callback. */
    const char *(*save_name)(void *context, size_t number);
} TrogOptions;

/* The version of the library that is running, such as "1.0.0". */
TROG_API const char *trog_version(void);

/* Opens a pack and starts play. NULL after reporting a fault. `options` may be NULL. */
TROG_API TrogGame *trog_open(const char *pack_path, const TrogOptions *options);
/* Runs the scripts' `stop` handlers and frees everything. Accepts NULL. */
TROG_API void trog_close(TrogGame *game);

/* Plays one step. Writes its TROG_SAMPLES_PER_STEP samples of sound unless `samples` is NULL. False once play
 * has ended, by game.quit or by a fault. */
TROG_API bool trog_step(TrogGame *game, int16_t *samples);
TROG_API bool trog_failed(const TrogGame *game);
TROG_API int trog_exit_code(const TrogGame *game); /* as given to game.quit */

/* Input holds until you change it. These two are false if there is no such name. */
TROG_API bool trog_set_action(TrogGame *game, const char *action, bool down);  /* "jump" */
TROG_API bool trog_set_key(TrogGame *game, const char *key, bool down);        /* "Space", "pad:a" */
TROG_API void trog_set_pointer(TrogGame *game, double x, double y, bool down); /* in the game's pixels */

/* Pixels lie row by row from the top, four bytes each: red, green, blue, alpha, not premultiplied. */
typedef struct TrogImage {
    int32_t width;
    int32_t height;
    const uint8_t *pixels;
    uint64_t identity; /* equal only for equal pictures, in any frame or game: keep your texture under it */
} TrogImage;

/* What becomes of the pixel below, under a colour of alpha `a`. */
#define TROG_BLEND_NORMAL 0   /* below * (1 - a) + colour * a */
#define TROG_BLEND_ADD 1      /* below + colour * a */
#define TROG_BLEND_MULTIPLY 2 /* below * (1 - a) + below * colour * a */

/* A part of an image, or a filled box, to blend over what is already there. */
typedef struct TrogCommand {
    const TrogImage *image; /* NULL: a box of the source's size and the tint's colour */
    int32_t source_x;       /* the source lies inside the image */
    int32_t source_y;
    int32_t source_width;
    int32_t source_height;
    /* The point (u, v) from the source's top-left corner goes to (xx * u + xy * v + x, yx * u + yy * v + y).
     */
    double xx;
    double xy;
    double x;
    double yx;
    double yy;
    double y;
    uint8_t tint[4]; /* multiplies red, green, blue and alpha; 255 changes nothing */
    int32_t blend;   /* a TROG_BLEND_ value */
    int32_t clip_x;  /* the command changes nothing outside this box, which lies inside the frame */
    int32_t clip_y;
    int32_t clip_width;
    int32_t clip_height;
} TrogCommand;

typedef struct TrogFrame {
    int32_t width;
    int32_t height;
    uint8_t background[4];
    size_t command_count;
} TrogFrame;

/* Lists what the screen shows now; NULL after a fault. Drawing never changes play. The frame and its images'
 * pixels are valid until the next call on the game other than trog_command. */
TROG_API const TrogFrame *trog_draw(TrogGame *game);
/* A command of that frame, from back to front; NULL past the last. Valid until the next call on the game. */
TROG_API const TrogCommand *trog_command(TrogGame *game, size_t index);
/* Draws the screen in software, as trogplay does; NULL after a fault. Valid until the next trog_render. */
TROG_API const TrogImage *trog_render(TrogGame *game);

typedef struct TrogObject {
    int64_t id; /* its Scene_ID */
    const char *type;
    const char *name;  /* may be NULL */
    const char *state; /* may be NULL */
    int32_t layer;
    double x;
    double y;
} TrogObject;

/* Lists the objects of the current scene as they are now, and gives their number. If it cannot, it gives 0
 * and trog_problem says why. */
TROG_API size_t trog_list_objects(TrogGame *game);
/* One of that list, in Scene_ID order; NULL past the last. Valid until the next trog_list_objects. */
TROG_API const TrogObject *trog_object(TrogGame *game, size_t index);

#define TROG_NIL 0
#define TROG_BOOLEAN 1
#define TROG_NUMBER 2
#define TROG_STRING 3
#define TROG_TABLE 4

/* A copy of a script's value. What is not plain data comes as a string, such as "<function>", "<object 7>" or
 * "<nan>". Members that do not apply to its kind are zero. */
typedef struct TrogValue {
    int32_t kind; /* one of the five above */
    bool boolean;
    double number;
    int64_t integer;  /* the same number, exactly, if the script holds it as an integer */
    const char *text; /* a NUL follows it */
    size_t length;    /* the bytes of a string, or the items of a table */
    const char *key;  /* of an item of a table that is not a list */
} TrogValue;

/* Read `game.vars.name`, and a field or member of an object in the current scene; id 0 is the scene's `self`.
 * A NULL name gives the table of all vars, or all fields. NULL if they cannot: trog_problem says why. The
 * value is valid until the next call of either. */
TROG_API const TrogValue *trog_read_var(TrogGame *game, const char *name);
TROG_API const TrogValue *trog_read_field(TrogGame *game, int64_t object_id, const char *name);
/* NULL past the last item, or if the value is not a table. Valid as long as the table. */
TROG_API const TrogValue *trog_item(const TrogValue *table, size_t index);

/* Change the object with that Scene_ID in the current scene. When these are false, trog_problem says why.
 * `text` is a component as an object file has it, such as "collider { box = 0 0 8 8 }"; its paths start at
 * the project's folder and must be in the pack. */
TROG_API bool trog_add_component(TrogGame *game, int64_t object_id, const char *text);
/* `component` is "sprite", "collider", "caption", "light", "emitter", "sound" or "script". `name` picks one
 * of the last three, or is NULL. */
TROG_API bool trog_drop_component(TrogGame *game, int64_t object_id, const char *component, const char *name);
/* Valid until the next call on the game. */
TROG_API const char *trog_problem(TrogGame *game);

#ifdef __cplusplus
}
#endif

#endif
