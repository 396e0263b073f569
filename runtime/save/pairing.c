#include "runtime/save/pairing.h"

#include "runtime/save/matching.h"
#include "runtime/script/traits.h"

/* What two things may have in common. A pass matches those that share all of some set of these. */
enum {
    SAME_GROUP = 1 << 0,  /* a root's file, an object's spawner, or a place in a list */
    SAME_NAME = 1 << 1,   /* a root's name, an object's type, or a record's `id` or the like */
    SAME_FIELDS = 1 << 2, /* and those of the tables in them */
    SAME_WORDS = 1 << 3,  /* the fields and traits that hold strings */
    SAME_KEYS = 1 << 4,
    SAME_POSITION = 1 << 5,
    SIGN_COUNT = 6,
    UNIQUE = 1 << SIGN_COUNT, /* and only one on each side does */
    SAME_WHOLE = SAME_FIELDS | SAME_WORDS | SAME_POSITION
};

typedef struct {
    Node *node;
    uint64_t signs[SIGN_COUNT];
} Candidate;

typedef LIST_OF(Candidate) Candidates;

typedef struct {
    SaveWork *work;
    PairingCase why;
    bool spares_copies; /* those of the saved game.vars are not to be paired yet */
    NodeList queue;     /* saved nodes, whose entries are yet to be followed */
} Pairing;

void pair_nodes(Node *saved, Node *fresh) {
    assert(!saved->partner && !fresh->partner);
    saved->partner = fresh;
    fresh->partner = saved;
}

void pairing_forget(const Snapshot *snapshot) {
    for (size_t index = 0; index < snapshot->nodes.count; index++) {
        snapshot->nodes.items[index]->partner = NULL;
    }
}

/* A placed object counts by its id, and any other node as any. */
static uint64_t hash_shallow(Datum datum) {
    const Node *node = datum_node(datum);
    return node ? hash_mix(node->kind, node->kind == NODE_PLACED ? (uint64_t)node->object->id : 0)
                : datum_hash(datum);
}

uint64_t table_likeness(Node *table) {
    if (!table->likeness) {
        table->likeness = 1;
        for (size_t index = 0; index < table->first.count; index++) {
            const Entry *entry = &table->first.items[index];
            table->likeness += hash_mix(hash_shallow(entry->key), hash_shallow(entry->value));
        }
    }
    return table->likeness;
}

static uint64_t hash_deep(Datum datum) {
    return datum_table(datum) ? table_likeness(datum.node) : hash_shallow(datum);
}

static uint64_t hash_name(const char *name) {
    return datum_hash(datum_of_text(DATUM_STRING, name));
}

/* Those of `name` and `state`, and none that is packed as bytes. */
static bool is_word(const Entry *entry) {
    return entry->value.kind == DATUM_STRING &&
           (entry->key.kind != DATUM_TRAIT || datum_same(entry->key, datum_of_text(DATUM_TRAIT, "name")) ||
            datum_same(entry->key, datum_of_text(DATUM_TRAIT, "state")));
}

static Candidate describe(Node *node, uint64_t group, uint64_t name) {
    uint64_t fields = 0;
    uint64_t words = 0;
    uint64_t keys = 0;
    for (size_t index = 0; index < node->first.count; index++) {
        const Entry *entry = &node->first.items[index];
        uint64_t key = hash_shallow(entry->key);
        uint64_t both = hash_mix(key, hash_deep(entry->value));
        fields += entry->key.kind == DATUM_TRAIT ? 0 : both;
        words += is_word(entry) ? both : 0;
        keys += key;
    }
    uint64_t position = hash_shallow(entries_get(&node->first, datum_of_text(DATUM_TRAIT, TRAIT_POSITION)));
    return (Candidate){node, {group, name, fields, words, keys, position}};
}

static uint64_t key_of(const Candidate *candidate, unsigned pass) {
    uint64_t key = 1;
    for (unsigned sign = 0; sign < SIGN_COUNT; sign++) {
        key = pass >> sign & 1 ? hash_mix(key, candidate->signs[sign]) : key;
    }
    return key;
}

