#include "cli/run_signals.h"

#include <stdbool.h>
#include <stddef.h>

static const int numbers[STOP_SIGNAL_COUNT] = {SIGINT, SIGTERM, SIGHUP};

/* A signal handler has nowhere else to leave it. */
static atomic_int stop_signal;

static void note_stop(int number)
{
    stop_signal = number;
}

const atomic_int *stop_signals_catch(struct stop_signals *signals)
{
    struct sigaction action = {.sa_handler = note_stop, .sa_flags = SA_RESTART};
    for (size_t index = 0; index < STOP_SIGNAL_COUNT; index++) {
        (void)sigaction(numbers[index], NULL, &signals->before[index]);
        bool under_nohup = numbers[index] == SIGHUP && signals->before[index].sa_handler == SIG_IGN;
        if (!under_nohup) {
            (void)sigaction(numbers[index], &action, NULL);
        }
    }
    (void)signal(SIGCHLD, SIG_DFL); /* if it were ignored, exit statuses would be lost */
    return &stop_signal;
}

int stop_signals_release(const struct stop_signals *signals)
{
    for (size_t index = 0; index < STOP_SIGNAL_COUNT; index++) {
        (void)sigaction(numbers[index], &signals->before[index], NULL);
    }
    return stop_signal;
}
