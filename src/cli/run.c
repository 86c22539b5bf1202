#include "cli/cli.h"
#include "cli/option_values.h"
#include "cli/run_console.h"
#include "cli/run_gate.h"
#include "cli/run_signals.h"

enum {
    MOST_RETRIES = 100,
    MOST_JOBS = 256,
};

struct run_texts {
    char *logs;
    char *cts;
    char *timeout;
    char *retries;
    char *jobs;
    char *shard;
    char *launcher;
    char **env;
    char *against;
    char *timings;
    char *kernel_log;
    gboolean fail_fast;
};

static void *add_options(GOptionContext *context)
{
    struct run_texts *to = g_new0(struct run_texts, 1);
    const GOptionEntry entries[] = {
        OPTION_TEXT("logs", &to->logs, "The folder for the logs and the journal; required", "DIR"),
        OPTION_TEXT("cts", &to->cts,
                    "What the commands are relative to (default the list's folder)", "DIR"),
        OPTION_TEXT("timeout", &to->timeout, "Most time for one test (default none)", "SECONDS"),
        OPTION_TEXT("retries", &to->retries, "Run a failing test up to N more times (default 0)",
                    "N"),
        OPTION_TEXT("jobs", &to->jobs, "Run N rows side by side (default 1)", "N"),
        OPTION_TEXT("shard", &to->shard, "Run the I-th of N parts of the tests, from 1", "I/N"),
        OPTION_TEXT("launcher", &to->launcher, "Put this in front of each executable", "COMMAND"),
        OPTION_TEXTS("env", &to->env, "Set this for the suites, also on a board; repeatable",
                     "NAME=VALUE"),
        OPTION_TEXT("kernel-log", &to->kernel_log,
                    "Take GPU faults from this, such as 'dmesg --follow-new'", "COMMAND"),
        OPTION_FLAG("fail-fast", &to->fail_fast,
                    "Run short rows first, and stop when the gate fails"),
        OPTION_TEXT("timings", &to->timings, "Plan by this run's times (default --against)",
                    "SOURCE"),
        OPTION_TEXT("against", &to->against, "End with the diff from this run, and its exit status",
                    "SOURCE"),
        OPTION_END};
    g_option_context_add_main_entries(context, entries, NULL);
    return to;
}

static void free_options(void *own)
{
    struct run_texts *texts = own;
    char *all[] = {texts->logs,    texts->cts,       texts->timeout,  texts->retries,
                   texts->jobs,    texts->shard,     texts->launcher, texts->against,
                   texts->timings, texts->kernel_log};
    TABLE_EACH(char *, text, all) {
        g_free(*text);
    }
    g_strfreev(texts->env);
    g_free(texts);
}

static bool read_shard(const char *text, struct runner_options *options, GError **error)
{
    if (!text) {
        return true;
    }
    g_auto(GStrv) parts = g_strsplit(text, "/", 2);
    return (g_strv_length(parts) == 2 &&
            text_to_number(parts[1], 1, RUNNER_MOST_SHARDS, &options->shards) &&
            text_to_number(parts[0], 1, options->shards, &options->shard)) ||
           FAIL(error, ERROR_USAGE, "--shard takes I/N with I from 1 to N, such as 2/4, not '%s'",
                text);
}

static bool read_options(const struct invocation *invocation, struct runner_options *options,
                         GError **error)
{
    const struct run_texts *texts = invocation->own;
    *options = (struct runner_options){.list = invocation->operands[0],
                                       .logs = texts->logs,
                                       .cts = texts->cts,
                                       .launcher = texts->launcher,
                                       .env = texts->env,
                                       .kernel_log = texts->kernel_log,
                                       .only = invocation->only,
                                       .jobs = 1,
                                       .shard = 1,
                                       .shards = 1,
                                       .parse = &invocation->load.parse};
    if (!texts->logs || !*texts->logs || strcmp(texts->logs, "-") == 0) {
        return FAIL(error, ERROR_USAGE, "'run' needs --logs DIR; see 'ctsdiff run --help'");
    }
    if (!texts->against && (invocation->partial || invocation->fail_on ||
                            invocation->allow_flakes || invocation->strict || texts->fail_fast)) {
        return FAIL(error, ERROR_USAGE,
                    "--partial, --fail-on, --allow-flakes, --strict and --fail-fast need "
                    "--against; without it there is no gate");
    }
    return option_read_timeout(texts->timeout, &options->timeout, error) &&
           option_read_count(texts->retries, "--retries", 0, MOST_RETRIES, &options->retries,
                             error) &&
           option_read_count(texts->jobs, "--jobs", 1, MOST_JOBS, &options->jobs, error) &&
           read_shard(texts->shard, options, error) &&
           (!texts->kernel_log || options->jobs == 1 ||
            FAIL(error, ERROR_USAGE,
                 "--kernel-log cannot be used with --jobs, since a fault could belong to any of "
                 "several tests"));
}

static bool load_known_issues(const struct invocation *invocation, const struct run *against,
                              struct expectations *expectations, GError **error)
{
    g_autoptr(owned_run) nothing = run_new();
    return load_expectations(invocation->expectations, against ? against : nothing, nothing,
                             invocation->load.store, expectations, error);
}

