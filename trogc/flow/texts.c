/* The game's text: the strings, vars and cells that reach game.text, a caption or the screen. */
#include <string.h>

#include "formats/rules/translation.h"
#include "trogc/flow/data.h"

enum {
    DEEPEST_ITEM = 4,
    /* A text is listed in each of this many contexts, where it cannot be told which is its own. */
    MOST_CONTEXTS = 8
};

#define DIGITS "0123456789"

struct TextSite {
    TextUse use;
    const LuaNode *node;
    Values text;
    Values values; /* for the placeholders */
    FontSet fonts; /* none for game.text */
};

/* A string with its place. Those that belong together, as a text and its plural do, have a home in common: a
 * call, a table, a row, or a line of a source file. */
typedef struct {
    const char *text;
    SourcePlace place;
    uint64_t homes[2];
} Word;

typedef struct {
    Values values;
    uint32_t depth; /* of the items within them that are meant */
} Step;

/* One search along trails. */
typedef struct {
    Flow *flow;
    uint32_t number;
    bool takes_pieces;
    bool takes_originals; /* of translations */
    LIST_OF(Step) steps;
    size_t step_count;
    LIST_OF(Word) words;
    bool has_numbers;
} Search;

static FontSet fonts_of_style(Flow *flow, Values style) {
    StringList fonts = flow->model->project.names[NAMES_FONT];
    Values names = fonts.count > 1 ? read_field(flow, style, symbol_named(flow, "font"), NULL) : ANYTHING;
    if (!strings_are_known(names)) {
        return ANY_FONT;
    }
    bool may_be_default = names.flags & MAY_BE_NIL || values_types(style) & (IS_NIL | IS_STRING);
    FontSet set = may_be_default ? font_set_of(0) : 0;
    for (uint32_t index = 0; index < names.count; index++) {
        const Atom *name = names.atoms[index];
        for (size_t font = 0; font < fonts.count; font++) {
            bool may_be_it = name->kind != ATOM_STRING || string_equal(name->string->text, fonts.items[font]);
            set |= may_be_it ? font_set_of(font) : 0;
        }
    }
    return set ? set : ANY_FONT;
}

void text_note(Flow *flow, TextUse use, const LuaNode *node, Values text, Values options) {
    if (!flow->options.gathers_text || !node || flow->stage != STAGE_GROWING) {
        return;
    }
    /* Sets only grow, so a context's last evaluation stands for all. */
    uint64_t key = pair_key(flow->frame->context->id, node_id(node)) * 3 + use;
    struct TextSite *site = int_map_get(&flow->sites_by_call, key);
    if (!site) {
        site = NEW(flow, struct TextSite);
        flow_put(flow, &flow->sites_by_call, key, site);
        FLOW_ADD(flow, &flow->text_sites, site);
    }
    *site = use == TEXT_TRANSLATED
                ? (struct TextSite){use, node, text, .values = options}
                : (struct TextSite){use, node, text, .fonts = fonts_of_style(flow, options)};
}

static uint64_t mark_key(uint64_t number, uint64_t subject, uint64_t aspect) {
    const uint64_t identity[] = {number, subject, aspect};
    return hash_bytes((Bytes){(const uint8_t *)identity, sizeof identity}).low;
}

/* Whether it is news. */
static bool mark(Flow *flow, uint64_t number, uint64_t subject, uint64_t aspect) {
    uint64_t key = mark_key(number, subject, aspect);
    bool is_new = !int_map_get(&flow->text_marks, key);
    if (is_new) {
        flow_put(flow, &flow->text_marks, key, flow);
    }
    return is_new;
}

static Word word_of_atom(const Atom *atom) {
    Word word = {atom->string->text, .place = flow_origin_of(atom)};
    const LuaNode *holder = atom->node ? atom->node->parent : NULL;
    if (holder && holder->kind == LUA_PAIR) {
        word.homes[0] = (uintptr_t)holder->parent;
        word.homes[1] = (uintptr_t)holder->parent->parent;
    } else if (holder) {
        word.homes[0] = (uintptr_t)holder;
    } else if (atom->declaration) {
        word.homes[0] = ~pair_key(word.place.file, atom->declaration->scene ? word.place.line : 0);
    }
    return word;
}

static void add_rows(Flow *flow, const DataValue *table) {
    for (size_t index = 0; data_is_table(table->kind) && index < table->count; index++) {
        flow_put(flow, &flow->rows_by_cell, (uintptr_t)&table->items[index], (void *)table);
        add_rows(flow, &table->items[index]);
    }
}

