/* An open source file. */
#include "editor/draft.h"

#include "base/path.h"
#include "base/platform/file_writer.h"
#include "base/strings.h"
#include "base/version.h"
#include "formats/fields/field.h"
#include "formats/rules/upgrade.h"

#define TYPING "Typing"

bool draft_kind_of_name(const char *name, FileKind *kind) {
    *kind = DRAFT_SCRIPT;
    return path_has_extension(name, "lua") || file_kind_of_path(name, kind);
}

static bool read_disk(const Draft *draft, Buffer *contents, const Diagnostics *diagnostics) {
    Diagnostics scope = *diagnostics;
    scope.code = draft->kind == DRAFT_SCRIPT ? scope.code : file_kind_info(draft->kind)->code;
    return source_read_bytes(draft->path, TROG_MAX_TEXT_BYTES, (Span){0}, contents, &scope);
}

static int32_t free_id_of(const Draft *draft) {
    Arena arena = {0};
    const Scene *scene = draft->kind == FILE_SCENE ? draft_read(draft, &arena, NULL, UNHEARD) : NULL;
    int32_t id = scene ? scene_free_id(scene) : 0;
    arena_free(&arena);
    return id;
}

static void note_text(Draft *draft) {
    draft->text_hash = hash_bytes(draft_text(draft));
}

static void note_same_as_disk(Draft *draft) {
    note_text(draft);
    draft->stored_hash = draft->text_hash;
    draft->disk_hash = draft->text_hash;
    draft->in_conflict = false;
    draft->foreign_steps_undone = 0;
    draft->stored_next_id = free_id_of(draft);
    if (draft->least_free_id < draft->stored_next_id) {
        draft->least_free_id = draft->stored_next_id;
    }
}

Draft *draft_open(const char *name, const char *path, FileKind kind, bool may_be_missing,
                  const Diagnostics *diagnostics) {
    Draft *draft = memory_allocate_zeroed(1, sizeof *draft);
    if (draft) {
        *draft = (Draft){.name = memory_copy_string(name), .path = memory_copy_string(path), .kind = kind};
    }
    bool opened = (draft && draft->name && draft->path) || diagnose_out_of_memory(diagnostics);
    if (!draft || !opened ||
        !((may_be_missing && !os_exists(path)) || read_disk(draft, &draft->history.text, diagnostics))) {
        draft_free(draft);
        return NULL;
    }
    note_same_as_disk(draft);
    return draft;
}

void draft_free(Draft *draft) {
    if (draft) {
        history_free(&draft->history);
        memory_free(draft->name);
        memory_free(draft->path);
        memory_free(draft);
    }
}

Bytes draft_text(const Draft *draft) {
    return buffer_bytes(&draft->history.text);
}

bool draft_is_dirty(const Draft *draft) {
    return !hash_equal(draft->text_hash, draft->stored_hash);
}

TextDocument *draft_parse(const Draft *draft, Arena *arena, const Diagnostics *diagnostics) {
    return draft->kind == DRAFT_SCRIPT
               ? NULL
               : document_parse(arena, draft->path, draft_text(draft), draft->kind, diagnostics);
}

void *draft_read(const Draft *draft, Arena *arena, TextDocument **document, const Diagnostics *diagnostics) {
    TextDocument *parsed = draft_parse(draft, arena, diagnostics);
    if (document) {
        *document = parsed;
    }
    return parsed ? document_read(arena, parsed, diagnostics) : NULL;
}

bool draft_replace(Draft *draft, const char *label, Bytes text, const Diagnostics *diagnostics) {
    if (!bytes_equal(text, draft_text(draft)) && !history_record(&draft->history, label, text)) {
        return diagnose_out_of_memory(diagnostics);
    }
    note_text(draft);
    return true;
}

bool draft_type(Draft *draft, Bytes text, bool continues, bool is_stale, const Diagnostics *diagnostics) {
    History *history = &draft->history;
    bool erases_theirs = is_stale && history->done > 0 && history->steps.items[history->done - 1].is_foreign;
    bool joins = continues && !is_stale && string_equal(history_undo_label(history), TYPING) &&
                 !history_redo_label(history) && history_undo(history);
    if (!draft_replace(draft, TYPING, text, diagnostics)) {
        (void)(joins && history_redo(history));
        return false;
    }
    if (erases_theirs) {
        draft->foreign_steps_undone++;
        draft_follow_disk(draft);
    }
    return true;
}

bool draft_encode(Buffer *bytes, const TextDocument *document, const Diagnostics *diagnostics) {
    Buffer text = {0};
    text_write(&text, document);
    source_encode(bytes, buffer_bytes(&text), document->style);
    bool encoded =
        !document->arena->failed && buffer_check(&text, diagnostics) && buffer_check(bytes, diagnostics);
    buffer_free(&text);
    return encoded;
}

bool draft_commit(Draft *draft, const char *label, const TextDocument *document,
                  const Diagnostics *diagnostics) {
    Buffer bytes = {0};
    Arena *arena = document->arena;
    const TextDocument *again =
        draft_encode(&bytes, document, diagnostics)
            ? document_parse(arena, draft->path, buffer_bytes(&bytes), draft->kind, diagnostics)
            : NULL;
    const void *record = again ? document_read(arena, again, diagnostics) : NULL;
    bool committed = record && draft_replace(draft, label, buffer_bytes(&bytes), diagnostics);
    if (committed && draft->kind == FILE_SCENE && draft->least_free_id < scene_free_id(record)) {
        draft->least_free_id = scene_free_id(record);
    }
    buffer_free(&bytes);
    return committed;
}

