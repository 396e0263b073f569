#include "tests/support/mock_host.h"

#include "base/memory.h"

MockHost host;

static bool handle(GameState *state, StateMessage message) {
    if (host.on_message) {
        host.on_message((MockState *)state, message);
    }
    if (message == MESSAGE_CLEANUP) {
        host.live_states--;
        memory_free(state);
    }
    return ++host.message_count != host.failing_message;
}

static GameState *make_state(void *context, const StateRequest *request) {
    (void)context;
    MockState *state = memory_allocate(sizeof *state);
    *state = (MockState){.state = {.handle = handle}, .request = *request};
    host.live_states++;
    return &state->state;
}

static void observe(void *context, const GameState *state, StateMessage message) {
    (void)context;
    buffer_format(&host.trace, "%s%s%s#%u %s", host.trace.size > 0 ? ", " : "",
                  state->kind == STATE_LOADING ? "loading " : "", state->name, state->id,
                  state_message_name(message));
}

void mock_enter(void) {
    scratch_enter();
    diagnostic_list_init(&host.records);
    host.options =
        (HmlOptions){.diagnostics = diagnostic_list_scope(&host.records, CODE_D3), .observe = observe};
    for (int kind = 0; kind < STATE_KIND_COUNT; kind++) {
        host.options.factories[kind] = kind == STATE_LOADING ? NULL : make_state;
    }
}

void mock_close(void) {
    hml_close(host.hml);
    host.hml = NULL;
    cr_assert_eq(host.live_states, 0);
}

void mock_leave(void) {
    hml_close(host.hml);
    diagnostic_list_free(&host.records);
    buffer_free(&host.trace);
    scratch_leave();
}

void mock_open(const char *pack_path) {
    mock_close();
    diagnostic_list_free(&host.records);
    host.trace.size = 0;
    host.message_count = 0;
    host.hml = hml_open(pack_path, &host.options);
    cr_assert_not_null(host.hml, "%s", mock_records());
}

void mock_start(const char *pack_path) {
    mock_open(pack_path);
    cr_assert(hml_start(host.hml, NULL), "%s", mock_records());
    mock_trace();
}

const char *mock_trace(void) {
    const char *trace = arena_string(scratch_arena(), buffer_text(&host.trace));
    host.trace.size = 0;
    return trace;
}

const char *mock_records(void) {
    return records_text(&host.records);
}

MockState *mock_top(void) {
    return (MockState *)hml_state_at(host.hml, hml_state_count(host.hml) - 1);
}

void mock_steps(int count) {
    for (int step = 0; step < count; step++) {
        if (!hml_step(host.hml)) {
            cr_assert_fail("play ended: %s", mock_records());
        }
    }
}
