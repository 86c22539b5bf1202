#include "parse/salvage/belief.h"

#include "parse/harness/verdicts.h"
#include "parse/salvage/test_name.h"

static struct claim claim_if(bool holds, enum belief belief, struct span name)
{
    return (struct claim){holds ? belief : BELIEF_NO, name};
}

static bool is_indented(const struct process *process, const struct line *line)
{
    return process->tests.in_process && line->raw.data != line->text.data;
}

/*
 * With worker threads, another thread's unfinished line may stand before a start line. Only in a
 * suite that the catalogue knows can that be told from "Testing local kernel...".
 */
static struct claim believe_glued_start(const struct process *process, struct span before_dots)
{
    const struct execution *execution = &process->execution;
    struct span name = test_name_last_word(before_dots);
    struct span glued = span_take(before_dots, before_dots.length - name.length);
    return claim_if(execution->tests.count > 0 && !span_ends(glued, "Testing ") &&
                        test_name_is_known(process, atom_span(execution->tests.items[0]->name)) &&
                        test_name_is_sibling(process, name),
                    BELIEF_YES, name);
}

struct claim believe_start(const struct process *process, const struct landmarks *landmarks,
                           const struct line *line, struct span before_dots)
{
    const struct open_tests *tests = &process->tests;
    struct span name = before_dots;
    if (!is_test_name(name)) {
        return tests->workers ? believe_glued_start(process, before_dots) : (struct claim){0};
    }
    if (is_indented(process, line)) {
        return (struct claim){0};
    }
    /* The basic suite announces its steps with a blank after the dots, as in "test_add... ". */
    bool is_step = is_blank(span_last(line->raw)) && !test_name_is_sibling(process, name);
    if (open_tests_awaited(tests) && !process->outcome.summaries.in_groups) {
        return claim_if(!is_step || awaited_is_elided(process, landmarks), BELIEF_PERHAPS, name);
    }
    /* A watcher times the tests as they run, and checks their names itself. */
    if (test_name_is_like_progress(name) && !process->context->watcher) {
        return (struct claim){BELIEF_PERHAPS, name};
    }
    if (tests->workers && tests->open.count > 0) {
        bool is_foreign = test_name_is_known(process, name) && !test_name_is_sibling(process, name);
        return claim_if(!is_step && !is_foreign, BELIEF_YES, name);
    }
    /* Outside a process it may be any program's "cleanup...". */
    bool is_sure = process->tests.in_process || test_name_is_known(process, name) ||
                   (landmarks->verdict > 0 && line->number == landmarks->verdict + 1);
    return (struct claim){is_sure ? BELIEF_YES : BELIEF_PERHAPS, name};
}

/* Another test's verdict interrupts one whose own start line may have been no such thing. */
static struct claim believe_interruption(const struct process *process, struct span name)
{
    struct span running = open_test_name(process->tests.open.items);
    bool is_own = span_ends_with(running, name); /* its verdict, or the end of a broken one */
    if (is_own || !test_name_is_sibling(process, name)) {
        return (struct claim){0};
    }
    bool is_unsure = !process->tests.in_process || !test_name_is_known(process, running);
    return claim_if(is_unsure, BELIEF_PERHAPS, name);
}

struct claim believe_verdict(const struct process *process, const struct landmarks *landmarks,
                             const struct line *line, const struct marker *verdict)
{
    const struct open_tests *tests = &process->tests;
    struct span before = verdict->parts[PART_TEST];
    if (open_tests_awaited(tests) && !awaited_is_elided(process, landmarks)) {
        return is_indented(process, line) ? (struct claim){0}
                                          : believe_interruption(process, before);
    }
    const struct open_test *open = open_tests_find(tests, before);
    if ((open && open_test_name(open).length == before.length) || is_indented(process, line)) {
        return (struct claim){0};
    }
    bool is_name = is_test_name(before);
    if (tests->workers) {
        return claim_if(is_name && test_name_is_sibling(process, before), BELIEF_YES, before);
    }
    if (is_name && (tests->failures_only || test_name_is_known(process, before))) {
        return (struct claim){BELIEF_YES, before};
    }
    if (open) {
        return (struct claim){0};
    }
    struct span name = test_name_glued(process->context->catalogue, before, verdict->status);
    if (name.length > 0) {
        return (struct claim){BELIEF_YES, name};
    }
    /* It may be of a test that the catalogue lacks, or some tool's "BUILD FAILED" or "lint passed".
     */
    return claim_if(is_name && (verdict->status == STATUS_FAIL || process->tests.in_process),
                    BELIEF_PERHAPS, before);
}
