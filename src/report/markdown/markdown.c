/* For a pull-request comment or a job summary: the verdict, then folded lists. */
#include "base/printable.h"
#include "report/digest.h"
#include "report/markdown/comment.h"
#include "report/rerun.h"
#include "report/tables.h"

enum {
    PATTERNS_PER_TEST = 5,
    MOST_BLOCKED_NAMES = 8,
};

static void append_place(GString *out, const struct atom *file, uint64_t line)
{
    g_autoptr(GString) place = g_string_new(NULL);
    digest_place(place, file, line);
    comment_code(out, " at ", place->str);
}

static void append_patterns(GString *out, struct tallies *tallies)
{
    tallies_sort(tallies);
    size_t count = tallies->list.count;
    size_t shown = count <= PATTERNS_PER_TEST + 1 ? count : PATTERNS_PER_TEST;
    size_t rest = tallies->total;
    for (size_t index = 0; index < shown; index++) {
        const struct tally *tally = &tallies->list.items[index];
        g_autoptr(GString) example = g_string_new(NULL);
        digest_example(example, tally);
        g_string_append_printf(out, "  - %zu ×", tally->count);
        comment_code(out, " ", digest_title(tally));
        comment_code(out, tally->count > 1 ? ", e.g. " : ": ", example->str);
        append_place(out, tally->example->file, tally->example->line);
        g_string_append_c(out, '\n');
        rest -= tally->count;
    }
    if (shown < count) {
        g_string_append_printf(out, "  - %zu in %zu more patterns\n", rest, count - shown);
    }
}

static GString *begin_line(const struct test *test)
{
    g_autoptr(GString) name = g_string_new(NULL);
    test_append_name(name, test);
    GString *line = g_string_new(NULL);
    comment_code(line, "- ", name->str);
    return line;
}

/* `now` may be NULL. Releases the tallies. */
static void add_line(struct comment *comment, GString *line, const struct test *now,
                     struct tallies *tallies)
{
    if (now && status_is_failing(now->status) && tallies->total == 0) {
        append_place(line, now->file, now->line);
    }
    g_autoptr(GString) details = g_string_new(NULL);
    append_patterns(details, tallies);
    tallies_release(tallies);
    comment_add(comment, g_string_append_c(line, '\n')->str, details->str, 1);
}

static void add_warning(struct comment *comment, const char *warning)
{
    g_autoptr(GString) line = g_string_new("-");
    comment_code(line, " ", warning);
    comment_add(comment, g_string_append_c(line, '\n')->str, "", 1);
}

struct suite_table {
    struct comment *comment;
    GString *header;
};

static void add_suite_row(void *state, const struct cell *cells, size_t count)
{
    struct suite_table *table = state;
    bool is_header = table->header->len == 0;
    g_autoptr(GString) name = g_string_new_len(cells->text.data, (gssize)cells->text.length);
    /* A bar ends a cell even in code, and renderers disagree on how to escape one. */
    g_string_replace(name, "|", "\\x7c", 0);
    g_autoptr(GString) line = g_string_new("|");
    (is_header ? comment_words : comment_code)(line, " ", name->str);
    for (const struct cell *cell = cells + 1; cell < cells + count; cell++) {
        span_append(g_string_append(line, " | "),
                    span_is(cell->text, "0") ? span_of("") : cell->text);
    }
    g_string_append(line, " |\n");
    if (!is_header) {
        comment_add(table->comment, line->str, "", 1);
        return;
    }
    g_string_append_printf(table->header, "%s|---|", line->str);
    for (size_t column = 1; column < count; column++) {
        g_string_append(table->header, "--:|");
    }
    g_string_append_c(table->header, '\n');
    comment_begin(table->comment,
                  (struct comment_section){.title = "Suites", .opening = table->header->str});
}

static void finish_with_suites(struct comment *comment, const struct report *report, GString *out)
{
    g_autoptr(GString) header = g_string_new(NULL);
    struct suite_table table = {comment, header};
    tables_emit_suites(report, &(struct table_sink){add_suite_row, &table});
    comment_finish(comment, out);
}

static void append_run_name(GString *out, const struct run *run)
{
    comment_code(out, "", run->name->text);
    comment_code(out, " on ", run->device->text);
    comment_code(out, ", driver ", run->driver_version->text);
    comment_code(out, ", CTS ", run->cts_version->text);
    g_string_append_c(out, '\n');
}

static void add_tests(struct comment *comment, const struct run *run, enum status status,
                      const char *title)
{
    bool failing = status_is_failing(status);
    comment_begin(comment, (struct comment_section){.title = title, .urgent = failing});
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH(const struct test, test, execution->tests) {
            if (test->status != status || (!failing && test->mismatches.count == 0)) {
                continue;
            }
            g_autoptr(GString) line = begin_line(test);
            g_autoptr(GString) note = g_string_new(NULL);
            digest_test(note, test);
            comment_words(line, ": ", note->str);
            struct tallies tallies = {0};
            tallies_add_test(&tallies, run, test);
            add_line(comment, line, test, &tallies);
        }
    }
}

