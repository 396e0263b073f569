#include "trogc/lsp/completion.h"

#include <string.h>

#include "base/path.h"
#include "formats/pack/role_extensions.h"
#include "formats/pack/roles.h"
#include "formats/schema/file_kinds.h"
#include "formats/schema/keys.h"
#include "formats/text/lexer.h"

void completer_offer(Completer *completer, const char *label, ItemKind kind, const char *detail,
                     const char *help) {
    const Request *request = completer->request;
    if (!label || !label[0] || string_map_get(&completer->seen, label) ||
        !string_map_put(request->arena, &completer->seen, label, completer)) {
        return;
    }
    Buffer quoted = {0};
    if (completer->adds_quotes && (!lexer_is_word(label) || kind == ITEM_FILE)) {
        lexer_write_string(&quoted, label);
    }
    json_t *edit = text_edit_json(request->file, completer->start, request->offset - completer->start,
                                  quoted.size > 0 ? buffer_text(&quoted) : label);
    json_array_append_new(completer->items,
                          json_pack("{sosiso*so*so}", "label", text_json(label), "kind", (int)kind, "detail",
                                    text_json(detail), "documentation", text_json(help), "textEdit", edit));
    buffer_free(&quoted);
}

void completer_offer_words(Completer *completer, const char *const *words) {
    for (; words && *words; words++) {
        completer_offer(completer, *words, ITEM_KEYWORD, NULL, NULL);
    }
}

static bool is_in_scope(const Completer *completer, const Occurrence *symbol) {
    for (size_t index = 0; index < completer->scopes.count; index++) {
        const void *scope = completer->scopes.items[index];
        if (scope == symbol->scope ||
            (symbol_has_owner(symbol->kind) && project_file_is(scope, symbol->scope))) {
            return true;
        }
    }
    /* The project's vars are `game.vars`, which are offered only where they are asked for. */
    return completer->scopes.count == 0 &&
           (symbol->kind != SYMBOL_VAR || symbol->scope != completer->request->symbols->project);
}

void completer_offer_symbols(Completer *completer, SymbolKind kind) {
    const Request *request = completer->request;
    bool needs_no_definition = kind == SYMBOL_STATE || kind == SYMBOL_MESSAGE;
    ItemKind item = kind == SYMBOL_VAR || kind == SYMBOL_MEMBER
                        ? ITEM_FIELD
                        : (kind == SYMBOL_GLOBAL ? ITEM_VARIABLE : ITEM_VALUE);
    for (size_t index = 0; index < request->symbols->occurrences.count; index++) {
        const Occurrence *each = &request->symbols->occurrences.items[index];
        bool is_being_typed = each->file == request->file && each->offset <= request->offset &&
                              request->offset <= each->offset + each->length;
        if (each->kind == kind && (each->defines || needs_no_definition) && !is_being_typed &&
            is_in_scope(completer, each)) {
            completer_offer(completer, each->name, item, path_name(each->file->path), NULL);
        }
    }
    for (const DefaultAction *action = default_actions; kind == SYMBOL_ACTION && action->name; action++) {
        completer_offer(completer, action->name, ITEM_VALUE, "built in", NULL);
    }
}

bool completer_offer_as_used(Completer *completer, uint32_t offset) {
    const Request *request = completer->request;
    SymbolKind kind = SYMBOL_NONE;
    for (size_t index = 0; index < request->symbols->occurrences.count; index++) {
        const Occurrence *each = &request->symbols->occurrences.items[index];
        if (each->file == request->file && each->offset == offset && symbol_is_of_project(each->kind) &&
            (kind == SYMBOL_NONE || kind == each->kind)) {
            kind = each->kind;
            if (each->scope) {
                LIST_ADD(request->arena, &completer->scopes, each->scope);
            }
        }
    }
    completer_offer_symbols(completer, kind);
    return kind != SYMBOL_NONE;
}

static bool has_extension_of(FileRole role, const char *name) {
    const char *const *extension = role_extensions(role);
    while (*extension && !path_has_extension(name, *extension)) {
        extension++;
    }
    return *extension != NULL;
}

/* Data may be any text, and a font, a video or a map goes by more names than the usual ones. */
static bool may_serve_as(FileRole role, const char *name) {
    FileKind kind;
    bool is_strict = role_info(role)->is_text || role == FILE_ROLE_SCRIPT || role == FILE_ROLE_IMAGE ||
                     role == FILE_ROLE_SOUND || role == FILE_ROLE_TRANSLATIONS;
    return has_extension_of(role, name) ||
           (!is_strict && !file_kind_of_path(name, &kind) && !has_extension_of(FILE_ROLE_SCRIPT, name));
}

void completer_offer_paths(Completer *completer, FileRole role) {
    const Request *request = completer->request;
    Arena *arena = request->arena;
    const char *typed = request->file->source->text + completer->start;
    const char *slash = string_find_last(typed, request->offset - completer->start, '/');
    const char *written = arena_substring(arena, typed, slash ? (size_t)(slash + 1 - typed) : 0);
    const char *folder = path_beside(arena, request->file->path, written && written[0] ? written : ".");
    StringList names = {0};
    if (!folder || !written || os_list_folder(arena, folder, &names) != 0) {
        return;
    }
    /* A path without quotes is replaced whole, by one that has them. */
    completer->start += completer->adds_quotes ? 0 : (uint32_t)strlen(written);
    const char *prefix = completer->adds_quotes ? written : "";
    completer_offer(completer, arena_format(arena, "%s../", prefix), ITEM_FOLDER, NULL, NULL);
    for (size_t index = 0; index < names.count; index++) {
        const char *name = names.items[index];
        const char *path = name[0] == '.' ? NULL : path_join(arena, folder, name);
        bool is_folder = path && os_is_folder(path);
        if (is_folder || (path && may_serve_as(role, name))) {
            completer_offer(completer, arena_format(arena, "%s%s%s", prefix, name, is_folder ? "/" : ""),
                            is_folder ? ITEM_FOLDER : ITEM_FILE, NULL, NULL);
        }
    }
}

json_t *answer_completion(Request *request) {
    Completer completer = {request, request->offset, .items = json_array()};
    if (request->file->tree) {
        complete_in_script(&completer);
    } else if (request->file->format == FORMAT_SOURCE) {
        complete_in_source(&completer);
    }
    return completer.items;
}
