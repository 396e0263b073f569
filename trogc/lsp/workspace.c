#include "trogc/lsp/workspace.h"

#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "formats/schema/file_kinds.h"
#include "trogc/project/locate.h"

#define FILE_SCHEME "file://"

const char *uri_to_path(Arena *arena, const char *uri) {
    const char *at =
        uri && string_starts_with(uri, FILE_SCHEME) ? strchr(uri + strlen(FILE_SCHEME), '/') : NULL;
    char *path = arena_string(arena, at);
    if (!at || !path) {
        return NULL;
    }
    size_t length = 0;
    for (; *at; at++) {
        bool is_escape = *at == '%' && strspn(at + 1, "0123456789abcdefABCDEF") >= 2;
        path[length++] = (char)(is_escape ? strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : *at);
        at += is_escape ? 2 : 0;
    }
    path[length] = '\0';
    bool has_drive = os_has_drives && char_is_letter(path[1]) && path[2] == ':';
    return path_normalize(arena, path + has_drive);
}

const char *lsp_workspace_uri(const Workspace *workspace, Arena *arena, const char *path) {
    const Document *document = lsp_workspace_document(workspace, path);
    if (document) {
        return document->uri;
    }
    Buffer uri = {0};
    buffer_append_text(&uri, path[0] == '/' ? FILE_SCHEME : FILE_SCHEME "/");
    for (const char *at = path; *at; at++) {
        if (char_is_letter(*at) || char_is_digit(*at) || strchr("/-._~", *at)) {
            buffer_append_char(&uri, *at);
        } else {
            buffer_format(&uri, "%%%02X", (uint8_t)*at);
        }
    }
    const char *text = arena_string(arena, buffer_text(&uri));
    buffer_free(&uri);
    return text ? text : "";
}

const Document *lsp_workspace_document(const Workspace *workspace, const char *path) {
    for (size_t index = 0; index < workspace->documents.count; index++) {
        if (string_equal(workspace->documents.items[index].path, path)) {
            return &workspace->documents.items[index];
        }
    }
    return NULL;
}

const char *lsp_workspace_root_of(Arena *arena, const char *path) {
    const char *project = path_has_extension(path, "TPF") ? NULL : locate_project_of(arena, path);
    return project ? os_absolute_path(arena, project) : path;
}

static bool has_document_in(const Workspace *workspace, const char *root) {
    for (size_t index = 0; index < workspace->documents.count; index++) {
        if (string_equal(workspace->documents.items[index].root, root)) {
            return true;
        }
    }
    return false;
}

/* Drops the tables that no document needs, and marks those that read this one. */
static void note_change(Workspace *workspace, const Document *changed) {
    workspace->revision++;
    for (size_t index = workspace->projects.count; index-- > 0;) {
        OpenProject *project = &workspace->projects.items[index];
        const char *root = project->symbols->options.path;
        project->is_outdated |=
            string_equal(root, changed->root) || symbols_file(project->symbols, changed->path);
        if (!has_document_in(workspace, root)) {
            symbols_close(project->symbols);
            *project = workspace->projects.items[--workspace->projects.count];
        }
    }
}

void lsp_workspace_put(Workspace *workspace, const char *uri, Bytes text) {
    Document document = {0};
    Arena *arena = &document.arena;
    FileKind kind;
    const char *path = uri_to_path(arena, uri);
    if (!path || !(file_kind_of_path(path, &kind) || path_has_extension(path, "lua"))) {
        arena_free(arena);
        return;
    }
    document.path = path;
    document.uri = arena_string(arena, uri);
    document.root = lsp_workspace_root_of(arena, path);
    document.text =
        (Bytes){(const uint8_t *)arena_substring(arena, (const char *)text.data, text.size), text.size};
    Document *old = (Document *)lsp_workspace_document(workspace, path);
    if (arena->failed || !document.root || (!old && !ARRAY_PUSH(&workspace->documents, document))) {
        arena_free(arena);
        return;
    }
    if (old) {
        arena_free(&old->arena);
        *old = document;
    }
    note_change(workspace, &document);
}

void lsp_workspace_close(Workspace *workspace, const char *uri) {
    Arena arena = {0};
    Document *document = (Document *)lsp_workspace_document(workspace, uri_to_path(&arena, uri));
    arena_free(&arena);
    if (document) {
        Document closed = *document;
        *document = workspace->documents.items[--workspace->documents.count];
        note_change(workspace, &closed);
        arena_free(&closed.arena);
    }
}

SymbolOptions lsp_workspace_options(const Workspace *workspace, Arena *arena, const char *root) {
    LIST_OF(SourceOverride) overrides = {0};
    for (size_t index = 0; index < workspace->documents.count; index++) {
        const Document *document = &workspace->documents.items[index];
        LIST_ADD(arena, &overrides, (SourceOverride){document->path, document->text});
    }
    return (SymbolOptions){root, overrides.items, .override_count = overrides.count};
}

const Symbols *lsp_workspace_symbols(Workspace *workspace, const char *root) {
    OpenProject *project = NULL;
    for (size_t index = 0; index < workspace->projects.count; index++) {
        if (string_equal(workspace->projects.items[index].symbols->options.path, root)) {
            project = &workspace->projects.items[index];
        }
    }
    if (project && !project->is_outdated && !symbols_are_stale(project->symbols)) {
        return project->symbols;
    }
    Arena arena = {0};
    Symbols *symbols = symbols_open(lsp_workspace_options(workspace, &arena, root), UNHEARD);
    arena_free(&arena);
    if (!symbols || (!project && !ARRAY_PUSH(&workspace->projects, (OpenProject){symbols, false}))) {
        symbols_close(symbols);
        return NULL;
    }
    if (project) {
        symbols_close(project->symbols);
        *project = (OpenProject){symbols, false};
    }
    workspace->revision++;
    return symbols;
}

void lsp_workspace_free(Workspace *workspace) {
    for (size_t index = 0; index < workspace->documents.count; index++) {
        arena_free(&workspace->documents.items[index].arena);
    }
    for (size_t index = 0; index < workspace->projects.count; index++) {
        symbols_close(workspace->projects.items[index].symbols);
    }
    ARRAY_FREE(&workspace->documents);
    ARRAY_FREE(&workspace->projects);
}
