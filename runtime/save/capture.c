/* Walking a stage's objects and tables into nodes. */
#include "runtime/save/capture.h"

#include <string.h>

#include "base/sort.h"
#include "runtime/script/traits.h"

/* How a table is held. Stronger ones are walked first, so that each table is read once, in its strongest way.
 */
typedef enum {
    HELD_BY_FIELD,
    HELD_BY_CLASS, /* of a file's table, only its identity and metamethods are then saved */
    HELD_IN_PAST,
    HOLD_COUNT
} Hold;

/* What capture knows of a node beyond the node itself. */
typedef struct {
    Node node;
    Hold hold;
    int64_t age;
} Met;

typedef struct {
    SaveWork *work;
    lua_State *lua;
    Snapshot snapshot;
    bool beginning;
    NodeList queues[HOLD_COUNT];
    size_t done[HOLD_COUNT];
    StringMap types;
    Entry *entries; /* those being read */
    size_t entry_count;
    size_t entry_capacity;
} Capture;

static Node *add_node(Capture *capture, NodeKind kind, int64_t age) {
    Met *met = work_allocate(capture->work, 1, sizeof *met);
    *met = (Met){.node.kind = kind, .hold = HOLD_COUNT, .age = age};
    WORK_ADD(capture->work, &capture->snapshot.nodes, &met->node);
    return &met->node;
}

static void describe_object(Capture *capture, Node *node, const Kind *kind, const PlacedObject *placed) {
    SaveWork *work = capture->work;
    SavedType *type = string_map_get(&capture->types, kind->file);
    if (!type) {
        type = work_allocate(work, 1, sizeof *type);
        *type = (SavedType){kind->object->name, kind->file, .number = SIZE_MAX, .kind = kind};
        stage_require(capture->lua, string_map_put(&work->arena, &capture->types, kind->file, type));
    }
    node->object = work_allocate(work, 1, sizeof *node->object);
    const char *name = placed ? placed->design->placement.name : NULL;
    *node->object = (SavedObject){
        .id = placed ? placed->id : 0, .type = type, .placed_name = name ? name : "", .spawner = -1};
}

static void describe_actor(Capture *capture, Node *node, Actor *actor) {
    const Entity *entity = &actor->entity;
    node->kind = actor_is_scene(actor) ? NODE_SCENE : entity->placement ? NODE_PLACED : NODE_SPAWNED;
    describe_object(capture, node, actor->kind, actor->placed);
    SavedObject *object = node->object;
    object->id = entity->id;
    object->birth = entity->birth;
    object->spawner = actor->spawner;
    object->layer = entity->placed_layer;
    object->actor = actor;
    node_set(node, NODE_REMOVED, capture->beginning ? actor->removed_by_init : entity->removed);
    node_set(node, NODE_REMOVED_BY_INIT, actor->removed_by_init);
    node_set(node, NODE_CLEARED, entity->cleared);
}

/* Notes what the baseline at the top of the stack says of the node. */
static void read_notes(Capture *capture, Node *node) {
    lua_State *lua = capture->lua;
    node_set(node, NODE_HAS_BASELINE, true);
    node_set(node, NODE_OWNED, note_get(lua, -1, NOTE_ROOT) != LUA_TNIL);
    if (note_get(lua, -2, NOTE_SPAWN) == LUA_TSTRING && node->object) {
        memcpy(&node->object->spawn, lua_tostring(lua, -1), sizeof(Spawn));
        node_set(node, NODE_HAS_SPAWN, true);
    }
}

