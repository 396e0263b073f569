/* Any one of a scene's name, file and id may have changed, or have passed to another scene. So each that
 * still matches is evidence, and the scene with the most is the saved one. */
#include "formats/pack/saved_game.h"

#include "base/strings.h"

/* Any two of name, file and id outweigh the third. An id counts for least, since each level has the same. */
enum {
    WEIGHT_FILE = 5,
    WEIGHT_WAS = 5,
    WEIGHT_NAME = 4,
    WEIGHT_ID = 2,
    WEIGHT_LEVEL = 2
};

typedef struct {
    const ManifestScene *scene;
    int weight;
} Match;

static const ManifestScene *scene_named(const Manifest *level, const char *name) {
    for (size_t index = 0; index < level->scenes.count; index++) {
        if (string_equal(level->scenes.items[index].name, name)) {
            return &level->scenes.items[index];
        }
    }
    return NULL;
}

bool saved_game_note_place(Arena *arena, SavedGame *saved, const Manifest *level) {
    saved->level = manifest_level_name(level);
    saved->level_number = level->level_number;
    saved->level_scenes = (StringList){0};
    for (size_t index = 0; index < level->scenes.count; index++) {
        string_list_push(arena, &saved->level_scenes, level->scenes.items[index].name);
    }
    for (size_t index = 0; index < saved->scenes.count; index++) {
        SavedScene *scene = &saved->scenes.items[index];
        const ManifestScene *listing = scene_named(level, scene->name);
        scene->file = listing ? listing->file : NULL;
        scene->id = listing ? listing->id : 0;
    }
    return !arena->failed;
}

bool saved_game_is_of_level(const SavedGame *saved, const Manifest *level) {
    return string_equal(manifest_level_name(level), saved->level) ||
           string_list_has(level->was, saved->level);
}

bool saved_game_is_in_place(const SavedGame *saved, const Manifest *level) {
    bool in_place = saved_game_is_of_level(saved, level);
    for (size_t index = 0; in_place && index < saved->scenes.count; index++) {
        const SavedScene *scene = &saved->scenes.items[index];
        const ManifestScene *listing = scene_named(level, scene->name);
        in_place = listing && (!scene->file || string_equal(listing->file, scene->file));
    }
    return in_place;
}

static bool was_there_already(const SavedGame *saved, const ManifestScene *candidate) {
    bool known = string_list_has(saved->level_scenes, candidate->name);
    for (size_t index = 0; !known && index < candidate->was.count; index++) {
        known = string_list_has(saved->level_scenes, candidate->was.items[index]);
    }
    return known;
}

/* 0 if the evidence is too little: to refuse a save is better than to lay it over another scene. */
static int weigh(const SavedGame *saved, const SavedScene *scene, const ManifestScene *candidate,
                 bool same_level) {
    bool name = string_equal(candidate->name, scene->name);
    bool was = string_list_has(candidate->was, scene->name);
    bool file = string_equal(candidate->file, scene->file);
    bool id = candidate->id == scene->id;
    bool is_enough = was || (file && id) || (name && (same_level || file || id || !scene->file)) ||
                     ((file || (id && same_level)) && !was_there_already(saved, candidate));
    int by_name = was ? WEIGHT_WAS : name * WEIGHT_NAME;
    return is_enough ? by_name + file * WEIGHT_FILE + id * WEIGHT_ID + same_level * WEIGHT_LEVEL : 0;
}

static Match best_match(const SavedGame *saved, const SavedScene *scene, const Manifest *level) {
    bool same_level = saved_game_is_of_level(saved, level);
    Match best = {0};
    for (size_t index = 0; index < level->scenes.count; index++) {
        const ManifestScene *candidate = &level->scenes.items[index];
        int weight = weigh(saved, scene, candidate, same_level);
        best = weight > best.weight ? (Match){candidate, weight} : best;
    }
    return best;
}

const ManifestScene *saved_game_find_scene(const SavedGame *saved, const SavedScene *scene,
                                           const Manifest *level) {
    return best_match(saved, scene, level).scene;
}

/* The level's number only breaks a tie. */
static int weigh_level(const SavedGame *saved, const Manifest *level) {
    int total = 0;
    for (size_t index = 0; index < saved->scenes.count; index++) {
        int weight = best_match(saved, &saved->scenes.items[index], level).weight;
        if (weight == 0) {
            return 0;
        }
        total += weight;
    }
    return 2 * total + (level->level_number == saved->level_number);
}

const Manifest *saved_game_find_level(const SavedGame *saved, ManifestList levels) {
    const Manifest *best = NULL;
    int most = 0;
    for (size_t index = 0; index < levels.count; index++) {
        const Manifest *level = levels.items[index];
        if (saved_game_is_in_place(saved, level)) {
            return level;
        }
        int weight = weigh_level(saved, level);
        if (weight >= most) {
            best = weight > most ? level : NULL;
            most = weight;
        }
    }
    return best;
}
