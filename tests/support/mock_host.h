/* A host for the HML whose states only do as a test tells them. Each test has a process, and a host, of its
 * own.
 */
#ifndef TESTS_SUPPORT_MOCK_HOST_H
#define TESTS_SUPPORT_MOCK_HOST_H

#include "hml/hml.h"
#include "tests/support/pack_fixture.h"

typedef struct {
    GameState state;
    StateRequest request;
} MockState;

typedef struct {
    Hml *hml;
    HmlOptions options; /* may be changed before mock_open */
    DiagnosticList records;
    Buffer trace;
    int message_count;
    int failing_message; /* counted from 1; 0: none */
    int live_states;
    void (*on_message)(MockState *state, StateMessage message);
} MockHost;

extern MockHost host;

/* For a suite's .init and .fini, in place of scratch_enter and scratch_leave. */
void mock_enter(void);
void mock_leave(void);

void mock_open(const char *pack_path); /* closes the last */
/* Opens the pack and starts its first scene. */
void mock_start(const char *pack_path);
void mock_close(void);
/* The messages since the last call, as "A#2 init, A#2 start". */
const char *mock_trace(void);
const char *mock_records(void);
MockState *mock_top(void);
void mock_steps(int count);

#endif
