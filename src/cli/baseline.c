#include "base/printable.h"
#include "cli/cli.h"
#include "load/accept.h"
#include "store/store.h"
#include "view/words.h"

static void warn_of_crashes(struct run *run)
{
    g_autoptr(GString) name = g_string_new(NULL);
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
            if (test->status == STATUS_CRASH) {
                test_append_name(string_clear(name), test);
                run_warn(run, "%s crashed%s", name->str,
                         test->ends_suite ? ", so the baseline lacks any tests after it" : "");
            }
        }
    }
}

static bool save(struct invocation *invocation, const struct save_request *request, GError **error)
{
    g_autoptr(owned_run) run = invocation_load(invocation, 1, invocation->operand_count - 1, error);
    if (!run) {
        return false;
    }
    if (invocation->driver_version) {
        run->driver_version = pool_intern_text(run->pool, invocation->driver_version);
    }
    if (invocation->cts_version) {
        run->cts_version = pool_intern_text(run->pool, invocation->cts_version);
    }
    invocation->progress.activity = "saving";
    if (!store_save(invocation->load.store, request, run, error)) {
        return false;
    }
    progress_stop(&invocation->progress);
    warn_of_crashes(run);
    console_warn_of_run(run, true);
    g_autoptr(GString) line = g_string_new("saved ");
    printable_append(line, span_of(invocation->operands[0]), UNLIMITED);
    struct run_totals totals = run_totals(run);
    words_totals(g_string_append(line, ": "), &totals, run->patterns.count);
    return console_print(g_string_append_c(line, '\n')->str, error);
}

static enum exit_status run_save(struct invocation *invocation, GError **error)
{
    struct save_request request = {invocation->operands[0], invocation->date, invocation->force};
    bool saved = store_check_save(invocation->load.store, &request, error) &&
                 save(invocation, &request, error);
    return saved ? EXIT_CLEAN : EXIT_TROUBLE;
}

static bool tell_acceptance(const char *key, const struct acceptance *result, GError **error)
{
    if (result->migrated) {
        console_note("",
                     "the baseline was brought to format version 2; commit it before branching");
    }
    if (result->kept_absent > 0) {
        g_autofree char *kept = g_strdup_printf(
            "kept %zu that the source lacks; to remove them, name each or give --force",
            result->kept_absent);
        console_note("warning: ", kept);
    }
    g_autoptr(GString) line = g_string_new("accepted into ");
    printable_append(line, span_of(key), UNLIMITED);
    g_string_append_printf(line, ": %zu replaced, %zu added, %zu removed\n", result->replaced,
                           result->added, result->removed);
    return console_print(line->str, error);
}

static enum exit_status run_accept(struct invocation *invocation, GError **error)
{
    struct accept_request request = {.key = invocation->operands[0],
                                     .only = (const char *const *)invocation->only,
                                     .remove_absent = invocation->force,
                                     .any_device = invocation->any_device,
                                     .improved = invocation->improved,
                                     .partial = invocation->partial,
                                     .expectations = invocation->expectations};
    if (!accept_check(&request, &invocation->load, error)) {
        return EXIT_TROUBLE;
    }
    g_autoptr(owned_run) run = invocation_load(invocation, 1, invocation->operand_count - 1, error);
    request.run = run;
    struct acceptance result;
    if (!run || !accept_into_baseline(&request, &invocation->load, &result, error)) {
        return EXIT_TROUBLE;
    }
    progress_stop(&invocation->progress);
    console_warn_of_run(run, false);
    return tell_acceptance(request.key, &result, error) ? EXIT_CLEAN : EXIT_TROUBLE;
}

static char *key_of(const struct store_entry *entry)
{
    g_autofree char *key = g_strdup_printf("%s@%s", entry->driver, entry->revision);
    GString *printable = g_string_new(NULL);
    printable_append(printable, span_of(key), UNLIMITED);
    return g_string_free(printable, FALSE);
}

