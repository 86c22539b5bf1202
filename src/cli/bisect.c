#include "bisect/bisect.h"
#include "cli/trial_options.h"
#include "store/store.h"

enum {
    USUAL_TIMES = 2 /* the run has seen each fault once already */
};

struct bisect_texts {
    char *against;
    char *good;
    char *bad;
    char *build;
    gboolean partial;
    struct trial_texts trials;
};

static void *add_options(GOptionContext *context)
{
    struct bisect_texts *to = g_new0(struct bisect_texts, 1);
    const GOptionEntry entries[] = {
        OPTION_TEXT("against", &to->against, "The run from which RUN has regressed; required",
                    "SOURCE"),
        OPTION_TEXT("good", &to->good, "A commit without those regressions; required", "REV"),
        OPTION_TEXT("bad", &to->bad, "A commit with them (default HEAD)", "REV"),
        OPTION_TEXT("build", &to->build, "The shell command that builds the driver; required",
                    "COMMAND"),
        OPTION_FLAG("partial", &to->partial, "RUN left tests or cases out on purpose"),
        OPTION_END};
    g_option_context_add_main_entries(context, entries, NULL);
    trial_texts_add(context, &to->trials, "Try each command N times at --bad (default 2)",
                    "Keep the logs in a new folder in there (default .git/ctsdiff-bisect)");
    return to;
}

static void free_options(void *own)
{
    struct bisect_texts *texts = own;
    char *all[] = {texts->against, texts->good, texts->bad, texts->build};
    TABLE_EACH(char *, text, all) {
        g_free(*text);
    }
    trial_texts_release(&texts->trials);
    g_free(texts);
}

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
    struct trial_console console;
    trial_console_start(&console, invocation, &options->trials);
    struct bisection bisection;
    bool finished = bisection_run(&bisection, checkout, diff, options, error);
    if (!finished) { /* there will be no report to hold them */
        run_console_clear(&console.console);
        console_warn((const char *const *)bisection.warnings->pdata, bisection.warnings->len, true);
    }
    trial_console_end(&console, &options->trials,
                      "stopped, so the driver in place may be another commit's; the same command "
                      "goes on, and ends by building yours",
                      *error);
    enum exit_status status = finished ? report(invocation, &bisection, error) : EXIT_TROUBLE;
    bisection_release(&bisection);
    return status;
}

/* The store may be in the checkout, so it is read here, once, with the user's commit in place. */
static enum exit_status compare_and_search(struct invocation *invocation, struct checkout *checkout,
                                           struct bisect_options *options, GError **error)
{
    const struct bisect_texts *texts = invocation->own;
    const char *source = texts->against;
    g_autoptr(owned_run) baseline = load_rules_beside(&invocation->load, source, error)
                                        ? load_run(&source, 1, &invocation->load, error)
                                        : NULL;
    g_autoptr(owned_run) run = baseline ? invocation_load(invocation, 0, 1, error) : NULL;
    if (!run || !run_check_device(baseline, error) || !run_check_device(run, error) ||
        !store_check_comparable(baseline, run, error)) {
        return EXIT_TROUBLE;
    }
    options->partial = texts->partial || !run_check_whole(run, false, NULL);
    const struct diff_options comparing = {.partial = options->partial,
                                           .any_device = options->trials.any_device,
                                           .fail_on = CHANGES_THAT_GATE,
                                           .only = (const char *const *)invocation->only,
                                           .causes = options->causes};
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
    struct bisect_texts *texts = invocation->own;
    struct bisect_options options = {.good = texts->good,
                                     .bad = texts->bad ? texts->bad : "HEAD",
                                     .build = texts->build,
                                     .logs = texts->trials.logs,
                                     .causes = (const char *const *)invocation->causes,
                                     .trials = {.times = USUAL_TIMES}};
    if (!texts->against || !texts->good || !texts->build || !*texts->build) {
        error_set(error, ERROR_USAGE,
                  "'bisect' needs --against, --good and --build; see 'ctsdiff bisect --help'");
        return EXIT_TROUBLE;
    }
    (void)signal(SIGCHLD, SIG_DFL); /* if it were ignored, git's exit status would be lost */
    struct checkout checkout;
    enum exit_status status = EXIT_TROUBLE;
    if (checkout_open(&checkout, error) &&
        trial_options_read(invocation, &texts->trials, &options.trials, error)) {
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
    .option_groups = OPTIONS_REPORT | OPTIONS_ONLY | OPTIONS_CAUSE | OPTIONS_SOURCES,
    .subject = SUBJECT_WRITEUP,
    .add_own_options = add_options,
    .free_own_options = free_options,
    .run = run_bisect,
};
