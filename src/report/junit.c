/*
 * JUnit XML: one test case per test. Jenkins lists a failure by its message, and GitLab shows only
 * its text, so the text repeats the message.
 */
#include "report/report.h"
#include "view/item.h"
#include "view/notes.h"
#include "view/outcome.h"

enum {
    LONGEST_TEXT = 200, /* characters of one name, title or example */
    LONGEST_NOTE = 600,
    PATTERNS_IN_MESSAGE = 3,
    PATTERNS_IN_TEXT = 20,
    MOST_WARNINGS = 100,
};

/* All log text passes here: it is cut, and loses the characters that XML 1.0 cannot hold. */
static void append_long_text(GString *xml, const char *before, const char *text, size_t most)
{
    if (text && *text) {
        report_append_markup(g_string_append(xml, before), text, most);
    }
}

static void append_text(GString *xml, const char *before, const char *text)
{
    append_long_text(xml, before, text, LONGEST_TEXT);
}

static void append_message(GString *xml, const struct item *item)
{
    append_text(xml, ": ", item->note);
    append_text(xml, "; ", item->remark);
    for (size_t index = 0; index < MIN(item->details.count, PATTERNS_IN_MESSAGE); index++) {
        bool is_first = index == 0 && !*item->note && !*item->remark;
        append_text(xml, is_first ? ": " : "; ", item->details.items[index].title);
        g_string_append_printf(xml, " (%zu)", item->details.items[index].count);
    }
    g_string_append(xml, item->details.count > PATTERNS_IN_MESSAGE ? "; ..." : "");
}

static void append_details(GString *xml, const struct entry *entry, const struct item *item)
{
    g_autoptr(GPtrArray) causes = entry_list_causes(entry);
    for (guint index = 0; index < causes->len; index++) {
        append_text(xml, "\ncause ", causes->pdata[index]);
    }
    append_text(xml, "\n", item->link);
    append_text(xml, "\n    at ", item->details.count > 0 ? NULL : item->place);
    ARRAY_EACH(const struct detail, detail, item->details) {
        g_string_append_printf(xml, "\n%zu x", detail->count);
        append_text(xml, " ", detail->title);
        append_text(xml, "\n    ", detail->example);
        append_text(xml, "\n    at ", detail->place);
    }
}

/* The message and the text are escaped already. */
static void append_problem(GString *xml, enum ci_outcome outcome, const char *type,
                           const char *message, const char *text)
{
    const char *tag = outcome == CI_ERROR ? "error" : "failure";
    g_string_append_printf(xml, "      <%s type=\"%s\" message=\"%s\">%s</%s>\n", tag, type,
                           message, text, tag);
}

/* The elements inside a test case; none for a plain pass. */
static void append_result(GString *xml, const struct view *view, const struct entry *entry)
{
    struct test_outcome result = entry_outcome(entry);
    enum ci_outcome outcome = result.outcome;
    struct item item =
        item_of_entry(view, entry, (struct brevity){PATTERNS_IN_TEXT, LONGEST_TEXT / 2});
    g_autoptr(GString) message = g_string_new(entry_outcome_text(view, entry));
    append_message(message, &item);
    g_autoptr(GString) text = g_string_new(message->str);
    append_details(text, entry, &item);
    if (outcome == CI_SKIPPED) {
        g_string_append_printf(xml, "      <skipped message=\"%s\"/>\n", message->str);
    }
    if (outcome == CI_FAILURE || outcome == CI_ERROR) {
        append_problem(xml, outcome, result.type, message->str, text->str);
    } else if (text->len > message->len || result.changed) {
        g_string_append_printf(xml, "      <system-out>%s</system-out>\n", text->str);
    }
    item_release(&item);
}

static void append_time(GString *xml, double seconds)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (seconds >= 0) {
        g_string_append_printf(xml, " time=\"%s\"",
                               g_ascii_formatd(digits, sizeof digits, "%.3f", seconds));
    }
}

