/* Completion in scripts: the project's names within strings, members after a dot or a colon, and otherwise
 * the variables that are in scope. */
#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "base/version.h"
#include "trogc/lsp/completion.h"
#include "trogc/script/definitions.h"
#include "trogc/symbols/script_names.h"
#include "trogc/symbols/source_names.h"

static uint32_t start_of(const ProjectFile *file, const Token *token) {
    return project_file_offset(file, token->span.line, token->span.column);
}

static const LuaNode *node_of(const ProjectFile *file, const Token *token) {
    return lua_node_at(file->tree, token->span.line, token->span.column);
}

static bool is_symbol(const Token *token, const char *text) {
    return token && token->kind == TOKEN_SYMBOL && string_equal(token->text, text);
}

static int edition_of(const Request *request) {
    const ProjectFile *project = request->symbols->project;
    const char *edition =
        project && project->document
            ? source_value(request->arena, text_find(project->document->root, "edition", NULL))
            : NULL;
    return edition ? (int)strtol(edition, NULL, 10) : TROG_FIRST_EDITION;
}

static void offer_api(Completer *completer, const char *owner, bool methods) {
    int edition = edition_of(completer->request);
    for (size_t index = 0; index < script_api_count(); index++) {
        const ApiMember *member = script_api_at(index);
        if (!string_equal(member->owner, owner) || (member->kind == API_METHOD) != methods ||
            member->since > edition) {
            continue;
        }
        bool is_called = script_api_is_called(member);
        Buffer detail = {0};
        script_write_values(&detail, is_called ? member->parameters : member->results);
        completer_offer(completer, member->name,
                        methods ? ITEM_METHOD : (is_called ? ITEM_FUNCTION : ITEM_FIELD),
                        buffer_text(&detail), member->help);
        buffer_free(&detail);
    }
}

/* Each script by the shortest name that finds it. */
static void offer_modules(Completer *completer) {
    const Request *request = completer->request;
    for (size_t index = 0; index < request->symbols->files.count; index++) {
        const ProjectFile *file = request->symbols->files.items[index];
        const char *folder = file->tree && file != request->file ? request->file->path : NULL;
        const char *rest = NULL;
        while (folder && !rest && strlen(folder) > strlen(request->symbols->folder)) {
            folder = path_folder(request->arena, folder);
            rest = folder ? path_below(folder, file->path) : NULL;
        }
        completer_offer(completer, rest ? script_module_name(request->arena, rest + 1, '.') : NULL,
                        ITEM_MODULE, NULL, NULL);
    }
}

static const ApiRecord *record_of(const LuaNode *table) {
    const ApiValue *parameter = table && table->kind == LUA_TABLE ? script_parameter(table) : NULL;
    return parameter ? parameter->record : NULL;
}

/* What the API takes in a string's place: as an argument, in a style, or for a member that it is compared
 * with or assigned to. */
static const ApiValue *value_expected(const LuaNode *string) {
    const LuaNode *parent = string->parent;
    const ApiRecord *record = parent->kind == LUA_PAIR ? record_of(parent->parent) : NULL;
    for (size_t index = 0; record && index < record->keys.count; index++) {
        if (string_equal(record->keys.items[index].name, parent->child->token->text)) {
            return &record->keys.items[index];
        }
    }
    const LuaNode *other = parent->kind == LUA_BINARY ? parent->child : NULL;
    if (parent->kind == LUA_LIST && parent->parent->kind == LUA_ASSIGNMENT && parent->child == string) {
        other = parent->parent->child->child;
    }
    const ApiMember *member =
        other && other->kind == LUA_INDEX ? script_api_member(other->child->next) : NULL;
    return member && !script_api_is_called(member) ? member->results.items : script_parameter(string);
}

