/* The load pass. It goes in waves: a task reads each file found so far, then what those files name is looked
 * for on the disk and makes the next wave. */
#include "trogc/compile/passes/load.h"

#include "base/path.h"
#include "base/strings.h"
#include "formats/api/lua_lexer.h"
#include "formats/api/lua_thin.h"
#include "formats/media/image.h"
#include "formats/rules/project.h"
#include "trogc/compile/cache/key.h"
#include "trogc/compile/cache/products.h"
#include "trogc/compile/passes/allowances.h"
#include "trogc/compile/passes/data.h"
#include "trogc/compile/passes/declarations.h"
#include "trogc/compile/passes/follow.h"
#include "trogc/compile/passes/gather.h"
#include "trogc/compile/passes/passes.h"
#include "trogc/compile/passes/read.h"
#include "trogc/compile/state/characters.h"
#include "trogc/compile/state/walk.h"
#include "trogc/image/image_file.h"
#include "trogc/translate/translations.h"

static bool find_content_hash(const Compilation *compilation, Unit *unit, Worker *worker,
                              const Diagnostics *diagnostics) {
    if (unit->generator) {
        unit->file.hash = key_with_text(unit->generator->identity, unit->name);
        unit->transient = unit->generator->transient || records_have_errors(&unit->generator->load.records);
        unit_take_generated_png(compilation, unit);
        return true;
    }
    if (!unit->override) {
        unit->file = file_state_take(&compilation->stamps, unit->path);
    }
    /* Whatever stops a file from being hashed in pieces, reading it whole reports. */
    Bytes bytes;
    return (unit->file.info.size <= role_info(unit->role)->size_limit && file_state_hash(&unit->file) == 0) ||
           unit_read_bytes(compilation, unit, worker, &bytes, diagnostics);
}

static Hash load_key(const Compilation *compilation, const Unit *unit) {
    Hash key = key_with_number(key_with_hash(compilation->compiler_key, unit->file.hash), unit->role);
    key = key_with_number(key, (uint64_t)compilation->diagnostics.edition);
    if (role_info(unit->role)->is_text || unit->role == FILE_ROLE_DATA) {
        key = key_with_text(key, unit->name);
    }
    return key_with_number(key, unit->role == FILE_ROLE_SCENE && compilation->options->release);
}

/* An upgrade looks at the disk around the file, and so does the search for a misspelt external file. */
static bool looked_beyond_its_inputs(const Unit *unit) {
    for (size_t index = 0; index < unit->load.records.count; index++) {
        const Diagnostic *record = &unit->load.records.items[index];
        if (record->code == CODE_B4 || record->rule == &rule_path_spelling) {
            return true;
        }
    }
    return false;
}

/* External files are hashed after they were read, which is sound only if they had settled before. */
static void note_external_inputs(const Compilation *compilation, Unit *unit, int64_t read_at_ns) {
    StringList paths = unit->parsed.external.inputs;
    for (size_t index = 0; index < paths.count; index++) {
        const char *name = compilation_name_of(compilation, &unit->arena, paths.items[index]);
        const char *path = path_join(&unit->arena, compilation->folder, name);
        FileState *input = path ? LIST_PUSH(&unit->arena, &unit->external_inputs) : NULL;
        if (!input) {
            return;
        }
        *input = file_state_take(&compilation->stamps, path);
        unit->transient |= file_state_hash(input) != 0 || !file_state_settled_by(input, read_at_ns) ||
                           compilation_override(compilation, &unit->arena, path);
    }
}

typedef struct {
    const Compilation *compilation;
    Worker *worker;
    const Diagnostics *diagnostics;
    Bytes bytes; /* the file, unless it is a TOF, TSF, TLF or TPF */
} Load;

static void load_text(const Load *load, Unit *unit) {
    int64_t read_at_ns = os_wall_clock_ns();
    unit_parse(load->compilation, unit, load->worker, load->diagnostics);
    if (unit->parsed.record) {
        gather_record_facts(load->compilation, unit);
        declarations_gather(load->compilation, unit);
        allowances_gather(unit, unit->parsed.source, load->diagnostics);
        allowances_gather_inherited(load->compilation, unit, load->diagnostics);
        note_external_inputs(load->compilation, unit, read_at_ns);
    }
    unit->transient |= looked_beyond_its_inputs(unit);
}

