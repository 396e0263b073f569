/* Which frame and layer each item of an export is.
 *
 * Tags and slices count the sprite's own frames, but Ignore Empty and a choice of frames leave items out, and
 * Split Layers and Split Tags repeat them. Only the items' names tell. Unless Item Filename was changed, they
 * are "TITLE (LAYER) #TAG NUMBER.aseprite", with just the parts that are needed, and after a tag the number
 * counts from that tag's first frame. A run is the items of one layer and tag. Layers come from the bottom up
 * and tags in their order, but versions differ in which of the two changes faster. */
#include "trogc/import/sprite/items.h"

#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "base/path.h"
#include "base/strings.h"

typedef struct {
    char *stem;      /* the title, and the layer if there is one */
    const char *tag; /* may be NULL */
    int32_t number;  /* -1: none */
} ItemName;

/* Layers in different groups may have one name. */
typedef struct ListedLayer {
    int32_t place;                /* from the bottom up */
    struct ListedLayer *namesake; /* the next one above */
} ListedLayer;

/* The layer that the runs of one name belong to so far. */
typedef struct {
    int32_t place;
    const ListedLayer *listed; /* may be NULL */
    const AsepriteTag *tag;    /* of its last run */
} OpenLayer;

typedef struct {
    Timeline *timeline;
    Arena *arena;
    ExportItemList items;
    ItemName *names;
    StringMap layers; /* the lowest ListedLayer of each name */
    int32_t layer_count;
    StringMap tags; /* the first AsepriteTag of each name */
} Identifier;

static void cut_extension(char *text) {
    char *dot = strrchr(text, '.');
    size_t end = 1;
    while (dot != NULL && char_is_letter(dot[end])) {
        end++;
    }
    if (end > 1 && dot[end] == '\0') {
        *dot = '\0';
    }
}

/* Cuts off a number that is a word of its own; -1 if there is none. */
static int32_t cut_number(char *text) {
    char *space = strrchr(text, ' ');
    const char *word = space != NULL ? space + 1 : text;
    int64_t number = 0;
    if (!char_is_digit(word[0]) || !number_parse_integer(word, strlen(word), &number) ||
        number >= MOST_TIMELINE_FRAMES) {
        return -1;
    }
    *(space != NULL ? space : text) = '\0';
    return (int32_t)number;
}

static const char *cut_tag(const Identifier *identifier, char *text, bool must_be_listed) {
    for (char *mark = strstr(text, " #"); mark != NULL; mark = strstr(mark + 1, " #")) {
        if (!must_be_listed || string_map_get(&identifier->tags, mark + 2) != NULL) {
            *mark = '\0';
            return mark + 2;
        }
    }
    return NULL;
}

static ItemName parse_name(const Identifier *identifier, char *text) {
    cut_extension(text);
    /* A tag of one frame has no number, and its own name may end in one. */
    ItemName name = {.stem = text, .tag = cut_tag(identifier, text, true), .number = -1};
    if (name.tag == NULL) {
        name.number = cut_number(text);
        name.tag = cut_tag(identifier, text, identifier->timeline->tags.count > 0);
    }
    return name;
}

/* NULL if the stem does not end in a layer. */
static const char *layer_in(const Identifier *identifier, const char *stem) {
    const char *mark = string_ends_with(stem, ")") ? strstr(stem, " (") : NULL;
    char *rest = mark != NULL ? arena_substring(identifier->arena, mark, strlen(mark) - 1) : NULL;
    for (; rest != NULL; rest = strstr(rest + 1, " (")) {
        if (identifier->layers.count == 0 || string_map_get(&identifier->layers, rest + 2) != NULL) {
            return rest + 2;
        }
    }
    return NULL;
}

static size_t title_length(const ItemName *name, const char *layer) {
    return strlen(name->stem) - (layer != NULL ? strlen(layer) + strlen(" ()") : 0);
}

