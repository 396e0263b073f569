/* Merging each saved node with its partner in the new build, taking in the new nodes, and dropping the lost.
 */
#include "runtime/save/merge.h"
#include "runtime/save/pairing.h"
#include "runtime/save/update.h"

/* For each saved node, those that hold it as a table. */
static NodeList *find_holders(const Update *update) {
    NodeList *holders = work_allocate(update->work, update->saved_count, sizeof *holders);
    for (size_t index = 0; index < update->saved_count; index++) {
        Node *node = update->saved.nodes.items[index];
        for (size_t place = 0; !node_is(node, NODE_PAST) && place < node->now.count; place++) {
            const Node *table = datum_table(node->now.items[place].value);
            if (table) {
                WORK_ADD(update->work, &holders[table->number], node);
            }
        }
    }
    return holders;
}

static void note_played(const Update *update, NodeList *played, Node *node) {
    if (!update->fates[node->number].played) {
        update->fates[node->number].played = true;
        WORK_ADD(update->work, played, node);
    }
}

static void mark_played(const Update *update) {
    const NodeList *holders = find_holders(update);
    NodeList played = {0};
    for (size_t index = 0; index < update->saved_count; index++) {
        Node *node = update->saved.nodes.items[index];
        table_likeness(node);
        if (!node_is(node, NODE_PAST) &&
            (!node_is(node, NODE_HAS_BASELINE) || !entries_same(&node->first, &node->now))) {
            note_played(update, &played, node);
        }
    }
    for (size_t done = 0; done < played.count; done++) {
        const NodeList *list = &holders[played.items[done]->number];
        for (size_t index = 0; index < list->count; index++) {
            note_played(update, &played, list->items[index]);
        }
    }
}

/* Gives a fresh datum in the saved game's terms. A node that is new joins it, and is filled in later. */
static Datum adopt(Update *update, Datum datum) {
    Node *fresh = datum_node(datum);
    if (fresh && !fresh->partner) {
        Node *node = work_allocate(update->work, 1, sizeof *node);
        *node =
            (Node){fresh->kind, fresh->flags, .object = fresh->object, .number = update->saved.nodes.count};
        node_set(node, NODE_PAST, node_is(fresh, NODE_OWNED));
        pair_nodes(node, fresh);
        WORK_ADD(update->work, &update->saved.nodes, node);
        if (node->object && node->object->id >= update->next_id) {
            update->next_id = node->object->id + 1;
        }
    }
    return fresh ? datum_of_node(fresh->partner) : datum;
}

static Entries adopt_entries(Update *update, const Entries *fresh) {
    Entries entries = {work_allocate(update->work, fresh->count, sizeof(Entry)), fresh->count};
    for (size_t index = 0; index < fresh->count; index++) {
        entries.items[index].key = adopt(update, fresh->items[index].key);
        entries.items[index].value = adopt(update, fresh->items[index].value);
    }
    entries_sort(&entries);
    return entries;
}

/* Of fresh values from the two spawnings. Each makes tables and objects of its own. */
static bool came_out_alike(Datum value, Datum twin) {
    return datum_same(value, twin) ||
           (datum_node(value) && datum_node(twin) && !node_is(value.node, NODE_OWNED) &&
            value.node->kind == twin.node->kind && value.node->kind != NODE_PLACED);
}

static bool lists_came_out_alike(const Node *fresh, const Node *twin) {
    Entries list;
    Entries twin_list;
    entries_get_list(&fresh->first, &list);
    entries_get_list(&twin->first, &twin_list);
    bool alike = list.count == twin_list.count;
    for (size_t index = 0; alike && index < list.count; index++) {
        alike = came_out_alike(list.items[index].value, twin_list.items[index].value);
    }
    return alike;
}

/* Whether an entry of the old `init` must stand, though the new one gives `value` there. */
static bool must_stand(const Update *update, const Node *node, const Entry *old, Datum value) {
    const Node *twin = update->fates[node->number].twin;
    const Node *table = datum_table(old->value);
    if (twin && twin != node->partner && old->key.kind != DATUM_NODE &&
        !came_out_alike(entries_get(&node->partner->first, old->key), entries_get(&twin->first, old->key))) {
        return true;
    }
    /* A pushed scene gives game.vars back as copies, so two tables may have begun as one. */
    const Node *other = datum_table(value);
    if (table && other && !table->partner && other->number < update->saved_count &&
        other->likeness == table->likeness) {
        return true;
    }
    /* Play's work on a table would go with it. One that a file still has is not lost. */
    return table && update->fates[table->number].played && !(table->partner && node_is(table, NODE_OWNED)) &&
           datum_node(value) != table && old->key.kind != DATUM_INTEGER;
}

/* What the new `init` makes of a saved node. */
static Entries find_new_first(Update *update, const Node *node) {
    const Node *twin = update->fates[node->number].twin;
    if (twin && !lists_came_out_alike(node->partner, twin)) {
        return node->first;
    }
    Entries made = adopt_entries(update, &node->partner->first);
    Entries entries = {0};
    for (size_t index = 0; index < node->first.count; index++) {
        const Entry *old = &node->first.items[index];
        if (must_stand(update, node, old, entries_get(&made, old->key))) {
            WORK_ADD(update->work, &entries, *old);
        }
    }
    if (entries.count == 0) {
        return made;
    }
    Entries standing = entries;
    for (size_t index = 0; index < made.count; index++) {
        if (entries_get(&standing, made.items[index].key).kind == DATUM_ABSENT) {
            WORK_ADD(update->work, &entries, made.items[index]);
        }
    }
    entries_sort(&entries);
    return entries;
}

