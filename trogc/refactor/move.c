/* Moving a file or folder. Each path and module's name is resolved as the disk will be after the move, and is
 * written anew only if it would no longer lead to the same file. */
#include <string.h>

#include "base/path.h"
#include "formats/rules/refactor.h"
#include "formats/schema/file_kinds.h"
#include "trogc/refactor/plan.h"
#include "trogc/symbols/script_names.h"
#include "trogc/symbols/source_names.h"

/* Where a path is after the moves or, `backwards`, was before them. The same pointer if they leave it alone.
 */
static const char *map_path(const Plan *plan, const char *path, bool backwards) {
    for (const Move *move = plan->moves.items; move < plan->moves.items + plan->moves.count; move++) {
        const char *rest = path_below(backwards ? move->to : move->from, path);
        const char *result =
            rest ? arena_format(plan->arena, "%s%s", backwards ? move->from : move->to, rest) : NULL;
        if (result) {
            return result;
        }
    }
    return path;
}

static const char *moved(const Plan *plan, const char *path) {
    return map_path(plan, path, false);
}

static bool is_moved(const Plan *plan, const char *path) {
    return moved(plan, path) != path;
}

static bool will_exist(const void *context, const char *path) {
    const Plan *plan = context;
    const char *now = map_path(plan, path, true);
    return (now != path || !is_moved(plan, path)) && (symbols_file(plan->symbols, now) || os_exists(now));
}

static bool will_find(const Plan *plan, const char *script, const char *module, const char *target) {
    return module && string_equal(target, script_find_module(plan->arena, moved(plan, plan->symbols->folder),
                                                             script, module, will_exist, plan));
}

/* The shortest name in the style of the old one, or else a path. */
static const char *name_module(const Plan *plan, const char *old_name, const char *script,
                               const char *target) {
    Arena *arena = plan->arena;
    const char *beside = path_folder(arena, script);
    const char *path = beside ? path_relative(arena, beside, target) : NULL;
    const char *relative = path_has_extension(old_name, "lua") ? path : script_module_name(arena, path, '/');
    if (old_name[0] == '.' && will_find(plan, script, relative, target)) {
        return relative;
    }
    for (const char *folder = beside; folder && !path_is_root(folder); folder = path_folder(arena, folder)) {
        const char *rest = path_below(folder, target);
        const char *name = !rest || path_has_extension(old_name, "lua")
                               ? (rest ? rest + 1 : NULL)
                               : script_module_name(arena, rest + 1, strchr(old_name, '/') ? '/' : '.');
        if (will_find(plan, script, name, target)) {
            return name;
        }
    }
    return path;
}

static void update_reference(Plan *plan, const Occurrence *reference) {
    Arena *arena = plan->arena;
    const char *base = moved(plan, reference->base->path);
    const char *target = moved(plan, reference->target);
    const char *name = NULL;
    if (reference->kind == SYMBOL_MODULE) {
        name = will_find(plan, base, reference->name, target)
                   ? NULL
                   : name_module(plan, reference->name, base, target);
    } else if ((base != reference->base->path || target != reference->target) &&
               !string_equal(path_beside(arena, base, reference->name), target)) {
        name = path_is_absolute(reference->name) ? target
                                                 : path_relative(arena, path_folder(arena, base), target);
    }
    if (name) {
        plan_respell(plan, reference, name);
    }
    if (reference->kind == SYMBOL_PATH && reference->base->format == FORMAT_SCRIPT &&
        target != reference->target) {
        plan_report(plan, &rule_saves_keep_name, reference, NULL,
                    "saved games know this file by its old path");
    }
}

/* A string that nothing is known to use, and that would lead to what is moved. */
static bool looks_like_reference(const Plan *plan, const Occurrence *text) {
    const char *dot = text->name ? strrchr(text->name, '.') : NULL;
    const char *path = dot ? path_beside(plan->arena, text->file->path, text->name) : NULL;
    return path && is_moved(plan, path) && !os_is_folder(path) && os_exists(path);
}

