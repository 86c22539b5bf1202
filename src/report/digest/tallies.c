#include "report/digest.h"

static void add(struct tallies *tallies, const struct run *run, struct tally first)
{
    if (!tallies->positions) {
        tallies->positions = atom_table_new();
    }
    first.pattern = run_pattern(run, first.example);
    if (!atom_table_get_index(tallies->positions, first.pattern->title, &first.order)) {
        first.order = tallies->list.count;
        atom_table_set_index(tallies->positions, first.pattern->title, first.order);
        (void)ARRAY_PUSH(tallies->list, first);
    }
    tallies->list.items[first.order].count++;
    tallies->total++;
}

void tallies_add_test(struct tallies *tallies, const struct run *run, const struct test *test)
{
    ARRAY_EACH(const struct mismatch, mismatch, test->mismatches) {
        add(tallies, run, (struct tally){.example = mismatch, .test = test});
    }
}

void tallies_add_comparison(struct tallies *tallies, const struct diff *diff,
                            const struct comparison *comparison)
{
    bool improved =
        comparison->change == CHANGE_FIXED ||
        (comparison->change == CHANGE_BETTER && comparison->old_test->status == STATUS_FAIL);
    size_t before = tallies->total;
    ARRAY_EACH(const struct mismatch_change, change, comparison->mismatches) {
        bool wanted = change->change == (improved ? RECORD_GONE : RECORD_NEW);
        if (wanted || comparison->change == CHANGE_CHANGED) {
            add(tallies, diff_run_of(diff, change),
                (struct tally){.example = change->mismatch,
                               .test = comparison_test(comparison),
                               .old_actual = change->old_actual});
        }
    }
    /* A failure that became a crash may have no new lines, but its own say how far it got. */
    if (tallies->total == before && comparison->change == CHANGE_REGRESSED &&
        comparison->new_test) {
        tallies_add_test(tallies, diff->new_run, comparison->new_test);
    }
}

static int weight(const struct tally *tally)
{
    const struct mismatch *example = tally->example;
    bool is_warning =
        example->kind == MISMATCH_DIAGNOSTIC && span_starts(atom_span(example->field), "warning");
    if (example->anonymous || is_warning) {
        return 0;
    }
    return example->kind == MISMATCH_ERROR ? 1 : 2;
}

static int by_weight(const void *left, const void *right)
{
    const struct tally *a = left;
    const struct tally *b = right;
    int order = ORDER(weight(b), weight(a));
    order = order ? order : ORDER(b->count, a->count);
    return order ? order : ORDER(a->order, b->order);
}

void tallies_sort(struct tallies *tallies)
{
    ARRAY_SORT(tallies->list, by_weight);
}

void tallies_release(struct tallies *tallies)
{
    ARRAY_RELEASE(tallies->list);
    g_clear_pointer(&tallies->positions, g_hash_table_unref);
    tallies->total = 0;
}
