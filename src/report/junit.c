/*
 * JUnit XML: one test case per test. Jenkins lists a failure by its message, and GitLab shows only
 * its text, so the text repeats the message.
 */
#include "base/printable.h"
#include "report/digest.h"
#include "report/report.h"

enum {
    LONGEST_TEXT = 200, /* characters of one name, title or example */
    PATTERNS_IN_MESSAGE = 3,
    PATTERNS_IN_TEXT = 20,
    MOST_WARNINGS = 100,
};

enum outcome {
    OUTCOME_FAILURE,
    OUTCOME_ERROR,
    OUTCOME_SKIPPED,
    OUTCOME_PASSED,
    OUTCOME_COUNT,
};

/* A test of a run, or both sides of one in a diff. */
struct entry {
    const struct test *test;
    const struct comparison *comparison; /* NULL in a run */
};

struct writer {
    const struct report *report;
    struct output *output;
    ARRAY(struct entry) entries;
    GHashTable *names; /* a class and a name, to the number of cases that have had them */
};

/* A failure that does not fail the gate is skipped: it must not turn a job red, nor did it pass. */
static enum outcome outcome_of(const struct entry *entry)
{
    const struct comparison *comparison = entry->comparison;
    if (comparison && comparison->gates) {
        return OUTCOME_FAILURE;
    }
    if (comparison) {
        bool passes = g_strcmp0(comparison->new_status, status_name(STATUS_PASS)) == 0;
        return passes ? OUTCOME_PASSED : OUTCOME_SKIPPED;
    }
    static const enum outcome by_status[STATUS_COUNT] = {[STATUS_SKIP] = OUTCOME_SKIPPED,
                                                         [STATUS_PASS] = OUTCOME_PASSED,
                                                         [STATUS_FAIL] = OUTCOME_FAILURE,
                                                         [STATUS_CRASH] = OUTCOME_ERROR};
    return by_status[entry->test->status];
}

static const char *type_of(const struct entry *entry)
{
    return entry->comparison ? change_name(entry->comparison->change)
                             : status_name(entry->test->status);
}

/* All log text passes here: it is cut, and loses the characters that XML 1.0 cannot hold. */
static void append_text(GString *xml, const char *before, const char *text)
{
    if (*text) {
        g_autoptr(GString) printable = g_string_new(NULL);
        printable_append(printable, span_of(text), LONGEST_TEXT);
        g_autofree char *escaped = g_markup_escape_text(printable->str, -1);
        g_string_append(g_string_append(xml, before), escaped);
    }
}

static void append_place(GString *xml, const char *before, const struct atom *file, uint64_t line)
{
    g_autoptr(GString) place = g_string_new(NULL);
    digest_place(place, file, line);
    append_text(xml, before, place->str);
}

static void append_change(GString *xml, const struct comparison *comparison)
{
    const struct test *after = comparison->new_test;
    const char *now = comparison_status(comparison->new_status);
    if (comparison->change != CHANGE_NONE) {
        g_string_append_printf(xml, "%s (%s to %s)", change_name(comparison->change),
                               comparison_status(comparison->old_status), now);
    } else if (after && status_is_failing(after->status)) {
        g_string_append(xml, after->status == STATUS_CRASH ? "still crashing" : "still failing");
    } else {
        g_string_append(xml, now);
    }
}

/* One line: what happened, and the most telling patterns. */
static void append_message(GString *xml, const struct entry *entry, const struct tallies *tallies)
{
    const struct comparison *comparison = entry->comparison;
    g_autoptr(GString) note = g_string_new(NULL);
    if (comparison) {
        append_change(xml, comparison);
        digest_change(note, comparison);
    } else {
        g_string_append(xml, status_name(entry->test->status));
        digest_test(note, entry->test);
    }
    append_text(xml, ": ", note->str);
    const char *separator = note->len ? "; " : ": ";
    if (comparison && comparison->excuse) {
        digest_excuse(g_string_truncate(note, 0), comparison->excuse);
        append_text(xml, "; excused as ", note->str);
        separator = "; ";
    }
    size_t count = tallies->list.count;
    for (size_t index = 0; index < MIN(count, PATTERNS_IN_MESSAGE); index++) {
        const struct tally *tally = &tallies->list.items[index];
        append_text(xml, index > 0 ? "; " : separator, digest_title(tally));
        g_string_append_printf(xml, " (%zu)", tally->count);
    }
    if (count > PATTERNS_IN_MESSAGE) {
        g_string_append_printf(xml, "; and %zu more", count - PATTERNS_IN_MESSAGE);
    }
}

