#include "parse/recorder.h"

#include "model/details.h"
#include "model/mask.h"

enum {
    HEADING_DISTANCE = 3 /* lines between a heading and the values that it announces */
};

void recorder_init(struct recorder *recorder, struct parse_context *context)
{
    *recorder = (struct recorder){.context = context,
                                  .empty = pool_empty(context->run->pool),
                                  .open_case = g_string_new(NULL),
                                  .details = g_string_new(NULL),
                                  .scratch = g_string_new(NULL)};
}

void recorder_release(struct recorder *recorder)
{
    test_release(&recorder->pending);
    g_string_free(recorder->open_case, TRUE);
    g_string_free(recorder->details, TRUE);
    g_string_free(recorder->scratch, TRUE);
}

static const struct atom *intern(struct recorder *recorder, struct span text)
{
    return text.length ? pool_intern(recorder->context->run->pool, span_take(text, LONGEST_TEXT))
                       : recorder->empty;
}

void recorder_detail(struct recorder *recorder, const char *key, struct span value)
{
    details_append(recorder->details, key, span_take(value, TAIL_WIDTH));
}

static void list_case(struct recorder *recorder, struct span name, enum status status, bool fixed)
{
    struct test_case listed = {intern(recorder, name), recorder->empty, status, fixed};
    recorder->case_name = ARRAY_PUSH(recorder->pending.cases, listed)->name;
    context_count_records(recorder->context, 1);
}

struct test_case *recorder_case(struct recorder *recorder)
{
    return recorder->case_name ? ARRAY_LAST(recorder->pending.cases) : NULL;
}

void recorder_add(struct recorder *recorder, const struct finding *finding)
{
    bool anonymous = finding->anonymous || recorder->unattributed;
    if (recorder->unattributed) {
        recorder_detail(recorder, "attributed", span_of("no"));
    }
    if (!anonymous && recorder->case_name) {
        recorder_case(recorder)->status = STATUS_FAIL;
    } else if (!anonymous && recorder->open_case->len > 0) {
        list_case(recorder, span_of_string(recorder->open_case), STATUS_FAIL, false);
    }
    struct span field = finding->field;
    if (finding->mask_field) {
        mask_append(string_clear(recorder->scratch), span_take(field, LONGEST_TEXT));
        field = span_of_string(recorder->scratch);
    }
    const struct atom *case_name = recorder->case_name ? recorder->case_name : recorder->empty;
    struct mismatch mismatch = {
        .case_name = case_name,
        .subject = finding->subject.length ? intern(recorder, finding->subject) : case_name,
        .field = intern(recorder, field),
        .expected = intern(recorder, finding->expected),
        .actual = intern(recorder, finding->actual),
        .details = intern(recorder, span_of_string(recorder->details)),
        .file = recorder->context->file,
        .text = intern(recorder, finding->text),
        .line = finding->line,
        .kind = (uint8_t)finding->kind,
        .anonymous = anonymous,
        .tentative =
            !finding->survives_pass || (recorder->unattributed && finding->kind == MISMATCH_VALUE),
    };
    (void)ARRAY_PUSH(recorder->pending.mismatches, mismatch);
    string_clear(recorder->details);
    context_count_records(recorder->context, 1);
}

void recorder_add_error(struct recorder *recorder, struct span text, uint64_t line)
{
    recorder_add(
        recorder,
        &(struct finding){
            .kind = MISMATCH_ERROR, .field = text, .mask_field = true, .text = text, .line = line});
}

bool recorder_has_heading(const struct recorder *recorder, uint64_t line)
{
    if (recorder->pending.mismatches.count <= recorder->unclaimed) {
        return false;
    }
    const struct mismatch *last = ARRAY_LAST(recorder->pending.mismatches);
    return last->kind == MISMATCH_ERROR && line <= last->line + HEADING_DISTANCE;
}

const struct mismatch *recorder_retract(struct recorder *recorder, uint64_t line)
{
    if (!recorder_has_heading(recorder, line)) {
        return NULL;
    }
    context_count_records(recorder->context, -1);
    return &recorder->pending.mismatches.items[--recorder->pending.mismatches.count];
}

