#include "cli/cli.h"
#include "cli/unread.h"

static bool report(struct invocation *invocation, const struct run *run,
                   const struct triage *triage, GError **error)
{
    bool written =
        invocation->unread
            ? unread_print(invocation, triage->run, error)
            : reports_write(invocation, (struct report){.run = triage->run, .triage = triage},
                            error);
    if (written) {
        console_warn_of_run(run, invocation->all);
        console_warn(triage->warnings, invocation->all);
    }
    return written;
}

enum exit_status parse_and_report(struct invocation *invocation, const struct run *run,
                                  GError **error)
{
    struct expectations expectations;
    struct triage_options options = {&expectations, (const char *const *)invocation->only,
                                     (const char *const *)invocation->causes};
    struct triage *triage = invocation_load_issues(invocation, run, run, &expectations, error)
                                ? triage_run(run, &options, error)
                                : NULL;
    bool written = triage && report(invocation, run, triage, error);
    triage_free(triage);
    expectations_release(&expectations);
    return written ? EXIT_CLEAN : EXIT_TROUBLE;
}

static enum exit_status run_parse(struct invocation *invocation, GError **error)
{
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
        OPTIONS_PARSE | OPTIONS_REPORT | OPTIONS_TABLE | OPTIONS_TRIAGE | OPTIONS_SOURCES,
    .subject = SUBJECT_RUN,
    .run = run_parse,
};
