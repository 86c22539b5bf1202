#include "parse/tracker_internal.h"

enum {
    MOST_OPEN_TESTS = 1024 /* keeps matching verdicts to worker threads cheap */
};

void tracker_sync_messages(struct tracker *tracker)
{
    const struct open_test *open = tracker->open.count ? ARRAY_LAST(tracker->open) : NULL;
    bool real = open && (open->origin != ORIGIN_STRAY ||
                         is_known(tracker, atom_span(test_of(tracker, open)->name)));
    tracker->messages.test_name = real ? atom_span(test_of(tracker, open)->name) : span_of("");
    tracker->messages.recorder.unattributed = tracker->open.count > 1;
}

void tracker_set_in_process(struct tracker *tracker, bool in_process)
{
    tracker->in_process = in_process;
    tracker_sync_messages(tracker);
}

void tracker_take_loose(struct tracker *tracker, struct test *test)
{
    struct recorder *recorder = &tracker->messages.recorder;
    messages_end_test(&tracker->messages);
    if (test) {
        recorder_finish_test(recorder, test);
        return;
    }
    /* Inside a suite's process, the driver's compiler is not the toolchain that built it. */
    ARRAY_EACH(const struct mismatch, mismatch, recorder->pending.mismatches) {
        if (mismatch->kind == MISMATCH_DIAGNOSTIC &&
            (!tracker->in_process || !mismatch->tentative)) {
            (void)ARRAY_PUSH(tracker->context->toolchain.mismatches, *mismatch);
            context_count_records(tracker->context, 1);
        }
    }
    recorder_discard(recorder);
}

bool tracker_has_fragment(const struct tracker *tracker)
{
    ARRAY_EACH(const struct mismatch, mismatch, tracker->messages.recorder.pending.mismatches) {
        bool has_cl_code = mismatch->kind == MISMATCH_ERROR && mismatch->actual->length > 0;
        bool has_cts_values =
            mismatch->kind == MISMATCH_VALUE && !mismatch->tentative &&
            (mismatch->case_name->length > 0 || span_contains(atom_span(mismatch->text), "ERROR") ||
             span_contains(atom_span(mismatch->text), " *") ||
             span_contains(atom_span(mismatch->text), "not validate"));
        if (has_cl_code || has_cts_values) {
            return true;
        }
    }
    return false;
}

/* A test with no start line and no verdict is what its rows and messages say. */
static enum status implied_status(const struct test *pending)
{
    enum status status = pending->cases.count > 0 ? STATUS_PASS : STATUS_FAIL;
    ARRAY_EACH(const struct test_case, each, pending->cases) {
        status = MAX(status, each->status);
    }
    return status;
}

static bool ran_before(const struct tracker *tracker, const struct open_test *open)
{
    for (size_t index = 0; index < open->index; index++) {
        if (atom_same(tracker->execution->tests.items[index].name, test_of(tracker, open)->name)) {
            return true;
        }
    }
    return false;
}

static bool was_no_test(const struct tracker *tracker, const struct open_test *open,
                        enum ending ending)
{
    /* The gl suites run their tests again after a summary. */
    return open->origin == ORIGIN_STRAY && open->verdict == VERDICT_NONE &&
           open->index + 1 == tracker->execution->tests.count &&
           !is_known(tracker, atom_span(test_of(tracker, open)->name)) &&
           !tracker_has_fragment(tracker) && !(ending == BY_END && ran_before(tracker, open));
}

static void settle_status(struct tracker *tracker, const struct open_test *open, enum ending ending)
{
    struct test *test = test_of(tracker, open);
    if (open->verdict == VERDICT_NONE && open->origin == ORIGIN_IMPLIED) {
        enum status worst = ending == BY_END ? STATUS_CRASH : STATUS_FAIL;
        test->status = MIN(implied_status(&tracker->messages.recorder.pending), worst);
    } else if (open->verdict == VERDICT_NONE) {
        test->status = ending == BY_END ? STATUS_CRASH : STATUS_FAIL;
    } else if (open->verdict == VERDICT_DOUBTFUL && ending == BY_END &&
               test->status != STATUS_FAIL) {
        test->status = STATUS_CRASH;
    }
    test->ends_suite = test->status == STATUS_CRASH;
}