void recorder_name_last(struct recorder *recorder, size_t count, struct span subject)
{
    const struct atom *name = intern(recorder, subject);
    for (size_t index = recorder->pending.mismatches.count; index-- > 0 && count > 0;) {
        struct mismatch *mismatch = &recorder->pending.mismatches.items[index];
        if (mismatch->kind == MISMATCH_VALUE) {
            mismatch->subject = name;
            count--;
        }
    }
}

void recorder_amend(struct recorder *recorder, const char *key, struct span value)
{
    for (size_t index = recorder->pending.mismatches.count; index-- > recorder->unclaimed;) {
        struct mismatch *mismatch = &recorder->pending.mismatches.items[index];
        if (details_find(mismatch->details, key).length > 0) {
            return;
        }
        g_string_assign(recorder->scratch, mismatch->details->text);
        details_append(recorder->scratch, key, span_take(value, TAIL_WIDTH));
        mismatch->details = intern(recorder, span_of_string(recorder->scratch));
    }
}

void recorder_close_case(struct recorder *recorder)
{
    recorder->case_name = NULL;
    string_clear(recorder->open_case);
    recorder->unclaimed = recorder->pending.mismatches.count;
}

void recorder_open_case(struct recorder *recorder, struct span name, enum case_kind kind)
{
    recorder_close_case(recorder);
    if (recorder->unattributed) {
        return;
    }
    span_append(recorder->open_case, name);
    if (kind != CASE_IF_FAILING) {
        list_case(recorder, name, kind == CASE_NEEDS_VERDICT ? STATUS_CRASH : STATUS_PASS, true);
    }
}

bool recorder_claim(struct recorder *recorder, struct span name)
{
    bool found = false;
    bool listed = false;
    for (size_t index = recorder->unclaimed; index < recorder->pending.mismatches.count; index++) {
        struct mismatch *mismatch = &recorder->pending.mismatches.items[index];
        found = found || !mismatch->anonymous;
        if (mismatch->anonymous || mismatch->case_name->length > 0) {
            continue;
        }
        if (!listed) {
            list_case(recorder, name, STATUS_FAIL, false);
            listed = true;
        }
        mismatch->case_name = recorder->case_name;
        mismatch->subject = mismatch->subject->length ? mismatch->subject : mismatch->case_name;
    }
    if (found) {
        recorder_close_case(recorder);
    }
    return found;
}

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

void recorder_discard(struct recorder *recorder)
{
    struct test *pending = &recorder->pending;
    context_count_records(recorder->context,
                          -(int64_t)(pending->cases.count + pending->mismatches.count));
    pending->cases.count = pending->mismatches.count = 0;
    recorder->tail_count = 0;
    recorder_close_case(recorder);
}

static void add_tail(struct recorder *recorder)
{
    recorder_close_case(recorder);
    for (size_t index = recorder->tail_count - MIN(recorder->tail_count, TAIL_LINES);
         index < recorder->tail_count; index++) {
        const struct tail_line *line = &recorder->tail[index % TAIL_LINES];
        struct span text = {line->text, line->length};
        recorder_add(recorder, &(struct finding){.kind = MISMATCH_ERROR,
                                                 .field = text,
                                                 .mask_field = true,
                                                 .text = text,
                                                 .line = line->number,
                                                 .anonymous = true});
    }
}

static bool has_reason(const struct test *test)
{
    ARRAY_EACH(const struct mismatch, mismatch, test->mismatches) {
        if (!mismatch->anonymous || mismatch->kind != MISMATCH_DIAGNOSTIC) {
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
        if (each->fixed) {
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
    } else if (!has_reason(test)) {
        add_tail(recorder);
        recorder_move_to(recorder, test);
    }
    recorder->tail_count = 0;
}

void recorder_finish_bystander(struct recorder *recorder, struct test *test)
{
    settle_cases(test, false);
    drop_tentative(recorder, test);
}
