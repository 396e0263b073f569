/* Whether one name is a slip for another. A wrong answer here is a false alarm, so this is stricter than the
 * "did you mean" that follows a certain fault. */
#include <string.h>

#include "trogc/flow/analysis.h"

enum {
    LONGEST_NAME = 64,
    TWO_SLIPS_FROM = 9 /* letters */
};

static const struct {
    const char *owner;
    const char *habit;
    const char *ours;
} habits[] = {
    {"object", "alpha", "opacity"},
    {"object", "transparency", "opacity"},
    {"object", "angle", "rotation"},
    {"object", "rotate", "rotation"},
    {"object", "color", "tint"},
    {"object", "colour", "tint"},
    {"object", "scale", "scale_x"},
    {"object", "flip", "flip_x"},
    {"object", "flipped", "flip_x"},
    {"object", "flip_h", "flip_x"},
    {"object", "flip_v", "flip_y"},
    {"object", "grounded", "on_ground"},
    {"object", "on_floor", "on_ground"},
    {"object", "is_on_floor", "on_ground"},
    {"object", "is_grounded", "on_ground"},
    {"object", "is_visible", "visible"},
    {"object", "velocity_x", "vx"},
    {"object", "velocity_y", "vy"},
    {"object", "vel_x", "vx"},
    {"object", "vel_y", "vy"},
    {"object", "anim", "animation"},
    {"object", "speed_x", "vx"},
    {"object", "speed_y", "vy"},
    {"object", "xv", "vx"},
    {"object", "yv", "vy"},
    {"object", "xvel", "vx"},
    {"object", "yvel", "vy"},
    {"camera", "scale", "zoom"},
    {"camera", "target", "follow"},
};

const char *habit_for(const char *owner, const char *name) {
    for (size_t index = 0; index < COUNT_OF(habits); index++) {
        if (string_equal(habits[index].owner, owner) && string_equal(habits[index].habit, name)) {
            return habits[index].ours;
        }
    }
    return NULL;
}

/* In lower case, without what separates words. False if it is too long. */
static bool simplify(const char *name, char *plain) {
    size_t length = 0;
    for (size_t index = 0; name[index]; index++) {
        if (length == LONGEST_NAME) {
            return false;
        }
        plain[length] = char_to_lower(name[index]);
        length += index == 0 || !strchr("_ -", name[index]);
    }
    plain[length] = '\0';
    return true;
}

/* As `safe_x` and `safe_y`, `slot1` and `slot2`, `key` and `key2`, or `min_speed` and `max_speed`. */
static bool are_of_one_family(const char *first, const char *second) {
    size_t start = 0;
    while (first[start] && first[start] == second[start]) {
        start++;
    }
    size_t first_end = strlen(first);
    size_t second_end = strlen(second);
    while (first_end > start && second_end > start && first[first_end - 1] == second[second_end - 1]) {
        first_end--;
        second_end--;
    }
    size_t first_length = first_end - start;
    size_t second_length = second_end - start;
    if (strspn(first + start, "0123456789") >= first_length &&
        strspn(second + start, "0123456789") >= second_length) {
        return true;
    }
    bool is_at_edge = start == 0 || first[first_end] == '\0';
    if (first_length == 1 && second_length == 1 && is_at_edge) {
        return true;
    }
    bool is_axis =
        first_length + second_length == 1 && strchr("xyz", first_length ? first[start] : second[start]);
    return (is_axis && is_at_edge) ||
           (first_length == 2 && second_length == 2 && first[start] != second[start + 1]);
}

/* As `seal` and `sealed`, or `arrive` and `arrival`. */
static bool share_a_stem(const char *first, const char *second) {
    static const char *const endings[] = {"", "e", "s", "d", "es", "ed", "al", "ing"};
    size_t stem = 0;
    while (first[stem] && first[stem] == second[stem]) {
        stem++;
    }
    size_t found = 0;
    for (size_t index = 0; index < COUNT_OF(endings); index++) {
        found += string_equal(first + stem, endings[index]) + string_equal(second + stem, endings[index]);
    }
    return stem >= 4 && found == 2 && strlen(first) != strlen(second);
}

void near_miss_offer(NearMiss *search, const char *candidate) {
    char wanted[LONGEST_NAME + 1] = "";
    char offered[LONGEST_NAME + 1] = "";
    if (search->flow->comparisons_left-- <= 0 || strcmp(search->wanted, candidate) == 0 ||
        !simplify(search->wanted, wanted) || !simplify(candidate, offered)) {
        return;
    }
    size_t distance = 0;
    if (search->heeds_forms && share_a_stem(wanted, offered)) {
        distance = 2;
    } else if (strcmp(wanted, offered) != 0) {
        size_t length = strlen(wanted) > strlen(offered) ? strlen(wanted) : strlen(offered);
        Suggester suggester = {.wanted = wanted};
        suggester_offer(&suggester, length >= 4 ? offered : NULL);
        distance = suggester.best_distance;
        if (!suggester.best || distance > (length >= TWO_SLIPS_FROM ? 2 : 1) ||
            are_of_one_family(wanted, offered)) {
            return;
        }
    } else if (strlen(wanted) < 2) {
        return;
    }
    if (!search->best || distance < search->best_distance) {
        search->best = candidate;
        search->best_distance = distance;
    }
}