static bool may_go_beyond_ascii(const SourceFile *source) {
    for (size_t index = 0; index < source->size; index++) {
        char next = source->text[index + 1];
        if ((uint8_t)source->text[index] > INT8_MAX ||
            (source->text[index] == '\\' && (next == 'u' || next == 'x' || char_is_digit(next)))) {
            return true;
        }
    }
    return false;
}

static void note_script_characters(Arena *scratch, Unit *unit, const SourceFile *source) {
    const SourceFile *thinned = may_go_beyond_ascii(source) ? lua_thin_data(scratch, source) : NULL;
    LuaTokens lexed;
    if (!thinned || !lua_tokenize(scratch, thinned, &lexed)) {
        return;
    }
    CharacterSet characters = {0};
    for (size_t index = 0; index < lexed.tokens.count; index++) {
        if (lexed.tokens.items[index].kind == TOKEN_STRING) {
            character_set_add_text(&characters, bytes_of_text(lexed.tokens.items[index].text));
        }
    }
    characters_note(unit, &characters);
}

static void load_script(const Load *load, Unit *unit) {
    Arena scratch = {.sink = load->diagnostics->sink};
    const SourceFile *source = source_decode(&scratch, unit->path, load->bytes, NULL, load->diagnostics);
    if (source) {
        ScriptFacts script = {0};
        scan_thinned_script(&scratch, source, &script, load->diagnostics);
        if (!scratch.failed) {
            gather_script_facts(load->compilation, unit, source, &script);
        }
        note_script_characters(&scratch, unit, source);
    }
    arena_free(&scratch);
}

static void load_image(const Load *load, Unit *unit) {
    if (!image_file_measure(load->bytes, unit->path, &unit->facts.image_size, load->diagnostics)) {
        unit->facts.image_size = (Size){0};
    }
}

static void load_translations(const Load *load, Unit *unit) {
    Arena scratch = {.sink = load->diagnostics->sink};
    Translations translations;
    unit->facts.known =
        translations_read(&scratch, unit->path, load->bytes, &translations, load->diagnostics);
    if (unit->facts.known) {
        translations_check(&scratch, &translations, load->diagnostics);
        CharacterSet characters = {0};
        for (size_t index = 0; index < translations.po.entries.count; index++) {
            const PoEntry *entry = translations.po.entries.items[index];
            for (size_t form = 0; form < entry->forms.count && po_is_translated(entry); form++) {
                character_set_add_text(&characters, bytes_of_text(entry->forms.items[form].text));
            }
        }
        characters_note(unit, &characters);
    }
    arena_free(&scratch);
}

static void load_data(const Load *load, Unit *unit) {
    data_load(unit, load->bytes, load->diagnostics);
}

#define load_nothing NULL
#define LOADER_OF_ROLE(NAME, load, ...) load_##load,
static void (*const loaders[])(const Load *load, Unit *unit) = {FILE_ROLES(LOADER_OF_ROLE)};

static void load_afresh(const Compilation *compilation, Unit *unit, Worker *worker,
                        const Diagnostics *diagnostics) {
    Load load = {compilation, worker, .diagnostics = diagnostics};
    if (!role_info(unit->role)->is_text &&
        !unit_read_bytes(compilation, unit, worker, &load.bytes, diagnostics)) {
        return;
    }
    loaders[unit->role](&load, unit);
    if (unit->arena.failed) {
        unit->facts = (Facts){0};
        parsed_free(&unit->parsed);
    }
    unit->load.unstored = true;
    unit->compiled = true;
}

