#include "trogc/export/web_controls.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/strings.h"
#include "formats/api/lua_lexer.h"
#include "formats/schema/keys.h"

/* A name counts as well as a string, for `{left = -1, right = 1}`, but not a member such as `input.down`. */
static void note_words(Arena *arena, const LuaTokens *tokens, StringMap *words) {
    bool follows_dot = false;
    for (const Token *token = tokens->tokens.items; token->kind != TOKEN_END; token++) {
        bool is_word = token->kind == TOKEN_STRING || (token->kind == TOKEN_NAME && !follows_dot);
        for (const DefaultAction *action = default_actions; is_word && action->name; action++) {
            if (string_equal(action->name, token->text)) {
                string_map_put(arena, words, action->name, words);
            }
        }
        follows_dot =
            token->kind == TOKEN_SYMBOL && (string_equal(token->text, ".") || string_equal(token->text, ":"));
    }
}

static bool find_named_defaults(Arena *arena, const Pack *pack, StringMap *words,
                                const Diagnostics *diagnostics) {
    Buffer text = {0};
    bool found = true;
    for (size_t index = 0; found && index < pack_entry_count(pack); index++) {
        const PackEntry *entry = pack_entry_at(pack, index);
        if (entry->kind != ENTRY_SCRIPT) {
            continue;
        }
        Arena scratch = {.sink = diagnostics->sink};
        LuaTokens tokens;
        found = pack_read(pack, entry, 0, &text, diagnostics) &&
                lua_tokenize(&scratch, &(SourceFile){entry->name, buffer_text(&text), .size = text.size},
                             &tokens);
        if (found) {
            note_words(arena, &tokens, words);
        }
        arena_free(&scratch);
    }
    buffer_free(&text);
    return found;
}

static void add_action(Arena *arena, WebControls *controls, const char *name, const char *const *inputs,
                       size_t input_count, bool is_used) {
    bool needs_button = input_count == 0;
    for (size_t index = 0; index < input_count && inputs[index]; index++) {
        int input = input_find(inputs[index]);
        const char *key = input >= 0 ? input_name((size_t)input) : "";
        needs_button |= !string_equal(key, "mouse:left");
    }
    if (is_used && needs_button) {
        string_list_push(arena, &controls->touch_actions, name);
    }
}

static bool is_replaced(const Project *project, const char *name) {
    for (size_t index = 0; index < project->actions.count; index++) {
        if (string_equal(project->actions.items[index].name, name)) {
            return true;
        }
    }
    return false;
}

static const char *action_of(const Project *project, const char *control) {
    for (size_t action = 0; action < project->actions.count; action++) {
        StringList inputs = project->actions.items[action].inputs;
        for (size_t index = 0; index < inputs.count; index++) {
            if (input_find(inputs.items[index]) == input_find(control)) {
                return project->actions.items[action].name;
            }
        }
    }
    return NULL;
}

static StringList find_aims(Arena *arena, const Project *project) {
    static const char *const sides[] = {"pad:rightx-", "pad:rightx+", "pad:righty-", "pad:righty+"};
    StringList aims = {0};
    for (size_t index = 0; index < COUNT_OF(sides); index++) {
        const char *name = action_of(project, sides[index]);
        if (!name || string_list_has(aims, name) || !string_list_push(arena, &aims, name)) {
            return (StringList){0};
        }
    }
    return aims;
}

bool web_controls_find(Arena *arena, const Pack *const *packs, size_t pack_count, WebControls *controls,
                       const Diagnostics *diagnostics) {
    *controls = (WebControls){0};
    StringMap words = {0};
    for (size_t index = 0; index < pack_count; index++) {
        if (!find_named_defaults(arena, packs[index], &words, diagnostics)) {
            return false;
        }
    }
    const Project *project = pack_manifest(packs[0])->project;
    for (const DefaultAction *action = default_actions; action->name; action++) {
        if (!is_replaced(project, action->name)) {
            add_action(arena, controls, action->name, action->inputs, COUNT_OF(action->inputs),
                       string_map_get(&words, action->name) || string_equal(action->name, "pause"));
        }
    }
    for (size_t index = 0; index < project->actions.count; index++) {
        const Action *action = &project->actions.items[index];
        add_action(arena, controls, action->name, action->inputs.items, action->inputs.count, true);
    }
    controls->aims = find_aims(arena, project);
    return !arena->failed;
}
