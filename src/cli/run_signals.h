/* Turns Ctrl-C, SIGTERM and SIGHUP into a request to stop, for the commands that start suites. */
#ifndef CTSDIFF_CLI_RUN_SIGNALS_H
#define CTSDIFF_CLI_RUN_SIGNALS_H

#include <signal.h>
#include <stdatomic.h>

enum {
    STOP_SIGNAL_COUNT = 3
};

struct stop_signals {
    struct sigaction before[STOP_SIGNAL_COUNT];
};

/* Returns the runner's `stop`: the number of the signal once one has come. */
const atomic_int *stop_signals_catch(struct stop_signals *signals);

/* Returns the signal that came, or 0. */
int stop_signals_release(const struct stop_signals *signals);

#endif