/* Whether all are of one sprite, and say the same kinds of thing. */
static bool parse_names(const Identifier *identifier) {
    const ItemName *first = identifier->names;
    const ExportItem *items = identifier->items.items;
    for (size_t index = 0; index < identifier->items.count; index++) {
        char *text = arena_string(identifier->arena, items[index].name);
        if (text == NULL) {
            return false;
        }
        ItemName *name = &identifier->names[index];
        *name = parse_name(identifier, text);
        const char *layer = identifier->items.items[index].layer_name = layer_in(identifier, name->stem);
        size_t length = title_length(name, layer);
        bool says_nothing = name->number < 0 && name->tag == NULL && layer == NULL;
        if (says_nothing || (name->tag == NULL) != (first->tag == NULL) ||
            (layer == NULL) != (items[0].layer_name == NULL) ||
            length != title_length(first, items[0].layer_name) ||
            memcmp(name->stem, first->stem, length) != 0) {
            return false;
        }
    }
    return true;
}

/* Where the items of one layer and tag end. */
static size_t end_of_run(const Identifier *identifier, size_t start) {
    const ItemName *names = identifier->names;
    size_t end = start + 1;
    while (end < identifier->items.count && names[end].number > names[end - 1].number &&
           string_equal(names[end].stem, names[start].stem) &&
           string_equal(names[end].tag, names[start].tag)) {
        end++;
    }
    return end;
}

/* Without a list of tags, each gets frames of its own, as many as its longest layer has. */
static void make_tags(Identifier *identifier) {
    AsepriteTagList *tags = &identifier->timeline->tags;
    StringMap highest = {0};
    for (size_t index = 0; index < identifier->items.count; index++) {
        ItemName *name = &identifier->names[index];
        const ItemName *known = string_map_get(&highest, name->tag);
        if (known == NULL) {
            AsepriteTag tag = {.name = name->tag, .span = identifier->items.items[index].span};
            list_append(identifier->arena, tags, &tag, 1, sizeof tag);
        }
        if (known == NULL || name->number > known->number) {
            string_map_put(identifier->arena, &highest, name->tag, name);
        }
    }
    int32_t next = 0;
    for (size_t index = 0; index < tags->count && !identifier->arena->failed && next < MOST_TIMELINE_FRAMES;
         index++) {
        AsepriteTag *tag = &tags->items[index];
        const ItemName *last = string_map_get(&highest, tag->name);
        tag->from = next;
        tag->to = next + (last->number > 0 ? last->number : 0);
        next = tag->to + 1;
        string_map_put(identifier->arena, &identifier->tags, tag->name, tag);
    }
}

/* Two tags may have one name, so the search starts after the last run's. NULL if there is none. */
static const AsepriteTag *tag_after(const Identifier *identifier, const AsepriteTag *previous,
                                    const char *name) {
    const AsepriteTagList *tags = &identifier->timeline->tags;
    const AsepriteTag *first = string_map_get(&identifier->tags, name);
    if (previous == NULL || first == NULL || first > previous) {
        return first;
    }
    for (const AsepriteTag *tag = previous + 1; tag < tags->items + tags->count; tag++) {
        if (string_equal(tag->name, name)) {
            return tag;
        }
    }
    return NULL;
}

/* False if the run does not fit its tag. */
static bool number_run(const Identifier *identifier, size_t start, size_t end, const AsepriteTag *tag,
                       int32_t layer) {
    const ItemName *names = identifier->names;
    bool counts_from_tag = tag != NULL && names[end - 1].number <= tag->to - tag->from;
    for (size_t index = start; index < end; index++) {
        int32_t number =
            (counts_from_tag ? tag->from : 0) + (names[index].number > 0 ? names[index].number : 0);
        if (number >= MOST_TIMELINE_FRAMES || (tag != NULL && (number < tag->from || number > tag->to))) {
            return false;
        }
        identifier->items.items[index].number = number;
        identifier->items.items[index].layer = layer;
    }
    return true;
}

