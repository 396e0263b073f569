#include "formats/api/script_api.h"

#include <string.h>

#include "base/hash.h"
#include "base/memory.h"
#include "base/rule.h"
#include "formats/api/transitions.h"
#include "formats/components/list.h"

/* In each of these, whatever follows the last argument sets more members, as in `.since = 2027`. */
#define VALUES(...) \
    { (const ApiValue[]){__VA_ARGS__}, sizeof((const ApiValue[]){__VA_ARGS__}) / sizeof(ApiValue) }
#define TAKES(...) .parameters = VALUES(__VA_ARGS__)
#define GIVES(...) .results = VALUES(__VA_ARGS__)
#define A(...) \
    { .types = __VA_ARGS__ }
#define ARG(called, ...) \
    { .name = called, .types = __VA_ARGS__ }
#define OPT(called, ...) \
    { .name = called, .optional = true, .types = __VA_ARGS__ }
/* One that came with version 2 of packs, in a row that may be older. */
#define OPT_2(called, ...) OPT(called, __VA_ARGS__, .pack_version = 2)
#define REST ARG("...", API_ANY, .variadic = true)
#define ACTION(called) ARG(called, API_STRING, .names = NAMES_ACTION)
#define PLAYER OPT_2("player", API_INTEGER)
#define POINT ARG("x", API_NUMBER), ARG("y", API_NUMBER)

#define ROW(of, called, sort, ...) \
    { .owner = of, .name = called, .kind = sort, __VA_ARGS__ }
#define FIELD(of, called, where, value, ...) \
    ROW(of, called, API_FIELD, .allowed = where, GIVES(value), MANUAL_TEXT(help, __VA_ARGS__))
#define READ_ONLY(of, called, value, ...) \
    ROW(of, called, API_READ_ONLY_FIELD, GIVES(value), MANUAL_TEXT(help, __VA_ARGS__))
#define FUNCTION(of, called, where, ...) \
    ROW(of, called, API_FUNCTION, .allowed = where, MANUAL_TEXT(help, __VA_ARGS__))
#define METHOD(called, where, ...) \
    ROW("object", called, API_METHOD, .allowed = where, MANUAL_TEXT(help, __VA_ARGS__))
#define STANDARD(of, called) ROW(of, called, API_FUNCTION, .allowed = API_ANYWHERE)
#define CONSTANT(of, called) ROW(of, called, API_READ_ONLY_FIELD, .allowed = 0)
#define LIBRARY(called, ...) READ_ONLY("_G", called, A(API_LIBRARY), __VA_ARGS__)

#define COLOUR_KEYS OPT("color", API_COLOUR), OPT("colour", API_COLOUR, .spelling_of = "color")

#define PLACING_KEYS \
    OPT_2("blend", API_STRING, .words = blend_names), OPT_2("world", API_BOOLEAN), OPT_2("layer", API_INTEGER)
#define LINE_KEYS COLOUR_KEYS, OPT("opacity", API_NUMBER), OPT_2("width", API_NUMBER), PLACING_KEYS

#define COMPONENT_WORD(name, ...) #name,

const char *const transition_names[] = {"none",      "fade",       "crossfade", "iris",      "wipe",
                                        "wipe_left", "wipe_right", "wipe_up",   "wipe_down", NULL};
static const char *const alignments[] = {"left", "center", "centre", "right", NULL};
static const char *const components[] = {COMPONENT_TYPES(COMPONENT_WORD) "script", NULL};

static const ApiRecord text_style = {
    "TextStyle",
    VALUES(OPT("font", API_STRING, .names = NAMES_FONT), OPT("size", API_INTEGER), COLOUR_KEYS,
           OPT("outline", API_COLOUR), OPT("width", API_NUMBER),
           OPT("wrap", API_NUMBER, .spelling_of = "width"), OPT("opacity", API_NUMBER),
           OPT("align", API_STRING, .words = alignments), OPT_2("reveal", API_NUMBER), PLACING_KEYS)};