static Node *add_table(Capture *capture, int index) {
    lua_State *lua = capture->lua;
    const Baseline *baseline = &capture->work->stage->baseline;
    int top = lua_gettop(lua);
    int64_t age = sandbox_age(lua, index);
    /* The API's own tables come first, since a loaded game's early tables have negative ages. */
    bool is_built_in = age > 0 && age <= baseline->opened;
    Node *node = add_node(capture, NODE_TABLE, is_built_in ? INT64_MIN + age : age);
    Actor *actor = actor_from(lua, index);
    node->anchor = work_keep_table(capture->work, index);
    node_set(node, NODE_EARLY, !is_built_in && age <= baseline->began);
    if (actor) {
        describe_actor(capture, node, actor);
    }
    if (baseline_push(lua, index)) {
        read_notes(capture, node);
    }
    lua_settop(lua, top);
    work_put(capture->work, &capture->work->by_address, (uintptr_t)lua_topointer(lua, index), node);
    return node;
}

static Node *meet(Capture *capture, int index, Hold hold) {
    Node *node = int_map_get(&capture->work->by_address, (uintptr_t)lua_topointer(capture->lua, index));
    node = node ? node : add_table(capture, lua_absindex(capture->lua, index));
    Met *met = (Met *)node;
    hold = capture->beginning ? HELD_IN_PAST : hold;
    if (hold < met->hold) {
        met->hold = hold;
        WORK_ADD(capture->work, &capture->queues[hold], node);
    }
    return node;
}

static Datum read_datum(Capture *capture, int index, Hold hold, bool copy) {
    Datum datum = datum_of_scalar(capture->lua, index);
    if (datum.kind == DATUM_STRING && copy) {
        char *text = work_allocate(capture->work, datum.size + 1, 1);
        datum.text = memcpy(text, datum.text, datum.size);
    }
    if (datum.kind != DATUM_ABSENT) {
        return datum;
    }
    if (lua_istable(capture->lua, index)) {
        return datum_of_node(meet(capture, index, hold));
    }
    return note_at(capture->lua, index) == NOTE_NIL
               ? (Datum){.kind = DATUM_NIL}
               : (Datum){.kind = DATUM_KEPT, .kept.type = lua_type(capture->lua, index)};
}

static void add_entry(Capture *capture, Datum key, Datum value) {
    if (capture->entry_count == capture->entry_capacity) {
        capture->entry_capacity = 2 * capture->entry_capacity + 64;
        Entry *entries = work_allocate(capture->work, capture->entry_capacity, sizeof *entries);
        if (capture->entry_count > 0) {
            memcpy(entries, capture->entries, capture->entry_count * sizeof *entries);
        }
        capture->entries = entries;
    }
    capture->entries[capture->entry_count++] = (Entry){key, value};
}

static Entries take_entries(Capture *capture) {
    Entries entries = {NULL, capture->entry_count};
    if (entries.count > 0) {
        entries.items = work_need(capture->work, arena_copy(&capture->work->arena, capture->entries,
                                                            entries.count * sizeof(Entry)));
    }
    capture->entry_count = 0;
    return entries;
}

/* Whether `first`, if it is a table, lacks the pair at the top of the stack. */
static bool is_new_pair(lua_State *lua, int first) {
    if (!lua_istable(lua, first)) {
        return true;
    }
    lua_pushvalue(lua, -2);
    lua_rawget(lua, first);
    bool is_new = !lua_rawequal(lua, -1, -2);
    lua_pop(lua, 1);
    return is_new;
}

/* Of the pair at the top of the stack. */
static Datum read_value(Capture *capture, int first, Hold hold, bool copy) {
    Datum value = read_datum(capture, -1, hold, copy);
    if (value.kind == DATUM_KEPT) {
        value.kept.is_new = is_new_pair(capture->lua, first);
    }
    return value;
}

/* `copy`: the table will not outlast the snapshot. */
static void read_fields(Capture *capture, Node *node, int table, int first, Hold hold, bool copy) {
    lua_State *lua = capture->lua;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        if (lua_islightuserdata(lua, -2)) {
            continue;
        }
        Datum key = read_datum(capture, -2, hold, copy);
        if (key.kind == DATUM_KEPT) {
            node->bad_key = hold == HELD_IN_PAST ? node->bad_key : key.kept.type;
            continue;
        }
        add_entry(capture, key, read_value(capture, first, hold, copy));
    }
}

