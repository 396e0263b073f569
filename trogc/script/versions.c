/* What a script uses that older players lack. Its packs then get a version at which those ask for an update,
 * instead of failing when the line is reached. The versions are in the tables of the API and of the fields.
 */
#include <string.h>

#include "base/colour.h"
#include "formats/fields/field.h"
#include "formats/schema/object.h"
#include "trogc/script/scan.h"

/* `name` is as a MENTION_GLOBAL_SET would have it, or "" if a game can have none of its own. */
static void need(Scan *scan, uint8_t version, const char *name, const Token *token) {
    const char *key =
        scan->reporting && version > 1 ? arena_format(scan->arena, "%d%s", version, name) : NULL;
    if (key && !string_map_get(&scan->mentioned_newer, key) &&
        string_map_put(scan->arena, &scan->mentioned_newer, key, scan)) {
        Mention *mention = scan_mention(scan, MENTION_NEWER_API, name, token->span);
        if (mention) {
            mention->pack_version = version;
        }
    }
}

void scan_version_of_member(Scan *scan, const ApiMember *member, const Token *name) {
    const char *qualified =
        member->pack_version > 1 ? arena_format(scan->arena, "%s.%s", member->owner, member->name) : NULL;
    if (qualified) {
        need(scan, member->pack_version, qualified, name);
    }
}

static void note_keys(Scan *scan, const ApiRecord *record, Known table, const Token *call) {
    for (const TableField *field = table.fields; field; field = field->next) {
        for (size_t index = 0; field->key && index < record->keys.count; index++) {
            if (strcmp(field->key, record->keys.items[index].name) == 0) {
                need(scan, record->keys.items[index].pack_version, "", call);
            }
        }
    }
}

static void note_component(Scan *scan, Known name, Known fields, const Token *call) {
    const Field *component =
        name.kind == KNOWN_STRING ? record_find_field(&object_type, name.token->text) : NULL;
    if (!component || !component->record) {
        return;
    }
    need(scan, component->pack_version, "", call);
    for (const TableField *given = fields.fields; given; given = given->next) {
        const Field *field = given->key ? record_find_field(component->record, given->key) : NULL;
        need(scan, field ? field->pack_version : 0, "", call);
    }
}

/* An argument that cannot be what a later parameter takes is a stray one, which every player ignores. */
static bool may_be(Known value, unsigned types) {
    switch (value.kind) {
    case KNOWN_NOTHING:
    case KNOWN_MEMBER:
        return true;
    case KNOWN_CONSTANT:
        return types & (API_INTEGER | API_NUMBER | API_BOOLEAN);
    case KNOWN_STRING:
        return types & (API_STRING | API_COLOUR);
    case KNOWN_TABLE:
        return types & (API_TABLE | API_RECORD);
    default:
        return false;
    }
}

void scan_version_of_arguments(Scan *scan, const ApiMember *member, const Token *name,
                               const ArgumentList *arguments) {
    if (member->pack_version > 1) {
        return; /* the function itself has been mentioned, and may be the game's own */
    }
    for (size_t place = 0; place < member->parameters.count && place < arguments->count; place++) {
        const ApiValue *parameter = &member->parameters.items[place];
        Known value = place < KEPT_ARGUMENTS          ? arguments->values[place]
                      : place + 1 == arguments->count ? arguments->last
                                                      : (Known){0};
        need(scan, may_be(value, parameter->types) ? parameter->pack_version : 0, "", name);
        if (parameter->record) {
            note_keys(scan, parameter->record, value, name);
        } else if (parameter->names == NAMES_NEW_COMPONENT || parameter->names == NAMES_COMPONENT) {
            note_component(scan, value, arguments->values[place + 1], name);
        }
    }
}

/* Colours are often kept in a table far from the call that takes them, so any such string counts. */
void scan_version_of_string(Scan *scan, const Token *literal) {
    Colour colour;
    if (literal->text[0] == '#' && strlen(literal->text) == strlen("#rgb") &&
        colour_parse(literal->text, &colour)) {
        need(scan, SHORT_COLOUR_PACK_VERSION, "", literal);
    }
}
