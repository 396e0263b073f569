/* Comparing scripts. What they put in saves cannot be known without running them, so this goes by the usual
 * ways of writing it, and takes a name that any new script still has for one that is still read. */
#include <string.h>

#include "base/memory.h"
#include "base/path.h"
#include "base/strings.h"
#include "formats/api/lua_lexer.h"
#include "formats/rules/compat.h"
#include "trogc/compat/comparison.h"
#include "trogc/script/check.h"

/* Matches tokens against words, among which "@" is any name and "$" any string, and gives the first such; or,
 * if there is none, the first token. NULL if they do not match. */
static const Token *match(const Token *token, const char *pattern) {
    const Token *first = token;
    const Token *found = NULL;
    for (size_t length; (length = strcspn(pattern, " ")) > 0;
         pattern += length + (pattern[length] == ' '), token++) {
        if (pattern[0] == '@' || pattern[0] == '$') {
            found = found ? found : token;
            if (token->kind != (pattern[0] == '@' ? TOKEN_NAME : TOKEN_STRING)) {
                return NULL;
            }
        } else if (token->kind == TOKEN_END || token->kind == TOKEN_STRING ||
                   strncmp(token->text, pattern, length) != 0 || token->text[length]) {
            return NULL;
        }
    }
    return found ? found : first;
}

static const struct {
    TraceKind kind;
    const char *pattern;
} patterns[] = {
    {TRACE_VAR, "game . vars . @ ="},    {TRACE_VAR, "game . vars [ $ ] ="},
    {TRACE_SLOT, "game . save ( $ )"},   {TRACE_SLOT, "game . save ( $ ,"},
    {TRACE_KEY, "game . store ( $ ,"},   {TRACE_FIELD, "self . @ ="},
    {TRACE_CLASS, "@ . __index ="},      {TRACE_CLASS, "__index = @ }"},
    {TRACE_PUSH, "game . push ( $ )"},   {TRACE_CLASS, "@ = @ : extend ("},
    {TRACE_CLASS, "@ = @ : subclass ("}, {TRACE_CLASS, "@ = class ("},
    {TRACE_CLASS, "@ = Class ("},        {TRACE_CLASS, "@ = Class {"},
    {TRACE_CLASS, "function @ : new ("},
};

static const Trace *find_trace(const ScriptSummary *script, TraceKind kind, const char *name) {
    for (size_t index = 0; script && index < script->traces.count; index++) {
        const Trace *trace = &script->traces.items[index];
        if (trace->kind == kind && (!name || string_equal(trace->name, name))) {
            return trace;
        }
    }
    return NULL;
}

static uint64_t hash_methods(const Token *token, const char *class) {
    uint64_t hash = 0;
    for (; token->kind != TOKEN_END; token++) {
        if ((match(token, "function @ : @") || match(token, "function @ . @")) &&
            string_equal(token[1].text, class)) {
            hash += hash_bytes(bytes_of_text(token[3].text)).low;
        }
    }
    return hash;
}

static void add_word(Arena *arena, StringMap *map, StringList *list, const char *word) {
    if (!string_map_get(map, word) && string_map_put(arena, map, word, map) && list) {
        string_list_push(arena, list, word);
    }
}

static void note_token(Arena *arena, ScriptSummary *script, const Token *first, const Token *token) {
    if (token->kind == TOKEN_NAME || token->kind == TOKEN_STRING) {
        add_word(arena, &script->words, &script->word_list, token->text);
    }
    for (size_t index = 0; index < COUNT_OF(patterns); index++) {
        TraceKind kind = patterns[index].kind;
        const Token *name = match(token, patterns[index].pattern);
        if (name && !find_trace(script, kind, name->text) && !string_equal(name->text, "self")) {
            uint64_t methods = kind == TRACE_CLASS ? hash_methods(first, name->text) : 0;
            LIST_ADD(arena, &script->traces, (Trace){kind, name->text, name->span, methods});
        }
    }
    if (match(token, "return @") && token[2].kind == TOKEN_END) {
        script->returned = token[1].text;
    }
    bool spawns = match(token, ". spawn") != NULL;
    if (spawns || match(token, ". set_tile")) {
        const Token *name = match(token + 2, "( $ ,");
        LIST_ADD(arena, &script->traces,
                 (Trace){spawns ? TRACE_SPAWN : TRACE_TILES, name ? name->text : NULL, token->span, 0});
    }
}

