/* What the link's commands are made of. commands.c holds the table. */
#ifndef RUNTIME_PLAYER_LINK_COMMANDS_H
#define RUNTIME_PLAYER_LINK_COMMANDS_H

#include "base/json.h"
#include "formats/link/message.h"
#include "runtime/game/game_inspect.h"
#include "runtime/player/link/server.h"
#include "runtime/player/player.h"

#define MOST_BREAKPOINTS 64

typedef struct {
    int64_t id; /* 0: any object */
    bool on_state;
    char *name; /* owned */
} Breakpoint;

typedef struct {
    Player *player;
    Server *server;
    const char *token;
    struct {
        bool greeted;
        bool owns_player;
    } connections[SERVER_MOST_CONNECTIONS];
    Breakpoint breakpoints[MOST_BREAKPOINTS];
    size_t breakpoint_count;
    const Breakpoint *hit; /* the one that paused the game, or NULL */
    int64_t hit_id;
    Buffer lines;       /* JSON strings with commas between, not yet fetched */
    Buffer faults;      /* the same for records */
    size_t fault_count; /* of the reporter's records, those that have gone to `faults` */
    char *pack_path;    /* owned; NULL: the command line's */
    Image frame;        /* kept for its memory */
    bool keeps_sound;
    Buffer sound; /* not yet fetched */
} Link;

typedef struct {
    Link *link;
    Player *player;
    int connection;
    Arena *arena;
    const LinkMessage *message; /* its options fit the command's row */
    Buffer reply;
    JsonWriter *json; /* writes into the reply */
    Buffer problem;
} Request;

typedef enum {
    PARAMETER_FLAG,
    PARAMETER_TEXT,
    PARAMETER_INTEGER,
    PARAMETER_NUMBER
} ParameterKind;

/* A list of these ends with a NULL name. */
typedef struct {
    const char *name;
    ParameterKind kind;
    bool required;
    double minimum;
    double maximum;
} Parameter;

typedef struct {
    const char *name;
    const Parameter *parameters; /* may be NULL */
    const char *help;
    /* Fills in the reply, or gives false with the problem. */
    bool (*run)(Request *request);
    bool takes_content;
} LinkCommand;

/* Finds the command, checks the options against its row, and runs it. */
bool request_run(Request *request);

bool request_refuse(Request *request, const char *format, ...) PRINTF_LIKE(2); /* gives false */
/* Refuses with the first error among the records. */
bool request_refuse_with(Request *request, const DiagnosticList *records);
bool request_has(const Request *request, const char *name);
const char *request_text(const Request *request, const char *name); /* NULL if not given */
double request_number(const Request *request, const char *name, double otherwise);
/* The top scene; NULL after refusing. */
World *request_world(Request *request);

/* link.c */
bool run_hello(Request *request);
bool run_output(Request *request);
/* Keeps the reporter's records for `output`, then clears them. */
void link_forget_faults(Link *link);

/* play_commands.c */
bool run_status(Request *request);
bool run_pause(Request *request);
bool run_resume(Request *request);
bool run_step(Request *request);
bool run_break(Request *request);
bool run_open(Request *request);
bool run_reload(Request *request);
bool run_shutdown(Request *request);
void link_clear_breakpoints(Link *link);

/* input_commands.c */
bool run_input(Request *request);
bool run_key(Request *request);
bool run_unplug(Request *request);
bool run_pointer(Request *request);

/* object_commands.c */
bool run_states(Request *request);
bool run_objects(Request *request);
bool run_inspect(Request *request);
bool run_dump(Request *request);
bool run_set(Request *request);
bool run_spawn(Request *request);
bool run_remove(Request *request);
bool run_add(Request *request);
bool run_drop(Request *request);
bool run_camera(Request *request);

/* view_commands.c */
bool run_frame(Request *request);
bool run_outlines(Request *request);
void link_put_base64(JsonWriter *json, Bytes bytes);

/* preview_commands.c */
bool run_sound(Request *request);
bool run_animate(Request *request);
void link_keep_sound(Link *link, const int16_t *samples); /* of one step */

#endif
