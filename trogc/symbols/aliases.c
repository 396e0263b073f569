/* Names that never reach the API themselves, but are matched against one that does:
 *
 *     local FRAMES = { down = 0, up = 4 }
 *     self:animate(self.facing)
 *     self.frame = FRAMES[self.facing]
 *     if self.facing == "up" then ...
 *
 * The checker says which animations `self.facing` may name. Wherever that script writes the same expression,
 * the string that it is compared with, and the keys of the local table that it indexes, name them too. And
 * once a table's key is a name, it is so wherever that key is written. */
#include "base/int_map.h"
#include "trogc/symbols/collect.h"
#include "trogc/symbols/script_names.h"

typedef LIST_OF(Occurrence) Meanings;

typedef struct {
    Symbols *symbols;
    Arena arena;
    StringMap meanings; /* a carrier and a name to their Meanings */
    IntMap game_vars;   /* the constructors that are assigned to `game.vars` */
    IntMap indexers;    /* a table's constructor to a StringList of the carriers that index it */
} Aliases;

/* A text that is the same for each mention of one variable, or of one field of it; NULL for other
 * expressions. */
static const char *carrier_of(Arena *arena, const ProjectFile *file, const LuaNode *node) {
    const char *keys = "";
    for (size_t depth = 0; keys && depth < 4 && node->kind == LUA_INDEX && node->child->next->kind == LUA_KEY;
         depth++) {
        keys = arena_format(arena, "%s.%s", keys, node->child->next->token->text);
        node = node->child;
    }
    if (!keys || node->kind != LUA_NAME) {
        return NULL;
    }
    /* Each handler has a `self` of its own, and they are one object. */
    bool is_shared = !node->local || string_equal(node->token->text, "self");
    return arena_format(arena, "%p %s%s", is_shared ? (const void *)file : node->local, node->token->text,
                        keys);
}

/* The constructor that an expression is, or that a local began as; or NULL. */
static const LuaNode *table_of(const LuaNode *node) {
    node = node->kind == LUA_NAME && node->local ? script_first_value(node->local) : node;
    return node && node->kind == LUA_TABLE ? node : NULL;
}

static const LuaNode *table_with_key(const LuaNode *key) {
    const LuaNode *parent = key->parent;
    if (parent->kind == LUA_PAIR) {
        return parent->child == key ? parent->parent : NULL;
    }
    return parent->kind == LUA_INDEX && parent->child != key ? table_of(parent->child) : NULL;
}

static const char *table_carrier(Arena *arena, const LuaNode *table) {
    return table ? arena_format(arena, "%p", (const void *)table) : NULL;
}

static void note_meaning(Aliases *aliases, const char *carrier, const Occurrence *symbol) {
    Arena *arena = &aliases->arena;
    const char *key = carrier ? arena_format(arena, "%s\n%s", carrier, symbol->name) : NULL;
    Meanings *meanings = key ? string_map_get(&aliases->meanings, key) : NULL;
    if (key && !meanings) {
        meanings = arena_allocate(arena, 1, sizeof *meanings);
        string_map_put(arena, &aliases->meanings, key, meanings);
    }
    for (size_t index = 0; meanings && index < meanings->count; index++) {
        if (meanings->items[index].kind == symbol->kind && meanings->items[index].scope == symbol->scope) {
            return;
        }
    }
    if (meanings) {
        LIST_ADD(arena, meanings, *symbol);
    }
}

static void note_meanings(Aliases *aliases, const Occurrence *symbol) {
    Arena *arena = &aliases->arena;
    const LuaNode *used = symbol->used;
    /* As in `moving and self.facing or nil`. */
    for (; used && (used->kind == LUA_AND || used->kind == LUA_OR); used = used->child) {
        note_meaning(aliases, carrier_of(arena, symbol->base, used->child->next), symbol);
    }
    if (used) {
        note_meaning(aliases, carrier_of(arena, symbol->base, used), symbol);
    }
    if (symbol->node && symbol->kind != SYMBOL_VAR) {
        note_meaning(aliases, table_carrier(arena, table_with_key(symbol->node)), symbol);
    }
}

