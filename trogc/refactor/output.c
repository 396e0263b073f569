/* Renaming within what playthroughs expect. Scripts print names, as in "entered " .. scene.name, and they
 * also print words that only look like one. The two are told apart by whether a string in a script accounts
 * for the word. */
#include <string.h>

#include "trogc/refactor/plan.h"

static bool is_word_part(char character) {
    return char_is_letter(character) || char_is_digit(character) || character == '_' ||
           (uint8_t)character >= 0x80;
}

static bool is_printed_as_it_is(const LuaNode *string) {
    const LuaNode *parent = string ? string->parent : NULL;
    return parent && (string_equal(parent->token->text, "..") ||
                      (parent->kind == LUA_CALL && string_equal(parent->child->token->text, "print")));
}

/* The strings that hold the name and do not change, cut at line ends and at the directives of formats. */
static StringList find_phrases(Plan *plan, const char *name) {
    StringList phrases = {0};
    for (size_t index = 0; index < plan->symbols->occurrences.count; index++) {
        const Occurrence *each = &plan->symbols->occurrences.items[index];
        if (each->kind != SYMBOL_TEXT || !each->name || !strstr(each->name, name) ||
            (string_equal(each->name, name) && !is_printed_as_it_is(each->node))) {
            continue;
        }
        for (const char *at = each->name; *at;) {
            size_t length = strcspn(at, "%\n");
            string_list_push(plan->arena, &phrases, arena_substring(plan->arena, at, length));
            at += length;
            at += *at == '%' ? 1 + strspn(at + 1, "0123456789.-+ #") : 0;
            at += *at != '\0';
        }
    }
    return phrases;
}

static bool is_within_phrase(StringList phrases, const char *text, const char *word, const char *name) {
    for (size_t index = 0; index < phrases.count; index++) {
        const char *phrase = phrases.items[index];
        for (const char *at = strstr(phrase, name); at; at = strstr(at + 1, name)) {
            if (at - phrase <= word - text && string_starts_with(word - (at - phrase), phrase)) {
                return true;
            }
        }
    }
    return false;
}

void plan_rename_in_output(Plan *plan, const char *old_name, const char *new_name) {
    StringList phrases = find_phrases(plan, old_name);
    size_t length = strlen(old_name);
    for (size_t index = 0; index < plan->symbols->files.count; index++) {
        const ProjectFile *file = plan->symbols->files.items[index];
        const char *text = file->format == FORMAT_EXPECTED && file->source ? file->source->text : "";
        for (const char *at = strstr(text, old_name); at; at = strstr(at + length, old_name)) {
            bool is_word = (at == text || !is_word_part(at[-1])) && !is_word_part(at[length]);
            if (is_word && !is_within_phrase(phrases, text, at, old_name)) {
                plan_edit(plan, file, (size_t)(at - text), length, new_name);
            }
        }
    }
}
