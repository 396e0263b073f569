/* Collecting properties, and making vars of them. */
#include "trogc/import/common/properties.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/strings.h"
#include "formats/api/script_api.h"
#include "formats/fields/record.h"
#include "trogc/import/common/names.h"

void properties_add(Importer *importer, VarList *list, const char *name, Value value, Span span) {
    Var *var = name != NULL ? LIST_PUSH(importer->arena, list) : NULL;
    if (var != NULL) {
        *var = (Var){.origin = importer_origin(importer, span), .name = name, .value = value};
    }
}

void properties_add_text(Importer *importer, VarList *list, const char *name, const char *text, Span span) {
    const char *clean = clean_text(importer, text, span);
    if (clean != NULL) {
        properties_add(importer, list, name, (Value){.kind = VALUE_STRING, .string = clean}, span);
    }
}

void properties_add_number(Importer *importer, VarList *list, const char *name, double number, Span span) {
    Value value = {.kind = VALUE_NUMBER, .number = number};
    if (number == floor(number) && fabs(number) <= LARGEST_EXACT_INTEGER) {
        value = (Value){.kind = VALUE_INTEGER, .integer = (int64_t)number};
    }
    properties_add(importer, list, name, value, span);
}

void properties_add_colour(Importer *importer, VarList *list, const char *name, Colour colour, Span span) {
    properties_add_text(importer, list, name, arena_string(importer->arena, colour_format(colour).text),
                        span);
}

const char *property_member_name(Importer *importer, const char *name, const char *member) {
    return name != NULL ? arena_format(importer->arena, "%s_%s", name, member) : NULL;
}

const char *property_item_name(Importer *importer, const char *name, size_t number) {
    return name != NULL ? arena_format(importer->arena, "%s_%zu", name, number) : NULL;
}

/* The mark is a var without an origin, whose number counts the vars before it that make up the list. */
void properties_end_list(Importer *importer, VarList *list, const char *name, size_t first, size_t item_count,
                         Span span) {
    properties_add_number(importer, list, property_member_name(importer, name, "count"), (double)item_count,
                          span);
    Var mark = {.name = name, .value = {.kind = VALUE_INTEGER, .integer = (int64_t)(list->count - first)}};
    if (name != NULL) {
        LIST_ADD(importer->arena, list, mark);
    }
}

static void add_json_children(Importer *importer, VarList *list, const char *name, Node *value) {
    size_t count = 0;
    for (Node *child = value->first; child != NULL && importer_going(importer); child = child->next) {
        const char *child_name = child->key != NULL ? property_member_name(importer, name, child->key)
                                                    : property_item_name(importer, name, ++count);
        properties_add_json(importer, list, child_name, child);
    }
    for (; value->kind == NODE_CELLS && count < value->cells->count && importer_going(importer); count++) {
        properties_add_number(importer, list, property_item_name(importer, name, count + 1),
                              value->cells->items[count], value->span);
    }
    if (value->kind != NODE_OBJECT) {
        properties_add_number(importer, list, property_member_name(importer, name, "count"), (double)count,
                              value->span);
    }
}

void properties_add_json(Importer *importer, VarList *list, const char *name, Node *value) {
    value->was_read = true;
    switch (value->kind) {
    case NODE_NULL:
        break;
    case NODE_BOOLEAN:
        properties_add(importer, list, name, (Value){.kind = VALUE_BOOLEAN, .boolean = value->integer != 0},
                       value->span);
        break;
    case NODE_INTEGER:
        properties_add(importer, list, name, (Value){.kind = VALUE_INTEGER, .integer = value->integer},
                       value->span);
        break;
    case NODE_NUMBER:
        properties_add_number(importer, list, name, value->number, value->span);
        break;
    case NODE_STRING:
        properties_add_text(importer, list, name, value->text, value->span);
        break;
    default:
        add_json_children(importer, list, name, value);
    }
}

void properties_append_members(Importer *importer, VarList *list, const char *name, VarList members) {
    for (size_t index = 0; index < members.count; index++) {
        Var member = members.items[index];
        member.name = property_member_name(importer, name, member.name);
        if (member.name != NULL) {
            LIST_ADD(importer->arena, list, member);
        }
    }
}

