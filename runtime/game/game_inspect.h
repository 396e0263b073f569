/* Looking into and changing a running game, for the link to the editor. Call between steps.
 *
 * The states are those of game_hml. Everything here acts on the topmost scene, and id 0 is that scene's own
 * `self`. A request that cannot be met returns false, appends why to `problem` and leaves the game playing;
 * but a fault in a handler that it sets off (`init`, `start`, `stop`) ends play as usual. */
#ifndef RUNTIME_GAME_GAME_INSPECT_H
#define RUNTIME_GAME_GAME_INSPECT_H

#include "runtime/game/game.h"
#include "runtime/script/watcher.h"
#include "runtime/world/world.h"

/* [{"state_id", "kind", "name"}], from the bottom of the stack. */
bool game_list_states(Game *game, Buffer *json);
/* [{"id", "type", "name", "layer", "state", "x", "y"}], in Scene_ID order. */
bool game_list_objects(Game *game, Buffer *json, Buffer *problem);
/* The object as game_dump_state gives it: its members, "scripts" and "fields". */
bool game_read_object(Game *game, int64_t id, Buffer *json, Buffer *problem);
/* Sets a member or a field as a script would; a NULL value is nil. */
bool game_set_field(Game *game, int64_t id, const char *name, const Value *value, Buffer *problem);
bool game_read_vars(Game *game, Buffer *json, Buffer *problem);
bool game_set_var(Game *game, const char *name, const Value *value, Buffer *problem);
/* Layer 0 means 1. */
bool game_spawn(Game *game, const char *type, Vector position, int layer, int64_t *id, Buffer *problem);
bool game_remove(Game *game, int64_t id, Buffer *problem);
/* `text` is one component as an object file has it, such as `collider { box = 0 0 8 8 }`. Its paths are names
 * in the pack. */
bool game_add_component(Game *game, int64_t id, const char *text, Buffer *problem);
/* As self:drop; `name` may be NULL. */
bool game_drop_component(Game *game, int64_t id, const char *component, const char *name, Buffer *problem);
/* Ends any camera.follow. The view stays inside the scene, unless the game is only being viewed. */
bool game_move_camera(Game *game, Camera camera, Buffer *problem);
/* NULL if there is no scene. Valid until the next step or change. */
World *game_world(Game *game);
struct Stage *game_stage(Game *game); /* likewise */

void game_watch(Game *game, GameWatcher watcher);

/* In place of game_start: shows a scene as designed. No script runs, nothing moves or sounds, and the camera
 * may leave the scene. */
bool game_start_viewing(Game *game, const char *scene);

/* Opens the rebuilt packs and carries the state of play over as a saved game would, leaving out what cannot
 * be saved. Gives the new game and closes the old one, whose Hml and Input end with it. On failure it reports
 * why and gives NULL, and the old game can go on. */
Game *game_reload(Game *game);

#endif