bool draft_travel(Draft *draft, bool forwards, const Diagnostics *diagnostics) {
    History *history = &draft->history;
    if (!(forwards ? history_redo_label(history) : history_undo_label(history))) {
        return true;
    }
    bool is_foreign = history->steps.items[forwards ? history->done : history->done - 1].is_foreign;
    if (!(forwards ? history_redo(history) : history_undo(history))) {
        return diagnose_out_of_memory(diagnostics);
    }
    note_text(draft);
    if (is_foreign && !forwards) {
        draft->foreign_steps_undone++;
    } else if (is_foreign && draft->foreign_steps_undone > 0) {
        draft->foreign_steps_undone--;
    }
    if (is_foreign) {
        draft_follow_disk(draft);
    }
    return true;
}

static bool take_in(Draft *draft, Bytes contents, const Diagnostics *diagnostics) {
    bool is_step = !bytes_equal(contents, draft_text(draft));
    if (!draft_replace(draft, "Reload from disk", contents, diagnostics)) {
        return false;
    }
    if (is_step) {
        draft->history.steps.items[draft->history.done - 1].is_foreign =
            draft->foreign_steps_undone > 0 || !hash_equal(draft->text_hash, draft->disk_hash);
    }
    note_same_as_disk(draft);
    return true;
}

Hash draft_known_disk(const Draft *draft) {
    return draft->foreign_steps_undone > 0 ? (Hash){0} : draft->disk_hash;
}

void draft_follow_disk(Draft *draft) {
    Buffer contents = {0};
    bool is_there = read_disk(draft, &contents, UNHEARD);
    Hash hash = hash_bytes(buffer_bytes(&contents));
    bool has_edits = draft_is_dirty(draft) || history_redo_label(&draft->history);
    draft->in_conflict = !is_there || !hash_equal(hash, draft_known_disk(draft));
    if (draft->in_conflict && is_there && (!has_edits || hash_equal(hash, draft->text_hash))) {
        take_in(draft, buffer_bytes(&contents), UNHEARD);
    }
    buffer_free(&contents);
}

bool draft_revert(Draft *draft, const Diagnostics *diagnostics) {
    Buffer contents = {0};
    bool reverted =
        read_disk(draft, &contents, diagnostics) && take_in(draft, buffer_bytes(&contents), diagnostics);
    buffer_free(&contents);
    return reverted;
}

/* Makes the tree stand for the file as it now is, so that saving replaces just that, and first keeps a copy
 * of one in an older format. */
static bool adopt_disk(const Draft *draft, TextDocument *document, bool overwrite,
                       const Diagnostics *diagnostics) {
    document->hash_of_file = draft_known_disk(draft);
    document->version = TROG_SOURCE_VERSION;
    if (!os_exists(draft->path)) {
        document->was_read = !overwrite;
        return true;
    }
    Buffer contents = {0};
    bool was_read = read_disk(draft, &contents, diagnostics);
    const TextDocument *old =
        was_read ? document_parse(document->arena, draft->path, buffer_bytes(&contents), draft->kind, UNHEARD)
                 : NULL;
    if (old) {
        document->version = old->version;
    }
    if (overwrite) {
        document->hash_of_file = hash_bytes(buffer_bytes(&contents));
    }
    buffer_free(&contents);
    return was_read;
}

static int32_t keep_next_id(const Draft *draft, TextDocument *document, const Scene *scene) {
    if (scene_free_id(scene) >= draft->stored_next_id) {
        return scene_free_id(scene);
    }
    text_add_number(document, record_set_entry(document, document->root, &scene_type, "next_id"),
                    draft->stored_next_id);
    return draft->stored_next_id;
}

/* A script is saved whatever its faults, as any text editor would save it. */
static bool store_script(Draft *draft, bool overwrite, const Diagnostics *diagnostics) {
    if (draft->in_conflict && !overwrite) {
        return diagnose_file(diagnostics, &rule_changed_on_disk, draft->path,
                             "the file changed after it was read");
    }
    bool stored = file_write(draft->path, draft_text(draft), diagnostics);
    if (stored) {
        note_same_as_disk(draft);
    }
    return stored;
}

bool draft_store(Draft *draft, bool overwrite, const Diagnostics *diagnostics) {
    draft_follow_disk(draft);
    if (!draft_is_dirty(draft) && !draft->in_conflict) {
        return true;
    }
    if (draft->kind == DRAFT_SCRIPT) {
        return store_script(draft, overwrite, diagnostics);
    }
    Arena arena = {.sink = diagnostics->sink};
    Buffer bytes = {0};
    TextDocument *document = NULL;
    const void *record = draft_read(draft, &arena, &document, diagnostics);
    int32_t next_id = record && draft->kind == FILE_SCENE ? keep_next_id(draft, document, record) : 0;
    bool stored = record && adopt_disk(draft, document, overwrite, diagnostics) &&
                  draft_encode(&bytes, document, diagnostics) &&
                  document_store(document, draft->path, diagnostics);
    if (stored) {
        draft->stored_hash = draft->text_hash;
        draft->disk_hash = hash_bytes(buffer_bytes(&bytes));
        draft->stored_next_id = next_id;
        draft->in_conflict = false;
        draft->foreign_steps_undone = 0;
    }
    buffer_free(&bytes);
    arena_free(&arena);
    return stored;
}