static void note_added_files(Comparison *comparison, ScriptSummary *script, const SourceFile *source) {
    Arena *arena = comparison->arena;
    ScriptFacts facts = {0};
    script_scan(arena, source, &facts, &comparison->quiet);
    for (size_t index = 0; index < facts.mentions.count; index++) {
        const Mention *mention = &facts.mentions.items[index];
        const char *file =
            mention->kind >= MENTION_FIRST_FILE ? path_beside(arena, script->file, mention->name) : NULL;
        if (file) {
            LIST_ADD(arena, &script->traces, (Trace){TRACE_FILE, file, mention->span, 0});
        }
    }
}

static ScriptSummary *summarise(Comparison *comparison, const char *file, Bytes text) {
    Arena *arena = comparison->arena;
    ScriptSummary *script = arena_allocate(arena, 1, sizeof *script);
    SourceFile *source = arena_allocate(arena, 1, sizeof *source);
    if (!script || !source) {
        return NULL;
    }
    script->file = arena_string(arena, file);
    script->source = source;
    *source = (SourceFile){source_path(comparison, file),
                           arena_substring(arena, (const char *)text.data, text.size), .size = text.size};
    LuaTokens tokens;
    if (arena->failed || !lua_tokenize(arena, source, &tokens)) {
        return NULL;
    }
    for (const Token *token = tokens.tokens.items; token->kind != TOKEN_END; token++) {
        note_token(arena, script, tokens.tokens.items, token);
    }
    if (string_map_get(&script->words, "add")) {
        note_added_files(comparison, script, source);
    }
    return script;
}

/* Most scripts are in many packs. */
static ScriptSummary *summary_of(Comparison *comparison, const Pack *pack, const PackEntry *entry) {
    Buffer text = {0};
    ScriptSummary *script = NULL;
    if (pack_load_script(pack, entry, &text, comparison->diagnostics)) {
        const char *key = arena_format(comparison->arena, "%llx %s",
                                       (unsigned long long)hash_bytes(buffer_bytes(&text)).low, entry->name);
        script = key ? string_map_get(&comparison->scripts, key) : NULL;
        if (key && !script && (script = summarise(comparison, entry->name, buffer_bytes(&text)))) {
            string_map_put(comparison->arena, &comparison->scripts, key, script);
        }
    }
    buffer_free(&text);
    comparison->failed |= !script;
    return script;
}

static void add_script(Arena *arena, Build *build, ScriptSummary *script) {
    LIST_ADD(arena, &build->scripts, script);
    for (size_t index = 0; index < script->word_list.count; index++) {
        add_word(arena, &build->words, NULL, script->word_list.items[index]);
    }
    for (size_t index = 0; index < script->traces.count; index++) {
        const Trace *trace = &script->traces.items[index];
        build->spawns_any |= trace->kind == TRACE_SPAWN && !trace->name;
        build->sets_any_tiles |= trace->kind == TRACE_TILES && !trace->name;
        StringMap *names = trace->kind == TRACE_SPAWN   ? &build->spawned
                           : trace->kind == TRACE_TILES ? &build->set_tiles
                           : trace->kind == TRACE_PUSH  ? &build->pushed
                                                        : NULL;
        if (names && trace->name) {
            add_word(arena, names, NULL, trace->name);
        }
    }
}

void summarise_scripts(Comparison *comparison, Build *build) {
    for (size_t index = 0; index < pack_entry_count(build->pack) && !comparison->failed; index++) {
        const PackEntry *entry = pack_entry_at(build->pack, index);
        ScriptSummary *script =
            entry->kind == ENTRY_SCRIPT ? summary_of(comparison, build->pack, entry) : NULL;
        if (script) {
            add_script(comparison->arena, build, script);
        }
    }
}

static const ScriptSummary *script_in(const Build *build, const char *file) {
    for (size_t index = 0; index < build->scripts.count; index++) {
        if (string_equal(build->scripts.items[index]->file, file)) {
            return build->scripts.items[index];
        }
    }
    return NULL;
}

/* An old script, and what the project has of it. */
typedef struct {
    Comparison *comparison;
    const Build *build;
    const ScriptSummary *old;
    const ScriptSummary *new; /* NULL if the file is gone */
} ScriptPair;

/* The new trace that seems to have taken an old one's place, or NULL. */
static const Trace *find_heir(const ScriptPair *pair, TraceKind kind) {
    for (size_t index = 0; pair->new &&index < pair->new->traces.count; index++) {
        const Trace *trace = &pair->new->traces.items[index];
        if (trace->kind == kind && !find_trace(pair->old, kind, trace->name)) {
            return trace;
        }
    }
    return NULL;
}

static void report_trace(const ScriptPair *pair, const Trace *trace, Loss loss, const char *message) {
    const Trace *heir = find_heir(pair, trace->kind);
    loss.span = heir        ? heir->span
                : pair->new ? (Span){pair->new->source, 1, 1, 0}
                            : line_in_project(pair->comparison, "name");
    report_loss(pair->comparison, loss, message);
}

