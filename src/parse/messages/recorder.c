#include "parse/messages/recorder.h"

#include "model/details.h"
#include "model/mask.h"

enum {
    SHORTEST_ONE_OFF = 5,
    HEADING_DISTANCE = 3 /* lines between a heading and the values that it announces */
};

void recorder_init(struct recorder *recorder, struct parse_context *context)
{
    *recorder = (struct recorder){.context = context,
                                  .empty = pool_empty(context->run->pool),
                                  .open_case = g_string_new(NULL),
                                  .details = g_string_new(NULL),
                                  .scratch = g_string_new(NULL)};
    unread_lines_init(&recorder->unread_lines);
}

void recorder_release(struct recorder *recorder)
{
    test_release(&recorder->pending);
    unread_lines_release(&recorder->unread_lines);
    g_string_free(recorder->open_case, TRUE);
    g_string_free(recorder->details, TRUE);
    g_string_free(recorder->scratch, TRUE);
}

static const struct atom *intern(struct recorder *recorder, struct span text)
{
    return text.length ? pool_intern(recorder->context->run->pool, span_take(text, LONGEST_TEXT))
                       : recorder->empty;
}

/* A text that is unlikely to come again is copied without the cost of looking for an equal one. */
static const struct atom *keep(struct recorder *recorder, struct span text, bool one_off)
{
    text = span_take(text, LONGEST_TEXT);
    if (one_off && text.length >= SHORTEST_ONE_OFF && span_is_plain_ascii(text)) {
        return pool_add_word(recorder->context->run->pool, text);
    }
    return intern(recorder, text);
}

bool recorder_is_near(const struct recorder *recorder, uint64_t earlier, uint64_t line, size_t most)
{
    size_t distance = 0;
    TABLE_EACH(const uint64_t, number, recorder->recent) {
        distance += *number > earlier && *number <= line;
    }
    return distance <= most;
}

void recorder_detail(struct recorder *recorder, const char *key, struct span value)
{
    details_append(recorder->details, key, span_take(value, LONGEST_DETAIL));
}

static void list_case(struct recorder *recorder, struct span name, enum status status,
                      bool in_every_run)
{
    struct test_case listed = {.name = intern(recorder, name),
                               .max_ulp = recorder->empty,
                               .status = status,
                               .in_every_run = in_every_run};
    recorder->case_name = ARRAY_PUSH(recorder->pending.cases, listed)->name;
    context_count_records(recorder->context, 1);
}

struct test_case *recorder_case(struct recorder *recorder)
{
    return recorder->case_name ? ARRAY_LAST(recorder->pending.cases) : NULL;
}

/* Lists a failing case beside the open one, which must stay the last. */
static const struct atom *list_other_case(struct recorder *recorder, struct span name)
{
    const struct atom *open = recorder->case_name;
    struct test *pending = &recorder->pending;
    const struct mismatch *last =
        pending->mismatches.count ? ARRAY_LAST(pending->mismatches) : NULL;
    if (last && span_same(atom_span(last->case_name), name)) {
        return last->case_name;
    }
    list_case(recorder, name, STATUS_FAIL, false);
    struct test_case *end = ARRAY_LAST(pending->cases);
    struct test_case listed = *end;
    if (open) {
        *end = end[-1];
        end[-1] = listed;
    }
    recorder->case_name = open;
    return listed.name;
}

static const struct atom *fail_case(struct recorder *recorder, const struct finding *finding,
                                    bool anonymous)
{
    if (!anonymous && finding->case_name.length > 0) {
        return list_other_case(recorder, finding->case_name);
    }
    if (!anonymous && recorder->case_name) {
        recorder_case(recorder)->status = STATUS_FAIL;
    } else if (!anonymous && recorder->open_case->len > 0) {
        list_case(recorder, span_of_string(recorder->open_case), STATUS_FAIL, false);
    }
    return recorder->case_name ? recorder->case_name : recorder->empty;
}