static void complete_string(Completer *completer, const Token *token) {
    const ProjectFile *file = completer->request->file;
    const LuaNode *node = node_of(file, token);
    completer->start = start_of(file, token) + 1;
    if (!node || node->kind != LUA_STRING || completer_offer_as_used(completer, completer->start - 1)) {
        return;
    }
    const ApiValue *expected = value_expected(node);
    SymbolKind kind = expected ? symbol_kind_of_naming(expected->names) : SYMBOL_NONE;
    completer_offer_words(completer, expected ? expected->words : NULL);
    if (kind == SYMBOL_MODULE) {
        offer_modules(completer);
    } else if (kind == SYMBOL_PATH) {
        completer_offer_paths(completer, FILE_ROLE_SCRIPT);
    } else {
        completer_offer_symbols(completer, kind);
    }
}

/* The keys that the script gives a local's table, or reads from it. */
static void offer_keys_of_local(Completer *completer, const LuaLocal *local) {
    const ProjectFile *file = completer->request->file;
    const LuaNode *first_value = script_first_value(local);
    for (const LuaNode *node = local->owner->node; node; node = lua_next_node(node, local->owner->node)) {
        if (node->kind != LUA_KEY || start_of(file, node->token) == completer->start) {
            continue;
        }
        const LuaNode *table = node->parent->kind == LUA_PAIR ? node->parent->parent : node->parent->child;
        if (table == first_value || (node->parent->kind == LUA_INDEX && lua_is_target(node->parent) &&
                                     table->kind == LUA_NAME && table->local == local)) {
            completer_offer(completer, node->token->text, ITEM_FIELD, NULL, NULL);
        }
    }
}

/* Narrows the symbols to those of the types and scenes that follow the script. */
static void keep_to_followers(Completer *completer) {
    const Request *request = completer->request;
    for (size_t index = 0; index < request->symbols->occurrences.count; index++) {
        const Occurrence *each = &request->symbols->occurrences.items[index];
        if (each->entry && string_equal(each->target, request->file->path)) {
            const TextEntry *block = text_parent(each->entry);
            const ProjectFile *follower = text_key_is(block, "object")
                                              ? source_used_type(request->symbols, request->arena, each->file,
                                                                 source_label(request->arena, block))
                                              : each->file;
            LIST_ADD(request->arena, &completer->scopes, follower);
        }
    }
}

/* Whether the checker knows the expression that ends with this token to be a row of data. */
static bool offer_columns(Completer *completer, const Token *last) {
    const Request *request = completer->request;
    const CompileResult *compiled = &request->symbols->compiled;
    bool is_row = false;
    for (size_t index = 0; index < compiled->name_uses.count; index++) {
        const NameUse *use = &compiled->name_uses.items[index];
        if (use->kind == USE_OF_ROW && use->used.line == last->span.line &&
            use->used.column + use->used.length == last->span.column + last->span.length &&
            string_equal(compiled->files.items[use->used.file], request->file->path)) {
            completer_offer(completer, script_is_identifier(use->name) ? use->name : NULL, ITEM_FIELD,
                            path_name(compiled->files.items[use->holder]), NULL);
            is_row = true;
        }
    }
    return is_row;
}

static void complete_member(Completer *completer, const Token *dot) {
    const Request *request = completer->request;
    const LuaNode *base = node_of(request->file, dot - 1);
    if (!base || offer_columns(completer, dot - 1)) {
        return;
    }
    base = base->kind == LUA_KEY ? base->parent : base;
    bool is_colon = is_symbol(dot, ":");
    const LuaLocal *local = base->kind == LUA_NAME ? base->local : NULL;
    const LuaNode *value = local ? script_first_value(local) : base;
    const ProjectFile *module = script_module_of(request->symbols, request->arena, request->file, base);
    if (base->kind == LUA_NAME && !local && script_api_member(base)) {
        offer_api(completer, base->token->text, false);
    } else if (script_is_game_vars(value) || module) {
        LIST_ADD(request->arena, &completer->scopes, module ? module : request->symbols->project);
        if (module == request->file && base->first > 0 && is_symbol(dot - 2, "function")) {
            offer_api(completer, "handler", false);
        }
        completer_offer_symbols(completer, module ? SYMBOL_MEMBER : SYMBOL_VAR);
    } else if (value && value->kind == LUA_STRING) {
        offer_api(completer, "string", false);
    } else if (!value || value->kind != LUA_TABLE) {
        offer_api(completer, "object", is_colon);
        if (local && string_equal(local->name, "self")) {
            keep_to_followers(completer);
        }
        completer_offer_symbols(completer, is_colon ? SYMBOL_NONE : SYMBOL_VAR);
    }
    if (local) {
        offer_keys_of_local(completer, local);
    }
}

