#include "runner/check.h"
#include "cli/cli.h"

static char **make_cells(const struct checked_row *row)
{
    g_autofree char *tests = g_strdup_printf("%zu", row->tests);
    char *cells[] = {row->source->title,
                     (char *)row_state_name(row->state),
                     row->suite,
                     row->source->command,
                     tests,
                     row->note->str,
                     NULL};
    return g_strdupv(cells);
}

/* It never says "conformant": only Khronos can. */
static char *make_verdict(const struct check *check, const struct run *run, bool passed)
{
    GString *text = g_string_new(passed ? "PASS: " : "FAIL: ");
    g_string_append_printf(text, "%zu of %zu rows pass", check->by_state[ROW_PASS],
                           check->rows.count);
    for (enum list_row_state state = ROW_FAIL; state <= ROW_MISSING; state++) {
        if (check->by_state[state] > 0) {
            g_string_append_printf(text, ", %zu %s", check->by_state[state], row_state_name(state));
        }
    }
    if (run->unfinished->length > 0) {
        g_string_append(text, "; the run is unfinished");
    } else if (run->missing_shards->length > 0) {
        g_string_append(text, "; shards are missing");
    }
    return g_string_free(text, FALSE);
}

static enum exit_status report(struct invocation *invocation, const struct check *check,
                               const struct run *run, GError **error)
{
    bool passed = check->by_state[ROW_PASS] == check->rows.count && run->unfinished->length == 0 &&
                  run->missing_shards->length == 0;
    g_autofree char *title =
        g_strdup_printf("%s against %s", run->name->text, invocation->operands[0]);
    g_autofree char *verdict = make_verdict(check, run, passed);
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    ARRAY_EACH(const struct checked_row, row, check->rows) {
        g_ptr_array_add(rows, make_cells(row));
    }
    g_autoptr(GPtrArray) warnings = g_ptr_array_new();
    ARRAY_EACH(const struct atom *const, warning, run->warnings) {
        g_ptr_array_add(warnings, (gpointer)(*warning)->text);
    }
    struct listing listing = {.format = "ctsdiff-check",
                              .title = title,
                              .verdict = verdict,
                              .passed = passed,
                              .columns = "title state suite command tests# note",
                              .states = "fail incomplete missing pass",
                              .rows = rows,
                              .warnings = warnings};
    progress_stop(&invocation->progress);
    console_warn_of_run(run, invocation->all);
    if (!reports_write(invocation, (struct report){.listing = &listing}, error)) {
        return EXIT_TROUBLE;
    }
    return passed ? EXIT_CLEAN : EXIT_REGRESSION;
}

static enum exit_status check_sources(struct invocation *invocation, const struct list *list,
                                      GError **error)
{
    const char *device_type = list_device_type(g_getenv("CL_DEVICE_TYPE"), error);
    g_autoptr(owned_run) run =
        device_type ? invocation_load(invocation, 1, invocation->operand_count - 1, error) : NULL;
    if (!run) {
        return EXIT_TROUBLE;
    }
    struct check check = check_list(list, run, device_type);
    enum exit_status status = EXIT_TROUBLE;
    if (check.rows.count > 0) {
        status = report(invocation, &check, run, error);
    } else {
        (void)list_fail_other_types(list, error);
    }
    check_release(&check);
    return status;
}

static enum exit_status run_check(struct invocation *invocation, GError **error)
{
    inputs_note(&invocation->inputs, invocation->operands[0]);
    struct list list;
    enum exit_status status = EXIT_TROUBLE;
    if (list_read(&list, invocation->operands[0], error)) {
        status = check_sources(invocation, &list, error);
    }
    list_release(&list);
    return status;
}

const struct command command_check = {
    .name = "check",
    .operands = "LIST.csv SOURCE...",
    .summary = "show how far a run is from a test list",
    .examples = "A row is pass, fail, incomplete or missing. Exit status: 0 all pass, 1 not all, 2 "
                "trouble.\n\n"
                "Examples:\n"
                "  ctsdiff check cts/opencl_conformance_tests_full.csv out/\n"
                "  ctsdiff check full.csv opencl_conformance_results.log -o rows.csv",
    .least_operands = 2,
    .most_operands = SIZE_MAX,
    .option_groups = OPTIONS_REPORT | OPTIONS_SOURCES,
    .subject = SUBJECT_LISTING,
    .run = run_check,
};
