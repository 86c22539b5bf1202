#include "diff/triage.h"

#include "diff/excuses.h"
#include "diff/triage_filter.h"

#define CHANGES_WITH_A_CAUSE                                                                       \
    (CHANGE_BIT(CHANGE_REGRESSED) | CHANGE_BIT(CHANGE_WORSE) | CHANGE_BIT(CHANGE_NEW_FAILURE) |    \
     CHANGE_BIT(CHANGE_REVEALED))

static struct triage *triage_new(const struct run *run, const struct triage_options *options)
{
    struct triage *triage = g_new0(struct triage, 1);
    triage->run = run;
    triage->causes = causes_new(run);
    triage->warnings = g_ptr_array_new_with_free_func(g_free);
    if (options) {
        bool was_read = options->expectations &&
                        (options->expectations->file || options->expectations->rows.count > 0);
        triage->expectations = was_read ? options->expectations : NULL;
        triage->filter = filter_describe(options);
    }
    return triage;
}

static struct triage *finish(struct triage *triage)
{
    causes_list(triage->causes);
    ARRAY_EACH(const struct failure, failure, triage->causes->failures) {
        if (!failure->known) {
            (void)ARRAY_PUSH(triage->untriaged, failure);
        }
    }
    return triage;
}

struct triage *triage_run(const struct run *run, const struct triage_options *options,
                          GError **error)
{
    struct triage *triage = triage_new(run, options);
    causes_assign(triage->causes);
    if (triage->expectations) {
        excuses_apply(triage, NULL, false);
    }
    if (triage->filter && !filter_run(triage, options, error)) {
        triage_free(triage);
        return NULL;
    }
    return finish(triage);
}

/* A test that was failing already is judged by what is new in it. */
static void note_change(struct failure *failure, const struct comparison *comparison)
{
    failure->listed = (CHANGES_WITH_A_CAUSE & CHANGE_BIT(comparison->change)) != 0;
    if (comparison->change != CHANGE_WORSE &&
        !(comparison->change == CHANGE_REVEALED && comparison->old_test)) {
        return;
    }
    ARRAY_EACH(const struct mismatch_change, change, comparison->mismatches) {
        if (change->change == RECORD_NEW) {
            (void)ARRAY_PUSH(failure->fresh, change->mismatch);
        }
    }
}

struct triage *triage_diff(struct diff *diff, const struct triage_options *options, bool partial,
                           GError **error)
{
    struct triage *triage = triage_new(diff->new_run, options);
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        struct failure *failure = causes_failure_of(triage->causes, comparison->new_test);
        if (failure) {
            note_change(failure, comparison);
        }
    }
    causes_assign(triage->causes);
    if (triage->expectations) {
        excuses_apply(triage, diff, !partial && !triage->filter);
    }
    g_ptr_array_extend_and_steal(diff->warnings, triage->warnings);
    triage->warnings = g_ptr_array_new();
    if (triage->filter && !filter_diff(triage, diff, options, error)) {
        triage_free(triage);
        return NULL;
    }
    return finish(triage);
}

void triage_free(struct triage *triage)
{
    if (!triage) {
        return;
    }
    causes_free(triage->causes);
    g_clear_pointer(&triage->narrowed, filter_free_run);
    ARRAY_RELEASE(triage->untriaged);
    g_ptr_array_unref(triage->warnings);
    g_free(triage->filter);
    g_free(triage);
}