/* `next` is the index of the token that is being typed, or else of the one after the cursor. */
static bool is_in_scope(const LuaNode *declaration, uint32_t next) {
    const LuaNode *statement =
        declaration->parent->kind == LUA_LIST ? declaration->parent->parent : declaration->parent;
    if (statement->kind == LUA_LOCAL || statement->kind == LUA_LOCAL_FUNCTION) {
        return (statement->kind == LUA_LOCAL ? statement->end : declaration->end) <= next &&
               next <= statement->parent->end;
    }
    const LuaNode *body = statement->child;
    while (body->next) {
        body = body->next;
    }
    return body->first <= next && next <= body->end;
}

static void complete_variable(Completer *completer, const Token *previous, uint32_t next) {
    static const char *const keywords[] = {
        "and",   "break", "do",  "else", "elseif", "end",    "false", "for",  "function", "goto",  "if", "in",
        "local", "nil",   "not", "or",   "repeat", "return", "then",  "true", "until",    "while", NULL};
    const ProjectFile *file = completer->request->file;
    const ApiRecord *record =
        is_symbol(previous, "{") || is_symbol(previous, ",") ? record_of(node_of(file, previous)) : NULL;
    if (record) {
        for (size_t index = 0; index < record->keys.count; index++) {
            completer_offer(completer, record->keys.items[index].name, ITEM_PROPERTY, record->name, NULL);
        }
        return;
    }
    for (const LuaNode *node = file->tree->root; node; node = lua_next_node(node, file->tree->root)) {
        if (node->kind == LUA_DECLARATION && is_in_scope(node, next)) {
            completer_offer(completer, node->local->name, ITEM_VARIABLE, "local", NULL);
        }
    }
    offer_api(completer, "_G", false);
    completer_offer_symbols(completer, SYMBOL_GLOBAL);
    completer_offer_words(completer, keywords);
}

void complete_in_script(Completer *completer) {
    const ProjectFile *file = completer->request->file;
    const char *text = file->source->text;
    uint32_t cursor = completer->request->offset;
    const Token *tokens = file->tree->tokens.tokens.items;
    uint32_t next = 0;
    while (tokens[next].kind != TOKEN_END && start_of(file, &tokens[next]) < cursor) {
        next++;
    }
    const Token *last = next > 0 ? &tokens[next - 1] : NULL;
    uint32_t start = last ? start_of(file, last) : 0;
    uint32_t end = last ? start + last->span.length : 0;
    if (last && last->kind == TOKEN_STRING && cursor <= end) {
        bool is_past = cursor == end && end > start + 1 && text[end - 1] == text[start];
        if (!is_past && text[start] != '[') {
            complete_string(completer, last);
        }
        return;
    }
    uint32_t line_start = project_file_offset(file, project_file_span(file, cursor, 0).line, 1);
    uint32_t gap = end > line_start ? end : line_start;
    if ((gap < cursor && os_find_bytes(text + gap, cursor - gap, "--", 2)) ||
        (last && last->kind == TOKEN_NUMBER && cursor <= end)) {
        return;
    }
    if (last && cursor <= end && (char_is_letter(text[start]) || text[start] == '_')) {
        completer->start = start;
        next--;
        last = next > 0 ? &tokens[next - 1] : NULL;
    }
    if (next > 1 && (is_symbol(last, ".") || is_symbol(last, ":"))) {
        complete_member(completer, last);
    } else {
        complete_variable(completer, last, next);
    }
}