void tracker_close_test(struct tracker *tracker, struct open_test *open, enum ending ending)
{
    struct test *test = test_of(tracker, open);
    struct recorder *recorder = &tracker->messages.recorder;
    messages_end_test(&tracker->messages);
    if (was_no_test(tracker, open, ending)) {
        test_release(test);
        tracker->execution->tests.count--;
        context_count_records(tracker->context, -1);
        tracker_take_loose(tracker, NULL);
    } else {
        settle_status(tracker, open, ending);
        if (open->verdict == VERDICT_NONE && open->origin == ORIGIN_HARNESS &&
            tracker->first_unjudged == 0) {
            tracker->first_unjudged = open->index + 1;
        }
        if (tracker->open.count == 1 || status_is_failing(test->status)) {
            recorder_finish_test(recorder, test);
        } else { /* what is pending may belong to a test that has yet to fail */
            recorder_finish_bystander(recorder, test);
        }
    }
    *open = *ARRAY_LAST(tracker->open);
    tracker->open.count--;
    tracker_sync_messages(tracker);
}

void tracker_close(struct tracker *tracker, bool at_summary)
{
    while (tracker->open.count > 0) {
        tracker_close_test(tracker, ARRAY_LAST(tracker->open), at_summary ? BY_NEXT_LINE : BY_END);
    }
    tracker->last_judged = tracker->first_unjudged = 0;
}

struct open_test *tracker_open_test(struct tracker *tracker, struct span name, enum origin origin)
{
    bool beside_others = tracker->workers && tracker->open.count > 0;
    if (beside_others && tracker->open.count == 1) {
        struct test *running = test_of(tracker, tracker->open.items);
        messages_end_test(&tracker->messages);
        recorder_move_to(&tracker->messages.recorder, running);
        running->status_only = true;
    } else if (tracker->open.count > 0 &&
               (!tracker->workers || tracker->open.count == MOST_OPEN_TESTS)) {
        tracker_close_test(tracker, tracker->open.items, BY_NEXT_LINE);
    } else if (tracker->open.count == 0 && origin != ORIGIN_IMPLIED) {
        tracker_take_loose(tracker, NULL);
    }
    struct open_test open = {tracker->execution->tests.count, origin, VERDICT_NONE};
    struct test *test = context_add_named(tracker->context, tracker->execution,
                                          pool_add_word(tracker->context->run->pool, name),
                                          STATUS_CRASH, tracker->line);
    test->status_only = beside_others || tracker->failures_only;
    tracker->last_judged = 0;
    (void)ARRAY_PUSH(tracker->open, open);
    tracker_sync_messages(tracker);
    return ARRAY_LAST(tracker->open);
}

static void imply_test(void *owner, struct span name)
{
    struct tracker *tracker = owner;
    const struct open_test *open = tracker->open.items;
    if (tracker->workers ||
        (tracker->messages.test_name.length > 0 &&
         (open->origin != ORIGIN_IMPLIED || span_same(tracker->messages.test_name, name)))) {
        return;
    }
    if (tracker->open.count == 0) {
        tracker_take_loose(tracker, NULL);
    }
    (void)tracker_open_test(tracker, name, ORIGIN_IMPLIED);
}

bool tracker_fail_running(struct tracker *tracker)
{
    if (tracker->open.count == 1 && tracker->open.items->verdict == VERDICT_NONE) {
        test_of(tracker, tracker->open.items)->status = STATUS_FAIL;
        tracker->open.items->verdict = VERDICT_CLEAR;
        return true;
    }
    return tracker->open.count > 1; /* whichever is left without a verdict at the summary */
}

bool tracker_fail_judged(struct tracker *tracker)
{
    if (tracker->last_judged > 0) {
        tracker->execution->tests.items[tracker->last_judged - 1].status = STATUS_FAIL;
    }
    return tracker->last_judged > 0;
}

void tracker_init(struct tracker *tracker, struct parse_context *context,
                  struct execution *execution)
{
    *tracker = (struct tracker){.context = context, .execution = execution};
    messages_init(&tracker->messages, context);
    tracker->messages.imply_test = imply_test;
    tracker->messages.owner = tracker;
}

void tracker_release(struct tracker *tracker)
{
    messages_release(&tracker->messages);
    ARRAY_RELEASE(tracker->open);
}
