/* Choosing the path of each unpacked file. An entry's name comes from a stranger, so it is only a suggestion.
 */
#include <inttypes.h>
#include <string.h>

#include "base/diagnostic_list.h"
#include "base/hash.h"
#include "base/path.h"
#include "formats/media/sound_encoding.h"
#include "trogc/project/locate.h"
#include "trogc/unpack/unpack.h"

/* Dots that begin a part become "_", which disarms ".." and keeps a pack from planting hidden files. So does
 * all that Windows would read as a drive, a stream or a device, or drop from the end of a name. */
static char *harmless_path(Arena *arena, const char *name) {
    char *path = arena_string(arena, name);
    bool only_dots_so_far = true;
    for (char *next = path; next && *next; next++) {
        bool is_leading_dot = only_dots_so_far && *next == '.';
        bool makes_empty_part = *next == '/' && (next == path || next[-1] == '/' || next[1] == '\0');
        bool is_control = (unsigned char)*next < ' ' || *next == 0x7f;
        bool is_dropped = strchr(". ", *next) && (next[1] == '/' || next[1] == '\0');
        bool begins_device = (next == path || next[-1] == '/') && path_names_device(next);
        if (is_leading_dot || makes_empty_part || is_control || is_dropped || begins_device ||
            strchr("\\:*?\"<>|", *next)) {
            *next = '_';
        }
        only_dots_so_far = is_leading_dot || *next == '/';
    }
    return path;
}

/* On some systems, paths that differ only in letter case are one file. */
static int *find_taken(Arena *arena, const StringMap *taken, const char *path) {
    const char *key = locate_fold_name(arena, path);
    return key ? string_map_get(taken, key) : NULL;
}

/* Beside each path is a count of the others that have wanted it. */
static bool take(Arena *arena, StringMap *taken, const char *path) {
    int *rivals = arena_allocate(arena, 1, sizeof *rivals);
    const char *key = locate_fold_name(arena, path);
    return rivals && key && string_map_put(arena, taken, key, rivals);
}

/* Files that would share a path become "a.png", "a~2.png" and so on. */
static const char *claim_path(Arena *arena, StringMap *taken, const char *name, const char *extension) {
    char *wanted = harmless_path(arena, name);
    if (wanted && extension && !path_has_extension(wanted, extension)) {
        wanted = arena_format(arena, "%s.%s", wanted, extension);
    }
    int *rivals = wanted ? find_taken(arena, taken, wanted) : NULL;
    char *path = wanted;
    while (rivals && path && find_taken(arena, taken, path)) {
        const char *stem = path_stem(arena, wanted);
        const char *own_name = path_name(wanted);
        int length = (int)(own_name - wanted) + (stem ? (int)strlen(stem) : 0);
        path = arena_format(arena, "%.*s~%d%s", length, wanted, ++*rivals + 1, wanted + length);
    }
    return path && take(arena, taken, path) ? path : NULL;
}

/* A damaged sound gets none, and is reported when it is unpacked. */
static bool find_sound_extension(PartSource parts, const char **extension, const Diagnostics *diagnostics) {
    static const char *const extensions[] = {[SOUND_PCM_16] = "wav",
                                             [SOUND_PCM_8] = "wav",
                                             [SOUND_OGG] = "ogg",
                                             [SOUND_FLAC] = "flac",
                                             [SOUND_MP3] = "mp3"};
    DiagnosticList faults;
    diagnostic_list_init(&faults);
    Diagnostics scope = diagnostic_list_scope(&faults, CODE_D3);
    SoundHeader header;
    *extension = sound_header_read(parts, &header, &scope) ? extensions[header.encoding] : NULL;
    bool system_refused = faults.sink.system_refused;
    if (system_refused) {
        diagnostic_list_replay(&faults, diagnostics);
    }
    diagnostic_list_free(&faults);
    return !system_refused;
}

/* Folders come first, so that no file takes a name that one of them needs. */
static void claim_folders(Arena *arena, StringMap *taken, const char *name) {
    const char *path = harmless_path(arena, name);
    for (const char *slash = path ? strchr(path, '/') : NULL; slash; slash = strchr(slash + 1, '/')) {
        char *folder = arena_substring(arena, path, (size_t)(slash - path));
        if (folder && !find_taken(arena, taken, folder)) {
            take(arena, taken, folder);
        }
    }
}

bool unpack_plan(Arena *arena, const Pack *pack, UnpackPlan *plan, const Diagnostics *diagnostics) {
    static const char *const extensions[ENTRY_KIND_END] = {[ENTRY_MANIFEST] = "TPF",
                                                           [ENTRY_SCENE] = "TSF",
                                                           [ENTRY_OBJECT] = "TOF",
                                                           [ENTRY_SCRIPT] = "lua",
                                                           [ENTRY_IMAGE] = "png"};
    const Manifest *manifest = pack_manifest(pack);
    StringMap taken = {0};
    *plan = (UnpackPlan){.pack = pack};
    plan->entry_paths = arena_allocate(arena, pack_entry_count(pack), sizeof *plan->entry_paths);
    for (size_t index = 0; index < pack_entry_count(pack); index++) {
        claim_folders(arena, &taken, pack_entry_at(pack, index)->name);
    }
    for (size_t index = 0; index < pack_entry_count(pack) && !arena->failed; index++) {
        const PackEntry *entry = pack_entry_at(pack, index);
        const char *extension = extensions[entry->kind];
        if (entry->kind == ENTRY_SOUND &&
            !find_sound_extension(pack_parts(pack, entry), &extension, diagnostics)) {
            return false;
        }
        if (entry->kind != ENTRY_TILES) {
            const char *name = entry->kind == ENTRY_MANIFEST ? manifest->project->name : entry->name;
            plan->entry_paths[index] = claim_path(arena, &taken, name, extension);
        }
    }
    const char *level = arena_format(arena, "%s_L%" PRId32, manifest->project->name, manifest->level_number);
    plan->level_path = claim_path(arena, &taken, level, "TLF");
    return !arena->failed;
}
