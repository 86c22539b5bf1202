#include "reproduce/reproduce.h"
#include "cli/options.h"
#include "cli/run_console.h"

enum {
    USUAL_TIMES = 3
};

static enum exit_status report(struct invocation *invocation,
                               const struct reproduction *reproduction, GError **error)
{
    struct writeup writeup = reproduction_write_up(reproduction);
    bool written = reports_write(invocation, (struct report){.writeup = &writeup}, error);
    writeup_release(&writeup);
    const size_t *counts = reproduction->by_recurrence;
    if (!written) {
        return EXIT_TROUBLE;
    }
    if (counts[RECURS_NEVER] + counts[RECURS_UNKNOWN] < reproduction->results.count) {
        return EXIT_REGRESSION;
    }
    if (counts[RECURS_UNKNOWN] > 0) {
        error_set(error, ERROR_BAD_INPUT, "a test got no verdict, so it is not known to pass");
        return EXIT_TROUBLE;
    }
    return EXIT_CLEAN;
}

static enum exit_status try_and_report(struct invocation *invocation,
                                       struct reproduction *reproduction,
                                       struct trial_options *options, GError **error)
{
    if (reproduction->results.count == 0) {
        return report(invocation, reproduction, error);
    }
    g_autofree char *folder = invocation->logs ? trials_make_folder(invocation->logs, error)
                                               : g_dir_make_tmp("ctsdiff-reproduce-XXXXXX", error);
    if (!folder) {
        return EXIT_TROUBLE;
    }
    struct run_console console;
    options->observer = run_console_start(&console, invocation);
    bool finished = reproduction_run(reproduction, folder, error);
    g_autofree char *note = g_strconcat("stopped; the tries so far are in ", folder, NULL);
    run_console_end(&console, *error, note);
    return finished ? report(invocation, reproduction, error) : EXIT_TROUBLE;
}

static enum exit_status run_reproduce(struct invocation *invocation, GError **error)
{
    struct trial_options options = {.times = USUAL_TIMES};
    g_autoptr(owned_run) run = options_read_trials(invocation, &options, error)
                                   ? invocation_load(invocation, 0, 1, error)
                                   : NULL;
    if (!run) {
        return EXIT_TROUBLE;
    }
    const struct triage_options filter = {.only = (const char *const *)invocation->only,
                                          .causes = (const char *const *)invocation->causes};
    struct reproduction reproduction;
    enum exit_status status = reproduction_plan(&reproduction, run, &filter, &options, error)
                                  ? try_and_report(invocation, &reproduction, &options, error)
                                  : EXIT_TROUBLE;
    reproduction_release(&reproduction);
    return status;
}

const struct command command_reproduce = {
    .name = "reproduce",
    .operands = "RUN",
    .summary = "find the smallest command for each failure",
    .examples =
        "RUN is a folder of 'ctsdiff run'. Without --only, one test stands for each cause.\n"
        "Exit status: 0 all pass now, 1 some still fail, 2 trouble.\n\n"
        "Examples:\n"
        "  ctsdiff reproduce out --cause 6fe31457 -o - -o bug.md\n"
        "  ctsdiff reproduce out --only bruteforce/divide --times 10",
    .least_operands = 1,
    .most_operands = 1,
    .option_groups = OPTIONS_REPRODUCE | OPTIONS_TRIES | OPTIONS_REPORT | OPTIONS_ONLY |
                     OPTIONS_CAUSE | OPTIONS_SOURCES,
    .subject = SUBJECT_WRITEUP,
    .run = run_reproduce,
};