static void add_cells(Search *search, const Column *column) {
    for (size_t index = 0; index < column->cells.count; index++) {
        const DataValue *cell = column->cells.items[index];
        FLOW_ADD(search->flow, &search->words,
                 (Word){cell->text,
                        cell_place(column, cell),
                        {(uintptr_t)int_map_get(&search->flow->rows_by_cell, (uintptr_t)cell)}});
    }
}

static void push(Search *search, Values values, uint32_t depth) {
    if (search->step_count == search->steps.count) {
        FLOW_ADD(search->flow, &search->steps, (Step){0});
    }
    search->steps.items[search->step_count++] = (Step){values, depth};
}

static void push_items(Search *search, const Table *table, uint32_t depth) {
    push(search, table->items.values, depth);
    push(search, table->computed.values, depth);
    for (const Entry *entry = table->items.is_assigned ? NULL : table->entries; entry; entry = entry->next) {
        push(search, entry->slot.values, depth);
    }
}

/* The field of a table that is not known is that of any table which the checker has lost sight of. */
static void push_fields(Search *search, const Symbol *name, uint32_t depth) {
    Flow *flow = search->flow;
    for (const Table *table = flow->tables; table; table = table->next) {
        const Entry *entry =
            table->atom.has_escaped && !table->library ? table_find(flow, table, name) : NULL;
        flow_spend(flow, 1);
        if (entry) {
            push(search, entry->slot.values, depth);
        }
    }
    push(search, name->on_unknown ? name->on_unknown->values : NOTHING, depth);
    push(search, name->on_objects && !name->member ? name->on_objects->values : NOTHING, depth);
}

static void follow(Search *search, const Trail *trail, uint32_t depth) {
    depth += trail->kind == TRAIL_ITEM;
    if (trail->kind == TRAIL_FIELD) {
        push_fields(search, trail->name, depth);
    } else if (depth <= DEEPEST_ITEM && (trail->kind != TRAIL_PIECE || search->takes_pieces) &&
               (trail->kind != TRAIL_TEXT || search->takes_originals)) {
        for (size_t index = 0; index < trail->sources.count; index++) {
            push(search, trail->sources.items[index], depth);
        }
    }
}

static void take(Search *search, const Atom *atom, uint32_t depth) {
    if (depth > 0 && atom->kind == ATOM_TABLE && !atom->table->library) {
        push_items(search, atom->table, depth - 1);
    } else if (depth == 0 && atom->kind == ATOM_STRING) {
        FLOW_ADD(search->flow, &search->words, word_of_atom(atom));
    } else if (depth == 0 && atom->kind == ATOM_COLUMN) {
        add_cells(search, atom->column);
    }
}

/* Finds the words that this search has not found before. */
static void find_words(Search *search, Values start) {
    Flow *flow = search->flow;
    push(search, start, 0);
    while (search->step_count > 0) {
        Step step = search->steps.items[--search->step_count];
        flow_spend(flow, 1 + step.values.count);
        search->has_numbers |= step.depth == 0 && !(step.values.flags & MAY_BE_ANYTHING) &&
                               values_types(step.values) & IS_NUMBER;
        for (uint32_t index = 0; index < step.values.count; index++) {
            if (mark(flow, search->number, (uintptr_t)step.values.atoms[index], step.depth)) {
                take(search, step.values.atoms[index], step.depth);
            }
        }
        if (step.values.trail && mark(flow, search->number, (uintptr_t)step.values.trail, step.depth)) {
            follow(search, step.values.trail, step.depth);
        }
    }
}

static Search search_from(Flow *flow, Values start) {
    Search search = {flow, .number = ++flow->last_id};
    find_words(&search, start);
    return search;
}

static uint64_t text_hash(const char *text) {
    return text ? hash_bytes(bytes_of_text(text)).low : 0;
}

/* Of the fonts in which a text, or its translation, is drawn anywhere. A game may choose among
 * calls by its language, so it is enough that one of the fonts has a character. */
static uint64_t fonts_key(const char *text) {
    return mark_key(0, text_hash(text), 0);
}

static FontSet fonts_of_text(const Flow *flow, const char *text) {
    const FontSet *fonts = int_map_get(&flow->text_marks, fonts_key(text));
    return fonts ? *fonts : ANY_FONT;
}

static void add_fonts(Flow *flow, const char *text, FontSet added) {
    FontSet *fonts = int_map_get(&flow->text_marks, fonts_key(text));
    if (!fonts) {
        fonts = NEW(flow, FontSet);
        flow_put(flow, &flow->text_marks, fonts_key(text), fonts);
    }
    *fonts |= added;
}