/* Loading writes over what it pairs, so there a file's table may stand for nothing but a file's table. */
static void link(Pairing *pairing, Node *saved, Node *fresh) {
    if (saved && fresh && !saved->partner && !fresh->partner &&
        !(pairing->spares_copies && node_is(fresh, NODE_EARLY)) &&
        (pairing->why == PAIR_AFTER_EDIT || node_is(saved, NODE_OWNED) || !node_is(fresh, NODE_OWNED))) {
        pair_nodes(saved, fresh);
        WORK_ADD(pairing->work, &pairing->queue, saved);
    }
}

/* `passes` ends with 0. */
static void match(Pairing *pairing, const Candidates sides[SIDE_COUNT], const unsigned *passes) {
    if (sides[SIDE_OLD].count == 0 || sides[SIDE_NEW].count == 0) {
        return;
    }
    Matching matching = matching_begin(pairing->work, sides[SIDE_OLD].count, sides[SIDE_NEW].count);
    for (; *passes; passes++) {
        for (Side side = 0; side < SIDE_COUNT; side++) {
            for (size_t index = 0; index < sides[side].count; index++) {
                const Candidate *candidate = &sides[side].items[index];
                matching.keys[side][index] = candidate->node->partner ? 0 : key_of(candidate, *passes);
            }
        }
        matching_pass(&matching, *passes & UNIQUE);
        for (size_t index = 0; index < sides[SIDE_OLD].count; index++) {
            size_t other = matching.links[SIDE_OLD][index];
            link(pairing, sides[SIDE_OLD].items[index].node,
                 other == UNMATCHED ? NULL : sides[SIDE_NEW].items[other].node);
        }
    }
}

static Candidates spawned_by_init(SaveWork *work, const Snapshot *snapshot) {
    Candidates all = {0};
    for (size_t index = 0; index < snapshot->nodes.count; index++) {
        Node *node = snapshot->nodes.items[index];
        if (node_was_spawned_by_init(node) && node->object->type->kind) {
            uint64_t type = hash_name(node->object->type->kind->file);
            WORK_ADD(work, &all, describe(node, (uint64_t)node->object->spawner, type));
        }
    }
    return all;
}

void pair_spawned_by_init(SaveWork *work, const Snapshot *saved, const Snapshot *fresh) {
    static const unsigned passes[] = {SAME_GROUP | SAME_NAME | SAME_WHOLE,
                                      SAME_GROUP | SAME_NAME | SAME_WORDS | UNIQUE,
                                      SAME_GROUP | SAME_NAME | SAME_FIELDS | UNIQUE,
                                      SAME_GROUP | SAME_NAME | SAME_POSITION,
                                      SAME_NAME | SAME_WHOLE,
                                      SAME_GROUP | SAME_NAME,
                                      0};
    Pairing pairing = {.work = work, .why = PAIR_AFTER_EDIT};
    match(&pairing, (Candidates[]){spawned_by_init(work, saved), spawned_by_init(work, fresh)}, passes);
}

static Candidates roots_of(SaveWork *work, const Snapshot *snapshot) {
    Candidates all = {0};
    for (size_t index = 0; index < snapshot->roots.count; index++) {
        const SavedRoot *root = &snapshot->roots.items[index];
        WORK_ADD(work, &all, describe(root->node, hash_name(root->file), hash_name(root->name)));
    }
    return all;
}

/* A table under a key is also known by its key, which is surer than the signs of a renaming. */
static const unsigned named_root_passes[] = {SAME_GROUP | SAME_NAME | SAME_FIELDS, SAME_GROUP | SAME_NAME, 0};
static const unsigned renamed_root_passes[] = {SAME_NAME | SAME_FIELDS,
                                               SAME_GROUP | SAME_FIELDS,
                                               SAME_NAME | SAME_KEYS,
                                               SAME_FIELDS,
                                               SAME_GROUP | SAME_KEYS,
                                               SAME_NAME | UNIQUE,
                                               0};

/* The value of the first of the fields by which records are usually told apart. */
static uint64_t record_name(const Node *node) {
    static const char *const fields[] = {"id", "name", "key"};
    Datum name = {0};
    for (size_t index = 0; index < COUNT_OF(fields) && name.kind == DATUM_ABSENT; index++) {
        name = entries_get(&node->first, datum_of_text(DATUM_STRING, fields[index]));
    }
    return hash_shallow(name);
}

static Candidates tables_among(SaveWork *work, const Entries *entries, bool keys) {
    Candidates all = {0};
    for (size_t index = 0; index < entries->count; index++) {
        Node *table = datum_table(keys ? entries->items[index].key : entries->items[index].value);
        if (table && !table->partner) {
            WORK_ADD(work, &all, describe(table, index, record_name(table)));
        }
    }
    return all;
}

