/* Custom properties, held as vars. A list may name a property twice: the later one counts, which is how an
 * object overrides what it inherits. A NULL name or text means that memory ran out, and adds nothing. */
#ifndef TROGC_IMPORT_COMMON_PROPERTIES_H
#define TROGC_IMPORT_COMMON_PROPERTIES_H

#include "trogc/import/common/node.h"

void properties_add(Importer *importer, VarList *list, const char *name, Value value, Span span);
void properties_add_text(Importer *importer, VarList *list, const char *name, const char *text, Span span);
/* An integer if the number is whole. */
void properties_add_number(Importer *importer, VarList *list, const char *name, double number, Span span);
void properties_add_colour(Importer *importer, VarList *list, const char *name, Colour colour, Span span);
/* A JSON value as it is. A var holds one value, so an object gives NAME_MEMBER, and an array gives NAME_1,
 * NAME_2, ... and NAME_count. */
void properties_add_json(Importer *importer, VarList *list, const char *name, Node *value);
/* Follows the items that were added from `first` on with NAME_count, and with a mark by which a later list of
 * that name replaces them all, even if it is shorter. */
void properties_end_list(Importer *importer, VarList *list, const char *name, size_t first, size_t item_count,
                         Span span);
void properties_append(Importer *importer, VarList *list, VarList more);
/* Each as NAME_MEMBER. */
void properties_append_members(Importer *importer, VarList *list, const char *name, VarList members);
const char *property_member_name(Importer *importer, const char *name, const char *member);
const char *property_item_name(Importer *importer, const char *name, size_t number);

typedef enum {
    ANSWER_NONE,
    ANSWER_NO,
    ANSWER_YES
} Answer;

/* What the names that people commonly use (`solid`, `collides`, `one_way`, ...) say. */
Answer properties_say_solid(VarList list);
Answer properties_say_one_way(VarList list);
/* Whether a layer's name is one such as "Collisions" or "Solid". */
bool name_means_collision(const char *name);

/* Vars that a source file can hold: each name once, and none that objects use for their own members. */
VarList properties_to_vars(Importer *importer, VarList list, bool avoid_members);

#endif