/* These two pop a table or nil. */

static void read_class(Capture *capture, Hold hold) {
    if (lua_istable(capture->lua, -1)) {
        Node *class = meet(capture, -1, hold == HELD_IN_PAST ? HELD_IN_PAST : HELD_BY_CLASS);
        add_entry(capture, (Datum){.kind = DATUM_CLASS}, datum_of_node(class));
    }
    lua_pop(capture->lua, 1);
}

static void read_traits(Capture *capture, Hold hold) {
    lua_State *lua = capture->lua;
    int traits = lua_gettop(lua);
    for (lua_pushnil(lua); lua_istable(lua, traits) && lua_next(lua, traits); lua_pop(lua, 1)) {
        Datum key = read_datum(capture, -2, hold, true);
        key.kind = DATUM_TRAIT;
        add_entry(capture, key, read_datum(capture, -1, hold, true));
    }
    lua_settop(lua, traits - 1);
}

/* A trait that play has put back as designed is spelt out, so that it stays so if the design changes. */
static void push_present_traits(lua_State *lua, const Actor *actor, int first) {
    traits_push(lua, actor);
    int traits = lua_gettop(lua);
    bool had_any = lua_istable(lua, first) && note_get(lua, first, NOTE_TRAITS) == LUA_TTABLE;
    for (lua_pushnil(lua); had_any && lua_next(lua, traits + 1); lua_settop(lua, traits + 2)) {
        lua_pushvalue(lua, -2);
        if (lua_rawget(lua, traits) == LUA_TNIL) {
            lua_pushvalue(lua, traits + 2);
            traits_push_designed(lua, actor, lua_tostring(lua, -1));
            lua_rawset(lua, traits);
        }
    }
    lua_settop(lua, traits);
}

static Entries read_first(Capture *capture, Node *node, int table, int first) {
    lua_State *lua = capture->lua;
    if (node_is(node, NODE_HAS_BASELINE)) {
        read_fields(capture, node, first, first, HELD_IN_PAST, false);
        note_get(lua, first, NOTE_METATABLE);
        read_class(capture, HELD_IN_PAST);
        note_get(lua, first, NOTE_TRAITS);
        read_traits(capture, HELD_IN_PAST);
    } else if (node->object) {
        baseline_push_designed(lua, node->object->actor);
        read_fields(capture, node, lua_gettop(lua), first, HELD_IN_PAST, true);
    } else {
        read_fields(capture, node, table, first, HELD_IN_PAST, false);
        baseline_push_class(lua, table);
        read_class(capture, HELD_IN_PAST);
    }
    return take_entries(capture);
}

static Entries read_now(Capture *capture, Node *node, int table, int first, Hold hold) {
    read_fields(capture, node, table, first, hold, false);
    baseline_push_class(capture->lua, table);
    read_class(capture, hold);
    if (node->object) {
        push_present_traits(capture->lua, node->object->actor, first);
        read_traits(capture, hold);
    }
    return take_entries(capture);
}

/* A file's class may get its metamethods late, as from the `self.__index = self` of a constructor. */
static Entries read_class_now(Capture *capture, const Node *node, int table, int first) {
    lua_State *lua = capture->lua;
    for (size_t index = 0; index < node->first.count; index++) {
        const Entry *entry = &node->first.items[index];
        if (!datum_is_metamethod(entry->key) && entry->key.kind != DATUM_CLASS) {
            add_entry(capture, entry->key, entry->value);
        }
    }
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        Datum key = datum_of_scalar(lua, -2);
        if (datum_is_metamethod(key)) {
            add_entry(capture, key, read_value(capture, first, HELD_BY_CLASS, false));
        }
    }
    baseline_push_class(lua, table);
    read_class(capture, HELD_BY_CLASS);
    return take_entries(capture);
}