static void match_records(Pairing *pairing, const Entries *old, const Entries *new, bool keys) {
    static const unsigned passes[] = {SAME_GROUP | SAME_WHOLE,
                                      SAME_WHOLE,
                                      SAME_WORDS | UNIQUE,
                                      SAME_NAME | SAME_WORDS,
                                      SAME_NAME,
                                      SAME_GROUP,
                                      0};
    Candidates saved = tables_among(pairing->work, old, keys);
    if (saved.count > 0) {
        /* Places mean something only in a list that has kept its length. */
        match(pairing, (Candidates[]){saved, tables_among(pairing->work, new, keys)},
              old->count == new->count ? passes : passes + 1);
    }
}

static void follow_values(Pairing *pairing, const Entries *old, const Entries *new, bool node_keys) {
    Entries lists[SIDE_COUNT];
    bool are_lists = entries_get_list(old, &lists[SIDE_OLD]) && entries_get_list(new, &lists[SIDE_NEW]);
    for (size_t index = 0; index < old->count; index++) {
        Datum key = old->items[index].key;
        Node *table = datum_table(old->items[index].value);
        bool in_list = are_lists && datum_is_index(key);
        if (table && !in_list && node_keys == (key.kind == DATUM_NODE) && (!node_keys || key.node->partner)) {
            link(pairing, table,
                 datum_table(entries_get(new, node_keys ? datum_of_node(key.node->partner) : key)));
        }
    }
    if (are_lists && !node_keys) {
        match_records(pairing, &lists[SIDE_OLD], &lists[SIDE_NEW], false);
    }
}

/* Tables that are keys wait, since most are found by some other way. */
static void follow_all(Pairing *pairing, size_t *done, size_t *keys_done) {
    while (*keys_done < pairing->queue.count) {
        bool node_keys = *done == pairing->queue.count;
        const Node *node = pairing->queue.items[node_keys ? (*keys_done)++ : (*done)++];
        if (node_keys) {
            match_records(pairing, &node->first, &node->partner->first, true);
        }
        follow_values(pairing, &node->first, &node->partner->first, node_keys);
    }
}

/* The tables that `init` found in game.vars are copies of the saved ones, key for key. */
static void follow_saved_vars(Pairing *pairing, Node *vars, const Node *fresh_vars) {
    size_t done = pairing->queue.count;
    for (const Node *node = vars; node;
         node = done < pairing->queue.count ? pairing->queue.items[done++] : NULL) {
        const Entries *fresh = node == vars ? &fresh_vars->first : &node->partner->first;
        for (size_t index = 0; index < node->now.count; index++) {
            const Entry *entry = &node->now.items[index];
            Node *copy = entry->key.kind == DATUM_NODE ? NULL : datum_table(entries_get(fresh, entry->key));
            link(pairing, datum_table(entry->value), copy && node_is(copy, NODE_EARLY) ? copy : NULL);
        }
    }
}

void pair_tables(SaveWork *work, const Snapshot *saved, const Snapshot *fresh, PairingCase why) {
    Pairing pairing = {.work = work, .why = why};
    size_t done = 0;
    size_t keys_done = 0;
    const Candidates roots[] = {roots_of(work, saved), roots_of(work, fresh)};
    Node *fresh_vars = snapshot_vars(&fresh->scene->first);
    link(&pairing, snapshot_vars(&saved->scene->first), fresh_vars);
    match(&pairing, roots, named_root_passes);
    /* A file's table that game.vars holds is that table, and not its copy there. */
    pairing.spares_copies = why == PAIR_IN_LOADING;
    follow_all(&pairing, &done, &keys_done);
    pairing.spares_copies = false;
    if (why == PAIR_IN_LOADING) {
        follow_saved_vars(&pairing, snapshot_vars(&saved->scene->now), fresh_vars);
        done = keys_done = 0;
    } else {
        match(&pairing, roots, renamed_root_passes);
    }
    for (size_t index = 0; index < saved->nodes.count; index++) {
        Node *node = saved->nodes.items[index];
        if (node->object && node->partner) {
            WORK_ADD(work, &pairing.queue, node);
        }
    }
    follow_all(&pairing, &done, &keys_done);
}