static void append_patterns(GString *xml, const struct tallies *tallies)
{
    size_t count = tallies->list.count;
    size_t rest = tallies->total;
    for (size_t index = 0; index < MIN(count, PATTERNS_IN_TEXT); index++) {
        const struct tally *tally = &tallies->list.items[index];
        g_autoptr(GString) example = g_string_new(NULL);
        digest_example(example, tally);
        g_string_append_printf(xml, "\n%zu x", tally->count);
        append_text(xml, " ", digest_title(tally));
        append_text(xml, tally->count > 1 ? "\n    e.g. " : "\n    ", example->str);
        append_place(xml, "\n    at ", tally->example->file, tally->example->line);
        rest -= tally->count;
    }
    if (count > PATTERNS_IN_TEXT) {
        digest_count(g_string_append(xml, "\nand "), rest, "mismatch", "mismatches");
        digest_count(g_string_append(xml, " in "), count - PATTERNS_IN_TEXT, "more pattern",
                     "more patterns");
    }
}

static struct tallies tallies_of(const struct report *report, const struct entry *entry)
{
    struct tallies tallies = {0};
    if (!entry->comparison) {
        tallies_add_test(&tallies, report->run, entry->test);
    } else if (entry->comparison->change != CHANGE_NONE) {
        tallies_add_comparison(&tallies, report->diff, entry->comparison);
    } else if (entry->comparison->new_test) {
        tallies_add_test(&tallies, report->diff->new_run, entry->comparison->new_test);
    }
    tallies_sort(&tallies);
    return tallies;
}

/* The elements inside a test case; none for a plain pass. */
static void append_result(GString *xml, const struct report *report, const struct entry *entry)
{
    enum outcome outcome = outcome_of(entry);
    struct tallies tallies = tallies_of(report, entry);
    g_autoptr(GString) message = g_string_new(NULL);
    append_message(message, entry, &tallies);
    g_autoptr(GString) text = g_string_new(message->str);
    append_patterns(text, &tallies);
    const struct test *now = entry->comparison ? entry->comparison->new_test : entry->test;
    bool failing = now && status_is_failing(now->status);
    if (failing && tallies.total == 0) {
        append_place(text, "\n    at ", now->file, now->line);
    }
    bool changed = entry->comparison && entry->comparison->change != CHANGE_NONE;
    if (outcome == OUTCOME_SKIPPED) {
        g_string_append_printf(xml, "      <skipped message=\"%s\"/>\n", message->str);
    }
    if (outcome == OUTCOME_FAILURE || outcome == OUTCOME_ERROR) {
        const char *tag = outcome == OUTCOME_ERROR ? "error" : "failure";
        g_string_append_printf(xml, "      <%s type=\"%s\" message=\"%s\">%s</%s>\n", tag,
                               type_of(entry), message->str, text->str, tag);
    } else if (failing || changed || tallies.total > 0) {
        g_string_append_printf(xml, "      <system-out>%s</system-out>\n", text->str);
    }
    tallies_release(&tallies);
}