static void read_node(Capture *capture, Node *node, Hold hold) {
    lua_State *lua = capture->lua;
    int table = lua_gettop(lua) + 1;
    int first = table + 1;
    work_push_table(capture->work, node->anchor);
    baseline_push(lua, table);
    if (hold == HELD_IN_PAST || (hold == HELD_BY_CLASS && node_is(node, NODE_OWNED))) {
        node_set(node, NODE_PAST, true);
        node->first = read_first(capture, node, table, first);
        node->now = hold == HELD_IN_PAST ? node->first : read_class_now(capture, node, table, first);
    } else {
        node->now = read_now(capture, node, table, first, hold);
        bool has_first = node->object || node_is(node, NODE_HAS_BASELINE);
        node->first = has_first ? read_first(capture, node, table, first) : node->now;
    }
    if (node->kind == NODE_SPAWNED && !node_is(node, NODE_HAS_SPAWN) && hold != HELD_IN_PAST) {
        node->object->spawn.position = entity_position(&node->object->actor->entity);
    }
    lua_settop(lua, table - 1);
}

static void walk(Capture *capture) {
    for (Hold hold = 0; hold < HOLD_COUNT; hold++) {
        while (capture->done[hold] < capture->queues[hold].count) {
            Node *node = capture->queues[hold].items[capture->done[hold]++];
            if (((Met *)node)->hold == hold) {
                sandbox_progress(capture->work->stage->sandbox);
                read_node(capture, node, hold);
            }
        }
    }
}

static bool is_wanted(const Capture *capture, Actor *actor, int object) {
    lua_State *lua = capture->lua;
    if (!actor->entity.placement || baseline_push(lua, object)) {
        return true;
    }
    return capture->beginning ? actor->saved_as != SAVED_NOT_AT_ALL || actor->removed_by_init
                              : !baseline_is_as_designed(lua, actor, object);
}

static void meet_objects(Capture *capture) {
    lua_State *lua = capture->lua;
    Stage *stage = capture->work->stage;
    int top = lua_gettop(lua);
    actor_push(lua, stage->self);
    capture->snapshot.scene = meet(capture, -1, HELD_BY_FIELD);
    for (size_t index = 0; index < stage->world.entities.count; index++) {
        Actor *actor = actor_at(stage, index);
        lua_settop(lua, top);
        actor_peek(lua, actor);
        if ((capture->beginning || !actor->entity.removed) && is_wanted(capture, actor, top + 1)) {
            meet(capture, top + 1, HELD_BY_FIELD);
        }
    }
    stage_push(lua, stage, KEPT_FIRST_OBJECTS);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        meet(capture, -1, HELD_IN_PAST);
    }
    lua_settop(lua, top);
}

/* Those that nothing holds any more have no table to meet. */
static void add_removed_placements(Capture *capture) {
    SaveWork *work = capture->work;
    const Stage *stage = work->stage;
    int_map_free(&work->by_hash);
    for (size_t index = 0; index < capture->snapshot.nodes.count; index++) {
        Node *node = capture->snapshot.nodes.items[index];
        if (node->kind == NODE_PLACED && node_is(node, NODE_REMOVED)) {
            work_put(work, &work->by_hash, (uint64_t)node->object->id, node);
        }
    }
    PlacedList all = scene_data_placed(stage->world.data);
    for (size_t index = 0; index < all.count; index++) {
        const PlacedObject *placed = &all.items[index];
        if (world_find(&stage->world, placed->id) || int_map_get(&work->by_hash, (uint64_t)placed->id)) {
            continue;
        }
        const Use *use = &stage->world.scene->uses.items[placed->design->use];
        const Kind *kind = string_map_get(&stage->catalogue.kinds, use->file.path);
        if (kind) {
            Node *node = add_node(capture, NODE_PLACED, INT64_MAX - INT32_MAX + placed->id);
            node->flags = NODE_REMOVED | NODE_PAST;
            describe_object(capture, node, kind, placed);
        }
    }
}

static const char *root_word(lua_State *lua, int place) {
    lua_rawgeti(lua, -1, place);
    const char *word = lua_tostring(lua, -1);
    lua_pop(lua, 1);
    return word;
}

