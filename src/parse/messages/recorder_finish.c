/* Hands what the recorder has to a test, keeping what suits the test's final status. */
#include "model/details.h"
#include "model/reading.h"
#include "parse/messages/recorder.h"

void recorder_move_to(struct recorder *recorder, struct test *test)
{
    struct test *pending = &recorder->pending;
    if (!test_has_records(test)) {
        test_release(test);
        test->cases = pending->cases;
        test->mismatches = pending->mismatches;
    } else {
        test_take_records(test, pending);
    }
    *pending = (struct test){0};
    recorder_close_case(recorder);
}

static void forget_lines(struct recorder *recorder)
{
    recorder->tail_count = 0;
    recorder->noise_rule = 0;
    excerpt_clear(&recorder->excerpt);
    unread_lines_clear(&recorder->unread_lines);
}

void recorder_discard(struct recorder *recorder)
{
    struct test *pending = &recorder->pending;
    context_count_records(recorder->context,
                          -(int64_t)(pending->cases.count + pending->mismatches.count));
    pending->cases.count = pending->mismatches.count = 0;
    forget_lines(recorder);
    recorder_close_case(recorder);
}

static void add_tail(struct recorder *recorder)
{
    recorder_close_case(recorder);
    recorder->rule = RULES_FIRST_REVISION;
    for (size_t index = recorder->tail_count - MIN(recorder->tail_count, TAIL_LINES);
         index < recorder->tail_count; index++) {
        const struct kept_line *line = &recorder->tail[index % TAIL_LINES];
        struct span text = {line->text, line->length};
        recorder_add(recorder, &(struct finding){.kind = MISMATCH_ERROR,
                                                 .field = text,
                                                 .mask_field = true,
                                                 .text = text,
                                                 .line = line->number,
                                                 .anonymous = true});
    }
}

/* A compiler's warning is none. */
static bool is_reason(const struct mismatch *mismatch)
{
    return !mismatch->anonymous || mismatch->kind != MISMATCH_DIAGNOSTIC;
}

static bool has_reason(const struct test *test)
{
    ARRAY_EACH(const struct mismatch, mismatch, test->mismatches) {
        if (is_reason(mismatch)) {
            return true;
        }
    }
    return false;
}

bool recorder_explains_failure(struct recorder *recorder)
{
    const struct test_case *open = recorder_case(recorder);
    if (open ? open->status != STATUS_FAIL : recorder->open_case->len > 0) {
        return false;
    }
    /* The kernel's line may come earlier in one run and later in the next. */
    ARRAY_EACH(const struct mismatch, mismatch, recorder->pending.mismatches) {
        if (is_reason(mismatch) && !mismatch_is_from_kernel(mismatch)) {
            return true;
        }
    }
    return false;
}

static void settle_cases(struct test *test, bool last_was_open)
{
    ARRAY_EACH(struct test_case, each, test->cases) {
        bool cut_off =
            test->status == STATUS_CRASH && last_was_open && each == ARRAY_LAST(test->cases);
        if (cut_off && (each->status == STATUS_CRASH || each->max_ulp->length == 0)) {
            each->status = each->status == STATUS_FAIL ? STATUS_FAIL : STATUS_CRASH;
        } else if (status_is_failing(each->status)) {
            each->status = status_is_failing(test->status) ? STATUS_FAIL : STATUS_PASS;
        }
    }
    /* Old printf tests have one case each and print no reason. */
    if (test->cases.count == 1 && test->status == STATUS_FAIL && !has_reason(test)) {
        test->cases.items[0].status = STATUS_FAIL;
    }
    test_merge_cases(test);
}

static void drop_tentative(struct recorder *recorder, struct test *test)
{
    size_t before = test->mismatches.count + test->cases.count;
    size_t kept = 0;
    ARRAY_EACH(const struct mismatch, mismatch, test->mismatches) {
        if (!mismatch->tentative) {
            test->mismatches.items[kept++] = *mismatch;
        }
    }
    test->mismatches.count = kept;
    kept = 0;
    ARRAY_EACH(const struct test_case, each, test->cases) {
        if (each->in_every_run) {
            test->cases.items[kept++] = *each;
        }
    }
    test->cases.count = kept;
    context_count_records(recorder->context,
                          -(int64_t)(before - test->mismatches.count - test->cases.count));
    if (test->mismatches.count == 0) {
        ARRAY_RELEASE(test->mismatches);
        return;
    }
    const struct mismatch *first = test->mismatches.items;
    run_warn(recorder->context->run, "%s:%" PRIu64 ": %s did not fail, yet it reports: %s",
             first->file->text, first->line, test->name->text, first->text->text);
}

static void explain_failure(struct recorder *recorder, struct test *test)
{
    struct pool *pool = recorder->context->run->pool;
    excerpt_give(&recorder->excerpt, test, pool);
    unread_lines_give(&recorder->unread_lines, test, pool);
    if (!has_reason(test)) {
        add_tail(recorder);
        recorder_move_to(recorder, test);
    }
}

void recorder_finish_test(struct recorder *recorder, struct test *test)
{
    bool case_was_open = recorder->case_name != NULL;
    if (test->status == STATUS_PASS && !test_has_records(test) &&
        !test_has_records(&recorder->pending)) {
        recorder_discard(recorder);
        return;
    }
    recorder_move_to(recorder, test);
    settle_cases(test, case_was_open);
    if (!status_is_failing(test->status)) {
        drop_tentative(recorder, test);
    } else {
        explain_failure(recorder, test);
    }
    forget_lines(recorder);
}

void recorder_finish_bystander(struct recorder *recorder, struct test *test)
{
    settle_cases(test, false);
    drop_tentative(recorder, test);
}
