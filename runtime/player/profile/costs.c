#include "runtime/player/profile/costs.h"

#include <inttypes.h>

#include "base/sort.h"
#include "base/strings.h"

enum {
    MOST_SCRIPTS_SHOWN = 10,
    MOST_LINES_SHOWN = 20
};

static Cost *add_cost(Costs *costs, CostList *list, Cost cost) {
    Cost *added = cost.name ? arena_copy(&costs->arena, &cost, sizeof cost) : NULL;
    return added && LIST_ADD(&costs->arena, list, added) ? added : NULL;
}

static Cost *find_named(Costs *costs, NamedCosts *named, const char *name) {
    Cost *cost = string_map_get(&named->by_name, name);
    if (cost) {
        return cost;
    }
    cost = add_cost(costs, &named->all, (Cost){.name = arena_string(&costs->arena, name)});
    return cost && string_map_put(&costs->arena, &named->by_name, cost->name, cost) ? cost : NULL;
}

Cost *costs_of_phase(Costs *costs, const char *name) {
    return find_named(costs, &costs->phases, name);
}

Cost *costs_of_line(Costs *costs, const char *file, int line) {
    if (!costs->last_script || !string_equal(costs->last_script->name, file)) {
        costs->last_script = find_named(costs, &costs->scripts, file);
    }
    Cost *script = costs->last_script;
    Cost *cost = script ? int_map_get(&script->lines, (uint64_t)line) : NULL;
    if (script && !cost) {
        cost = add_cost(costs, &costs->lines, (Cost){script->name, line, .script = script});
        costs->arena.failed |= cost && !int_map_put(&script->lines, (uint64_t)line, cost);
    }
    return cost;
}

void cost_close(Cost *cost) {
    cost->total_ns += cost->open_ns;
    cost->worst_ns = cost->open_ns > cost->worst_ns ? cost->open_ns : cost->worst_ns;
    cost->open_ns = 0;
}

static int compare_slowest_first(const void *first, const void *second) {
    int64_t one = (*(Cost *const *)first)->total_ns;
    int64_t other = (*(Cost *const *)second)->total_ns;
    return (one < other) - (one > other);
}

typedef struct {
    Buffer *text;
    double step_count;
    double total_ns;
} Table;

static void write_section(const Table *table, const char *heading, CostList list, size_t most) {
    if (list.count == 0) {
        return;
    }
    sort_stably((void *)list.items, list.count, sizeof(Cost *), compare_slowest_first);
    buffer_format(table->text, "\n%6s %9s %9s %11s  %s\n", "share", "ms/step", "worst ms",
                  list.items[0]->script ? "runs" : "", heading);
    for (size_t index = 0; index < list.count && index < most; index++) {
        const Cost *cost = list.items[index];
        buffer_format(table->text, "%5.1f%% %9.3f %9.3f ", 100 * (double)cost->total_ns / table->total_ns,
                      (double)cost->total_ns / 1e6 / table->step_count, (double)cost->worst_ns / 1e6);
        if (cost->script) {
            buffer_format(table->text, "%11" PRIu64 "  ", cost->runs);
            escape_for_terminal(table->text, cost->name);
            buffer_format(table->text, ":%d\n", cost->line);
        } else {
            buffer_format(table->text, "%11s  ", "");
            escape_for_terminal(table->text, cost->name);
            buffer_append_char(table->text, '\n');
        }
    }
}

void costs_write_table(Costs *costs, int64_t step_count, Buffer *text) {
    /* Each divisor is at least 1. */
    Table table = {text, step_count > 0 ? (double)step_count : 1, 1};
    for (size_t index = 0; index < costs->phases.all.count; index++) {
        table.total_ns += (double)costs->phases.all.items[index]->total_ns;
    }
    buffer_format(text, "profile: %" PRId64 " steps in %.1f ms\n", step_count, table.total_ns / 1e6);
    write_section(&table, "phase", costs->phases.all, SIZE_MAX);
    write_section(&table, "script", costs->scripts.all, MOST_SCRIPTS_SHOWN);
    write_section(&table, "line", costs->lines, MOST_LINES_SHOWN);
}

void costs_free(Costs *costs) {
    for (size_t index = 0; index < costs->scripts.all.count; index++) {
        int_map_free(&costs->scripts.all.items[index]->lines);
    }
    arena_free(&costs->arena);
}
