#include "diff/history.h"

#include "diff/glob.h"
#include "diff/history_flakes.h"
#include "diff/history_flips.h"

struct history *history_new(const char *driver, const char *glob)
{
    struct history *history = g_new0(struct history, 1);
    history->pool = pool_new();
    history->driver = pool_intern_text(history->pool, driver);
    history->globs[0] = g_strdup(glob);
    history->filter = glob_filter_new((const char *const *)history->globs);
    history->alignment = alignment_new(ALIGN_BY_DEVICE);
    return history;
}

void history_free(struct history *history)
{
    if (!history) {
        return;
    }
    ARRAY_EACH(struct timeline, timeline, history->timelines) {
        ARRAY_RELEASE(timeline->stretches);
        ARRAY_RELEASE(timeline->flips);
    }
    ARRAY_RELEASE(history->timelines);
    ARRAY_EACH(struct revision, revision, history->revisions) {
        ARRAY_RELEASE(revision->breaks);
        ARRAY_RELEASE(revision->broke);
        ARRAY_RELEASE(revision->fixed);
    }
    ARRAY_RELEASE(history->revisions);
    glob_filter_free(history->filter);
    g_free(history->globs[0]);
    alignment_free(history->alignment);
    pool_free(history->pool);
    g_free(history);
}

static void extend(struct timeline *timeline, struct stretch now)
{
    const struct stretch *last = timeline->stretches.count ? ARRAY_LAST(timeline->stretches) : NULL;
    if (!last || last->absent != now.absent || last->status != now.status ||
        last->mismatches != now.mismatches) {
        (void)ARRAY_PUSH(timeline->stretches, now);
    }
}

static void mark_absent_until(struct timeline *timeline, size_t revision)
{
    if (timeline->next_revision < revision) {
        extend(timeline, (struct stretch){.first = timeline->next_revision, .absent = true});
    }
}

/* A timeline goes by its latest name, which shows the devices and variants that there are now. */
static void name_timeline(struct history *history, struct timeline *timeline,
                          const struct test *test, GString *name)
{
    struct pool *pool = history->pool;
    test_append_name(string_clear(name), test);
    if (timeline->name && span_same(atom_span(timeline->name), span_of_string(name)) &&
        atom_same(timeline->args, test->execution->label) &&
        atom_same(timeline->device, test->origin->device)) {
        return;
    }
    timeline->wanted = glob_filter_has(history->filter, test) || timeline->wanted;
    timeline->name = pool_intern(pool, span_of_string(name));
    timeline->suite = pool_intern(pool, atom_span(test->execution->suite));
    timeline->args = pool_intern(pool, atom_span(test->execution->label));
    timeline->device = pool_intern(pool, atom_span(test->origin->device));
    timeline->test = pool_intern(pool, atom_span(test->name));
}

static void advance(struct timeline *timeline, struct stretch now)
{
    mark_absent_until(timeline, now.first);
    extend(timeline, now);
    timeline->next_revision = now.first + 1;
}

void history_add(struct history *history, const struct run *run)
{
    size_t index = history->revisions.count;
    struct revision *revision = ARRAY_PUSH(history->revisions, (struct revision){0});
    revision->name = pool_intern(history->pool, atom_span(run->revision));
    revision->date = pool_intern(history->pool, atom_span(run->date));
    g_autoptr(GString) name = g_string_new(NULL);
    g_autoptr(GPtrArray) tests = run_list_tests(run);
    g_autofree struct placement *placements = alignment_add(history->alignment, tests);
    while (history->timelines.count < alignment_row_count(history->alignment)) {
        (void)ARRAY_PUSH(history->timelines, (struct timeline){0});
    }
    for (guint position = 0; position < tests->len; position++) {
        const struct test *test = tests->pdata[position];
        struct timeline *timeline = &history->timelines.items[placements[position].row];
        size_t mismatches = test->mismatches.count + test->omitted_mismatches;
        name_timeline(history, timeline, test, name);
        advance(timeline, (struct stretch){index, false, test->status, mismatches});
        flakes_note(history, timeline, test, position);
        if (timeline->wanted) {
            revision->totals.tests++;
            revision->totals.by_status[test->status]++;
            revision->totals.mismatches += mismatches;
        }
    }
    ARRAY_EACH(struct timeline, timeline, history->timelines) {
        if (run->unlisted_pass && !run->omits_expected && timeline->next_revision <= index) {
            advance(timeline, (struct stretch){index, false, STATUS_PASS, 0});
            flakes_note(history, timeline, NULL, 0);
        }
    }
}

const char *stretch_status(const struct stretch *stretch)
{
    return stretch->absent ? "absent" : status_name(stretch->status);
}

size_t stretch_last(const struct history *history, const struct timeline *timeline,
                    const struct stretch *stretch)
{
    return (stretch == ARRAY_LAST(timeline->stretches) ? history->revisions.count
                                                       : stretch[1].first) -
           1;
}

static enum trend trend_of(const struct timeline *timeline)
{
    if (timeline->flaky) {
        return TREND_FLAKY;
    }
    if (timeline->failing) {
        return timeline->last_good != NO_REVISION ? TREND_BROKE : TREND_NEVER_PASSED;
    }
    return timeline->flips.count > 0 ? TREND_FIXED : TREND_OTHER;
}

/* Among the tests that broke, the most recent come first. */
static int by_interest(const void *left, const void *right)
{
    const struct timeline *a = left;
    const struct timeline *b = right;
    int order = ORDER(a->trend, b->trend);
    order = order || a->trend != TREND_BROKE ? order : ORDER(b->first_bad, a->first_bad);
    return order ? order : atom_compare(a->name, b->name);
}

void history_finish(struct history *history)
{
    flakes_judge(history);
    ARRAY_EACH(struct timeline, timeline, history->timelines) {
        mark_absent_until(timeline, history->revisions.count);
    }
    ARRAY_EACH(struct timeline, timeline, history->timelines) {
        flips_find(history, timeline);
        timeline->trend = trend_of(timeline);
    }
    size_t kept = 0;
    ARRAY_EACH(struct timeline, timeline, history->timelines) {
        if (timeline->wanted && (timeline->stretches.count > 1 || timeline->failing)) {
            history->timelines.items[kept++] = *timeline;
        } else {
            ARRAY_RELEASE(timeline->stretches);
            ARRAY_RELEASE(timeline->flips);
            history->steady += timeline->wanted;
        }
    }
    history->timelines.count = kept;
    ARRAY_SORT(history->timelines, by_interest);
    flips_list_by_revision(history);
}