static bool write_run(const struct report *report, struct output *output, GError **error)
{
    (void)error;
    const struct run *run = report->run;
    digest_run(g_string_append(output->text, "### "), run);
    append_run_name(g_string_append(output->text, "\n\n"), run);
    struct comment comment = {0};
    add_tests(&comment, run, STATUS_CRASH, "Crashing");
    add_tests(&comment, run, STATUS_FAIL, "Failing");
    add_tests(&comment, run, STATUS_PASS, "Passing with mismatches");
    comment_begin(&comment, (struct comment_section){.title = "Warnings", .urgent = true});
    ARRAY_EACH(const struct atom *const, warning, run->warnings) {
        add_warning(&comment, (*warning)->text);
    }
    finish_with_suites(&comment, report, output->text);
    return true;
}

static void add_comparison(struct comment *comment, const struct diff *diff,
                           const struct comparison *comparison)
{
    g_autoptr(GString) line = begin_line(comparison_test(comparison));
    if (g_strcmp0(comparison->old_status, comparison->new_status) != 0) {
        g_string_append_printf(line, " %s → %s", comparison_status(comparison->old_status),
                               comparison_status(comparison->new_status));
    }
    g_autoptr(GString) note = g_string_new(NULL);
    digest_change(note, comparison);
    comment_words(line, ": ", note->str);
    if (comparison->excuse) {
        digest_excuse(g_string_truncate(note, 0), comparison->excuse);
        comment_code(line, ", excused as ", note->str);
    }
    struct tallies tallies = {0};
    tallies_add_comparison(&tallies, diff, comparison);
    add_line(comment, line, comparison->new_test, &tallies);
}

/* The tests that one crash kept from running are one item. */
static void add_blocked(struct comment *comment, const struct comparison *const *blocked,
                        size_t count)
{
    g_autoptr(GString) line = begin_line(blocked[0]->blocker);
    g_string_append_printf(line, " kept %zu tests from running\n", count);
    g_autoptr(GString) names = g_string_new("  -");
    for (size_t index = 0; index < MIN(count, MOST_BLOCKED_NAMES); index++) {
        comment_code(names, index > 0 ? ", " : " ", comparison_test(blocked[index])->name->text);
    }
    if (count > MOST_BLOCKED_NAMES) {
        g_string_append_printf(names, " and %zu more", count - MOST_BLOCKED_NAMES);
    }
    comment_add(comment, line->str, g_string_append_c(names, '\n')->str, count);
}

static void add_change(struct comment *comment, const struct diff *diff, enum change change,
                       bool gates)
{
    ARRAY(const struct comparison *) found = {0};
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        if (comparison->change == change && comparison->gates == gates && !comparison->excuse) {
            (void)ARRAY_PUSH(found, comparison);
        }
    }
    comment_begin(comment,
                  (struct comment_section){.title = digest_change_title(change), .urgent = gates});
    for (size_t first = 0, end = 1; first < found.count; first = end++) {
        const struct test *blocker = found.items[first]->blocker;
        while (blocker && end < found.count && found.items[end]->blocker == blocker) {
            end++;
        }
        if (end - first > 1) {
            add_blocked(comment, found.items + first, end - first);
        } else {
            add_comparison(comment, diff, found.items[first]);
        }
    }
    ARRAY_RELEASE(found);
}

/* A command is one line that starts with a program, so it cannot close the fence. */
static void add_rerun(struct comment *comment, const struct diff *diff)
{
    comment_begin(comment,
                  (struct comment_section){
                      .title = "Rerun", .opening = "```sh\n", .closing = "```\n", .urgent = true});
    g_autoptr(GPtrArray) commands = rerun_commands(diff);
    for (guint index = 0; index < commands->len; index++) {
        g_autoptr(GString) line = g_string_new(NULL);
        printable_append(line, span_of(commands->pdata[index]), UNLIMITED);
        comment_add(comment, g_string_append_c(line, '\n')->str, "", 1);
    }
}

/* What the gate lets through although a reviewer should know of it. */
static void add_caveats(struct comment *comment, const struct diff *diff)
{
    comment_begin(comment, (struct comment_section){.title = "Excused", .urgent = true});
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        if (comparison->excuse) {
            add_comparison(comment, diff, comparison);
        }
    }
    comment_begin(comment, (struct comment_section){.title = "Still crashing", .urgent = true});
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        if (comparison_is_persisting_crash(comparison)) {
            add_comparison(comment, diff, comparison);
        }
    }
    comment_begin(comment, (struct comment_section){.title = "Warnings", .urgent = true});
    for (guint index = 0; index < diff->warnings->len; index++) {
        add_warning(comment, diff->warnings->pdata[index]);
    }
}

static bool write_diff(const struct report *report, struct output *output, GError **error)
{
    (void)error;
    const struct diff *diff = report->diff;
    digest_verdict(g_string_append(output->text, "### "), diff);
    append_run_name(g_string_append(output->text, "\n\n- Old: "), diff->old_run);
    append_run_name(g_string_append(output->text, "- New: "), diff->new_run);
    struct comment comment = {0};
    for (enum change change = CHANGE_REGRESSED; change < CHANGE_NONE; change++) {
        add_change(&comment, diff, change, true);
    }
    add_rerun(&comment, diff);
    add_caveats(&comment, diff);
    for (enum change change = CHANGE_REGRESSED; change < CHANGE_NONE; change++) {
        add_change(&comment, diff, change, false);
    }
    finish_with_suites(&comment, report, output->text);
    return true;
}

const struct format format_markdown = {
    "markdown", "md markdown", {write_run, write_diff, NULL}, false};
