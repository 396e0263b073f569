/* The names and paths in scripts. The checker knows where the project's names are spelt, however far they
 * travel. The syntax adds Lua's own names, and the literals in scripts that the checker does not see. */
#include "trogc/symbols/script_names.h"

#include <string.h>

#include "base/int_map.h"
#include "base/path.h"
#include "formats/api/modules.h"
#include "trogc/symbols/collect.h"
#include "trogc/symbols/source_names.h"

typedef LIST_OF(Occurrence) Twins;

typedef struct {
    Symbols *symbols;
    IntMap listed;   /* the nodes that the checker has listed */
    IntMap values;   /* a place in a source file to its Twins */
    StringMap twins; /* what such places have in common to the same */
} Collector;

bool script_is_identifier(const char *text) {
    Arena arena = {0};
    SourceFile source = {.path = "", .text = text, .size = strlen(text)};
    LuaTokens tokens;
    bool is_name = lua_tokenize(&arena, &source, &tokens) && tokens.tokens.items[0].kind == TOKEN_NAME &&
                   tokens.tokens.items[0].span.length == source.size;
    arena_free(&arena);
    return is_name;
}

static bool is_global(const LuaNode *node) {
    return node->kind == LUA_NAME && !node->local;
}

const ApiMember *script_api_member(const LuaNode *node) {
    if (is_global(node)) {
        return script_api_find("_G", node->token->text);
    }
    if (node->kind != LUA_KEY || node->parent->kind == LUA_PAIR) {
        return NULL;
    }
    const LuaNode *base = node->parent->child;
    bool is_library = is_global(base) && script_api_find("_G", base->token->text);
    return script_api_find(is_library ? base->token->text : "object", node->token->text);
}

const ApiValue *script_parameter(const LuaNode *argument) {
    const LuaNode *call = argument->parent;
    if (!call || (call->kind != LUA_CALL && call->kind != LUA_METHOD_CALL)) {
        return NULL;
    }
    const LuaNode *callee = call->kind == LUA_METHOD_CALL ? call->child->next : call->child;
    const ApiMember *member = script_api_member(callee->kind == LUA_INDEX ? callee->child->next : callee);
    if (!member || member->kind != (call->kind == LUA_CALL ? API_FUNCTION : API_METHOD)) {
        return NULL;
    }
    size_t index = 0;
    for (const LuaNode *each = callee->next; each && index < member->parameters.count; each = each->next) {
        if (each == argument) {
            return &member->parameters.items[index];
        }
        index++;
    }
    return NULL;
}

const LuaNode *script_first_value(const LuaLocal *local) {
    const LuaNode *list = local->declaration->parent;
    if (!list || !list->parent || list->parent->kind != LUA_LOCAL) {
        return NULL;
    }
    const LuaNode *value = list->next->child;
    for (const LuaNode *each = list->child; value && each != local->declaration; each = each->next) {
        value = value->next;
    }
    return value;
}

const char *script_find_module(Arena *arena, const char *project_folder, const char *script,
                               const char *module, FileTest *exists, const void *context) {
    const char *name = path_relative(arena, project_folder, script);
    StringList candidates =
        name ? module_candidates(arena, name, module_file(arena, module)) : (StringList){0};
    for (size_t index = 0; index < candidates.count; index++) {
        const char *path = path_join(arena, project_folder, candidates.items[index]);
        if (path && !string_equal(path, script) && exists(context, path)) {
            return path;
        }
    }
    return NULL;
}

const char *script_module_name(Arena *arena, const char *path, char separator) {
    char *name = arena_string(arena, path);
    if (name && string_ends_with(name, ".lua")) {
        name[strlen(name) - strlen(string_ends_with(name, "/init.lua") ? "/init.lua" : ".lua")] = '\0';
    }
    for (char *at = name; at && (at = strchr(at, '/')); at++) {
        *at = separator;
    }
    return name;
}

bool script_is_game_vars(const LuaNode *node) {
    return node && node->kind == LUA_INDEX &&
           script_api_member(node->child->next) == script_api_find("game", "vars");
}

static bool is_known_file(const void *symbols, const char *path) {
    return symbols_file(symbols, path) || os_exists(path);
}

