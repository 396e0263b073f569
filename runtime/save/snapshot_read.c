/* Bytes as a snapshot. What no game could have written is D4, and each byte costs bounded time and memory. */
#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "runtime/save/snapshot.h"

typedef struct {
    Bytes bytes;
    const char *name; /* the same with a NUL after it, once that has been needed */
} Text;

typedef struct {
    SaveWork *work;
    Cursor cursor;
    Snapshot snapshot;
    LIST_OF(Text) texts;
} Reader;

static void check(const Reader *reader, bool condition) {
    work_check_saved(reader->work, condition && !reader->cursor.failed);
}

static int64_t read_count(Reader *reader, int64_t most) {
    uint64_t count = cursor_read_varint(&reader->cursor);
    check(reader, most >= 0 && count <= (uint64_t)most);
    return (int64_t)count;
}

static int32_t read_small(Reader *reader) {
    return (int32_t)read_count(reader, INT32_MAX);
}

/* Reads a list's length, and makes room for it. Every item takes two bytes at least. */
#define READ_LIST(reader, list)                                                                 \
    ((list)->count = (size_t)read_count(reader, (int64_t)(cursor_left(&(reader)->cursor) / 2)), \
     (list)->items = work_allocate((reader)->work, (list)->count, sizeof(__typeof__(*(list)->items))))

static Text *read_text(Reader *reader) {
    size_t number = (size_t)read_count(reader, (int64_t)reader->texts.count);
    if (number == 0) {
        Bytes bytes = cursor_read_sized(&reader->cursor);
        check(reader, bytes.size <= UINT32_MAX);
        WORK_ADD(reader->work, &reader->texts, (Text){bytes, NULL});
        number = reader->texts.count;
    }
    return &reader->texts.items[number - 1];
}

static const char *read_name(Reader *reader) {
    Text *text = read_text(reader);
    if (!text->name) {
        text->name =
            work_need(reader->work, arena_substring(&reader->work->arena, (const char *)text->bytes.data,
                                                    text->bytes.size));
        check(reader, strlen(text->name) == text->bytes.size);
    }
    return text->name;
}

static Node *read_reference(Reader *reader) {
    const NodeList *nodes = &reader->snapshot.nodes;
    return nodes->items[read_count(reader, (int64_t)nodes->count - 1)];
}

static Datum read_datum(Reader *reader) {
    Datum datum = {.kind = (DatumKind)read_count(reader, DATUM_KIND_COUNT - 1)};
    if (datum.kind == DATUM_INTEGER) {
        datum.integer = cursor_read_signed(&reader->cursor);
    } else if (datum.kind == DATUM_NUMBER) {
        datum.number = cursor_read_f64(&reader->cursor);
    } else if (datum_has_text(datum)) {
        Bytes text = read_text(reader)->bytes;
        datum.text = (const char *)text.data;
        datum.size = (uint32_t)text.size;
    } else if (datum.kind == DATUM_NODE) {
        datum.node = read_reference(reader);
    }
    check(reader, datum.kind != DATUM_ABSENT);
    if (datum.kind == DATUM_VIEW) {
        /* As this build refers to it, so that it equals what the new `init` gives for the same row. */
        datum_push_scalar(reader->work->lua, datum);
        datum = datum_of_scalar(reader->work->lua, -1);
        lua_pop(reader->work->lua, 1);
    }
    return datum;
}

/* A view may stand wherever a string may. */
static DatumKind standing_of(Datum datum) {
    return datum.kind == DATUM_VIEW ? DATUM_STRING : datum.kind;
}

static bool is_sound(const Entry *entry) {
    DatumKind key = standing_of(entry->key);
    DatumKind value = standing_of(entry->value);
    if (key == DATUM_TRAIT) {
        return entry->value.kind <= DATUM_NODE || value == DATUM_NIL;
    }
    if (key == DATUM_CLASS) {
        return value == DATUM_NODE;
    }
    return key <= DATUM_NODE && value <= DATUM_KEPT && (key != DATUM_NUMBER || !isnan(entry->key.number));
}

