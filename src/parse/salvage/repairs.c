#include "parse/salvage/repairs.h"

#include "parse/harness/markers.h"
#include "parse/salvage/broken_verdict.h"
#include "parse/salvage/dashboard.h"
#include "parse/salvage/fragment.h"
#include "parse/salvage/test_name.h"

static const struct marker MESSAGE = {.kind = MARKER_NONE};

void repairs_init(struct repairs *repairs, struct parse_context *context)
{
    *repairs = (struct repairs){0};
    process_init(&repairs->process, context);
}

void repairs_release(struct repairs *repairs)
{
    process_release(&repairs->process);
    ARRAY_RELEASE(repairs->lost);
}

void repairs_settle_stray(struct repairs *repairs)
{
    const struct atom *name = g_steal_pointer(&repairs->stray);
    if (name && fragment_is_pending(&repairs->process)) {
        struct open_tests *tests = &repairs->process.tests;
        open_tests_add(tests, atom_span(name), repairs->stray_line)->has_start_line = true;
    }
}

/* The harness has gone on, so the awaited test had a verdict: a broken one, or one that is lost. */
static void supply_verdict(struct repairs *repairs, uint64_t number)
{
    struct process *process = &repairs->process;
    repairs_settle_stray(repairs);
    const struct open_test *awaited = open_tests_awaited(&process->tests);
    if (!awaited) {
        return;
    }
    struct marker verdict = {.kind = MARKER_NAMELESS_VERDICT};
    if (broken_verdict_find(process, &verdict.status)) {
        struct line line = line_make(span_of(""), number);
        process_read(process, &line, &verdict);
        return;
    }
    bool may_be_none = awaited_is_elided(process, &repairs->landmarks) ||
                       !test_name_is_known(process, open_test_name(awaited));
    lost_verdicts_add(&repairs->lost, process, (struct lost_verdict){awaited->test, may_be_none});
    open_tests_close_all(&process->tests, BY_NEXT_LINE);
}

/* A start line that the catalogue does not know was half of the real one, or one of its steps. */
static bool rename_awaited(struct repairs *repairs, struct span name)
{
    struct open_tests *tests = &repairs->process.tests;
    const struct open_test *awaited = open_tests_awaited(tests);
    if (!awaited || awaited_is_elided(&repairs->process, &repairs->landmarks) ||
        test_name_is_known(&repairs->process, open_test_name(awaited))) {
        return false;
    }
    open_tests_rename(tests, awaited, name);
    return true;
}

void repairs_accept(struct repairs *repairs, const struct line *line, const struct marker *marker,
                    struct span name)
{
    struct span glued = span_between(marker->parts[PART_TEST].data, name.data);
    if (glued.length > 0 && !span_is_word(glued)) {
        struct line message = line_make(glued, line->number);
        process_read(&repairs->process, &message, &MESSAGE);
    }
    struct line clean = {line->text, line->text, line->number};
    struct marker repaired = *marker;
    repaired.parts[PART_TEST] = name;
    if (marker->kind == MARKER_VERDICT) {
        repaired.kind = MARKER_UNANNOUNCED_VERDICT;
        repairs->landmarks.verdict = line->number;
        repairs->stray = NULL; /* the messages since are this test's */
    }
    if (marker->kind == MARKER_START || !rename_awaited(repairs, name)) {
        supply_verdict(repairs, line->number);
    }
    process_read(&repairs->process, &clean, &repaired);
}

void repairs_reject(struct repairs *repairs, const struct line *line, const struct marker *marker)
{
    struct process *process = &repairs->process;
    struct span name = marker->parts[PART_TEST];
    if (marker->kind != MARKER_START || process->tests.in_process ||
        open_tests_awaited(&process->tests) || test_name_is_like_progress(name)) {
        repairs_pass(repairs, line, marker);
        return;
    }
    /* It ends the test before it all the same, since what follows is not that test's. */
    supply_verdict(repairs, line->number);
    open_tests_close_all(&process->tests, BY_NEXT_LINE);
    open_tests_take_loose(&process->tests, NULL);
    repairs->stray = pool_intern(process->context->run->pool, name);
    repairs->stray_line = line->number;
}

/* Someone may have shortened a paste that has no header, or that marks a gap with "...". */
static bool is_shortened(const struct repairs *repairs, struct test_counts said,
                         struct test_counts read)
{
    const struct process *process = &repairs->process;
    size_t first = process->outcome.summaries.tests_counted;
    if (process->execution.tests.count == first || summary_agrees(said, read)) {
        return false;
    }
    if (!process->outcome.began) {
        return said.failed == 0 || read.failed > 0;
    }
    return repairs->landmarks.elision > process->outcome.line && said.failed <= read.failed;
}

static void read_summary(struct repairs *repairs, const struct line *line,
                         const struct marker *summary)
{
    struct process *process = &repairs->process;
    struct test_counts said = summary_counts(summary);
    open_tests_close_all(&process->tests, BY_NEXT_LINE);
    lost_verdicts_settle(&repairs->lost, process, said);
    struct test_counts read = summary_verdicts(&process->outcome.summaries, &process->execution);
    if (!is_shortened(repairs, said, read)) {
        process_read(process, line, summary);
        return;
    }
    summary_warn(process->context, line->number, said, read);
    g_autofree char *text =
        g_strdup_printf("PASSED %zu of %zu tests.", read.passed, read.passed + read.failed);
    struct line shown = line_make(span_of(text), line->number);
    struct marker marker;
    markers_find(process->context->markers, shown.text, &marker);
    process_read(process, &shown, &marker);
}

void repairs_pass(struct repairs *repairs, const struct line *line, const struct marker *marker)
{
    struct process *process = &repairs->process;
    switch (marker->kind) {
    case MARKER_START:
        marker = &MESSAGE;
        break;
    case MARKER_ELISION:
        repairs->landmarks.elision = line->number;
        break;
    case MARKER_VERDICT:
        if (!process->tests.in_process &&
            open_tests_find(&process->tests, marker->parts[PART_TEST])) {
            repairs->landmarks.verdict = line->number;
        }
        break;
    case MARKER_SEED:
    case MARKER_REQUEST:
    case MARKER_DEVICE:
    case MARKER_WORKER:
        repairs->stray = NULL;
        break;
    case MARKER_BRACKETED_START:
        if (process->tests.bracketed) {
            supply_verdict(repairs, line->number);
        }
        break;
    case MARKER_SUB_SUMMARY:
    case MARKER_GROUPS_SUMMARY:
        supply_verdict(repairs, line->number);
        break;
    case MARKER_SUMMARY:
        supply_verdict(repairs, line->number);
        read_summary(repairs, line, marker);
        return;
    default:
        break;
    }
    if (!process->tests.in_process) {
        dashboard_read(process, &repairs->in_metadata, line->text);
    }
    process_read(process, line, marker);
}