static void write_case(struct writer *writer, const struct entry *entry, const char *suite)
{
    GString *xml = writer->output->text;
    size_t start = xml->len;
    g_string_append_printf(xml, "    <testcase classname=\"%s\" name=\"", suite);
    append_text(xml, "", entry->test->name->text);
    /* Cutting and escaping can make two names alike, and GitLab would keep only one of them. */
    for (size_t uses = 1; uses > 0;) {
        uses = GPOINTER_TO_SIZE(g_hash_table_lookup(writer->names, xml->str + start));
        g_hash_table_insert(writer->names, g_strdup(xml->str + start), GSIZE_TO_POINTER(uses + 1));
        if (uses > 0) {
            g_string_append_printf(xml, " #%zu", uses + 1);
        }
    }
    g_autoptr(GString) result = g_string_new(NULL);
    append_result(result, writer->report, entry);
    g_string_append_printf(xml, result->len ? "\">\n%s    </testcase>\n" : "\"%s/>\n", result->str);
    output_spill(writer->output);
}

static void append_counts(struct writer *writer, size_t first, size_t end)
{
    size_t counts[OUTCOME_COUNT] = {0};
    for (size_t index = first; index < end; index++) {
        counts[outcome_of(&writer->entries.items[index])]++;
    }
    g_string_append_printf(
        writer->output->text, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\">\n",
        end - first, counts[OUTCOME_FAILURE], counts[OUTCOME_ERROR], counts[OUTCOME_SKIPPED]);
}

static void append_warnings(GString *xml, const struct report *report)
{
    size_t count = report->diff ? report->diff->warnings->len : report->run->warnings.count;
    if (count == 0) {
        return;
    }
    g_string_append(xml, "    <system-err>");
    for (size_t index = 0; index < MIN(count, MOST_WARNINGS); index++) {
        append_text(xml, index > 0 ? "\nwarning: " : "warning: ",
                    report->diff ? report->diff->warnings->pdata[index]
                                 : report->run->warnings.items[index]->text);
    }
    if (count > MOST_WARNINGS) {
        g_string_append_printf(xml, "\nand %zu more", count - MOST_WARNINGS);
    }
    g_string_append(xml, "</system-err>\n");
}

static void write_suite(struct writer *writer, size_t first, size_t end)
{
    GString *xml = writer->output->text;
    g_autoptr(GString) name = g_string_new(NULL);
    g_autoptr(GString) suite = g_string_new(NULL);
    execution_append_name(name, writer->entries.items[first].test->execution);
    append_text(suite, "", name->str);
    g_string_append_printf(xml, "  <testsuite name=\"%s\"", suite->str);
    append_counts(writer, first, end);
    for (size_t index = first; index < end; index++) {
        write_case(writer, &writer->entries.items[index], suite->str);
    }
    if (first == 0) { /* the format has no place for text outside a suite */
        append_warnings(xml, writer->report);
    }
    g_string_append(xml, "  </testsuite>\n");
}

static bool same_suite(const struct entry *a, const struct entry *b)
{
    return a->comparison ? comparison_same_suite(a->comparison, b->comparison)
                         : a->test->execution == b->test->execution;
}

static void find_entries(struct writer *writer)
{
    if (writer->report->diff) {
        ARRAY_EACH(const struct comparison, comparison, writer->report->diff->comparisons) {
            struct entry entry = {comparison_test(comparison), comparison};
            (void)ARRAY_PUSH(writer->entries, entry);
        }
        return;
    }
    ARRAY_EACH(const struct execution, execution, writer->report->run->executions) {
        ARRAY_EACH(const struct test, test, execution->tests) {
            (void)ARRAY_PUSH(writer->entries, ((struct entry){test, NULL}));
        }
    }
}

static bool write_junit(const struct report *report, struct output *output, GError **error)
{
    (void)error;
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct writer writer = {.report = report, .output = output, .names = names};
    find_entries(&writer);
    struct entry *entries = writer.entries.items;
    size_t count = writer.entries.count;
    g_string_append(output->text,
                    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"OpenCL CTS\"");
    append_counts(&writer, 0, count);
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && same_suite(&entries[first], &entries[end])) {
            end++;
        }
        write_suite(&writer, first, end);
    }
    g_string_append(output->text, "</testsuites>\n");
    g_free(entries);
    return true;
}

const struct format format_junit = {"junit", "xml", {write_junit, write_junit, NULL}, false};