static const LuaNode *returned_value(const LuaTree *tree) {
    /* While a function is being typed it lacks its `end`, and takes in the script's last line. */
    size_t count = tree->tokens.tokens.count;
    const Token *name = count > 2 && tree->faults.count > 0 ? &tree->tokens.tokens.items[count - 2] : NULL;
    if (name && name->kind == TOKEN_NAME && name[-1].kind == TOKEN_SYMBOL &&
        string_equal(name[-1].text, "return")) {
        return lua_node_at(tree, name->span.line, name->span.column);
    }
    const LuaNode *last = lua_function_body(tree->root)->child;
    while (last && last->next) {
        last = last->next;
    }
    return last && last->kind == LUA_RETURN ? last->child : NULL;
}

/* The module that a call of `require` with a literal gives. */
static const ProjectFile *required_by(const Symbols *symbols, Arena *arena, const ProjectFile *file,
                                      const LuaNode *call) {
    const LuaNode *name = call && call->kind == LUA_CALL ? call->child->next : NULL;
    const ApiValue *parameter = name && name->kind == LUA_STRING ? script_parameter(name) : NULL;
    return parameter && parameter->names == NAMES_MODULE
               ? symbols_file(symbols, script_find_module(arena, symbols->folder, file->path,
                                                          name->token->text, is_known_file, symbols))
               : NULL;
}

/* The constructor or local that the script returns is given, so that a walk need find it only once. */
static const ProjectFile *module_of(const Symbols *symbols, Arena *arena, const ProjectFile *file,
                                    const LuaNode *returned, const LuaNode *expression) {
    const LuaLocal *own = returned && returned->kind == LUA_NAME ? returned->local : NULL;
    const LuaLocal *local = expression->kind == LUA_NAME ? expression->local : NULL;
    if (local ? local == own : expression == returned || (own && expression == script_first_value(own))) {
        return file;
    }
    return required_by(symbols, arena, file, local ? script_first_value(local) : expression);
}

const ProjectFile *script_module_of(const Symbols *symbols, Arena *arena, const ProjectFile *file,
                                    const LuaNode *expression) {
    return module_of(symbols, arena, file, returned_value(file->tree), expression);
}

static void add(Symbols *symbols, Occurrence found) {
    if (found.name && found.kind == SYMBOL_MODULE) {
        found.target = script_find_module(&symbols->arena, symbols->folder, found.base->path, found.name,
                                          is_known_file, symbols);
    } else if (found.name && found.kind == SYMBOL_PATH) {
        found.target = collect_target(symbols, found.base, found.name);
    }
    collect_file(symbols, found.target);
    collect_occurrence(symbols, found);
}

static bool is_assigned(const LuaNode *key) {
    return key->parent->kind == LUA_PAIR || (key->parent->kind == LUA_INDEX && lua_is_target(key->parent));
}

/* Whether this place is where a name that no source file declares comes to be. */
static bool gives_name(SymbolKind kind, const LuaNode *node) {
    const LuaNode *parent = node->parent;
    if (kind == SYMBOL_VAR) {
        return node->kind == LUA_KEY && is_assigned(node);
    }
    if (kind == SYMBOL_MESSAGE) {
        return node->kind == LUA_KEY || parent->kind == LUA_BINARY;
    }
    return (kind == SYMBOL_STATE || kind == SYMBOL_PLACEMENT) && parent->kind == LUA_LIST &&
           parent->parent->kind == LUA_ASSIGNMENT;
}

static uint64_t place_key(const ProjectFile *file, uint32_t offset) {
    const uint64_t place[] = {(uintptr_t)file, offset};
    return hash_bytes((Bytes){(const uint8_t *)place, sizeof place}).low;
}

