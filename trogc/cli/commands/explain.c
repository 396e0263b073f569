/* trogc explain: what an error code or a rule means. */
#include "base/strings.h"
#include "formats/rules/rules.h"
#include "trogc/cli/command.h"

static const char *class_name(const Rule *rule) {
    return rule->class == RULE_WARNING ? "warning" : "error";
}

static void write_rule(Buffer *text, const Rule *rule) {
    const char *code = rule->code == CODE_OF_SCOPE ? "with the code of the file that it is in"
                                                   : error_code_info(rule->code)->name;
    buffer_format(text, "%s: %s %s\n\n", rule->slug, class_name(rule), code);
    help_write_wrapped(text, rule->explanation, 0);
}

static void write_code(Buffer *text, ErrorCode code) {
    const ErrorCodeInfo *info = error_code_info(code);
    buffer_format(text, "%s: %s\nClass: %s\n\n", info->name, info->meaning, info->effect);
    help_write_wrapped(text, info->advice, 0);
    const char *heading = "\nRules that always have this code:\n";
    for (size_t index = 0; index < rule_count(); index++) {
        if (rule_at(index)->code == code) {
            buffer_format(text, "%s  %s\n", heading, rule_at(index)->slug);
            heading = "";
        }
    }
}

static void write_all_codes(Buffer *text) {
    for (int code = CODE_A1; code < CODE_COUNT; code++) {
        buffer_format(text, "%s  %s\n", error_code_info(code)->name, error_code_info(code)->meaning);
    }
}

static ExitStatus refuse_unknown(const Invocation *invocation, const char *name) {
    Suggester suggester = {.wanted = name};
    for (size_t index = 0; index < rule_count(); index++) {
        suggester_offer(&suggester, rule_at(index)->slug);
    }
    if (suggester.best) {
        return command_wrong_usage(invocation, "there is no rule '%s'; did you mean '%s'?", name,
                                   suggester.best);
    }
    return command_wrong_usage(invocation, "there is no code or rule '%s'; 'trogc explain' lists the codes",
                               name);
}

static ExitStatus run(Invocation *invocation) {
    const char *name = command_operand(invocation, 0);
    Buffer text = {0};
    if (!name) {
        write_all_codes(&text);
    } else if (error_code_find(name) != CODE_OF_SCOPE) {
        write_code(&text, error_code_find(name));
    } else if (rule_find(name)) {
        write_rule(&text, rule_find(name));
    } else {
        return refuse_unknown(invocation, name);
    }
    return command_result(invocation, command_output(invocation, &text));
}

const Command command_explain = {
    .name = "explain",
    .operands = "[CODE]",
    .most_operands = 1,
    .summary = "explain an error code or a rule",
    .description =
        "Explains an error code, such as A1, or a rule, such as unknown-key. Without one, lists the codes.",
    .run = run,
};