/* The layer of a run, with the run's tag. A name whose tags start again is that of a further layer. */
static const OpenLayer *layer_of_run(Identifier *identifier, StringMap *open, size_t start) {
    const ItemName *name = &identifier->names[start];
    const char *layer_name = identifier->items.items[start].layer_name;
    OpenLayer *known = string_map_get(open, name->stem);
    const AsepriteTag *tag =
        known != NULL && name->tag != NULL ? tag_after(identifier, known->tag, name->tag) : NULL;
    if (tag != NULL) {
        known->tag = tag;
        return known;
    }
    if (known != NULL && layer_name == NULL) {
        return NULL;
    }
    OpenLayer added = {.tag = name->tag != NULL ? tag_after(identifier, NULL, name->tag) : NULL};
    if (known == NULL && layer_name != NULL) {
        added.listed = string_map_get(&identifier->layers, layer_name);
    } else if (known != NULL && known->listed != NULL) {
        added.listed = known->listed->namesake;
    }
    added.place = added.listed != NULL ? added.listed->place : identifier->layer_count++;
    OpenLayer *layer = arena_copy(identifier->arena, &added, sizeof added);
    return layer != NULL && string_map_put(identifier->arena, open, name->stem, layer) ? layer : NULL;
}

static bool number_by_names(Identifier *identifier) {
    const ItemName *names = identifier->names;
    if (names[0].tag != NULL && identifier->timeline->tags.count == 0) {
        make_tags(identifier);
    }
    StringMap open = {0};
    for (size_t start = 0, end = 0; start < identifier->items.count; start = end) {
        end = end_of_run(identifier, start);
        const OpenLayer *layer = layer_of_run(identifier, &open, start);
        if (layer == NULL || (names[start].tag != NULL && layer->tag == NULL) ||
            !number_run(identifier, start, end, layer->tag, layer->place)) {
            return false;
        }
    }
    return true;
}

/* Whatever form the names have, Split Tags gives each tag's frames in turn, under names that hold the tag's.
 */
static bool number_by_tags(const Identifier *identifier) {
    const AsepriteTagList *tags = &identifier->timeline->tags;
    size_t index = 0;
    for (size_t place = 0; place < tags->count; place++) {
        const AsepriteTag *tag = &tags->items[place];
        for (int32_t number = tag->from; number <= tag->to; number++, index++) {
            if (index == identifier->items.count ||
                strstr(identifier->items.items[index].name, tag->name) == NULL) {
                return false;
            }
            identifier->items.items[index].number = number;
        }
    }
    return index == identifier->items.count;
}

/* The number that ends a name of any form; -1 if there is none. */
static int64_t last_number(const char *name) {
    const char *end = name + strlen(name);
    while (end > name && !char_is_digit(end[-1])) {
        end--;
    }
    const char *start = end;
    while (start > name && char_is_digit(start[-1])) {
        start--;
    }
    int64_t number = 0;
    return number_parse_integer(start, (size_t)(end - start), &number) ? number : -1;
}

static bool names_several_layers(const Identifier *identifier, Node *layers) {
    const ExportItem *first = &identifier->items.items[0];
    const ExportItem *last = &identifier->items.items[identifier->items.count - 1];
    bool first_has_one = false;
    bool last_has_one = false;
    for (; layers != NULL; layers = layers->next) {
        const char *name = node_text(identifier->timeline->importer, layers, "name", "");
        bool in_first = strstr(first->name, name) != NULL;
        bool in_last = strstr(last->name, name) != NULL;
        first_has_one |= in_first && !in_last;
        last_has_one |= in_last && !in_first;
    }
    return first_has_one && last_has_one;
}

/* The option that names of an unknown form point to; NULL if the items seem to be just the frames. */
static const char *suspected_option(const Identifier *identifier, Node *layers) {
    if (names_several_layers(identifier, layers)) {
        return "Split Layers";
    }
    const ExportItem *items = identifier->items.items;
    for (size_t index = 1; index < identifier->items.count && identifier->timeline->tags.count > 0; index++) {
        int64_t before = last_number(items[index - 1].name);
        int64_t number = last_number(items[index].name);
        if (before >= 0 && number - before > 1) {
            return "Ignore Empty";
        }
        if (number == 0 && before > 0 &&
            identifier->timeline->tags.items[identifier->timeline->tags.count - 1].to < (int64_t)index) {
            return "Split Layers, or several sprites";
        }
    }
    return NULL;
}

