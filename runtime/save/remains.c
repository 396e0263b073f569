/* Removed objects in a saved game. One that a field still holds comes back as a removed object, since nil in
 * its place would leave a hole in a list. */
#include "base/limits.h"
#include "runtime/save/codec.h"
#include "runtime/save/saved.h"
#include "runtime/script/api.h"

static void encode_word(Encoder *encoder, const char *word) {
    lua_pushstring(encoder->lua, word);
    encode_plain(encoder, -1);
    lua_pop(encoder->lua, 1);
}

void encode_remains(Encoder *encoder, const Actor *actor) {
    buffer_write_varint(encoder->bytes, (uint64_t)actor->entity.id);
    buffer_write_varint(encoder->bytes, actor->entity.layer);
    encode_name(encoder, actor->kind->object->name);
    encode_name(encoder, actor->kind->file);
    encode_word(encoder, actor->entity.name);
    encode_word(encoder, actor->entity.state);
}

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
    decode_check(decoder, decoder->has_objects && id > 0 && layer > 0);
    const char *type = decode_name(decoder);
    const Kind *kind = saved_find_kind(lua, type, decode_name(decoder));
    lua_pushvalue(lua, table);
    Actor *actor = lua_newuserdatauv(lua, sizeof *actor, 2);
    const char *name = decode_word(decoder, 1);
    const char *state = decode_word(decoder, 2);
    if (kind) {
        *actor = (Actor){.table = lua_topointer(lua, table), .kind = kind};
        Entity *entity = &actor->entity;
        entity_init(entity, kind->object, NULL, (int)layer, stage->world.steps);
        entity->id = id;
        entity->name = name;
        entity->state = state;
        entity->removed = entity->gone = true;
        entity->motion = actor_keep_gone(lua);
        stage_push(lua, stage, KEPT_OBJECT_METATABLE);
        lua_setmetatable(lua, table);
    }
    lua_settop(lua, table);
    return kind != NULL;
}