static void append_listing(GString *out, const struct store_listing *listing)
{
    glong width = 0;
    ARRAY_EACH(const struct store_entry, entry, listing->entries) {
        g_autofree char *key = key_of(entry);
        width = MAX(width, g_utf8_strlen(key, -1));
    }
    ARRAY_EACH(const struct store_entry, entry, listing->entries) {
        g_autofree char *key = key_of(entry);
        g_string_append_printf(out, "%s%*s  ", key, (int)(width - g_utf8_strlen(key, -1)), "");
        printable_append(out, span_take(span_of(entry->date), strlen("YYYY-MM-DD")), UNLIMITED);
        g_string_append_printf(out, "  %5zu tests  %4zu failing%s", entry->totals.tests,
                               entry->totals.by_status[STATUS_FAIL] +
                                   entry->totals.by_status[STATUS_CRASH],
                               *entry->device ? "  " : "");
        printable_append(out, span_of(entry->device), UNLIMITED);
        g_string_append_c(out, '\n');
    }
}

static enum exit_status run_list(struct invocation *invocation, GError **error)
{
    const char *store = invocation->load.store;
    const char *driver = invocation->operand_count ? invocation->operands[0] : NULL;
    struct store_listing listing;
    bool listed =
        store_list(store, driver, &listing, error) && store_listing_count(&listing, error);
    progress_stop(&invocation->progress);
    if (listed && listing.entries.count == 0 && driver) {
        store_fail_unknown(store, driver, driver, error);
        listed = false;
    } else if (listed && listing.entries.count == 0) {
        console_note("no baselines yet in ", store);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    append_listing(text, &listing);
    store_listing_release(&listing);
    return listed && console_print(text->str, error) ? EXIT_CLEAN : EXIT_TROUBLE;
}

static enum exit_status run_remove(struct invocation *invocation, GError **error)
{
    bool removed = store_remove(invocation->load.store, invocation->operands[0], error);
    return removed ? EXIT_CLEAN : EXIT_TROUBLE;
}

const struct command command_baseline_save = {
    .name = "baseline save",
    .operands = "DRIVER@REVISION SOURCE...",
    .summary = "keep a run as a baseline",
    .examples = "Examples:\n"
                "  ctsdiff baseline save pocl@6.0 logs/\n"
                "  ctsdiff baseline save 'NEO 22.34@release/25.1' results.tar.gz --date 2026-03-04",
    .least_operands = 2,
    .most_operands = SIZE_MAX,
    .option_groups = OPTIONS_SAVE | OPTIONS_SOURCES,
    .run = run_save,
};

const struct command command_baseline_accept = {
    .name = "baseline accept",
    .operands = "DRIVER@REVISION SOURCE...",
    .summary = "take chosen or improved tests into a baseline",
    .examples = "Every other line of the baseline stays as it is.\n\n"
                "Examples:\n"
                "  ctsdiff baseline accept acme@main logs/ --improved\n"
                "  ctsdiff baseline accept acme@main logs/ --only basic/loop --only 'printf/*'",
    .least_operands = 2,
    .most_operands = SIZE_MAX,
    .option_groups = OPTIONS_ACCEPT | OPTIONS_ONLY | OPTIONS_SOURCES,
    .run = run_accept,
};

const struct command command_baseline_list = {
    .name = "baseline list",
    .operands = "[DRIVER]",
    .summary = "list baselines, oldest first",
    .examples = "Examples:\n"
                "  ctsdiff baseline list\n"
                "  ctsdiff baseline list pocl --baselines ci/baselines",
    .most_operands = 1,
    .run = run_list,
};

const struct command command_baseline_remove = {
    .name = "baseline remove",
    .operands = "DRIVER@REVISION",
    .summary = "delete a baseline",
    .examples = "Examples:\n"
                "  ctsdiff baseline remove pocl@6.0",
    .least_operands = 1,
    .most_operands = 1,
    .run = run_remove,
};
