#include "diff/history_flips.h"

/* Whether the suite of a timeline has any result, for each revision. A new array. */
static bool *revisions_with_suite(const struct history *history, const struct timeline *timeline)
{
    bool *has_suite = g_new0(bool, history->revisions.count);
    ARRAY_EACH(const struct timeline, other, history->timelines) {
        if (!timeline_same_suite(other, timeline)) {
            continue;
        }
        ARRAY_EACH(const struct stretch, stretch, other->stretches) {
            for (size_t revision = stretch->first;
                 !stretch->absent && revision <= stretch_last(history, other, stretch);
                 revision++) {
                has_suite[revision] = true;
            }
        }
    }
    return has_suite;
}

/* `seen` holds the last revision in which the test passed or failed, and is moved on. */
static void note_result(struct timeline *timeline, struct flip *seen, size_t first, size_t last,
                        enum status status)
{
    bool fails = status_is_failing(status);
    bool is_first = seen->before == NO_REVISION;
    if (!is_first && fails != status_is_failing(seen->old_status)) {
        seen->revision = first;
        seen->new_status = status;
        (void)ARRAY_PUSH(timeline->flips, *seen);
    }
    if (fails && (is_first || !status_is_failing(seen->old_status))) {
        timeline->last_good = seen->before;
        timeline->first_bad = first;
    }
    timeline->failing = fails;
    seen->before = last;
    seen->old_status = status;
}

/*
 * Revisions in which a test was absent or skipped say nothing about it. A suite's own result is the
 * exception: it is listed only when it fails, so it passed wherever the suite ran without it.
 */
void flips_find(const struct history *history, struct timeline *timeline)
{
    bool *has_suite =
        atom_is(timeline->test, SUITE_TEST) ? revisions_with_suite(history, timeline) : NULL;
    struct flip seen = {.before = NO_REVISION};
    ARRAY_EACH(const struct stretch, stretch, timeline->stretches) {
        size_t last = stretch_last(history, timeline, stretch);
        if (!stretch->absent && stretch->status != STATUS_SKIP) {
            note_result(timeline, &seen, stretch->first, last, stretch->status);
        }
        for (size_t revision = stretch->first; has_suite && stretch->absent && revision <= last;
             revision++) {
            if (has_suite[revision]) {
                note_result(timeline, &seen, revision, revision, STATUS_PASS);
            }
        }
    }
    g_free(has_suite);
    if (!timeline->failing || timeline->flaky) {
        timeline->last_good = timeline->first_bad = NO_REVISION;
    }
}

void flips_list_by_revision(struct history *history)
{
    ARRAY_EACH(const struct timeline, timeline, history->timelines) {
        ARRAY_EACH(struct flip, flip, timeline->flips) {
            struct revision *revision = &history->revisions.items[flip->revision];
            struct flip_list *list =
                status_is_failing(flip->new_status) ? &revision->broke : &revision->fixed;
            flip->timeline = timeline;
            if (!timeline->flaky) {
                (void)ARRAY_PUSH(*list, flip);
            }
        }
    }
}
