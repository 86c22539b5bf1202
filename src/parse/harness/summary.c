#include "parse/harness/summary.h"

static size_t total_of(struct test_counts counts)
{
    return counts.passed + counts.failed;
}

struct test_counts summary_counts(const struct marker *summary)
{
    size_t count = (size_t)MAX(marker_number(summary, PART_COUNT, 1), 0);
    size_t others = MAX((size_t)MAX(marker_number(summary, PART_TOTAL, 1), 0), count) - count;
    /* Suites outside the harness say "PASSED 3 of 5 tests." when two failed. */
    return summary->status == STATUS_PASS ? (struct test_counts){count, others, 0}
                                          : (struct test_counts){others, count, 0};
}

static struct test_counts count_from(const struct execution *execution, size_t first)
{
    struct test_counts counts = {0};
    for (size_t index = first; index < execution->tests.count; index++) {
        enum status status = execution->tests.items[index]->status;
        counts.passed += status == STATUS_PASS;
        counts.failed += status_is_failing(status);
        counts.skipped += status == STATUS_SKIP;
    }
    return counts;
}

struct test_counts summary_verdicts(const struct summaries *summaries,
                                    const struct execution *execution)
{
    return count_from(execution, summaries->tests_counted);
}

bool summary_agrees(struct test_counts said, struct test_counts read)
{
    return said.failed == read.failed && MAX(total_of(said), 1) == MAX(total_of(read), 1);
}

void summary_warn(const struct parse_context *context, uint64_t line, struct test_counts said,
                  struct test_counts read)
{
    run_warn(context->run,
             "%s:%" PRIu64 ": the summary counts %zu failed of %zu tests, but the verdicts "
             "above it give %zu of %zu",
             context->file->text, line, said.failed, total_of(said), read.failed, total_of(read));
}

/* A verdict that fails a test which the summary counts as passed needs no second failure. */
static const char *find_fault(const struct summaries *summaries, const struct open_tests *tests,
                              struct test_counts said, struct test_counts read)
{
    if (said.failed > read.failed + summaries->counted_twice) {
        return FAULT_UNNAMED;
    }
    /* Where tests have no start lines, on a console or before 2019, not all passes are shown. */
    if (!tests->saw_start_line || summaries->in_groups) {
        return NULL;
    }
    bool lacks_verdicts =
        total_of(said) > MAX(total_of(read) + read.skipped, 1) + summaries->counted_twice;
    bool has_extra_passes = read.passed > said.passed && !summaries->undercounts;
    return lacks_verdicts || has_extra_passes ? "the verdicts do not add up to the summary" : NULL;
}

void summary_check(struct summaries *summaries, const struct open_tests *tests,
                   struct test_counts said, uint64_t line)
{
    struct test_counts read = summary_verdicts(summaries, tests->execution);
    const char *fault = find_fault(summaries, tests, said, read);
    summaries->fault = summaries->fault ? summaries->fault : fault;
    bool is_explained = summaries->undercounts || summaries->in_groups ||
                        (tests->failures_only && said.failed == read.failed);
    bool has_tests = tests->execution->tests.count > summaries->tests_counted;
    if (!summary_agrees(said, read) && (fault || !is_explained) &&
        (has_tests || tests->in_process)) {
        summary_warn(tests->context, line, said, read);
    }
}

void summary_check_parts(struct summaries *summaries, const struct open_tests *tests,
                         const struct marker *summary)
{
    if (summary_counts(summary).failed > 0 && !summaries->fault &&
        count_from(tests->execution, 0).failed == 0) {
        summaries->fault = summary->kind == MARKER_SUB_SUMMARY
                               ? "sub-tests failed, but no test's verdict says so"
                               : FAULT_UNNAMED;
    }
}
