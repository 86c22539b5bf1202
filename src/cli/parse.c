#include "cli/cli.h"
#include "cli/unread.h"

static bool report(struct invocation *invocation, const struct run *run,
                   const struct expectations *expectations, bool only_unread, GError **error)
{
    struct triage_options options = {expectations, (const char *const *)invocation->only,
                                     (const char *const *)invocation->causes};
    struct triage *triage = triage_run(run, &options, error);
    if (!triage) {
        return false;
    }
    bool written =
        only_unread ? unread_print(invocation, triage->run, error)
                    : reports_write(invocation,
                                    (struct report){.run = triage->run, .triage = triage}, error);
    if (written) {
        console_warn_of_run(run, invocation->all);
        console_warn((const char *const *)triage->warnings->pdata, triage->warnings->len,
                     invocation->all);
    }
    triage_free(triage);
    return written;
}

static enum exit_status triage_and_report(struct invocation *invocation, const struct run *run,
                                          bool only_unread, GError **error)
{
    struct expectations expectations;
    bool done = load_expectations(invocation->expectations, run, run, invocation->load.store,
                                  &expectations, error);
    if (expectations.file) {
        inputs_note(&invocation->inputs, expectations.file);
    }
    done = done && report(invocation, run, &expectations, only_unread, error);
    expectations_release(&expectations);
    return done ? EXIT_CLEAN : EXIT_TROUBLE;
}

enum exit_status parse_and_report(struct invocation *invocation, const struct run *run,
                                  GError **error)
{
    return triage_and_report(invocation, run, false, error);
}

static enum exit_status run_parse(struct invocation *invocation, GError **error)
{
    if (!unread_check(invocation, error) || !reports_check(invocation, SUBJECT_RUN, error)) {
        return EXIT_TROUBLE;
    }
    g_autoptr(owned_run) run = invocation_load(invocation, 0, invocation->operand_count, error);
    return run ? triage_and_report(invocation, run, unread_is_wanted(invocation), error)
               : EXIT_TROUBLE;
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
    .add_own_options = unread_add_option,
    .free_own_options = g_free,
    .run = run_parse,
};