static Entries read_entries(Reader *reader) {
    Entries entries;
    READ_LIST(reader, &entries);
    for (size_t index = 0; index < entries.count; index++) {
        entries.items[index].key = read_datum(reader);
        entries.items[index].value = read_datum(reader);
        check(reader, is_sound(&entries.items[index]));
    }
    entries_sort(&entries);
    size_t kept = 0;
    for (size_t index = 0; index < entries.count; index++) {
        Entry entry = entries.items[index];
        bool is_repeated = kept > 0 && datum_same(entries.items[kept - 1].key, entry.key);
        /* An update may have made one row of two. */
        check(reader, !is_repeated || entry.key.kind == DATUM_VIEW);
        if (!is_repeated) {
            entries.items[kept++] = entry;
        }
    }
    entries.count = kept;
    return entries;
}

static void read_moment(Reader *reader, RandomState *random, int64_t *frame) {
    uint64_t any_bits = 0;
    for (size_t index = 0; index < COUNT_OF(random->words); index++) {
        random->words[index] = cursor_read_u64(&reader->cursor);
        any_bits |= random->words[index];
    }
    check(reader, any_bits != 0);
    *frame = read_count(reader, LARGEST_SAVED_COUNT);
}

static double read_coordinate(Reader *reader) {
    double number = cursor_read_f64(&reader->cursor);
    check(reader, fabs(number) <= LARGEST_DISTANCE);
    return number;
}

static void read_object(Reader *reader, const Node *node) {
    const Snapshot *snapshot = &reader->snapshot;
    SavedObject *object = node->object;
    object->id = read_count(reader, LARGEST_SAVED_COUNT);
    object->type = snapshot->types.items[read_count(reader, (int64_t)snapshot->types.count - 1)];
    check(reader, object->id > 0);
    if (node->kind == NODE_PLACED) {
        object->placed_name = read_name(reader);
        return;
    }
    object->birth = read_count(reader, snapshot->steps);
    object->spawner = read_small(reader) - 1;
    object->layer = (uint8_t)read_count(reader, TROG_MAX_LAYERS);
    check(reader, object->layer > 0);
    object->spawn.position.x = read_coordinate(reader);
    object->spawn.position.y = read_coordinate(reader);
    if (node_is(node, NODE_HAS_SPAWN)) {
        read_moment(reader, &object->spawn.random, &object->spawn.frame);
    }
}

static void read_node(Reader *reader, Node *node) {
    uint8_t kind = cursor_read_u8(&reader->cursor);
    check(reader, (kind & ~NODE_DIFFERS) < NODE_KIND_COUNT);
    node->kind = (NodeKind)(kind & ~NODE_DIFFERS);
    node->flags = cursor_read_u8(&reader->cursor);
    if (node->kind != NODE_TABLE) {
        node->object = work_allocate(reader->work, 1, sizeof *node->object);
        node->object->spawner = -1;
    }
    if (node->kind == NODE_SCENE) {
        check(reader, !reader->snapshot.scene && node->flags == NODE_HAS_BASELINE);
        reader->snapshot.scene = node;
    } else if (node->kind != NODE_TABLE) {
        read_object(reader, node);
    }
    node->now = read_entries(reader);
    node->first = kind & NODE_DIFFERS ? read_entries(reader) : node->now;
}

static void read_nodes(Reader *reader) {
    NodeList *nodes = &reader->snapshot.nodes;
    READ_LIST(reader, nodes);
    Node *all = work_allocate(reader->work, nodes->count, sizeof *all);
    for (size_t index = 0; index < nodes->count; index++) {
        all[index].number = index;
        nodes->items[index] = &all[index];
    }
    for (size_t index = 0; index < nodes->count; index++) {
        read_node(reader, &all[index]);
    }
    check(reader, reader->snapshot.scene && snapshot_vars(&reader->snapshot.scene->now));
}