/* The checker takes the placements of one type in one scene that say the same for one. */
static void find_twins(Collector *collector) {
    Symbols *symbols = collector->symbols;
    Arena *arena = &symbols->arena;
    for (size_t index = 0; index < symbols->occurrences.count; index++) {
        const Occurrence *each = &symbols->occurrences.items[index];
        if (!each->entry ||
            (each->kind != SYMBOL_TEXT && each->kind != SYMBOL_PLACEMENT && each->kind != SYMBOL_STATE)) {
            continue;
        }
        const TextEntry *block = text_parent(each->entry);
        const char *type = text_key_is(block, "object") ? source_label(arena, block) : NULL;
        const char *var = source_label(arena, each->entry);
        const char *key = arena_format(arena, "%s\n%s\n%d\n%s\n%s", each->file->path, type ? type : "",
                                       (int)each->kind, var ? var : "", each->name);
        Twins *twins = key ? string_map_get(&collector->twins, key) : NULL;
        twins = twins ? twins : arena_allocate(arena, 1, sizeof *twins);
        arena->failed |= !key || !twins || !string_map_put(arena, &collector->twins, key, twins) ||
                         !LIST_ADD(arena, twins, *each) ||
                         !int_map_put(&collector->values, place_key(each->file, each->offset), twins);
    }
}

static SymbolKind kind_of_use(const NameUse *use) {
    if (use->kind == USE_OF_VAR) {
        return SYMBOL_VAR;
    }
    if (use->kind == USE_OF_FILE) {
        return use->naming == NAMES_MODULE ? SYMBOL_MODULE : SYMBOL_PATH;
    }
    if (use->naming == NAMES_PART) {
        return use->name && path_has_extension(use->name, "lua") ? SYMBOL_PATH : SYMBOL_SOUND;
    }
    return symbol_kind_of_naming(use->naming);
}

static const ProjectFile *numbered_file(const Symbols *symbols, uint32_t number) {
    return number == NO_FILE ? NULL : symbols_file(symbols, symbols->compiled.files.items[number]);
}

/* The expression that the checker means by a place, which for a field is only its key. */
static const LuaNode *expression_at(const LuaTree *tree, SourcePlace place) {
    const LuaNode *node = tree ? lua_node_at(tree, place.line, place.column) : NULL;
    if (node && node->kind == LUA_KEY) {
        return node->parent;
    }
    while (node && node->parent && lua_is_chained(node->parent) && node->parent->first == node->first &&
           lua_node_span(tree, node->parent).length <= place.length) {
        node = node->parent;
    }
    return node;
}

static void add_use(Collector *collector, const NameUse *use) {
    Symbols *symbols = collector->symbols;
    SourcePlace place = use->written;
    Occurrence found = {kind_of_use(use), use->name, .base = numbered_file(symbols, use->used.file),
                        .file = place.part ? collect_foreign_file(symbols, place.part)
                                           : numbered_file(symbols, place.file)};
    if (!found.file || !found.base || use->kind == USE_OF_ROW) {
        return;
    }
    if (symbol_has_owner(found.kind)) {
        found.scope = numbered_file(symbols, use->holder);
    }
    found.used = expression_at(found.base->tree, use->used);
    found.offset = project_file_offset(found.file, place.line, place.column);
    found.length = project_file_offset(found.file, place.line, place.column + place.length) - found.offset;
    const Twins *twins = int_map_get(&collector->values, place_key(found.file, found.offset));
    for (size_t index = 0; twins && index < twins->count; index++) {
        const Occurrence *twin = &twins->items[index];
        found.offset = twin->offset;
        found.length = twin->length;
        found.entry = twin->entry;
        found.is_implied = twin->is_implied;
        add(symbols, found);
    }
    if (twins) {
        return;
    }
    if (found.file->format == FORMAT_DATA) {
        add(symbols, found);
        return;
    }
    const LuaNode *node = use->is_spelt_out && found.file->tree
                              ? lua_node_at(found.file->tree, place.line, place.column)
                              : NULL;
    found.is_implied = !node || !string_equal(node->token->text, use->name);
    if (!found.is_implied) {
        found.node = node;
        found.length = node->token->span.length;
        found.defines = gives_name(found.kind, node);
        symbols->arena.failed |= !int_map_put(&collector->listed, (uintptr_t)node, collector);
    }
    add(symbols, found);
}