static void set_field(struct recorder *recorder, struct mismatch *mismatch,
                      const struct finding *finding)
{
    struct span field = finding->field;
    struct span wording = span_take(finding->mask_field ? field : finding->wording, LONGEST_TEXT);
    const struct mismatch *last =
        mismatch > recorder->pending.mismatches.items ? mismatch - 1 : NULL;
    /* Lines that differ only in their values come in runs. */
    if (finding->mask_field && last && last->wording &&
        span_same(atom_span(last->wording), wording)) {
        mismatch->wording = last->wording;
        mismatch->field = last->field;
        return;
    }
    if (wording.length > 0) {
        /* A baseline will mask the stored text, whose invalid bytes are escaped, so do the same. */
        const struct atom *kept = keep(recorder, wording, finding->one_off);
        mask_append(string_clear(recorder->scratch), atom_span(kept));
        field = finding->mask_field ? span_of_string(recorder->scratch) : field;
        if (field.length <= LONGEST_TEXT && span_same(field, span_of_string(recorder->scratch))) {
            mismatch->wording = kept;
        }
    }
    mismatch->field = intern(recorder, field);
}

void recorder_add(struct recorder *recorder, const struct finding *finding)
{
    bool anonymous = finding->anonymous || recorder->unattributed;
    if (recorder->unattributed) {
        recorder_detail(recorder, "attributed", span_of("no"));
    }
    if (finding->from_kernel) {
        recorder_detail(recorder, "source", span_of("kernel"));
    }
    const struct atom *case_name =
        finding->from_kernel ? recorder->empty : fail_case(recorder, finding, anonymous);
    struct mismatch mismatch = {
        .case_name = case_name,
        .subject = finding->subject.length ? intern(recorder, finding->subject) : case_name,
        .expected = keep(recorder, finding->expected, finding->one_off),
        .actual = keep(recorder, finding->actual, finding->one_off),
        .details = keep(recorder, span_of_string(recorder->details), finding->one_off),
        .file = recorder->context->file,
        .text = keep(recorder, finding->text, finding->one_off),
        .line = finding->line,
        .rule = MAX(recorder->rule, finding->from_kernel ? 0 : recorder->case_rule),
        .kind = (uint8_t)finding->kind,
        .anonymous = anonymous,
        .tentative =
            !finding->survives_pass || (recorder->unattributed && finding->kind == MISMATCH_VALUE),
    };
    mismatch.rule = MAX(mismatch.rule, recorder->noise_rule);
    recorder->noise_rule = 0;
    set_field(recorder, ARRAY_PUSH(recorder->pending.mismatches, mismatch), finding);
    if (!anonymous) {
        excerpt_note_mismatch(&recorder->excerpt, finding->line);
    }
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
    return last->kind == MISMATCH_ERROR &&
           recorder_is_near(recorder, last->line, line, HEADING_DISTANCE);
}

const struct mismatch *recorder_retract(struct recorder *recorder, uint64_t line)
{
    if (!recorder_has_heading(recorder, line)) {
        return NULL;
    }
    context_count_records(recorder->context, -1);
    const struct mismatch *heading = ARRAY_LAST(recorder->pending.mismatches);
    recorder->pending.mismatches.count--;
    recorder->rule = MAX(recorder->rule, heading->rule);
    return heading;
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
        details_append(recorder->scratch, key, span_take(value, LONGEST_DETAIL));
        mismatch->details = intern(recorder, span_of_string(recorder->scratch));
    }
}

void recorder_close_case(struct recorder *recorder)
{
    recorder->case_name = NULL;
    recorder->case_rule = 0;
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
    recorder->case_rule = recorder->rule;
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
        if (mismatch_is_from_kernel(mismatch)) {
            continue;
        }
        found = found || !mismatch->anonymous;
        if (mismatch->anonymous || mismatch->case_name->length > 0) {
            continue;
        }
        if (!listed) {
            list_case(recorder, name, STATUS_FAIL, false);
            listed = true;
        }
        mismatch->case_name = recorder->case_name;
        mismatch->rule = MAX(mismatch->rule, recorder->rule);
        mismatch->subject = mismatch->subject->length ? mismatch->subject : mismatch->case_name;
    }
    if (found) {
        recorder_close_case(recorder);
    }
    return found;
}