static bool is_lost(Datum datum) {
    return datum.kind == DATUM_NODE && datum.node->object && !datum.node->partner;
}

/* Drops the objects that the game no longer has. A list closes up. */
static Entries without_lost(SaveWork *work, const Entries *entries) {
    size_t lost = 0;
    for (size_t index = 0; index < entries->count; index++) {
        lost += is_lost(entries->items[index].key) || is_lost(entries->items[index].value);
    }
    if (lost == 0) {
        return *entries;
    }
    Entries kept = {0};
    Entries list;
    bool is_list = entries_get_list(entries, &list);
    int64_t length = 0;
    for (size_t index = 0; index < entries->count; index++) {
        Entry entry = entries->items[index];
        if (!is_lost(entry.key) && !is_lost(entry.value)) {
            if (is_list && datum_is_index(entry.key)) {
                entry.key.integer = ++length;
            }
            WORK_ADD(work, &kept, entry);
        }
    }
    return kept;
}

static Entries without_functions(SaveWork *work, const Entries *entries) {
    Entries kept = {0};
    for (size_t index = 0; index < entries->count; index++) {
        if (entries->items[index].value.kind != DATUM_KEPT) {
            WORK_ADD(work, &kept, entries->items[index]);
        }
    }
    return kept;
}

static void merge_object(Node *node) {
    const Node *fresh = node->partner;
    if (node_is(node, NODE_REMOVED) == node_is(node, NODE_REMOVED_BY_INIT)) {
        node_set(node, NODE_REMOVED, node_is(fresh, NODE_REMOVED_BY_INIT));
    }
    node_set(node, NODE_REMOVED_BY_INIT, node_is(fresh, NODE_REMOVED_BY_INIT));
    node->object->id = fresh->object->id;
    node->object->type = fresh->object->type;
    node->object->placed_name = fresh->object->placed_name;
    node->object->spawner = fresh->object->spawner;
    node->object->layer = fresh->object->layer;
}

static void merge_node(Update *update, Node *node) {
    const Node *fresh = node->partner;
    bool has_first =
        node->object || (fresh && node_is(node, NODE_HAS_BASELINE) && node_is(fresh, NODE_HAS_BASELINE));
    if (fresh && has_first && !update->fates[node->number].settled) {
        Entries new_first = find_new_first(update, node);
        node->now = merge_entries(update->work, &node->first, &node->now, &new_first);
        node->first = new_first;
        node_set(node, NODE_HAS_BASELINE,
                 node_is(fresh, NODE_HAS_BASELINE) || node_is(node, NODE_HAS_BASELINE));
    }
    if (!fresh && node_is(node, NODE_OWNED)) {
        node->now = without_functions(update->work, &node->now);
    }
    node_set(node, NODE_OWNED, fresh && node_is(fresh, NODE_OWNED));
    node->first = without_lost(update->work, &node->first);
    node->now = without_lost(update->work, &node->now);
    if (node->object && fresh) {
        merge_object(node);
    }
}

void update_nodes(Update *update) {
    mark_played(update);
    Snapshot *saved = &update->saved;
    NodeList growing = {0};
    for (size_t index = 0; index < saved->nodes.count; index++) {
        WORK_ADD(update->work, &growing, saved->nodes.items[index]);
    }
    saved->nodes = growing;
    for (size_t index = 0; index < update->fresh.nodes.count; index++) {
        Node *fresh = update->fresh.nodes.items[index];
        if (fresh->kind == NODE_PLACED || node_was_spawned_by_init(fresh)) {
            adopt(update, datum_of_node(fresh));
        }
    }
    for (size_t index = 0; index < update->saved_count; index++) {
        sandbox_progress(update->work->stage->sandbox);
        merge_node(update, saved->nodes.items[index]);
    }
    saved->roots.items = update->fresh.roots.items;
    saved->roots.count = update->fresh.roots.count;
    for (size_t index = 0; index < saved->roots.count; index++) {
        saved->roots.items[index].node = adopt(update, datum_of_node(saved->roots.items[index].node)).node;
    }
    for (size_t index = update->saved_count; index < saved->nodes.count; index++) {
        Entries entries = adopt_entries(update, &saved->nodes.items[index]->partner->first);
        saved->nodes.items[index]->first = saved->nodes.items[index]->now = entries;
    }
    /* Nothing names the lost any more, but they keep their numbers. */
    for (size_t index = 0; index < update->saved_count; index++) {
        if (is_lost(datum_of_node(saved->nodes.items[index]))) {
            *saved->nodes.items[index] = (Node){.kind = NODE_TABLE, .number = index};
        }
    }
    saved->types.items = update->fresh.types.items;
    saved->types.count = update->fresh.types.count;
}
