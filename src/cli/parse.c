#include "cli/cli.h"

static bool report(struct invocation *invocation, const struct run *run,
                   const struct expectations *expectations, GError **error)
{
    struct triage_options options = {expectations, (const char *const *)invocation->only,
                                     (const char *const *)invocation->causes};
    struct triage *triage = triage_run(run, &options, error);
    bool written = triage && reports_write(invocation, (struct report){.run = triage->run}, error);
    if (written) {
        console_warn_of_run(run, invocation->all);
        console_warn((const char *const *)triage->warnings->pdata, triage->warnings->len,
                     invocation->all);
    }
    triage_free(triage);
    return written;
}

enum exit_status parse_and_report(struct invocation *invocation, const struct run *run,
                                  GError **error)
{
    struct expectations expectations;
    bool done = load_expectations(invocation->expectations, run, run, invocation->load.store,
                                  &expectations, error);
    if (expectations.file) {
        inputs_note(&invocation->inputs, expectations.file);
    }
    done = done && report(invocation, run, &expectations, error);
    expectations_release(&expectations);
    return done ? EXIT_CLEAN : EXIT_TROUBLE;
}

static enum exit_status run_parse(struct invocation *invocation, GError **error)
{
    if (!reports_check(invocation, SUBJECT_RUN, error)) {
        return EXIT_TROUBLE;
    }
    g_autoptr(owned_run) run = invocation_load(invocation, 0, invocation->operand_count, error);
    return run ? parse_and_report(invocation, run, error) : EXIT_TROUBLE;
}

const struct command command_parse = {
    .name = "parse",
    .operands = "SOURCE...",
    .summary = "show what one run holds",
    .examples = "Examples:\n"
                "  ctsdiff parse logs/\n"
                "  ctsdiff parse api.log -o mismatches.csv -o run.xlsx\n"
                "  ./test_api 2>&1 | ctsdiff parse - --format list",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .option_groups =
        OPTIONS_REPORT | OPTIONS_TABLE | OPTIONS_ONLY | OPTIONS_TRIAGE | OPTIONS_SOURCES,
    .run = run_parse,
};
