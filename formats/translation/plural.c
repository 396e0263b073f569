/* A rule is short, so it is evaluated as it is parsed, by precedence climbing. */
#include "formats/translation/plural.h"

#include "base/memory.h"
#include "base/strings.h"

#define MOST_NESTING 32

typedef struct {
    Bytes rest;
    uint64_t count;
    int depth;
    bool failed;
} Evaluation;

/* One that begins another comes after it. `code` tells them apart in one character. */
static const struct {
    char symbol[3];
    char code;
    int precedence;
} operators[] = {{"||", '|', 1}, {"&&", '&', 2}, {"==", '=', 3}, {"!=", '!', 3}, {"<=", 'l', 4},
                 {">=", 'g', 4}, {"<", '<', 4},  {">", '>', 4},  {"+", '+', 5},  {"-", '-', 5},
                 {"*", '*', 6},  {"/", '/', 6},  {"%", '%', 6}};

static bool take(Evaluation *evaluation, const char *symbol) {
    while (bytes_start_with(evaluation->rest, " ") || bytes_start_with(evaluation->rest, "\t")) {
        evaluation->rest = bytes_from(evaluation->rest, 1);
    }
    bool is_next = bytes_start_with(evaluation->rest, symbol);
    evaluation->rest = bytes_from(evaluation->rest, is_next ? bytes_of_text(symbol).size : 0);
    return is_next;
}

/* Both sides of a condition are evaluated, so a division by zero may be one that does not count. */
static uint64_t apply(char code, uint64_t left, uint64_t right) {
    switch (code) {
    case '|':
        return left || right;
    case '&':
        return left && right;
    case '=':
        return left == right;
    case '!':
        return left != right;
    case 'l':
        return left <= right;
    case 'g':
        return left >= right;
    case '<':
        return left < right;
    case '>':
        return left > right;
    case '+':
        return left + right;
    case '-':
        return left - right;
    case '*':
        return left * right;
    case '/':
        return right ? left / right : 0;
    default:
        return right ? left % right : 0;
    }
}

static uint64_t conditional(Evaluation *evaluation);

static uint64_t primary(Evaluation *evaluation) {
    if (take(evaluation, "n")) {
        return evaluation->count;
    }
    uint64_t value = 0;
    if (take(evaluation, "(")) {
        value = conditional(evaluation);
        evaluation->failed |= !take(evaluation, ")");
        return value;
    }
    size_t length = 0;
    for (; length < evaluation->rest.size && char_is_digit((char)evaluation->rest.data[length]); length++) {
        value = value * 10 + (uint64_t)(evaluation->rest.data[length] - '0');
    }
    evaluation->rest = bytes_from(evaluation->rest, length);
    evaluation->failed |= length == 0;
    return value;
}

static uint64_t unary(Evaluation *evaluation) {
    size_t negations = 0;
    while (take(evaluation, "!")) {
        negations++;
    }
    uint64_t value = primary(evaluation);
    return negations == 0 ? value : (value != 0) != negations % 2;
}

static uint64_t binary(Evaluation *evaluation, int least_precedence) {
    uint64_t value = unary(evaluation);
    for (size_t index = 0; index < COUNT_OF(operators) && !evaluation->failed;) {
        if (operators[index].precedence >= least_precedence && take(evaluation, operators[index].symbol)) {
            value = apply(operators[index].code, value, binary(evaluation, operators[index].precedence + 1));
            index = 0;
        } else {
            index++;
        }
    }
    return value;
}

static uint64_t conditional(Evaluation *evaluation) {
    evaluation->failed |= ++evaluation->depth > MOST_NESTING;
    uint64_t value = evaluation->failed ? 0 : binary(evaluation, 1);
    if (!evaluation->failed && take(evaluation, "?")) {
        uint64_t if_true = conditional(evaluation);
        evaluation->failed |= !take(evaluation, ":");
        uint64_t if_false = conditional(evaluation);
        value = value ? if_true : if_false;
    }
    evaluation->depth--;
    return value;
}

bool plural_form(Bytes rule, uint64_t count, uint64_t *form) {
    Evaluation evaluation = {rule, count, .failed = rule.size > PLURAL_MAX_RULE_BYTES};
    *form = conditional(&evaluation);
    take(&evaluation, "");
    return !evaluation.failed && evaluation.rest.size == 0;
}