static bool is_followed(const Plan *plan, const Occurrence *place) {
    for (size_t index = 0; index < plan->symbols->occurrences.count; index++) {
        const Occurrence *each = &plan->symbols->occurrences.items[index];
        if (each->file == place->file && each->offset == place->offset && symbol_is_file(each->kind)) {
            return true;
        }
    }
    return false;
}

static void update_references(Plan *plan) {
    const Symbols *symbols = plan->symbols;
    bool moves_a_script = false;
    for (size_t index = 0; index < symbols->files.count; index++) {
        moves_a_script |=
            symbols->files.items[index]->tree && is_moved(plan, symbols->files.items[index]->path);
    }
    for (size_t index = 0; index < symbols->occurrences.count; index++) {
        const Occurrence *each = &symbols->occurrences.items[index];
        if (symbol_is_file(each->kind) && each->target) {
            update_reference(plan, each);
        } else if (!each->name &&
                   (each->kind == SYMBOL_PATH || (each->kind == SYMBOL_MODULE && moves_a_script))) {
            plan_report(plan, &rule_not_followed, each, NULL, "which file this is cannot be worked out");
        } else if (each->kind == SYMBOL_TEXT && looks_like_reference(plan, each) &&
                   !is_followed(plan, each)) {
            plan_report(plan, &rule_not_followed, each, NULL,
                        "this is spelt like a path to what is moved, but is not known to be one");
        }
    }
}

/* A type without a `name` has its file's, and scripts know it by that. */
static void keep_type_name(Plan *plan, Move move) {
    const ProjectFile *file = symbols_file(plan->symbols, move.from);
    const char *name = path_stem(plan->arena, move.from);
    if (name && file && file->document && file->document->kind == FILE_OBJECT &&
        !text_find(file->document->root, "name", NULL) &&
        !string_equal(name, path_stem(plan->arena, move.to))) {
        plan_add_entry(plan, file, file->document->root,
                       arena_format(plan->arena, "name = %s", plan_quote(plan, name)));
        string_list_push(plan->arena, &plan->remarks,
                         arena_format(plan->arena, "the type keeps its name, '%s'", name));
    }
}

static const char *find_objection(const Plan *plan, Move move) {
    const Symbols *symbols = plan->symbols;
    const ProjectFile *file = symbols_file(symbols, move.from);
    const char *extension = file ? strrchr(move.from, '.') : NULL;
    if (path_below(move.from, move.to)) {
        return string_equal(move.from, move.to) ? "it is there already" : "a folder cannot move into itself";
    }
    if (os_exists(move.to) || os_is_symlink(move.to)) {
        return "that path is taken";
    }
    if (extension && file->format != FORMAT_FOREIGN && !path_has_extension(move.to, extension + 1)) {
        return "the file must keep its extension";
    }
    if (file && file == symbols->project &&
        !string_equal(path_folder(plan->arena, move.to), symbols->folder)) {
        return "the project file stays in the project's folder";
    }
    return utf8_valid_prefix(bytes_of_text(move.to)) < strlen(move.to) || strpbrk(move.to, "\\\r\n")
               ? "a source file cannot hold that path"
               : NULL;
}

bool plan_move(Plan *plan, MoveList moves) {
    plan->moves = moves;
    for (size_t index = 0; index < moves.count; index++) {
        Move move = moves.items[index];
        if (!os_exists(move.from)) {
            return diagnose_file(plan->diagnostics, &rule_nothing_to_change, move.from,
                                 "there is no such file or folder");
        }
        const char *objection = find_objection(plan, move);
        if (objection) {
            return diagnose_file(plan->diagnostics, &rule_unfit_name, move.to, "%s", objection);
        }
        keep_type_name(plan, move);
    }
    plan_check_files(plan);
    update_references(plan);
    return plan_finish(plan);
}