static void load_unit(Compilation *compilation, Unit *unit, Worker *worker) {
    Diagnostics diagnostics =
        compilation_scope(compilation, &unit->load.records, role_info(unit->role)->code);
    if (!find_content_hash(compilation, unit, worker, &diagnostics)) {
        return;
    }
    unit->load.key = load_key(compilation, unit);
    if (loaders[unit->role] && !products_find_loaded(compilation, unit, worker)) {
        load_afresh(compilation, unit, worker, &diagnostics);
    }
    unit->identity = unit->load.key;
    for (size_t index = 0; index < unit->external_inputs.count; index++) {
        unit->identity = key_with_hash(unit->identity, unit->external_inputs.items[index].hash);
    }
}

/* Of the levels that --level leaves out, a pack needs only the names. */
static void leave_out_other_levels(const Compilation *compilation, const Unit *project) {
    const FactList *levels = &project->facts.of[FACT_LISTED];
    size_t wanted = (size_t)compilation->options->level;
    const Unit *kept = wanted <= levels->count ? fact_target(project, &levels->items[wanted - 1]) : NULL;
    for (size_t index = 0; index < levels->count; index++) {
        Unit *level = fact_target(project, &levels->items[index]);
        if (level) {
            level->shallow = level != kept;
        }
    }
}

bool load_units_from(Compilation *compilation, size_t first) {
    while (first < compilation->units.count) {
        size_t end = compilation->units.count;
        UnitList wave = {compilation->units.items + first, end - first};
        if (!compilation_run_tasks(compilation, "Loading", wave, load_unit)) {
            return false;
        }
        for (; first < end; first++) {
            Unit *unit = compilation->units.items[first];
            if (!unit->shallow) {
                follow_references(compilation, unit);
            }
            if (unit == compilation->root && compilation->options->level > 0) {
                leave_out_other_levels(compilation, unit);
            }
        }
    }
    return compilation_goes_on(compilation);
}

typedef bool MentionTest(const Fact *mention);

static bool names_a_level(const Fact *mention) {
    return mention->number == MENTION_SCENE && mention->level;
}

static bool reads_a_global(const Fact *mention) {
    return mention->number == MENTION_GLOBAL_READ;
}

static bool some_mention(const Compilation *compilation, MentionTest *test) {
    for (size_t number = 0; number < compilation->units.count; number++) {
        const FactList *mentions = &compilation->units.items[number]->facts.of[FACT_MENTION];
        for (size_t index = 0; index < mentions->count; index++) {
            if (test(&mentions->items[index])) {
                return true;
            }
        }
    }
    return false;
}

/* Loads, for their facts alone, the files that shallow units name, down to `depth` files away. */
static bool load_context(Compilation *compilation, size_t depth) {
    size_t followed = 0;
    for (; depth > 0 && followed < compilation->units.count; depth--) {
        size_t first = compilation->units.count;
        for (; followed < first; followed++) {
            if (compilation->units.items[followed]->shallow) {
                follow_references(compilation, compilation->units.items[followed]);
            }
        }
        for (size_t index = first; index < compilation->units.count; index++) {
            compilation->units.items[index]->shallow = true;
            compilation->units.items[index]->quiet = true;
        }
        if (!load_units_from(compilation, first)) {
            return false;
        }
    }
    return true;
}

/* How much of the project beyond the root its scripts' names need: every script, every scene, or nothing. */
static size_t context_depth(const Compilation *compilation) {
    FileRole role = compilation->root->role;
    if ((role == FILE_ROLE_OBJECT || role == FILE_ROLE_SCRIPT) && some_mention(compilation, reads_a_global)) {
        return SIZE_MAX;
    }
    if (compilation_is_whole(compilation) || !some_mention(compilation, names_a_level)) {
        return 0;
    }
    return role == FILE_ROLE_PROJECT ? 1 : 2;
}

bool load_pass(Compilation *compilation) {
    compilation->diagnostics.edition = read_edition(compilation);
    if (!load_units_from(compilation, 0) || !load_context(compilation, context_depth(compilation))) {
        return false;
    }
    Walk walk = walk_begin(compilation, &compilation->arena, NULL);
    if (!walk_from(&walk, compilation->root)) {
        return false;
    }
    compilation->order = walk.units;
    return mark_tentative_units(compilation);
}
