/* The functions of `game` for saved games and stored values. */
#include "base/limits.h"
#include "base/strings.h"
#include "formats/rules/play.h"
#include "runtime/script/api.h"
#include "runtime/script/data.h"
#include "runtime/script/plain.h"

#define DEFAULT_SLOT "1"
#define LONGEST_NAME_BYTES 255
/* Before this edition a second argument that is no table is ignored, as in game.save(name:gsub(...)). */
#define SUMMARY_CHECKED_SINCE 2027

static Session *session_of(lua_State *lua) {
    return stage_of(lua)->session;
}

static const char *check_short_label(lua_State *lua, const char *complaint) {
    const char *label = api_check_label(lua, 1);
    luaL_argcheck(lua, lua_rawlen(lua, 1) <= LONGEST_NAME_BYTES, 1, complaint);
    return label;
}

const char *api_check_slot(lua_State *lua) {
    if (lua_isnoneornil(lua, 1)) {
        return DEFAULT_SLOT;
    }
    const char *slot = check_short_label(lua, "the slot's name is too long");
    luaL_argcheck(lua, !string_equal(slot, STORED_VALUES_SLOT), 1, "that name is kept for game.store");
    return slot;
}

static const char *keep_name(lua_State *lua, const char *slot) {
    Arena *arena = &session_of(lua)->requests.arena;
    stage_check_memory(lua, arena->total_bytes, TROG_MAX_SCRIPT_MEMORY_BYTES, "the slots' names");
    const char *kept = arena_string(arena, slot);
    stage_require(lua, kept != NULL);
    return kept;
}

static SlotRequest *request_for(lua_State *lua, const char *slot) {
    Requests *requests = &session_of(lua)->requests;
    SlotRequest *request = session_slot_request(session_of(lua), slot);
    if (!request) {
        SlotRequest added = {.slot = keep_name(lua, slot)};
        stage_require(lua, LIST_ADD(&requests->arena, &requests->slots, added));
        request = &requests->slots.items[requests->slots.count - 1];
    }
    return request;
}

/* The bytes last until the stage's `text` is next used. */
static Bytes encode(lua_State *lua, int table, const PlainUse *use) {
    Buffer *bytes = &stage_of(lua)->text;
    bytes->size = 0;
    plain_encode(lua, table, bytes, use);
    return buffer_bytes(bytes);
}

static void push_decoded(lua_State *lua, Bytes bytes) {
    lua_newtable(lua);
    plain_decode(lua, &(Cursor){.bytes = bytes}, -1);
}

/* Slots and stored values change while a scene is played, but an update to a saved game must run `init` as it
 * ran at first. So the answer to each question is noted, anew after each `game.store`. This takes the present
 * answer at the top of the stack, and may replace it. */
void api_settle_answer(lua_State *lua, const char *question, const char *name) {
    const Stage *stage = stage_of(lua);
    if (stage->baseline.ended) {
        return;
    }
    int answer = lua_gettop(lua);
    stage_push(lua, stage, KEPT_ANSWERS);
    lua_pushfstring(lua, "%s %I %s", question, (lua_Integer)stage->baseline.store_count, name);
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, answer + 1) != lua_type(lua, answer)) {
        lua_copy(lua, answer, -1);
        lua_rawset(lua, answer + 1);
    } else if (stage->baseline.recalls) {
        lua_replace(lua, answer);
    }
    lua_settop(lua, answer);
}

static Bytes check_summary(lua_State *lua) {
    bool is_table = lua_istable(lua, 2) && !actor_from(lua, 2);
    if (!is_table) {
        bool may_be_stray = session_project(session_of(lua))->edition < SUMMARY_CHECKED_SINCE;
        luaL_argexpected(lua, lua_isnoneornil(lua, 2) || may_be_stray, 2, "table");
        return (Bytes){0};
    }
    data_see_through(lua, 2);
    Bytes summary = encode(lua, 2, &(PlainUse){"summary", "be saved there", &rule_script_failed, false});
    luaL_argcheck(lua, summary.size <= TROG_MAX_SUMMARY_BYTES, 2, "the summary takes more than 64 KiB");
    return summary;
}

static int api_save(lua_State *lua) {
    const char *slot = api_check_slot(lua);
    Bytes summary = check_summary(lua);
    if (stage_of(lua)->replaying) {
        return 0;
    }
    Arena *arena = &session_of(lua)->requests.arena;
    SlotRequest *request = request_for(lua, slot);
    if (!bytes_equal(request->summary, summary)) {
        stage_check_memory(lua, arena->total_bytes, TROG_MAX_SCRIPT_MEMORY_BYTES, "the slots' summaries");
        request->summary = (Bytes){arena_copy(arena, summary.data, summary.size), summary.size};
        stage_require(lua, !arena->failed);
    }
    request->save = true;
    request->delete = false;
    return 0;
}

static int api_delete_save(lua_State *lua) {
    const char *slot = api_check_slot(lua);
    if (!stage_of(lua)->replaying) {
        request_for(lua, slot)->delete = true;
    }
    return 0;
}