/* Calls that have the same fonts share a search, so that a column of data is gone through once for them. */
static void gather_fonts(Flow *flow) {
    uint32_t number = ++flow->last_id;
    for (size_t index = 0; index < flow->text_sites.count; index++) {
        const struct TextSite *site = flow->text_sites.items[index];
        if (!site->fonts) {
            continue;
        }
        uint64_t key = mark_key(number, site->fonts, 0);
        Search *search = int_map_get(&flow->text_marks, key);
        if (!search) {
            search = NEW(flow, Search);
            *search = (Search){flow, ++flow->last_id, .takes_pieces = true, .takes_originals = true};
            flow_put(flow, &flow->text_marks, key, search);
        }
        size_t next = search->words.count;
        for (find_words(search, site->text); next < search->words.count; next++) {
            add_fonts(flow, search->words.items[next].text, site->fonts);
        }
    }
}

static void list(Flow *flow, GameText text) {
    const SourcePlace *place = &text.place;
    uint64_t what =
        text_hash(text.text) ^ text_hash(text.context) * 3 ^ text_hash(text.plural) * 5 ^ text.use;
    if (!mark(flow, what, pair_key(place->file, place->line), text_hash(place->part))) {
        return;
    }
    text.is_excused =
        place_allows(flow, *place, text.use == TEXT_UNTRACED ? &rule_untraced_text : &rule_missing_glyph);
    text.text = arena_string(flow->lasting, text.text);
    text.context = arena_string(flow->lasting, text.context);
    text.plural = arena_string(flow->lasting, text.plural);
    flow_require(flow, !flow->lasting->failed && LIST_ADD(flow->lasting, &flow->result->texts, text));
}

/* What the `plural` or the `context` of a call may be. */
typedef struct {
    Search search;
    uint32_t number;
    bool may_be_absent;
} Option;

static Option option_of(Flow *flow, Values tables, const char *key) {
    Symbol *name = symbol_named(flow, key);
    Option option = {{flow, .number = ++flow->last_id}, ++flow->last_id, tables.flags != 0};
    for (uint32_t index = 0; index < tables.count; index++) {
        const Table *table = tables.atoms[index]->kind == ATOM_TABLE ? tables.atoms[index]->table : NULL;
        const Entry *entry = table ? table_find(flow, table, name) : NULL;
        option.may_be_absent |= !entry || !entry->is_initial || entry->slot.values.flags & MAY_BE_NIL;
        find_words(&option.search, entry ? entry->slot.values : NOTHING);
    }
    if (tables.flags & MAY_BE_ANYTHING) {
        find_words(&option.search, (Values){.trail = trail_of_field(flow, name)});
    }
    for (size_t index = 0; index < option.search.words.count; index++) {
        Word *word = &option.search.words.items[index];
        for (size_t home = 0; home < COUNT_OF(word->homes) && word->homes[home]; home++) {
            flow_put(flow, &flow->text_marks, mark_key(option.number, word->homes[home], 0), word);
        }
    }
    return option;
}

static const char *option_beside(const Flow *flow, const Option *option, const Word *word) {
    const Word *found =
        word->homes[0] ? int_map_get(&flow->text_marks, mark_key(option->number, word->homes[0], 0)) : NULL;
    return found ? found->text : NULL;
}

static const char *unless_empty(const char *text) {
    return text && text[0] ? text : NULL;
}

static void list_translated(Flow *flow, const Word *word, const Option *plurals, const Option *contexts,
                            bool is_alone) {
    const char *plural = option_beside(flow, plurals, word);
    const char *context = option_beside(flow, contexts, word);
    if (!plural && plurals->search.words.count > 0 &&
        (is_alone || (plurals->search.words.count == 1 && !plurals->may_be_absent))) {
        plural = plurals->search.words.items[0].text;
    }
    GameText text = {TEXT_TRANSLATED,      word->text,  unless_empty(context),
                     unless_empty(plural), word->place, .fonts = fonts_of_text(flow, word->text)};
    size_t count = contexts->search.words.count;
    bool takes_each =
        !context && count > 0 && (is_alone || (count <= MOST_CONTEXTS && !contexts->may_be_absent));
    if (!takes_each || contexts->may_be_absent) {
        list(flow, text);
    }
    for (size_t index = 0; takes_each && index < count; index++) {
        text.context = unless_empty(contexts->search.words.items[index].text);
        list(flow, text);
    }
}

static uint64_t hash_with_values(uint64_t hash, Values values) {
    const uint64_t parts[] = {
        hash, values.flags, (uintptr_t)values.trail,
        hash_bytes((Bytes){(const uint8_t *)values.atoms, values.count * sizeof(Atom *)}).low};
    return hash_bytes((Bytes){(const uint8_t *)parts, sizeof parts}).low;
}

