/* Removed objects in a saved game. One that a field still holds comes back as a removed object, since nil in
 * its place would leave a hole in a list. */
#include "base/limits.h"
#include "runtime/save/format1/codec.h"
#include "runtime/script/api.h"

/* The string lives as long as the actor at the top of the stack. */
static const char *decode_word(Decoder *decoder, int user_value) {
    decode_plain(decoder);
    const char *word = api_to_name(decoder->lua, -1);
    decode_check(decoder, word || lua_isnil(decoder->lua, -1));
    lua_setiuservalue(decoder->lua, -2, user_value);
    return word;
}

bool decode_remains(Decoder *decoder) {
    lua_State *lua = decoder->lua;
    Stage *stage = stage_of(lua);
    int table = lua_gettop(lua);
    int64_t id = decode_id(decoder);
    int64_t layer = decode_count(decoder, TROG_MAX_LAYERS);
    decode_check(decoder, id > 0 && layer > 0);
    const char *type = decode_name(decoder);
    const Kind *kind = kind_find(lua, type, decode_name(decoder));
    lua_pushvalue(lua, table);
    Actor *actor = lua_newuserdatauv(lua, sizeof *actor, 2);
    const char *name = decode_word(decoder, 1);
    const char *state = decode_word(decoder, 2);
    if (kind) {
        *actor = (Actor){.table = lua_topointer(lua, table), .kind = kind, .spawner = -1};
        Entity *entity = &actor->entity;
        entity_init(entity, kind->object, NULL, (int)layer, stage->world.steps);
        entity->id = id;
        entity->name = name;
        entity->state = state;
        entity->removed = entity->gone = true;
        entity->motion = actor_keep_gone(lua, actor);
        stage_push(lua, stage, KEPT_OBJECT_METATABLE);
        lua_setmetatable(lua, table);
    }
    lua_settop(lua, table);
    return kind != NULL;
}