static struct run *load_against(struct invocation *invocation, GError **error)
{
    const struct run_texts *texts = invocation->own;
    const char *source = texts->against;
    if (path_is_within(texts->logs, source)) {
        error_set(error, ERROR_USAGE,
                  "--against holds the folder of --logs, so the run would be compared with itself");
        return NULL;
    }
    if (!load_rules_beside(&invocation->load, source, error)) {
        return NULL;
    }
    g_autoptr(owned_run) run = load_run(&source, 1, &invocation->load, error);
    bool can_judge =
        run && run_check_device(run, error) && run_check_whole(run, invocation->partial, error);
    return can_judge ? g_steal_pointer(&run) : NULL;
}

static struct run *load_timings(const struct invocation *invocation, GError **error)
{
    const struct run_texts *texts = invocation->own;
    const char *source = texts->timings;
    g_autoptr(owned_run) run = load_run(&source, 1, &invocation->load, error);
    if (!run) {
        return NULL;
    }
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH(const struct test, test, execution->tests) {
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

static enum runner_outcome run_until_signal(struct runner_options *options, GError **error)
{
    struct stop_signals signals;
    struct run_console console;
    options->stop = stop_signals_catch(&signals);
    options->observer = run_console_start(&console);
    enum runner_outcome outcome = runner_run(options, error);
    run_console_clear(&console);
    g_autofree char *note =
        g_strconcat("stopped; the same command goes on with ", options->logs, NULL);
    stop_signals_release(&signals, note);
    return outcome;
}

static enum exit_status report(struct invocation *invocation, const struct runner_options *options,
                               GError **error)
{
    invocation->progress = progress_start();
    invocation->load.parse.progress = progress_counter(invocation->progress);
    invocation->load.lone_shard = true;
    g_autoptr(owned_run) run = load_run(&options->logs, 1, &invocation->load, error);
    if (!run) {
        return EXIT_TROUBLE;
    }
    /* The run is narrowed already. The filter only keeps the other tests from counting as lost. */
    if (!options->against || invocation->partial) {
        g_clear_pointer(&invocation->only, g_strfreev);
    }
    if (!options->against) {
        return parse_and_report(invocation, run, error);
    }
    return diff_and_report(invocation, options->against, run, error);
}

static enum exit_status run_and_report(struct invocation *invocation,
                                       struct runner_options *options, GError **error)
{
    const struct run_texts *texts = invocation->own;
    struct run_gate gate = {invocation, options};
    options->fail_fast = (struct runner_gate){texts->fail_fast ? run_gate_fails : NULL, &gate};
    progress_stop(&invocation->progress);
    invocation->load.parse.progress = NULL;
    enum runner_outcome outcome = run_until_signal(options, error);
    options->fail_fast = (struct runner_gate){0};
    if (outcome == RUNNER_WAS_FINISHED) {
        g_autofree char *command = run_gate_command(invocation, texts->against, texts->logs);
        error_set(error, ERROR_USAGE,
                  "%s: its run is finished; give --logs a new folder, or report it again with: %s",
                  texts->logs, command);
    }
    if (*error || outcome == RUNNER_UNFINISHED) {
        return EXIT_TROUBLE;
    }
    if (outcome == RUNNER_EMPTY) {
        console_note("", "no test falls to this shard, so its report is empty");
        options->against = NULL;
    }
    if (outcome == RUNNER_FAILED_FAST) {
        console_note("", "stopped at the first change that fails the gate; the same command "
                         "without --fail-fast runs the rest");
        invocation->partial = invocation->load.parse.results_so_far = true;
    }
    return report(invocation, options, error);
}

static enum exit_status run_run(struct invocation *invocation, GError **error)
{
    const struct run_texts *texts = invocation->own;
    struct runner_options options;
    if (!read_options(invocation, &options, error) ||
        !(texts->against ? diff_check(invocation, error)
                         : reports_check(invocation, SUBJECT_RUN, error))) {
        return EXIT_TROUBLE;
    }
    inputs_note(&invocation->inputs, options.list);
    g_autoptr(owned_run) against = NULL;
    if (texts->against) {
        invocation->partial = invocation->partial || options.shards > 1;
        options.against = against = load_against(invocation, error);
    }
    g_autoptr(owned_run) timings =
        texts->timings && !*error ? load_timings(invocation, error) : NULL;
    options.timings = timings ? timings : against;
    struct expectations expectations = {0};
    options.expectations = &expectations;
    enum exit_status status = EXIT_TROUBLE;
    if (!*error && load_known_issues(invocation, against, &expectations, error) &&
        option_check_outputs(invocation, options.logs, error)) {
        status = run_and_report(invocation, &options, error);
    }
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
    .option_groups = OPTIONS_REPORT | OPTIONS_TABLE | OPTIONS_GATE | OPTIONS_ONLY | OPTIONS_TRIAGE |
                     OPTIONS_SOURCES,
    .add_own_options = add_options,
    .free_own_options = free_options,
    .run = run_run,
};
