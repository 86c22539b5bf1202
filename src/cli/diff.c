#include "cli/cli.h"
#include "cli/next_step.h"
#include "diff/pairing_explain.h"
#include "store/store.h"
#include "view/words.h"

void command_append_option(GString *command, const char *option, const char *value)
{
    if (value) {
        words_shell(g_string_append(command, option), value);
    }
}

static void append_options(GString *command, const char *option, char **values)
{
    for (; values && *values; values++) {
        command_append_option(command, option, *values);
    }
}

void command_append_scope(GString *command, const struct invocation *invocation)
{
    g_string_append(command, invocation->partial ? " --partial" : "");
    g_string_append(command, invocation->any_device ? " --any-device" : "");
    append_options(command, " --only ", invocation->only);
    command_append_option(command, " --baselines ", invocation->store);
    command_append_option(command, " --expectations ", invocation->expectations);
    command_append_option(command, " --suite ", invocation->suite);
    append_options(command, " --rules ", invocation->rules);
}

/* The command that takes the diff's improvements into its baseline, or NULL. */
static char *make_accept_command(const struct invocation *invocation, const struct diff *diff)
{
    bool improved = false;
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        improved = improved || comparison_is_improvement(comparison);
    }
    const struct run *old_run = diff->old_run;
    if (!improved || diff->doubt || old_run->sources.count != 1 ||
        load_source_kind(old_run->sources.items->name->text) != SOURCE_KEY) {
        return NULL;
    }
    GString *command = g_string_new("ctsdiff baseline accept");
    command_append_option(command, " ", old_run->name->text);
    ARRAY_EACH(const struct run_source, source, diff->new_run->sources) {
        command_append_option(command, " ", source->name->text);
    }
    g_string_append(command, " --improved");
    command_append_scope(command, invocation);
    return g_string_free(command, FALSE);
}

static enum exit_status report(struct invocation *invocation, const struct diff *diff,
                               GError **error)
{
    bool to_files_only =
        invocation->outputs && !g_strv_contains((const char *const *)invocation->outputs, "-");
    g_autofree char *accept_command = make_accept_command(invocation, diff);
    g_autofree char *next_step = next_step_after(invocation, diff);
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
        console_warn((const char *const *)warnings->pdata, warnings->len, invocation->all);
    }
    if (!reports_write(invocation, view->report, error)) {
        return EXIT_TROUBLE;
    }
    if (to_files_only) { /* a CI log should still say why the step failed */
        console_warn((const char *const *)warnings->pdata, warnings->len, invocation->all);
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

bool diff_read_options(const struct invocation *invocation, struct diff_options *options,
                       GError **error)
{
    *options = (struct diff_options){.partial = invocation->partial,
                                     .allow_flakes = invocation->allow_flakes,
                                     .strict = invocation->strict,
                                     .any_device = invocation->any_device,
                                     .fail_on = CHANGES_THAT_GATE,
                                     .only = (const char *const *)invocation->only,
                                     .causes = (const char *const *)invocation->causes};
    return !invocation->fail_on || change_set_parse(invocation->fail_on, &options->fail_on, error);
}

bool diff_check(const struct invocation *invocation, GError **error)
{
    struct diff_options options;
    return reports_check(invocation, SUBJECT_DIFF, error) &&
           diff_read_options(invocation, &options, error);
}

enum exit_status diff_and_report(struct invocation *invocation, const struct run *old_run,
                                 const struct run *new_run, GError **error)
{
    struct diff_options options;
    struct expectations expectations = {0};
    struct diff *diff = NULL;
    if (diff_read_options(invocation, &options, error) &&
        store_check_comparable(old_run, new_run, error) &&
        load_expectations(invocation->expectations, old_run, new_run, invocation->load.store,
                          &expectations, error)) {
        if (expectations.file) {
            inputs_note(&invocation->inputs, expectations.file);
        }
        options.expectations = &expectations;
        progress_set_activity(invocation->progress, "comparing");
        diff = diff_new(old_run, new_run, &options, error);
    }
    enum exit_status status = diff ? report(invocation, diff, error) : EXIT_TROUBLE;
    diff_free(diff);
    expectations_release(&expectations);
    return status;
}

static void *add_explain_option(GOptionContext *context)
{
    gboolean *wanted = g_new0(gboolean, 1);
    const GOptionEntry entries[] = {
        OPTION_FLAG("explain", wanted, "Say on stderr how the two runs' results were paired"),
        OPTION_END};
    g_option_context_add_main_entries(context, entries, NULL);
    return wanted;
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
    if (!diff_check(invocation, error)) {
        return EXIT_TROUBLE;
    }
    g_autoptr(owned_run) old_run = invocation_load(invocation, 0, 1, error);
    g_autoptr(owned_run) new_run =
        old_run ? invocation_load(invocation, 1, invocation->operand_count - 1, error) : NULL;
    if (new_run && *(const gboolean *)invocation->own) {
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
    .option_groups = OPTIONS_REPORT | OPTIONS_TABLE | OPTIONS_GATE | OPTIONS_ONLY | OPTIONS_TRIAGE |
                     OPTIONS_SOURCES,
    .subject = SUBJECT_DIFF,
    .add_own_options = add_explain_option,
    .free_own_options = g_free,
    .run = run_diff,
};