void properties_append(Importer *importer, VarList *list, VarList more) {
    list_append(importer->arena, list, more.items, more.count, sizeof(Var));
}

static Answer answer_of(Value value) {
    if (value.kind == VALUE_BOOLEAN) {
        return value.boolean ? ANSWER_YES : ANSWER_NO;
    }
    /* Properties had no types before Tiled 0.16. */
    if (value.kind == VALUE_STRING && string_equal_ignoring_case(value.string, "true")) {
        return ANSWER_YES;
    }
    if (value.kind == VALUE_STRING && string_equal_ignoring_case(value.string, "false")) {
        return ANSWER_NO;
    }
    return ANSWER_NONE;
}

static Answer properties_say(VarList list, const char *const *names) {
    Answer answer = ANSWER_NONE;
    for (size_t index = 0; index < list.count; index++) {
        if (name_is_among(list.items[index].name, names) &&
            answer_of(list.items[index].value) != ANSWER_NONE) {
            answer = answer_of(list.items[index].value);
        }
    }
    return answer;
}

Answer properties_say_solid(VarList list) {
    static const char *const names[] = {"solid", "collide", "collides", "collidable", "collision", NULL};
    return properties_say(list, names);
}

Answer properties_say_one_way(VarList list) {
    static const char *const names[] = {"one_way", "oneway", NULL};
    return properties_say(list, names);
}

bool name_means_collision(const char *name) {
    static const char *const words[] = {"collision", "collider", "solid", NULL};
    static const char *const denials[] = {"no", "non", "not", "without", NULL};
    return name_has_word(name, words) && !name_has_word(name, denials);
}

static bool is_built_in(const Importer *importer, const char *name) {
    return script_api_built_in(importer->diagnostics->edition, "object", name) != NULL;
}

static const char *usable_name(Importer *importer, const Var *var, const StringMap *taken,
                               bool avoid_members) {
    const char *name = clean_name(importer->arena, var->name, "unnamed");
    bool is_member = name != NULL && avoid_members && is_built_in(importer, name);
    if (name == NULL || (!is_member && string_equal(name, var->name))) {
        return name;
    }
    while (name != NULL && (string_map_get(taken, name) != NULL || is_built_in(importer, name))) {
        name = arena_format(importer->arena, "%s_", name);
    }
    if (name != NULL) {
        importer_warn(importer, &rule_import_changed, record_span(var->origin, "var"),
                      "the property '%s' becomes the var '%s', because %s", var->name, name,
                      is_member ? "objects have a member of that name" : "a var cannot have that name");
    }
    return name;
}

/* Without the marks of lists, and without each list that a later one of its name replaces. */
static VarList drop_replaced_lists(Arena *arena, VarList list) {
    StringMap seen = {0};
    Var *kept = list.count > 0 ? arena_allocate(arena, list.count, sizeof *kept) : NULL;
    if (kept == NULL) {
        return (VarList){0};
    }
    size_t first = list.count;
    for (size_t index = list.count; index-- > 0;) {
        Var *var = &list.items[index];
        if (var->origin != NULL) {
            kept[--first] = *var;
        } else if (string_map_get(&seen, var->name) == NULL) {
            string_map_put(arena, &seen, var->name, var);
        } else if (!arena->failed) {
            assert((size_t)var->value.integer <= index);
            index -= (size_t)var->value.integer;
        }
    }
    return (VarList){kept + first, list.count - first};
}

VarList properties_to_vars(Importer *importer, VarList list, bool avoid_members) {
    list = drop_replaced_lists(importer->arena, list);
    VarList vars = {0};
    StringMap latest = {0};
    for (size_t index = 0; index < list.count; index++) {
        string_map_put(importer->arena, &latest, list.items[index].name, &list.items[index]);
    }
    for (size_t index = 0; index < list.count && importer_going(importer); index++) {
        Var *property = &list.items[index];
        if (string_map_get(&latest, property->name) != property) {
            continue;
        }
        const char *name = usable_name(importer, property, &latest, avoid_members);
        Var *var = name != NULL ? LIST_PUSH(importer->arena, &vars) : NULL;
        if (var != NULL) {
            *var = (Var){.origin = property->origin, .name = name, .value = property->value};
            string_map_put(importer->arena, &latest, name, property);
        }
    }
    return vars;
}