/* A saved game finds a class that has a new name or file if it has kept the other, or its methods, or is
 * still what its file returns. */
static bool class_is_kept(const ScriptPair *pair, const Trace *class) {
    const Comparison *comparison = pair->comparison;
    bool is_kept = pair->new && (string_map_get(&pair->new->words, class->name) ||
                                 (pair->new->returned &&string_equal(pair->old->returned, class->name)));
    for (size_t level = 0; !is_kept && level < comparison->manifests.count; level++) {
        for (size_t index = 0; index < comparison->levels[level].scripts.count; index++) {
            const ScriptSummary *script = comparison->levels[level].scripts.items[index];
            for (size_t place = 0; place < script->traces.count; place++) {
                const Trace *other = &script->traces.items[place];
                is_kept |= other->kind == TRACE_CLASS &&
                           (other->methods == class->methods || string_equal(other->name, class->name)) &&
                           !find_trace(script_in(pair->build, script->file), TRACE_CLASS, other->name);
            }
        }
    }
    return is_kept;
}

static bool has_file(const Pack *pack, const char *file) {
    for (EntryKind kind = ENTRY_OBJECT; kind < ENTRY_KIND_END; kind++) {
        if (pack_find(pack, kind, file)) {
            return true;
        }
    }
    return false;
}

static bool file_is_kept(const ScriptPair *pair, const char *file) {
    bool is_kept = !has_file(pair->build->pack, file);
    for (size_t level = 0; !is_kept && level < pair->comparison->manifests.count; level++) {
        is_kept = has_file(pair->comparison->levels[level].pack, file);
    }
    return is_kept;
}

static void check_value(const ScriptPair *pair, const Trace *trace) {
    Arena *arena = pair->comparison->arena;
    const char *name = trace->name;
    if (trace->kind == TRACE_VAR) {
        report_trace(
            pair, trace,
            (Loss){&rule_lost_value, arena_format(arena, "game.vars.%s", name),
                   .remedy = "keep the old name, or copy its value to the new one in a `start` handler"},
            arena_format(arena, "saves may hold 'game.vars.%s', which no script names any more", name));
    } else if (trace->kind == TRACE_SLOT || trace->kind == TRACE_KEY) {
        const char *what = trace->kind == TRACE_SLOT ? "slot" : "stored value";
        report_trace(
            pair, trace,
            (Loss){&rule_lost_value, arena_format(arena, "%s %s", what, name),
                   .remedy = "keep the old name, or read it when the new one is empty"},
            arena_format(arena, "players may have the %s '%s', which no script names any more", what, name));
    } else if (trace->kind == TRACE_FIELD && find_heir(pair, TRACE_FIELD)) {
        report_trace(
            pair, trace,
            (Loss){&rule_maybe_lost, arena_format(arena, "%s: self.%s", pair->old->file, name),
                   .remedy = "if it has been renamed, copy its value to the new field in `start`"},
            arena_format(arena, "saves may hold the field '%s', which no script names any more", name));
    }
}

static void check_trace(const ScriptPair *pair, const Trace *trace) {
    Arena *arena = pair->comparison->arena;
    const char *name = trace->name;
    if (trace->kind == TRACE_CLASS && !class_is_kept(pair, trace)) {
        report_trace(pair, trace,
                     (Loss){&rule_lost_class, arena_format(arena, "%s: %s", pair->old->file, name),
                            .remedy = "keep its name, or the names of its methods"},
                     arena_format(arena, "saved tables of the class '%s' of '%s' would have no methods", name,
                                  pair->old->file));
    } else if (trace->kind == TRACE_FILE && !file_is_kept(pair, name)) {
        report_trace(
            pair, trace,
            (Loss){&rule_lost_file, name,
                   .remedy = "keep the file at that path, or add the component again in `start`"},
            arena_format(arena, "saved objects would lose the component that was added with '%s'", name));
    } else if (name && !is_still_named(pair->comparison, name)) {
        check_value(pair, trace);
    }
}

void compare_scripts(Comparison *comparison, const Build *old) {
    for (size_t index = 0; index < old->scripts.count; index++) {
        ScriptPair pair = {comparison, old, .old = old->scripts.items[index]};
        for (size_t level = 0; !pair.new &&level < comparison->manifests.count; level++) {
            pair.new = script_in(&comparison->levels[level], pair.old->file);
        }
        for (size_t place = 0; pair.new != pair.old &&place < pair.old->traces.count; place++) {
            check_trace(&pair, &pair.old->traces.items[place]);
        }
    }
}
