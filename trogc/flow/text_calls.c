/* What can be wrong with a call of game.text or game.language. */
#include "formats/rules/translation.h"
#include "formats/translation/language_code.h"
#include "formats/translation/placeholders.h"
#include "trogc/flow/analysis.h"

static void check_placeholder(Flow *flow, const Call *call, const Atom *text, const char *name) {
    Values tables = tuple_at(&call->arguments, 1);
    Values value = read_field(flow, tables, symbol_named(flow, name), NULL);
    /* The call of a helper that has several texts may not have values for them all. */
    bool is_sure = values_sole(tuple_at(&call->arguments, 0), ATOM_STRING) == text && !char_is_digit(name[0]);
    if (is_sure && !(values_types(value) & ~(unsigned)IS_NIL)) {
        Fault fault = {&rule_doubtful_value, call->node, text->id, .blame = text,
                       .hint = "a brace that is meant to be seen is written twice"};
        fault_note(flow, fault, "game.text gets no value for {%s}, which players would see", name);
    }
}

/* It also counts each value that a placeholder takes as read. */
void check_placeholders(Flow *flow, const Call *call) {
    Values texts = tuple_at(&call->arguments, 0);
    for (uint32_t index = 0; index < texts.count; index++) {
        const Atom *text = texts.atoms[index];
        Bytes rest = bytes_of_text(text->kind == ATOM_STRING ? text->string->text : "");
        for (TextPiece piece; text_next_piece(&rest, &piece);) {
            if (piece.name.size > 0) {
                check_placeholder(
                    flow, call, text,
                    FLOW_FORMAT(flow, "%.*s", (int)piece.name.size, (const char *)piece.name.data));
            }
        }
    }
}

void check_language(Flow *flow, Values codes, const LuaNode *node) {
    StringList languages = flow->model->languages;
    for (uint32_t number = 0; number < codes.count; number++) {
        const Atom *code = codes.atoms[number];
        bool is_unknown = code->kind == ATOM_STRING && string_is_sure(flow, code, codes, node);
        const char *nearest = NULL;
        for (size_t index = 0; is_unknown && index < languages.count; index++) {
            Bytes offered = bytes_of_text(languages.items[index]);
            is_unknown = !language_codes_equal(bytes_of_text(code->string->text), offered);
            nearest = language_code_fit(bytes_of_text(code->string->text), offered) > 0
                          ? languages.items[index]
                          : nearest;
        }
        if (is_unknown) {
            fault_note(flow,
                       (Fault){&rule_unknown_language, node, code->id, .blame = code, .suggestion = nearest},
                       "the project has no language '%s'", code->string->text);
        }
    }
}
