#include "view/records.h"

static bool shows_changes(const struct entry *entry)
{
    return entry->comparison && entry->comparison->mismatches.count > 0;
}

size_t entry_record_count(const struct entry *entry)
{
    if (shows_changes(entry)) {
        return entry->comparison->mismatches.count;
    }
    return entry->now ? entry->now->mismatches.count : 0;
}

struct record entry_record(const struct view *view, const struct entry *entry, size_t index)
{
    if (!shows_changes(entry)) {
        return (struct record){&entry->now->mismatches.items[index], view_run(view), NULL};
    }
    const struct mismatch_change *change = &entry->comparison->mismatches.items[index];
    return (struct record){change->mismatch, diff_run_of(view->report.diff, change), change};
}

static bool explains(const struct comparison *comparison, struct record record)
{
    if (!comparison || comparison->change == CHANGE_NONE) {
        return true;
    }
    /* A failure that became a crash may have no new lines, but its own say how far it got. */
    if (!record.change) {
        return comparison->change == CHANGE_REGRESSED;
    }
    bool improved =
        comparison->change == CHANGE_FIXED ||
        (comparison->change == CHANGE_BETTER && comparison->old_test->status == STATUS_FAIL);
    return comparison->change == CHANGE_CHANGED ||
           record.change->change == (improved ? RECORD_GONE : RECORD_NEW);
}

static struct pattern_count *count_of_pattern(struct pattern_counts *counts,
                                              struct pattern_count first)
{
    if (!counts->positions) {
        counts->positions = atom_table_new();
    }
    if (atom_table_get_index(counts->positions, first.pattern->title, &first.order)) {
        return &counts->list.items[first.order];
    }
    first.order = counts->list.count;
    atom_table_set_index(counts->positions, first.pattern->title, first.order);
    return ARRAY_PUSH(counts->list, first);
}

void pattern_counts_add(struct pattern_counts *counts, const struct view *view,
                        const struct entry *entry)
{
    struct pattern_count *counted = NULL;
    size_t count = entry_record_count(entry);
    for (size_t index = 0; index < count; index++) {
        struct record record = entry_record(view, entry, index);
        if (!explains(entry->comparison, record)) {
            continue;
        }
        const struct pattern *pattern = run_pattern(record.run, record.mismatch);
        if (!counted || counted->pattern != pattern) {
            counted = count_of_pattern(
                counts,
                (struct pattern_count){.pattern = pattern, .example = record, .entry = entry});
        }
        counted->count++;
        counts->total++;
    }
}

static int weight(const struct pattern_count *counted)
{
    const struct mismatch *example = counted->example.mismatch;
    bool is_warning =
        example->kind == MISMATCH_DIAGNOSTIC && span_starts(atom_span(example->field), "warning");
    if (example->anonymous || is_warning) {
        return 0;
    }
    return example->kind == MISMATCH_ERROR ? 1 : 2;
}

static int by_weight(const void *left, const void *right)
{
    const struct pattern_count *a = left;
    const struct pattern_count *b = right;
    int order = ORDER(weight(b), weight(a));
    order = order ? order : ORDER(b->count, a->count);
    return order ? order : ORDER(a->order, b->order);
}

void pattern_counts_rank(struct pattern_counts *counts)
{
    ARRAY_SORT(counts->list, by_weight);
}

void pattern_counts_clear(struct pattern_counts *counts)
{
    ARRAY_RELEASE(counts->list);
    g_clear_pointer(&counts->positions, g_hash_table_unref);
    counts->total = 0;
}