/* A helper's call has many contexts, and most give it the same column of data. */
static bool is_like_earlier(Flow *flow, const struct TextSite *site) {
    const Symbol *keys[] = {symbol_named(flow, "plural"), symbol_named(flow, "context")};
    uint64_t hash = hash_with_values(site->values.flags, site->text);
    for (size_t index = 0; index < site->values.count * COUNT_OF(keys); index++) {
        const Atom *atom = site->values.atoms[index / COUNT_OF(keys)];
        const Entry *entry =
            atom->kind == ATOM_TABLE ? table_find(flow, atom->table, keys[index % COUNT_OF(keys)]) : NULL;
        hash = hash_with_values(hash, entry ? entry->slot.values : NOTHING);
    }
    return !mark(flow, node_id(site->node), hash, site->use);
}

static void gather_translated(Flow *flow, const struct TextSite *site) {
    Option plurals = option_of(flow, site->values, "plural");
    Option contexts = option_of(flow, site->values, "context");
    Search texts = search_from(flow, site->text);
    for (size_t index = 0; index < texts.words.count; index++) {
        Word *word = &texts.words.items[index];
        word->place = word->place.line > 0 ? word->place : flow_place_of(site->node);
        if (word->text[0] && utf8_valid_prefix(bytes_of_text(word->text)) == strlen(word->text)) {
            list_translated(flow, word, &plurals, &contexts, texts.words.count == 1);
        }
    }
    if (texts.words.count == 0 && site->use == TEXT_TRANSLATED && !strings_are_known(site->text)) {
        list(flow, (GameText){TEXT_UNTRACED, .place = flow_place_of(site->node)});
    }
}

/* Only one that brings its file a new character in these fonts is listed, which keeps the list short. */
static void list_drawn(Flow *flow, const char *text, SourcePlace place, FontSet fonts) {
    if (place_allows(flow, place, &rule_missing_glyph)) {
        return;
    }
    Bytes bytes = bytes_of_text(text);
    bool is_news = false;
    for (size_t position = 0; position < bytes.size;) {
        is_news |= mark(flow, fonts, pair_key(place.file, (uint32_t)utf8_next(bytes, &position)), UINT64_MAX);
    }
    if (is_news) {
        list(flow, (GameText){TEXT_DRAWN, text, .place = place, .fonts = fonts});
    }
}

static void find_filled_in(Search *search, const struct TextSite *site) {
    for (uint32_t index = 0; index < site->values.count; index++) {
        const Atom *atom = site->values.atoms[index];
        bool is_plain_table = atom->kind == ATOM_TABLE && !atom->table->holder && !atom->table->data;
        for (const Entry *entry = is_plain_table ? atom->table->entries : NULL; entry; entry = entry->next) {
            if (!string_equal(entry->name->text, "context") && !string_equal(entry->name->text, "plural")) {
                find_words(search, entry->slot.values);
            }
        }
    }
}

static void gather_drawn(Search *search, const struct TextSite *site) {
    size_t first = search->words.count;
    search->has_numbers = false;
    find_filled_in(search, site);
    if (site->use != TEXT_TRANSLATED) {
        find_words(search, site->text);
    }
    for (size_t index = first; index < search->words.count; index++) {
        const Word *word = &search->words.items[index];
        list_drawn(search->flow, word->text, word->place.line > 0 ? word->place : flow_place_of(site->node),
                   fonts_of_text(search->flow, word->text));
    }
    if (search->has_numbers) {
        list_drawn(search->flow, DIGITS, flow_place_of(site->node), site->fonts ? site->fonts : ANY_FONT);
    }
}

void gather_texts(Flow *flow) {
    const Symbol *keys[] = {symbol_named(flow, "plural"), symbol_named(flow, "context")};
    for (size_t index = 0; keys[0]->count + keys[1]->count > 0 && index < flow->model->data.count; index++) {
        if (flow->model->data.items[index].content) {
            add_rows(flow, &flow->model->data.items[index].content->root);
        }
    }
    if (flow->model->project.names[NAMES_FONT].count > 1) {
        gather_fonts(flow);
    }
    Search drawn = {flow, ++flow->last_id, .takes_pieces = true};
    for (size_t index = 0; index < flow->text_sites.count; index++) {
        const struct TextSite *site = flow->text_sites.items[index];
        if (site->use != TEXT_DRAWN && !is_like_earlier(flow, site)) {
            gather_translated(flow, site);
        }
        gather_drawn(&drawn, site);
    }
}
