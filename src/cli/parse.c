#include "cli/cli.h"

static enum exit_status run_parse(struct invocation *invocation, GError **error)
{
    if (!reports_check(invocation, SUBJECT_RUN, error)) {
        return EXIT_TROUBLE;
    }
    g_autoptr(owned_run) run = invocation_load(invocation, 0, invocation->operand_count, error);
    if (!run || !reports_write(invocation, (struct report){.run = run}, error)) {
        return EXIT_TROUBLE;
    }
    console_warn_of_run(run, invocation->all);
    return EXIT_CLEAN;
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
