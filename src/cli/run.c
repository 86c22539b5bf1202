#include "cli/offers.h"
#include "cli/options.h"
#include "cli/run_console.h"
#include "cli/run_gate.h"

enum {
    MOST_RETRIES = 100,
    MOST_JOBS = 256,
};

static bool read_shard(const char *text, struct runner_options *options, GError **error)
{
    if (!text) {
        return true;
    }
    g_auto(GStrv) parts = g_strsplit(text, "/", 2);
    return (g_strv_length(parts) == 2 &&
            options_read_count(parts[1], "N", 1, JOURNAL_MOST_SHARDS, &options->shards, NULL) &&
            options_read_count(parts[0], "I", 1, options->shards, &options->shard, NULL)) ||
           FAIL(error, ERROR_USAGE, "--shard takes I/N with I from 1 to N, such as 2/4, not '%s'",
                text);
}

static bool read_options(struct invocation *invocation, struct runner_options *options,
                         GError **error)
{
    *options = (struct runner_options){.logs = invocation->logs,
                                       .only = invocation->only,
                                       .jobs = 1,
                                       .shard = 1,
                                       .shards = 1,
                                       .parse = &invocation->load.parse};
    if (!invocation->logs || !*invocation->logs || strcmp(invocation->logs, "-") == 0) {
        return FAIL(error, ERROR_USAGE, "'run' needs --logs DIR; see 'ctsdiff run --help'");
    }
    if (!invocation->against &&
        (invocation->partial || invocation->fail_on || invocation->allow_flakes ||
         invocation->strict || invocation->fail_fast)) {
        return FAIL(error, ERROR_USAGE,
                    "--partial, --fail-on, --allow-flakes, --strict and --fail-fast need "
                    "--against; without it there is no gate");
    }
    return options_read_setup(invocation, &options->setup, error) &&
           options_read_count(invocation->retries, "--retries", 0, MOST_RETRIES, &options->retries,
                              error) &&
           options_read_count(invocation->jobs, "--jobs", 1, MOST_JOBS, &options->jobs, error) &&
           read_shard(invocation->shard, options, error) &&
           (!invocation->kernel_log || options->jobs == 1 ||
            FAIL(error, ERROR_USAGE,
                 "--kernel-log cannot be used with --jobs, since a fault could belong to any of "
                 "several tests"));
}

static struct run *load_against(struct invocation *invocation, GError **error)
{
    if (path_is_within(invocation->logs, invocation->against)) {
        error_set(error, ERROR_USAGE,
                  "--against holds the folder of --logs, so the run would be compared with itself");
        return NULL;
    }
    g_autoptr(owned_run) run = invocation_load_against(invocation, error);
    return run && run_check_whole(run, invocation->partial, error) ? g_steal_pointer(&run) : NULL;
}

static struct run *load_timings(const struct invocation *invocation, GError **error)
{
    const char *source = invocation->timings;
    g_autoptr(owned_run) run = load_run(&source, 1, &invocation->load, error);
    if (!run) {
        return NULL;
    }
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
            if (test->seconds >= 0) {
                return g_steal_pointer(&run);
            }
        }
    }
    error_set(
        error, ERROR_USAGE,
        "--timings: %s has no times; name a folder of 'ctsdiff run', or a baseline saved from one",
        source);
    return NULL;
}

static enum exit_status report(struct invocation *invocation, const struct runner_options *options,
                               GError **error)
{
    progress_start(&invocation->progress);
    invocation->load.lone_shard = true;
    g_autoptr(owned_run) run = load_run(&options->logs, 1, &invocation->load, error);
    if (!run) {
        return EXIT_TROUBLE;
    }
    /* Only the tests of --only ran, so the filter is needed just to keep others from being lost. */
    if (!options->against || invocation->partial) {
        g_clear_pointer(&invocation->only, g_strfreev);
    }
    if (!options->against) {
        return parse_and_report(invocation, run, error);
    }
    return diff_and_report(invocation, options->against, run, error);
}

static enum exit_status run_and_report(struct invocation *invocation, struct runner_options options,
                                       GError **error)
{
    struct run_gate gate = {invocation, &options};
    options.fail_fast = (struct runner_gate){invocation->fail_fast ? run_gate_fails : NULL, &gate};
    struct run_console console;
    options.observer = run_console_start(&console, invocation);
    enum runner_outcome outcome = runner_run(&options, error);
    g_autofree char *note =
        g_strconcat("stopped; the same command goes on with ", options.logs, NULL);
    run_console_end(&console, *error, note);
    if (outcome == RUNNER_WAS_FINISHED) {
        g_autofree char *command = offer_report(invocation);
        error_set(error, ERROR_USAGE,
                  "%s: its run is finished; give --logs a new folder, or report it again with: %s",
                  invocation->logs, command);
    }
    if (*error || outcome == RUNNER_UNFINISHED) {
        return EXIT_TROUBLE;
    }
    if (outcome == RUNNER_EMPTY) {
        console_note("", "no test falls to this shard, so its report is empty");
        options.against = NULL;
    }
    if (outcome == RUNNER_FAILED_FAST) {
        console_note("", "stopped at the first change that fails the gate; the same command "
                         "without --fail-fast runs the rest");
        invocation->partial = invocation->load.parse.results_so_far = true;
    }
    return report(invocation, &options, error);
}

static enum exit_status run_run(struct invocation *invocation, GError **error)
{
    struct runner_options options;
    if (!read_options(invocation, &options, error)) {
        return EXIT_TROUBLE;
    }
    inputs_note(&invocation->inputs, invocation->operands[0]);
    g_autoptr(owned_run) against = NULL;
    if (invocation->against) {
        invocation->partial = invocation->partial || options.shards > 1;
        options.against = against = load_against(invocation, error);
    }
    g_autoptr(owned_run) timings =
        invocation->timings && !*error ? load_timings(invocation, error) : NULL;
    options.timings = timings ? timings : against;
    struct expectations expectations = {0};
    struct list list = {0};
    options.expectations = &expectations;
    options.list = &list;
    g_autoptr(owned_run) no_run = run_new();
    enum exit_status status = EXIT_TROUBLE;
    if (!*error &&
        invocation_load_issues(invocation, against ? against : no_run, no_run, &expectations,
                               error) &&
        reports_check_writable(invocation, error) &&
        list_read(&list, invocation->operands[0], error)) {
        status = run_and_report(invocation, options, error);
    }
    list_release(&list);
    expectations_release(&expectations);
    return status;
}

const struct command command_run = {
    .name = "run",
    .operands = "LIST.csv --logs DIR",
    .summary = "run the CTS, through crashes and hangs",
    .examples =
        "The same command goes on after a kill. Exit status: that of the diff with --against;\n"
        "without it 0, whatever the tests did; 2 if the run could not finish.\n\n"
        "Examples:\n"
        "  ctsdiff run cts/opencl_conformance_tests_quick.csv --logs out --timeout 600\n"
        "  ctsdiff run quick.csv --cts cts --logs out --retries 2 --against acme@main "
        "--allow-flakes\n"
        "  ctsdiff run quick.csv --cts cts --logs out/2 --shard 2/4 --timings acme@main\n"
        "  ctsdiff run quick.csv --cts /opt/cts --logs out --launcher 'ssh board' --env "
        "ACME_DEBUG=1",
    .least_operands = 1,
    .most_operands = 1,
    .option_groups = OPTIONS_RUN | OPTIONS_REPORT | OPTIONS_TABLE | OPTIONS_GATE | OPTIONS_TRIAGE |
                     OPTIONS_SOURCES,
    .subject = SUBJECT_RUN,
    .run = run_run,
};
