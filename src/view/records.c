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
        return (struct record){&entry->now->mismatches.items[index], entry->run, NULL};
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

struct pattern_counts pattern_counts_of(const struct view *view, const struct entry *entry)
{
    struct pattern_counts counts = {0};
    g_autoptr(GHashTable) positions = atom_table_new();
    for (size_t index = 0; index < entry_record_count(entry); index++) {
        struct record record = entry_record(view, entry, index);
        if (!explains(entry->comparison, record)) {
            continue;
        }
        const struct pattern *pattern = run_pattern(record.run, record.mismatch);
        size_t position = 0;
        if (counts.count == 0 || !atom_table_get_index(positions, pattern->title, &position)) {
            position = counts.count;
            atom_table_set_index(positions, pattern->title, position);
            (void)ARRAY_PUSH(counts, ((struct pattern_count){pattern, 0, record, position}));
        }
        counts.items[position].count++;
        counts.total++;
    }
    ARRAY_SORT(counts, by_weight);
    return counts;
}
