/* Loading a library at the first call of one of its functions. Only packaging/delayed_stubs.S calls this. */
#ifndef TROGC_CLI_DELAYED_H
#define TROGC_CLI_DELAYED_H

typedef struct {
    _Atomic(void *) address; /* where its stub jumps */
    const char *library;
    const char *name;
} DelayedFunction;

/* Sets and returns the function's address. The call that is waiting has no way to fail, so if the library
 * cannot be loaded the program ends, as it would have at its start. */
void *delayed_bind(DelayedFunction *function);

#endif
