#include "parse/salvage/lost_verdicts.h"

void lost_verdicts_add(struct lost_verdicts *lost, const struct process *process,
                       struct lost_verdict verdict)
{
    if (lost->process_number != process->number) { /* the last one ended with no summary */
        lost->process_number = process->number;
        lost->count = 0;
    }
    (void)ARRAY_PUSH(*lost, verdict);
}

static void drop_uncounted(const struct lost_verdicts *lost, struct process *process)
{
    struct execution *execution = &process->execution;
    size_t next = 0;
    size_t kept = process->outcome.summaries.tests_counted;
    for (size_t index = kept; index < execution->tests.count; index++) {
        struct test *test = execution->tests.items[index];
        bool is_lost = next < lost->count && lost->items[next].test == test;
        bool is_dropped = is_lost && lost->items[next].may_be_none;
        next += is_lost;
        if (is_dropped) {
            run_warn(process->context->run,
                     "%s:%" PRIu64
                     ": %s has no verdict, and by the summary did not fail; passed over",
                     test->file->text, test->line, test->name->text);
            test_release(test);
        } else {
            execution->tests.items[kept++] = test;
        }
    }
    execution->tests.count = kept;
}

static void count_as_passes(const struct lost_verdicts *lost, struct process *process)
{
    ARRAY_EACH(const struct lost_verdict, each, *lost) {
        each->test->status = STATUS_PASS;
        recorder_finish_bystander(&process->tests.held.messages.recorder, each->test);
    }
}

void lost_verdicts_settle(struct lost_verdicts *lost, struct process *process,
                          struct test_counts said)
{
    const struct summaries *summaries = &process->outcome.summaries;
    struct test_counts read = summary_verdicts(summaries, &process->execution);
    bool none_failed = lost->count > 0 && lost->process_number == process->number &&
                       !summaries->undercounts && !summaries->in_groups &&
                       said.failed + lost->count == read.failed;
    /* "PASSED test." proves nothing, since the harness prints it after a skip too. */
    if (none_failed && said.passed == read.passed + lost->count && said.passed + said.failed > 1) {
        count_as_passes(lost, process);
    } else if (none_failed) {
        drop_uncounted(lost, process);
    }
    lost->count = 0;
}
