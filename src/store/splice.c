#include "store/splice.h"

struct splicer {
    struct baseline_writer writer;
    struct span rest; /* of the old text */
    uint64_t line;    /* the number of its first line */
    struct span held; /* lines that are read but not written, as a new suite may go before them */
    const struct test *newest; /* the last test that was written under a new suite's line */
};

static uint64_t line_of(const struct splice *splice)
{
    return splice->anchor ? splice->anchor->stored_line : UINT64_MAX;
}

static int by_place(const void *left, const void *right)
{
    const struct splice *a = left;
    const struct splice *b = right;
    int order = ORDER(line_of(a), line_of(b));
    order = order ? order : ORDER(a->kind, b->kind);
    return order ? order : ORDER(a->order, b->order);
}

/* Moves one line from `rest` to `held`. */
static struct span hold_line(struct splicer *splicer)
{
    size_t end = span_find(splicer->rest, "\n");
    struct span line = span_take(splicer->rest, end == SPAN_NOT_FOUND ? end : end + 1);
    splicer->rest = span_drop(splicer->rest, line.length);
    splicer->held.length += line.length;
    splicer->line++;
    return line;
}

static bool is_test_end(struct span line)
{
    return span_starts(span_trim(line), BASELINE_TEST_END);
}

static void write_held(struct splicer *splicer)
{
    span_append(splicer->writer.output->text, splicer->held);
    output_spill(splicer->writer.output);
    splicer->held = span_take(splicer->rest, 0);
    splicer->newest = NULL;
}

/* Blank lines may stand above it. */
static void copy_header(struct splicer *splicer)
{
    while (splicer->rest.length > 0 && !span_contains(hold_line(splicer), "{")) {
    }
    write_held(splicer);
}

/* Copies whole tests. A suite's line or the trailer behind the last of them stays held. */
static void copy_until(struct splicer *splicer, uint64_t line)
{
    while (splicer->line < line && splicer->rest.length > 0) {
        if (is_test_end(hold_line(splicer))) {
            write_held(splicer);
        }
    }
}

static void pass_test(struct splicer *splicer, bool keep)
{
    while (splicer->rest.length > 0 && !is_test_end(hold_line(splicer))) {
    }
    splicer->held.length = keep ? splicer->held.length : 0;
    write_held(splicer);
}

/* Only a failure is looked up in its log, and a passing test's file would be a needless change. */
static void write_test(struct splicer *splicer, const struct test *test,
                       const struct atom *suite_file)
{
    bool needs_file = status_is_failing(test->status) || test->mismatches.count > 0;
    baseline_write_test(&splicer->writer, test, needs_file ? suite_file : test->file);
}

static void write_in_new_suite(struct splicer *splicer, const struct test *test)
{
    const struct test *newest = splicer->newest;
    if (!newest || newest->execution != test->execution ||
        !test_origin_same(newest->origin, test->origin)) {
        baseline_write_suite(&splicer->writer, test);
    }
    baseline_write_test(&splicer->writer, test, test->execution->file);
    splicer->newest = test;
}

static void apply(struct splicer *splicer, const struct splice *splice)
{
    copy_until(splicer, line_of(splice));
    if (splice->kind == SPLICE_NEW_SUITE) {
        write_in_new_suite(splicer, splice->test);
        return;
    }
    write_held(splicer);
    if (splice->kind != SPLICE_BEFORE && splicer->line == line_of(splice)) {
        pass_test(splicer, splice->kind == SPLICE_AFTER);
    }
    if (splice->test) {
        write_test(splicer, splice->test, splice->anchor->execution->file);
    }
}

void splice_write(struct span text, const struct atom *rules, struct splices splices,
                  struct output *output)
{
    struct splicer splicer = {.writer = {output, jsonw_make(output->text), rules, NULL},
                              .rest = text,
                              .line = 1,
                              .held = span_take(text, 0)};
    copy_header(&splicer);
    ARRAY_SORT(splices, by_place);
    ARRAY_EACH(const struct splice, splice, splices) {
        apply(&splicer, splice);
    }
    copy_until(&splicer, UINT64_MAX);
    write_held(&splicer);
    jsonw_release(&splicer.writer.json);
}