static void list_layers(Identifier *identifier, Node *node) {
    StringMap highest = {0};
    for (; node != NULL; node = node->next) {
        const char *name = node_text(identifier->timeline->importer, node, "name", "");
        ListedLayer *layer =
            arena_copy(identifier->arena, &(ListedLayer){.place = identifier->layer_count++}, sizeof *layer);
        ListedLayer *below = string_map_get(&highest, name);
        if (below != NULL) {
            below->namesake = layer;
        } else {
            string_map_put(identifier->arena, &identifier->layers, name, layer);
        }
        string_map_put(identifier->arena, &highest, name, layer);
    }
}

static bool names_a_document(const ExportItem *item) {
    return path_has_extension(item->name, "aseprite") || path_has_extension(item->name, "ase");
}

/* A sheet that was packed from separate images, such as "Run (1).png" and "Run (2).png", has neither layers
 * nor frame numbers. */
static bool is_of_images(const Identifier *identifier) {
    const ExportItem *first = identifier->items.items;
    return !names_a_document(first) && strchr(first->name, '.') != NULL &&
           identifier->timeline->tags.count == 0;
}

/* For a while from 1.2.14 on, Ignore Empty moved the tags along with the items. */
static bool may_move_tags(Node *meta) {
    static const char series[] = "1.2.";
    const Node *version = node_get(meta, "version");
    return version != NULL && version->kind == NODE_STRING && string_starts_with(version->text, series) &&
           strtol(version->text + strlen(series), NULL, 10) >= 14;
}

/* Whether the names' numbers are not those of the tags: these have been moved, or Item Filename has {frame1}.
 */
static bool tags_count_items(const Identifier *identifier, Node *meta) {
    const AsepriteTagList *tags = &identifier->timeline->tags;
    size_t count = identifier->items.count;
    const ItemName *names = identifier->names;
    bool counts_from_1 = !names_a_document(identifier->items.items) && names[0].number == 1 &&
                         (size_t)names[count - 1].number == count;
    bool do_so = tags->count > 0 && (counts_from_1 || may_move_tags(meta));
    for (size_t index = 0; do_so && index < tags->count; index++) {
        do_so = (size_t)tags->items[index].to < count;
    }
    return do_so && names[0].tag == NULL && end_of_run(identifier, 0) == count;
}

bool items_identify(Timeline *timeline, ExportItemList items, Node *meta) {
    Importer *importer = timeline->importer;
    Identifier identifier = {.timeline = timeline, .arena = importer->arena, .items = items};
    identifier.names = arena_allocate(importer->arena, items.count, sizeof(ItemName));
    Node *layers = node_items(meta, "layers");
    list_layers(&identifier, layers);
    size_t tag_count = timeline->tags.count;
    for (size_t index = tag_count; index-- > 0;) {
        string_map_put(importer->arena, &identifier.tags, timeline->tags.items[index].name,
                       &timeline->tags.items[index]);
    }
    if (identifier.names != NULL && !is_of_images(&identifier) && parse_names(&identifier) &&
        number_by_names(&identifier)) {
        bool are_in_order = tags_count_items(&identifier, meta);
        for (size_t index = 0; are_in_order && index < items.count; index++) {
            items.items[index].number = (int32_t)index;
        }
        return true;
    }
    timeline->tags.count = tag_count;
    bool is_split_by_tags = number_by_tags(&identifier);
    for (size_t index = 0; index < items.count; index++) {
        items.items[index].number = is_split_by_tags ? items.items[index].number : (int32_t)index;
        items.items[index].layer_name = NULL;
        items.items[index].layer = 0;
    }
    const char *option = is_split_by_tags ? NULL : suspected_option(&identifier, layers);
    if (option != NULL) {
        importer_warn(
            importer, &rule_import_incomplete, items.items[0].span,
            "the export seems to be made with %s, but its names do not say which frame each picture "
            "is, so they are taken in order; export one sprite, with the default Item Filename",
            option);
    }
    return is_split_by_tags;
}