/* `names` counts the cases that have had a class and a name. */
static void append_case(GString *xml, const struct view *view, const struct entry *entry,
                        const char *suite, GHashTable *names)
{
    size_t start = xml->len;
    g_string_append_printf(xml, "    <testcase classname=\"%s\" name=\"", suite);
    append_text(xml, "", entry_test_name(entry));
    /* Cutting and escaping can make two names alike, and GitLab would keep only one of them. */
    for (size_t uses = 1; uses > 0;) {
        uses = GPOINTER_TO_SIZE(g_hash_table_lookup(names, xml->str + start));
        g_hash_table_insert(names, g_strdup(xml->str + start), GSIZE_TO_POINTER(uses + 1));
        if (uses > 0) {
            g_string_append_printf(xml, " #%zu", uses + 1);
        }
    }
    append_time(g_string_append_c(xml, '"'), entry_outcome(entry).seconds);
    g_autoptr(GString) result = g_string_new(NULL);
    append_result(result, view, entry);
    g_string_append_printf(xml, result->len ? ">\n%s    </testcase>\n" : "%s/>\n", result->str);
}

/* The entries from `first` up to `end`, and the case of the gate unless that passes. */
static void append_counts(GString *xml, const struct view *view, size_t first, size_t end,
                          enum ci_outcome of_gate)
{
    size_t counts[CI_OUTCOME_COUNT] = {0};
    counts[of_gate]++;
    double seconds = -1;
    for (size_t index = first; index < end; index++) {
        struct test_outcome result = entry_outcome(&view->entries.items[index]);
        counts[result.outcome]++;
        seconds = result.seconds >= 0 ? MAX(seconds, 0) + result.seconds : seconds;
    }
    g_string_append_printf(xml, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\"",
                           end - first + (of_gate != CI_PASSED), counts[CI_FAILURE],
                           counts[CI_ERROR], counts[CI_SKIPPED]);
    append_time(xml, seconds);
    g_string_append(xml, ">\n");
}

static void append_warnings(GString *xml, const struct view *view)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_text(text, "\nnote: narrowed by ", view->scope);
    ARRAY_EACH(const char *const, notice, view->notices) {
        append_long_text(text, "\nnote: ", *notice, LONGEST_NOTE);
    }
    ARRAY_EACH(const char *const, remark, view->gate_remarks) {
        append_long_text(text, "\nnote: ", *remark, LONGEST_NOTE);
    }
    append_text(text, "\nnote: ", view->slower_line);
    for (size_t index = 0; index < MIN(view->warnings.count, MOST_WARNINGS); index++) {
        append_text(text, "\nwarning: ", view->warnings.items[index]);
    }
    if (view->warnings.count > MOST_WARNINGS) {
        g_string_append_printf(text, "\nand %zu more", view->warnings.count - MOST_WARNINGS);
    }
    if (text->len > 0) {
        g_string_append_printf(xml, "    <system-err>%s</system-err>\n", text->str + 1);
    }
}

/* A CI system knows only test cases, so it takes one to keep such a diff from looking green. */
static void append_gate(GString *xml, const struct view *view, struct gate_outcome gate)
{
    g_autoptr(GString) message = g_string_new(NULL);
    append_long_text(message, "", gate.message, LONGEST_NOTE);
    append_counts(g_string_append(xml, "  <testsuite name=\"ctsdiff\""), view, 0, 0, gate.outcome);
    g_string_append(xml, "    <testcase classname=\"ctsdiff\" name=\"gate\">\n");
    append_problem(xml, gate.outcome, gate.type, message->str, message->str);
    g_string_append(xml, "    </testcase>\n  </testsuite>\n");
}

static bool write_junit(const struct view *view, struct output *output, GError **error)
{
    (void)error;
    GString *xml = output->text;
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const struct entry *entries = view->entries.items;
    size_t count = view->entries.count;
    g_string_append(xml,
                    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"OpenCL CTS\"");
    struct gate_outcome gate = view_gate_outcome(view);
    append_counts(xml, view, 0, count, gate.outcome);
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && entry_same_suite(&entries[first], &entries[end])) {
            end++;
        }
        g_autoptr(GString) suite = g_string_new(NULL);
        append_text(suite, "", entry_suite_name(view, &entries[first]));
        g_string_append_printf(xml, "  <testsuite name=\"%s\"", suite->str);
        append_counts(xml, view, first, end, CI_PASSED);
        for (size_t index = first; index < end; index++) {
            append_case(xml, view, &entries[index], suite->str, names);
            output_spill(output);
        }
        if (first == 0) { /* the format has no place for text outside a suite */
            append_warnings(xml, view);
        }
        g_string_append(xml, "  </testsuite>\n");
    }
    if (gate.outcome != CI_PASSED) {
        append_gate(xml, view, gate);
    }
    g_string_append(xml, "</testsuites>\n");
    return true;
}

const struct format format_junit = {"junit", "xml", RUNS_AND_DIFFS, .write = write_junit};