static const ApiRecord rect_style = {"RectStyle", VALUES(LINE_KEYS, OPT_2("fill", API_BOOLEAN))};
static const ApiRecord line_style = {"LineStyle", VALUES(LINE_KEYS)};
static const ApiRecord clip_style = {"ClipStyle", VALUES(OPT_2("world", API_BOOLEAN))};
static const ApiRecord panel_style = {"PanelStyle",
                                      VALUES(OPT("frame", API_INTEGER), OPT("border", API_NUMBER | API_TABLE),
                                             OPT("scale", API_NUMBER), OPT("opacity", API_NUMBER),
                                             OPT("tint", API_COLOUR), PLACING_KEYS)};
static const ApiRecord sprite_style = {
    "SpriteStyle", VALUES(OPT("frame", API_INTEGER), OPT("scale", API_NUMBER), OPT("rotation", API_NUMBER),
                          OPT("flip_x", API_BOOLEAN), OPT("flip_y", API_BOOLEAN), OPT("opacity", API_NUMBER),
                          OPT("tint", API_COLOUR), OPT_2("flash", API_COLOUR), PLACING_KEYS)};
static const ApiRecord follow_options = {"FollowOptions", VALUES(OPT("lag", API_NUMBER),
                                                                 OPT("dead_zone", API_NUMBER | API_TABLE),
                                                                 OPT("offset", API_NUMBER | API_TABLE))};
static const ApiRecord ray_hit = {"RayHit",
                                  VALUES(POINT, ARG("distance", API_NUMBER), ARG("normal_x", API_NUMBER),
                                         ARG("normal_y", API_NUMBER), OPT("object", API_OBJECT))};
static const ApiRecord play_options = {
    "PlayOptions",
    VALUES(OPT_2("volume", API_NUMBER), OPT_2("pitch", API_NUMBER), OPT_2("fade", API_NUMBER))};
static const ApiRecord stop_options = {"StopOptions", VALUES(OPT_2("fade", API_NUMBER))};

static const ApiRecord contact = {
    "Contact", VALUES(POINT, ARG("normal_x", API_NUMBER), ARG("normal_y", API_NUMBER), ARG("vx", API_NUMBER),
                      ARG("vy", API_NUMBER), OPT("tile", API_INTEGER), OPT("tiles", API_STRING),
                      OPT("column", API_INTEGER), OPT("row", API_INTEGER), ARG("vars", API_TABLE))};

static const ApiMember members[] = {
#include "formats/api/script_api_game.inc"
#include "formats/api/script_api_standard.inc"
};

size_t script_api_count(void) {
    return COUNT_OF(members);
}

const ApiMember *script_api_at(size_t index) {
    return &members[index];
}

#define BUCKETS 512

static size_t bucket_of(const char *name) {
    return hash_bytes(bytes_of_text(name)).low % BUCKETS;
}

/* The checker looks up nearly every name in a script. Each thread makes its own index, and so needs no lock.
 */
const ApiMember *script_api_find(const char *owner, const char *name) {
    static _Thread_local struct {
        uint16_t last[BUCKETS]; /* rows, counted from 1, in a chain for each bucket */
        uint16_t earlier[COUNT_OF(members)];
        uint16_t count;
    } rows;
    while (rows.count < COUNT_OF(members)) {
        uint16_t *last = &rows.last[bucket_of(members[rows.count].name)];
        rows.earlier[rows.count] = *last;
        *last = ++rows.count;
    }
    for (size_t row = rows.last[bucket_of(name)]; row > 0; row = rows.earlier[row - 1]) {
        const ApiMember *member = &members[row - 1];
        if (strcmp(member->name, name) == 0 && strcmp(member->owner, owner) == 0) {
            return member;
        }
    }
    return NULL;
}

const ApiMember *script_api_built_in(int edition, const char *owner, const char *name) {
    const ApiMember *member = script_api_find(owner, name);
    return member && member->since <= edition ? member : NULL;
}

void script_api_offer(int edition, const char *owner, Suggester *suggester) {
    for (const ApiMember *member = members; member < members + COUNT_OF(members); member++) {
        if (member->since <= edition && strcmp(member->owner, owner) == 0) {
            suggester_offer(suggester, member->name);
        }
    }
}

const ApiValue *script_api_value(ApiValues values, unsigned types) {
    for (size_t index = 0; index < values.count; index++) {
        if (values.items[index].types & types) {
            return &values.items[index];
        }
    }
    return NULL;
}
