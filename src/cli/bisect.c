#include "bisect/bisect.h"
#include "cli/options.h"
#include "cli/run_console.h"
#include "store/store.h"

enum {
    USUAL_TIMES = 2 /* the run has seen each fault once already */
};

static enum exit_status report(struct invocation *invocation, const struct bisection *bisection,
                               GError **error)
{
    struct writeup writeup = bisection_write_up(bisection, invocation->all);
    bool written = reports_write(invocation, (struct report){.writeup = &writeup}, error);
    writeup_release(&writeup);
    if (!written) {
        return EXIT_TROUBLE;
    }
    return bisection_is_resolved(bisection) ? EXIT_CLEAN : EXIT_REGRESSION;
}

static enum exit_status search(struct invocation *invocation, struct checkout *checkout,
                               const struct diff *diff, struct bisect_options *options,
                               GError **error)
{
    struct run_console console;
    options->trials.observer = run_console_start(&console, invocation);
    struct bisection bisection;
    bool finished = bisection_run(&bisection, checkout, diff, options, error);
    if (!finished) { /* there will be no report to hold them */
        run_console_clear(&console);
        console_warn(bisection.warnings, true);
    }
    run_console_end(&console, *error,
                    "stopped, so the driver in place may be another commit's; the same command "
                    "goes on, and ends by building yours");
    enum exit_status status = finished ? report(invocation, &bisection, error) : EXIT_TROUBLE;
    bisection_release(&bisection);
    return status;
}

/* The store may be in the checkout, so it is read here, once, with the user's commit in place. */
static enum exit_status compare_and_search(struct invocation *invocation, struct checkout *checkout,
                                           struct bisect_options *options, GError **error)
{
    g_autoptr(owned_run) baseline = invocation_load_against(invocation, error);
    g_autoptr(owned_run) run = baseline ? invocation_load(invocation, 0, 1, error) : NULL;
    if (!run || !run_check_device(run, error) || !store_check_comparable(baseline, run, error)) {
        return EXIT_TROUBLE;
    }
    struct diff_options comparing = options_for_diff(invocation);
    comparing.partial = comparing.partial || !run_check_whole(run, false, NULL);
    options->partial = comparing.partial;
    struct diff *diff = diff_new(baseline, run, &comparing, error);
    enum exit_status status = EXIT_TROUBLE;
    if (diff && (!diff->doubt || FAIL(error, ERROR_BAD_INPUT, "%s", diff->doubt))) {
        status = search(invocation, checkout, diff, options, error);
    }
    diff_free(diff);
    return status;
}

static enum exit_status run_bisect(struct invocation *invocation, GError **error)
{
    struct bisect_options options = {.good = invocation->good,
                                     .bad = invocation->bad ? invocation->bad : "HEAD",
                                     .build = invocation->build,
                                     .logs = invocation->logs,
                                     .causes = (const char *const *)invocation->causes,
                                     .trials = {.times = USUAL_TIMES}};
    if (!invocation->against || !invocation->good || !invocation->build || !*invocation->build) {
        error_set(error, ERROR_USAGE,
                  "'bisect' needs --against, --good and --build; see 'ctsdiff bisect --help'");
        return EXIT_TROUBLE;
    }
    (void)signal(SIGCHLD, SIG_DFL); /* if it were ignored, git's exit status would be lost */
    struct checkout checkout;
    enum exit_status status = EXIT_TROUBLE;
    if (checkout_open(&checkout, error) &&
        options_read_trials(invocation, &options.trials, error)) {
        status = compare_and_search(invocation, &checkout, &options, error);
    }
    checkout_close(&checkout);
    return status;
}

const struct command command_bisect = {
    .name = "bisect",
    .operands = "RUN --against SOURCE ...",
    .summary = "find the commit behind each regression",
    .examples =
        "RUN is a folder of 'ctsdiff run'. Call it in the driver's checkout; the same command "
        "goes\n"
        "on after a kill. Exit status: 0 every regression has its commit, 1 not all, 2 trouble.\n\n"
        "Examples:\n"
        "  ctsdiff bisect out --against acme@main --good v1.4 --build 'ninja -C build'\n"
        "  ctsdiff bisect out --against acme@main --good v1.4 --build make --cause 6fe31457",
    .least_operands = 1,
    .most_operands = 1,
    .option_groups = OPTIONS_BISECT | OPTIONS_TRIES | OPTIONS_REPORT | OPTIONS_ONLY |
                     OPTIONS_CAUSE | OPTIONS_SOURCES,
    .subject = SUBJECT_WRITEUP,
    .run = run_bisect,
};
