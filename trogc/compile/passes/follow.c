#include "trogc/compile/passes/follow.h"

#include <string.h>

#include "base/path.h"
#include "base/platform/folder_walk.h"
#include "base/strings.h"
#include "formats/api/modules.h"
#include "formats/rules/project.h"
#include "trogc/compile/state/scope.h"
#include "trogc/compile/state/walk.h"
#include "trogc/script/computed_names.h"

static void watch(Compilation *compilation, const char *path) {
    Arena *arena = &compilation->arena;
    if (path && !string_map_get(&compilation->watched, path) &&
        string_map_put(arena, &compilation->watched, path, compilation)) {
        LIST_ADD(arena, &compilation->watched_paths, file_state_take(NULL, path));
    }
}

/* A misspelt path changes its meaning when the file appears, or another does in the nearest folder. */
static void watch_misspelt(Compilation *compilation, const char *path) {
    Arena *arena = &compilation->arena;
    const char *folder = path_folder(arena, path);
    const char *found = NULL;
    while (folder && !(found = locator_find(&compilation->locator, arena, folder)) &&
           !string_equal(path_name(folder), "..") && !string_equal(folder, ".") && !path_is_root(folder)) {
        folder = path_folder(arena, folder);
    }
    watch(compilation, path);
    watch(compilation, found);
}

/* As locator_find, for a file that need not be on the disk. */
static const char *find_file(Compilation *compilation, FileRole role, const char *name, const char *path) {
    const Unit *known = string_map_get(&compilation->units_by_name[role], name);
    bool is_known = (known && string_equal(known->path, path)) ||
                    string_map_get(&compilation->overrides, name) ||
                    string_map_get(&compilation->generators, name);
    return is_known ? path : locator_find(&compilation->locator, &compilation->arena, path);
}

/* The candidate that exists, or else the first, to be reported; NULL for a standard library. */
static const char *choose_module(Compilation *compilation, Reference *reference) {
    Arena *arena = &compilation->arena;
    const char *caller = reference->holder->name;
    StringList candidates = module_candidates(arena, caller, reference->written);
    const char *fallback = candidates.count > 0 ? candidates.items[0] : NULL;
    for (size_t index = 0; index < candidates.count; index++) {
        const char *name = candidates.items[index];
        const char *path = path_join(arena, compilation->folder, name);
        if (reference->eager && string_equal(name, caller)) {
            fallback = caller;
        } else if (path && find_file(compilation, FILE_ROLE_SCRIPT, name, path)) {
            reference->needs_search = index > 0;
            return name;
        }
        watch(compilation, path);
    }
    if (module_standard_library(reference->written)) {
        reference->needs_search = true;
        reference->optional = true;
        reference->path = reference->written;
        return NULL;
    }
    return fallback;
}

static const char *name_of_target(Compilation *compilation, Reference *reference) {
    if (reference->is_module) {
        return choose_module(compilation, reference);
    }
    Arena *arena = &compilation->arena;
    const char *name = path_beside(arena, reference->holder->name, reference->written);
    /* A path may leave the project's folder and come back. The player takes a script's paths as they are. */
    if (name && reference->holder->role != FILE_ROLE_SCRIPT && !path_stays_inside(name)) {
        return path_relative(arena, compilation->absolute_folder,
                             path_join(arena, compilation->absolute_folder, name));
    }
    return name;
}

static void follow_reference(Compilation *compilation, Reference *reference) {
    Arena *arena = &compilation->arena;
    const char *name = name_of_target(compilation, reference);
    const char *path = path_join(arena, compilation->folder, name);
    if (!path) {
        return;
    }
    reference->path = path;
    const char *found = find_file(compilation, reference->role, name, path);
    if (found != path) {
        reference->misspelt = true;
        watch_misspelt(compilation, path);
        if (reference->holder->role != FILE_ROLE_SCRIPT) {
            name = compilation_name_of(compilation, arena, found);
        }
    }
    reference->target = compilation_unit(compilation, reference->role, name, found);
}

typedef struct {
    Compilation *compilation;
    const char *folder;
    StringList *names;
} ScriptSearch;

static bool note_script(void *context, const FolderEntry *entry) {
    const ScriptSearch *search = context;
    Arena *arena = &search->compilation->arena;
    if (entry->info.kind == OS_FILE && string_ends_with(entry->name, ".lua")) {
        string_list_push(arena, search->names, path_join(arena, search->folder, entry->name));
        watch(search->compilation, path_folder(arena, entry->path));
    }
    return compilation_goes_on(search->compilation);
}

/* The names of the scripts within a folder, at any depth. */
static StringList scripts_within(Compilation *compilation, const char *folder) {
    Arena *arena = &compilation->arena;
    StringList *names = string_map_get(&compilation->scripts_by_folder, folder);
    if (names) {
        return *names;
    }
    names = arena_allocate(arena, 1, sizeof *names);
    const char *path = path_join(arena, compilation->folder, folder);
    if (!names || !path || !string_map_put(arena, &compilation->scripts_by_folder, folder, names)) {
        return (StringList){0};
    }
    watch(compilation, path);
    folder_walk(arena, path, note_script, &(ScriptSearch){compilation, folder, names}, NULL);
    return *names;
}

typedef struct {
    Compilation *compilation;
    Unit *holder;
    LIST_OF(Reference) references; /* the holder's own, and then the guesses */
    StringMap guessed;             /* names, and the patterns that gave them */
} Guesser;

static bool is_new(Guesser *guesser, const char *key) {
    return key && !string_map_get(&guesser->guessed, key) &&
           string_map_put(&guesser->compilation->arena, &guesser->guessed, key, guesser);
}