/* Gives the file of the root at the top of the stack. */
static const char *root_file(lua_State *lua) {
    return root_word(lua, ROOT_FILE);
}

/* Adds to `files` those whose roots lead to the nodes from `start` on. */
static void note_owners(Capture *capture, int roots, StringMap *files, size_t start) {
    lua_State *lua = capture->lua;
    for (size_t index = start; index < capture->snapshot.nodes.count; index++, lua_settop(lua, roots)) {
        Node *node = capture->snapshot.nodes.items[index];
        if (node_is(node, NODE_OWNED)) {
            work_push_table(capture->work, node->anchor);
            baseline_push(lua, -1);
            note_get(lua, -1, NOTE_ROOT);
            lua_rawget(lua, roots);
            stage_require(lua, string_map_put(&capture->work->arena, files, root_file(lua), node));
        }
    }
}

/* A file's roots are taken all or none, so that one that is renamed is not mistaken for its neighbour. */
static void meet_roots(Capture *capture) {
    lua_State *lua = capture->lua;
    Snapshot *snapshot = &capture->snapshot;
    StringMap files = {0};
    stage_push(lua, capture->work->stage, KEPT_ROOTS);
    int roots = lua_gettop(lua);
    for (size_t noted = 0; noted < snapshot->nodes.count; walk(capture)) {
        note_owners(capture, roots, &files, noted);
        noted = snapshot->nodes.count;
        memset(&snapshot->roots, 0, sizeof snapshot->roots);
        for (lua_Integer place = 1; lua_rawgeti(lua, roots, place) != LUA_TNIL;
             place++, lua_settop(lua, roots)) {
            SavedRoot root = {root_file(lua), root_word(lua, ROOT_NAME), root_word(lua, ROOT_LATE_FILE),
                              NULL};
            if (capture->beginning || string_map_get(&files, root.file)) {
                lua_rawgeti(lua, -1, ROOT_TABLE);
                root.node = meet(capture, -1, HELD_IN_PAST);
                WORK_ADD(capture->work, &snapshot->roots, root);
            }
        }
        lua_settop(lua, roots);
    }
    lua_pop(lua, 1);
}

static int compare_ages(const void *first, const void *second) {
    int64_t one = (*(Met *const *)first)->age;
    int64_t other = (*(Met *const *)second)->age;
    return (one > other) - (one < other);
}

/* Nothing that is stored may depend on the order of the walk, which is that of Lua's hashes. */
static void put_in_order(Capture *capture) {
    Snapshot *snapshot = &capture->snapshot;
    sort_stably(snapshot->nodes.items, snapshot->nodes.count, sizeof(Node *), compare_ages);
    for (size_t index = 0; index < snapshot->nodes.count; index++) {
        snapshot->nodes.items[index]->number = index;
    }
    for (size_t index = 0; index < snapshot->nodes.count; index++) {
        Node *node = snapshot->nodes.items[index];
        entries_sort(&node->first);
        entries_sort(&node->now);
        if (node->object && node->kind != NODE_SCENE && node->object->type->number == SIZE_MAX) {
            node->object->type->number = snapshot->types.count;
            WORK_ADD(capture->work, &snapshot->types, node->object->type);
        }
    }
}

static Snapshot capture_stage(SaveWork *work, bool beginning) {
    Capture capture = {.work = work, .lua = work->lua, .beginning = beginning};
    int_map_free(&work->by_address);
    meet_objects(&capture);
    walk(&capture);
    meet_roots(&capture);
    if (!beginning) {
        add_removed_placements(&capture);
    }
    put_in_order(&capture);
    return capture.snapshot;
}

Snapshot capture_present(SaveWork *work) {
    return capture_stage(work, false);
}

Snapshot capture_beginning(SaveWork *work) {
    return capture_stage(work, true);
}

Node *capture_node_of(const SaveWork *work, const Actor *actor) {
    return int_map_get(&work->by_address, (uintptr_t)actor->table);
}
