#include "cli/cli.h"

static enum exit_status run_history(struct invocation *invocation, GError **error)
{
    struct history *history =
        load_history(invocation->operands[0], invocation->operands[1], &invocation->load, error);
    bool written = history && reports_write(invocation, (struct report){.history = history}, error);
    history_free(history);
    return written ? EXIT_CLEAN : EXIT_TROUBLE;
}

const struct command command_history = {
    .name = "history",
    .operands = "DRIVER [GLOB]",
    .summary = "follow tests across a driver's baselines",
    .examples = "GLOB matches suite/test, with * and ?.\n\n"
                "Examples:\n"
                "  ctsdiff history pocl\n"
                "  ctsdiff history pocl -o history.xlsx    # what each revision broke and fixed\n"
                "  ctsdiff history pocl 'bruteforce/*' -o history.html",
    .least_operands = 1,
    .most_operands = 2,
    .option_groups = OPTIONS_REPORT | OPTIONS_LIMITS,
    .subject = SUBJECT_HISTORY,
    .run = run_history,
};