/* A string in the fields of `self:add(component, {...})`. */
static SymbolKind kind_of_added_field(const LuaNode *string) {
    static const struct {
        const char *component;
        const char *key;
        SymbolKind kind;
    } fields[] = {{"sound", "name", SYMBOL_SOUND},  {"sound", "file", SYMBOL_PATH},
                  {"script", "file", SYMBOL_PATH},  {"script", "state", SYMBOL_STATE},
                  {"script", "flag", SYMBOL_VAR},   {"sprite", "image", SYMBOL_PATH},
                  {"caption", "font", SYMBOL_FONT}, {"emitter", "name", SYMBOL_EMITTER},
                  {"emitter", "image", SYMBOL_PATH}};
    const LuaNode *pair = string->parent;
    const ApiValue *parameter =
        pair->kind == LUA_PAIR && pair->child != string ? script_parameter(pair->parent) : NULL;
    if (!parameter || parameter->names != NAMES_SCRIPT_FILE) {
        return SYMBOL_TEXT;
    }
    const LuaNode *component = pair->parent->parent->child->next->next;
    for (size_t index = 0; index < COUNT_OF(fields); index++) {
        if (string_equal(component->token->text, fields[index].component) &&
            string_equal(pair->child->token->text, fields[index].key)) {
            return fields[index].kind;
        }
    }
    return SYMBOL_TEXT;
}

static SymbolKind kind_of_string(const Symbols *symbols, const ProjectFile *file, const LuaNode *string) {
    const ApiValue *parameter = script_parameter(string);
    /* A method's receiver need not be an object, and the checker has listed those that are. */
    bool is_checked = file->in_build && symbols->compiled.has_all_name_uses;
    if (!parameter ||
        (is_checked && string->parent->kind == LUA_METHOD_CALL && parameter->names != NAMES_PART)) {
        return kind_of_added_field(string);
    }
    SymbolKind kind = kind_of_use(&(NameUse){USE_OF_NAME, parameter->names, .name = string->token->text});
    return kind == SYMBOL_NONE ? SYMBOL_TEXT : kind;
}

static void add_node(const Collector *collector, const ProjectFile *file, const LuaNode *returned,
                     const LuaNode *node) {
    Symbols *symbols = collector->symbols;
    Span span = node->token->span;
    Occurrence found = {SYMBOL_NONE,          node->token->text,
                        .file = file,         .base = file,
                        .node = node,         .offset = project_file_offset(file, span.line, span.column),
                        .length = span.length};
    if (node->kind == LUA_STRING) {
        found.kind = kind_of_string(symbols, file, node);
        found.defines =
            (found.kind == SYMBOL_SOUND || found.kind == SYMBOL_EMITTER) && node->parent->kind == LUA_PAIR;
    } else if (node->kind == LUA_KEY) {
        const LuaNode *table = node->parent->kind == LUA_PAIR ? node->parent->parent : node->parent->child;
        found.scope = module_of(symbols, &symbols->arena, file, returned, table);
        found.kind = found.scope ? SYMBOL_MEMBER : SYMBOL_TEXT;
        found.defines = is_assigned(node);
    } else if (is_global(node)) {
        found.kind = script_api_member(node) ? SYMBOL_NONE : SYMBOL_GLOBAL;
        found.defines = lua_is_target(node);
    } else if (node->kind == LUA_NAME || node->kind == LUA_DECLARATION) {
        found.kind = SYMBOL_LOCAL;
        found.scope = node->local;
        found.name = node->local->name;
        found.defines = node->kind == LUA_DECLARATION;
        found.is_implied = node->first == node->end;
    }
    add(symbols, found);
}

void collect_in_scripts(Symbols *symbols) {
    Collector collector = {.symbols = symbols};
    find_twins(&collector);
    for (size_t index = 0; index < symbols->compiled.name_uses.count; index++) {
        add_use(&collector, &symbols->compiled.name_uses.items[index]);
    }
    for (size_t index = 0; index < symbols->files.count && !symbols->arena.failed; index++) {
        const ProjectFile *file = symbols->files.items[index];
        const LuaNode *root = file->tree ? file->tree->root : NULL;
        const LuaNode *returned = root ? returned_value(file->tree) : NULL;
        for (const LuaNode *node = root; node; node = lua_next_node(node, root)) {
            if (!node->child && !int_map_get(&collector.listed, (uintptr_t)node)) {
                add_node(&collector, file, returned, node);
            }
        }
    }
    int_map_free(&collector.listed);
    int_map_free(&collector.values);
}