static void note_assignment(Aliases *aliases, const LuaNode *assignment) {
    const LuaNode *value = assignment->child->next->child;
    for (const LuaNode *target = assignment->child->child; target && value; target = target->next) {
        const LuaNode *table = script_is_game_vars(target) ? table_of(value) : NULL;
        aliases->arena.failed |= table && !int_map_put(&aliases->game_vars, (uintptr_t)table, aliases);
        value = value->next;
    }
}

static void find_uses_of_tables(Aliases *aliases, const ProjectFile *file) {
    Arena *arena = &aliases->arena;
    for (const LuaNode *node = file->tree->root; node; node = lua_next_node(node, file->tree->root)) {
        if (node->kind == LUA_ASSIGNMENT) {
            note_assignment(aliases, node);
        }
        const char *carrier = node->kind == LUA_INDEX ? carrier_of(arena, file, node->child->next) : NULL;
        const LuaNode *table = carrier ? table_of(node->child) : NULL;
        StringList *carriers = table ? int_map_get(&aliases->indexers, (uintptr_t)table) : NULL;
        if (table && !carriers) {
            carriers = arena_allocate(arena, 1, sizeof *carriers);
            arena->failed |= carriers && !int_map_put(&aliases->indexers, (uintptr_t)table, carriers);
        }
        if (carriers && !string_list_has(*carriers, carrier)) {
            string_list_push(arena, carriers, carrier);
        }
    }
}

static void add_meanings(Aliases *aliases, const char *carrier, Occurrence text) {
    const char *key = carrier ? arena_format(&aliases->arena, "%s\n%s", carrier, text.name) : NULL;
    const Meanings *meanings = key ? string_map_get(&aliases->meanings, key) : NULL;
    text.defines = false;
    for (size_t index = 0; meanings && index < meanings->count; index++) {
        text.kind = meanings->items[index].kind;
        text.scope = meanings->items[index].scope;
        collect_occurrence(aliases->symbols, text);
    }
}

static void explain_text(Aliases *aliases, Occurrence text) {
    const LuaNode *parent = text.node->parent;
    if (parent->kind == LUA_BINARY &&
        (string_equal(parent->token->text, "==") || string_equal(parent->token->text, "~="))) {
        const LuaNode *other = parent->child == text.node ? text.node->next : parent->child;
        add_meanings(aliases, carrier_of(&aliases->arena, text.file, other), text);
    }
    const LuaNode *table = table_with_key(text.node);
    if (table && int_map_get(&aliases->game_vars, (uintptr_t)table)) {
        Occurrence var = text;
        var.kind = SYMBOL_VAR;
        var.scope = aliases->symbols->project;
        collect_occurrence(aliases->symbols, var);
    }
    const StringList *carriers = table ? int_map_get(&aliases->indexers, (uintptr_t)table) : NULL;
    add_meanings(aliases, table_carrier(&aliases->arena, table), text);
    for (size_t index = 0; carriers && index < carriers->count; index++) {
        add_meanings(aliases, carriers->items[index], text);
    }
}

void collect_aliases(Symbols *symbols) {
    Aliases aliases = {.symbols = symbols};
    size_t count = symbols->occurrences.count;
    for (size_t index = 0; index < count; index++) {
        const Occurrence *each = &symbols->occurrences.items[index];
        if (each->name && symbol_is_of_project(each->kind)) {
            note_meanings(&aliases, each);
        }
    }
    for (size_t index = 0; index < symbols->files.count; index++) {
        if (symbols->files.items[index]->tree) {
            find_uses_of_tables(&aliases, symbols->files.items[index]);
        }
    }
    for (size_t index = 0; index < count; index++) {
        Occurrence each = symbols->occurrences.items[index];
        if (each.kind == SYMBOL_TEXT && each.node) {
            explain_text(&aliases, each);
        }
    }
    symbols->arena.failed |= aliases.arena.failed;
    int_map_free(&aliases.game_vars);
    int_map_free(&aliases.indexers);
    arena_free(&aliases.arena);
}