static void read_roots(Reader *reader) {
    READ_LIST(reader, &reader->snapshot.roots);
    for (size_t index = 0; index < reader->snapshot.roots.count; index++) {
        SavedRoot *root = &reader->snapshot.roots.items[index];
        root->file = read_name(reader);
        root->name = read_name(reader);
        root->late_file = read_name(reader);
        root->node = read_reference(reader);
        check(reader, root->node->kind == NODE_TABLE);
    }
}

static SavedCell read_cell(Reader *reader) {
    SavedCell cell = {.now.column = read_small(reader)};
    cell.now.row = read_small(reader);
    cell.now.cell = (Cell)read_count(reader, UINT32_MAX);
    int64_t setter = read_count(reader, CELL_SET_BY_BOTH);
    cell.has_first = setter != CELL_SET_BY_PLAY;
    cell.first = setter == CELL_SET_BY_BOTH ? (Cell)read_count(reader, UINT32_MAX) : cell.now.cell;
    return cell;
}

static void read_tiles(Reader *reader, SavedTiles *tiles) {
    READ_LIST(reader, &tiles->sets);
    for (size_t index = 0; index < tiles->sets.count; index++) {
        SavedTileset *set = &tiles->sets.items[index];
        set->name = read_name(reader);
        set->file = read_name(reader);
        set->first_cell = read_small(reader);
        set->tile_count = read_small(reader);
        set->columns = read_small(reader);
    }
    READ_LIST(reader, &tiles->maps);
    for (size_t index = 0; index < tiles->maps.count; index++) {
        SavedMap *map = &tiles->maps.items[index];
        map->name = read_name(reader);
        READ_LIST(reader, &map->cells);
        for (size_t place = 0; place < map->cells.count; place++) {
            map->cells.items[place] = read_cell(reader);
        }
    }
}

static void read_design(Reader *reader, Snapshot *snapshot) {
    snapshot->answers = read_entries(reader);
    snapshot->defaults = read_entries(reader);
    READ_LIST(reader, &snapshot->modules);
    for (size_t index = 0; index < snapshot->modules.count; index++) {
        snapshot->modules.items[index].file = read_name(reader);
        snapshot->modules.items[index].name = read_name(reader);
        snapshot->modules.items[index].hash = cursor_read_u64(&reader->cursor);
    }
    READ_LIST(reader, &snapshot->types);
    for (size_t index = 0; index < snapshot->types.count; index++) {
        SavedType *type = work_allocate(reader->work, 1, sizeof *type);
        type->name = read_name(reader);
        type->file = read_name(reader);
        type->design = cursor_read_u64(&reader->cursor);
        snapshot->types.items[index] = type;
    }
}

uint32_t snapshot_peek_build(Bytes bytes) {
    return cursor_read_u32(&(Cursor){.bytes = bytes});
}

Snapshot snapshot_read(SaveWork *work, Bytes bytes) {
    Reader reader = {.work = work, .cursor.bytes = bytes};
    Snapshot *snapshot = &reader.snapshot;
    snapshot->build = cursor_read_u32(&reader.cursor);
    snapshot->steps = read_count(&reader, LARGEST_SAVED_COUNT);
    snapshot->next_id = read_count(&reader, LARGEST_SAVED_COUNT);
    snapshot->first_free_id = read_count(&reader, LARGEST_SAVED_COUNT);
    snapshot->has_latest_vars = cursor_read_u8(&reader.cursor) != 0;
    read_moment(&reader, &snapshot->random, &snapshot->frame);
    snapshot->vars = cursor_read_sized(&reader.cursor);
    read_design(&reader, snapshot);
    read_nodes(&reader);
    read_roots(&reader);
    read_tiles(&reader, &snapshot->tiles);
    check(&reader, cursor_left(&reader.cursor) == 0);
    return *snapshot;
}