/* The answers are as they will be at the end of the step. Their time is not the script's own. */
static int ask_about_slot(lua_State *lua, bool (*question)(Slots *slots, const char *slot)) {
    Stage *stage = stage_of(lua);
    const char *slot = api_check_slot(lua);
    const SlotRequest *request = session_slot_request(stage->session, slot);
    sandbox_hold_clock(stage->sandbox, question == slots_can_load);
    bool answer = request ? !request->delete : question(&stage->session->slots, slot);
    sandbox_hold_clock(stage->sandbox, false);
    lua_pushboolean(lua, answer);
    api_settle_answer(lua, question == slots_can_load ? "can_load" : "has_save", slot);
    return 1;
}

static int api_has_save(lua_State *lua) {
    return ask_about_slot(lua, slots_has);
}

static int api_can_load(lua_State *lua) {
    return ask_about_slot(lua, slots_can_load);
}

/* A slot that was named by a whole number comes back as one. */
static void push_slot_name(lua_State *lua, const char *name) {
    int top = lua_gettop(lua);
    bool is_number = lua_stringtonumber(lua, name) > 0 && lua_isinteger(lua, -1) &&
                     string_equal(lua_pushfstring(lua, "%I", lua_tointeger(lua, -1)), name);
    lua_settop(lua, top + is_number);
    if (!is_number) {
        lua_pushstring(lua, name);
    }
}

static void append_slot(lua_State *lua, const char *name, Bytes summary) {
    lua_createtable(lua, 0, 2);
    push_slot_name(lua, name);
    lua_setfield(lua, -2, "slot");
    if (summary.size > 0 && plain_skip(&(Cursor){.bytes = summary})) {
        push_decoded(lua, summary);
        lua_setfield(lua, -2, "summary");
    }
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
}

static int api_saves(lua_State *lua) {
    Session *session = session_of(lua);
    SlotList slots;
    bool is_known = slots_list(&session->slots, &slots);
    lua_newtable(lua);
    for (size_t left = session->requests.slots.count; left > 0; left--) {
        const SlotRequest *request = &session->requests.slots.items[left - 1];
        if (!request->delete) {
            append_slot(lua, request->slot, request->summary);
        }
    }
    for (size_t index = 0; index < slots.count; index++) {
        if (!session_slot_request(session, slots.items[index].name)) {
            append_slot(lua, slots.items[index].name, slots.items[index].summary);
        }
    }
    if (is_known) {
        return 1;
    }
    lua_pushliteral(lua, "the saved games cannot be read");
    return 2;
}

static int api_save_failed(lua_State *lua) {
    lua_pushboolean(lua, session_of(lua)->save_failed);
    return 1;
}

static int api_load_failed(lua_State *lua) {
    lua_pushboolean(lua, session_of(lua)->load_failed);
    return 1;
}

/* The value is kept in a table under its key, by which a refusal names it. */
static int api_store(lua_State *lua) {
    Slots *slots = &session_of(lua)->slots;
    const char *key = check_short_label(lua, "the key is too long");
    Bytes value = {0};
    if (!lua_isnoneornil(lua, 2)) {
        lua_newtable(lua);
        lua_pushvalue(lua, 2);
        lua_setfield(lua, -2, key);
        value = encode(lua, -1, &(PlainUse){"game.store", "be stored", &rule_script_failed, false});
    }
    stage_of(lua)->baseline.store_count++;
    if (stage_of(lua)->replaying) {
        return 0;
    }
    StoredValue *entry = stored_find(slots, key);
    size_t size = entry ? slots->stored.size - entry->value.size + value.size : 0;
    if (size > TROG_MAX_STORED_BYTES) {
        return luaL_error(lua, "the stored values would take more than %d MiB",
                          (int)(TROG_MAX_STORED_BYTES / TROG_MIB));
    }
    return entry && stored_set(slots, entry, value) ? 0 : stage_out_of_memory(lua);
}

static int api_stored(lua_State *lua) {
    const char *key = check_short_label(lua, "the key is too long");
    Bytes value;
    if (!stored_get(&session_of(lua)->slots, key, &value)) {
        return stage_out_of_memory(lua);
    }
    lua_settop(lua, 2);
    if (!stage_of(lua)->baseline.ended) {
        lua_pushlstring(lua, (const char *)value.data, value.size);
        api_settle_answer(lua, "stored", key);
        value.data = (const uint8_t *)lua_tolstring(lua, -1, &value.size);
    }
    if (value.size == 0) {
        lua_settop(lua, 2);
    } else {
        push_decoded(lua, value);
        lua_getfield(lua, -1, key);
    }
    return 1;
}

void api_open_slots(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"save", api_save},
        {"has_save", api_has_save},
        {"can_load", api_can_load},
        {"saves", api_saves},
        {"delete_save", api_delete_save},
        {"save_failed", api_save_failed},
        {"load_failed", api_load_failed},
        {"store", api_store},
        {"stored", api_stored},
        {NULL, NULL},
    };
    lua_getglobal(lua, "game");
    api_bind(lua, "game", functions);
    lua_pop(lua, 1);
}
