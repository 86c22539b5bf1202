#include "cli/offers.h"
#include "cli/options.h"
#include "diff/pairing_explain.h"
#include "store/store.h"

static enum exit_status report(struct invocation *invocation, const struct diff *diff,
                               GError **error)
{
    bool to_files_only =
        invocation->outputs && !g_strv_contains((const char *const *)invocation->outputs, "-");
    g_autofree char *accept_command = offer_accept(invocation, diff);
    g_autofree char *next_step = offer_next_step(invocation, diff);
    g_autoptr(owned_view) view = view_new(
        &(struct report){.diff = diff, .accept_command = accept_command, .next_step = next_step});
    /* A text report leads with the notices itself. */
    bool shows_notices =
        !to_files_only && format_find(invocation->format, NULL, SUBJECT_DIFF, NULL) == &format_text;
    g_autoptr(GPtrArray) warnings =
        shows_notices ? view_other_warnings(view) : g_ptr_array_ref(diff->warnings);
    /* Warnings go first, so that on a terminal the verdict is the last line. */
    if (!to_files_only) {
        progress_stop(&invocation->progress);
        console_warn(warnings, invocation->all);
    }
    if (!reports_write(invocation, view->report, error)) {
        return EXIT_TROUBLE;
    }
    if (to_files_only) { /* a CI log should still say why the step failed */
        console_warn(warnings, invocation->all);
        if (accept_command) {
            console_note(ACCEPT_ADVICE ": ", accept_command);
        }
        if (next_step) {
            console_note("next: ", next_step);
        }
        console_note("", view->verdict);
    }
    if (!diff_check_judged(diff, error)) {
        return EXIT_TROUBLE;
    }
    return diff_verdict(diff) == VERDICT_FAIL ? EXIT_REGRESSION : EXIT_CLEAN;
}

enum exit_status diff_and_report(struct invocation *invocation, const struct run *old_run,
                                 const struct run *new_run, GError **error)
{
    struct diff_options options = options_for_diff(invocation);
    struct expectations expectations = {0};
    struct diff *diff = NULL;
    if (store_check_comparable(old_run, new_run, error) &&
        invocation_load_issues(invocation, old_run, new_run, &expectations, error)) {
        options.expectations = &expectations;
        invocation->progress.activity = "comparing";
        diff = diff_new(old_run, new_run, &options, error);
    }
    enum exit_status status = diff ? report(invocation, diff, error) : EXIT_TROUBLE;
    diff_free(diff);
    expectations_release(&expectations);
    return status;
}

static void explain(struct invocation *invocation, const struct run *old_run,
                    const struct run *new_run)
{
    g_autoptr(GPtrArray) lines = pairing_explain(old_run, new_run);
    progress_stop(&invocation->progress);
    for (guint index = 0; index < lines->len; index++) {
        console_tell(lines->pdata[index]);
    }
}

static enum exit_status run_diff(struct invocation *invocation, GError **error)
{
    g_autoptr(owned_run) old_run = invocation_load(invocation, 0, 1, error);
    g_autoptr(owned_run) new_run =
        old_run ? invocation_load(invocation, 1, invocation->operand_count - 1, error) : NULL;
    if (new_run && invocation->explain) {
        explain(invocation, old_run, new_run);
    }
    return new_run ? diff_and_report(invocation, old_run, new_run, error) : EXIT_TROUBLE;
}

const struct command command_diff = {
    .name = "diff",
    .operands = "OLD NEW...",
    .summary = "show what changed, and gate on it",
    .examples =
        "All NEW sources form one run. Exit status: 0 no regression, 1 regression, 2 trouble.\n\n"
        "Examples:\n"
        "  ctsdiff diff old-logs/ new-logs/\n"
        "  ctsdiff diff pocl@latest logs/ -o - -o junit.xml -o report.html\n"
        "  ctsdiff diff pocl@6.0 api.log --partial --fail-on regressed,worse",
    .least_operands = 2,
    .most_operands = SIZE_MAX,
    .option_groups = OPTIONS_DIFF | OPTIONS_REPORT | OPTIONS_TABLE | OPTIONS_GATE | OPTIONS_TRIAGE |
                     OPTIONS_SOURCES,
    .subject = SUBJECT_DIFF,
    .run = run_diff,
};