static void guess_matching(Guesser *guesser, const char *pattern, Reference guess) {
    Compilation *compilation = guesser->compilation;
    Arena *arena = &compilation->arena;
    const char *start = arena_format(arena, "%.*s_", (int)strcspn(pattern, "*"), pattern);
    const char *folder = path_folder(arena, start);
    /* All that lies around the project is too much to guess at. */
    if (!folder || string_equal(path_name(folder), "..") || path_is_absolute(folder)) {
        return;
    }
    StringList names = scripts_within(compilation, folder);
    for (size_t index = 0; index < names.count; index++) {
        const char *name = names.items[index];
        if (computed_name_matches(pattern, name) && is_new(guesser, name)) {
            guess.path = path_join(arena, compilation->folder, name);
            guess.target = compilation_unit(compilation, FILE_ROLE_SCRIPT, name, guess.path);
            LIST_ADD(arena, &guesser->references, guess);
        }
    }
}

static void guess_modules(Guesser *guesser, const Fact *mention) {
    Arena *arena = &guesser->compilation->arena;
    Reference guess = {.role = FILE_ROLE_SCRIPT,
                       .position = mention->position,
                       .optional = true,
                       .guessed = true,
                       .holder = guesser->holder};
    char *lines = arena_string(arena, mention->level);
    for (const char *line = NULL; (line = string_split(&lines, "\n"));) {
        if (!is_new(guesser, arena_format(arena, "\n%s", line))) {
            continue;
        }
        bool says_little = line[strspn(line, "*./")] == '\0';
        guess.excused =
            says_little || mention_allows(&(Mention){.allowed = mention->allowed}, &rule_faulty_module);
        guess.written = module_file(arena, line);
        StringList patterns = module_candidates(arena, guesser->holder->name, guess.written);
        for (size_t index = 0; index < patterns.count; index++) {
            guess.needs_search = index > 0;
            guess_matching(guesser, patterns.items[index], guess);
        }
    }
}

static void follow_computed_names(Compilation *compilation, Unit *unit) {
    Facts *facts = &unit->facts;
    Guesser guesser = {.compilation = compilation, .holder = unit};
    for (size_t number = 0; number < facts->of[FACT_MENTION].count; number++) {
        const Fact *mention = &facts->of[FACT_MENTION].items[number];
        if (mention->number != MENTION_MODULE || mention->name) {
            continue;
        }
        /* A list that came from the cache cannot grow. */
        for (size_t index = guesser.references.count; index < facts->references.count; index++) {
            LIST_ADD(&compilation->arena, &guesser.references, facts->references.items[index]);
        }
        guess_modules(&guesser, mention);
    }
    if (guesser.references.count > 0 && !compilation->arena.failed) {
        facts->references.items = guesser.references.items;
        facts->references.count = guesser.references.count;
    }
}

void follow_references(Compilation *compilation, Unit *unit) {
    const FactList *generated = &unit->facts.of[FACT_GENERATED];
    for (size_t index = 0; index < generated->count; index++) {
        if (!string_map_get(&compilation->generators, generated->items[index].name)) {
            string_map_put(&compilation->arena, &compilation->generators, generated->items[index].name, unit);
        }
    }
    for (size_t index = 0; index < unit->facts.references.count && compilation_goes_on(compilation);
         index++) {
        unit->facts.references.items[index].holder = unit;
        follow_reference(compilation, &unit->facts.references.items[index]);
    }
    if (compilation->project) {
        follow_computed_names(compilation, unit);
    }
}

static void warn_of_faults(Compilation *compilation, const Reference *guess) {
    const DiagnosticList *records = &guess->target->load.records;
    for (size_t index = 0; index < records->count; index++) {
        const Diagnostic *record = &records->items[index];
        if (record->severity != SEVERITY_WARNING) {
            Diagnostics scope = unit_findings(compilation, guess->holder);
            Position place = {.line = record->place.line, .column = record->place.column, .length = 1};
            Report report = {.rule = &rule_faulty_module,
                             .span = unit_span(compilation, guess->holder, guess->position),
                             .other_span = unit_span(compilation, guess->target, place),
                             .other_message = record->message};
            diagnose_report(&scope, &report, "this may mean '%s', which has an error", guess->target->name);
            return;
        }
    }
}

/* A script that may never run must not stop the build. It is packed as it is, so that if it does run, the
 * player names its fault. */
static void set_faults_aside(Compilation *compilation, Unit *script) {
    compilation->arena.failed |= script->arena.failed;
    if (records_have_errors(&script->load.records)) {
        diagnostic_list_free(&script->load.records);
        script->load.unstored = false;
    }
}

bool mark_tentative_units(Compilation *compilation) {
    Walk certain = walk_begin(compilation, &compilation->arena, reference_is_certain);
    if (!walk_from(&certain, compilation->root)) {
        return false;
    }
    for (size_t index = 0; index < compilation->order.count; index++) {
        Unit *unit = compilation->order.items[index];
        unit->tentative = unit->walk_number != certain.number;
    }
    for (size_t number = 0; number < certain.units.count; number++) {
        const Facts *facts = &certain.units.items[number]->facts;
        for (size_t index = 0; index < facts->references.count; index++) {
            const Reference *reference = &facts->references.items[index];
            if (reference->target && reference->target->tentative && !reference->excused) {
                warn_of_faults(compilation, reference);
            }
        }
    }
    for (size_t index = 0; index < compilation->order.count; index++) {
        Unit *unit = compilation->order.items[index];
        if (unit->tentative && unit->role == FILE_ROLE_SCRIPT) {
            set_faults_aside(compilation, unit);
        }
    }
    return compilation_goes_on(compilation);
}
