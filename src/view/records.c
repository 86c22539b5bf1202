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

static struct tally *tally_of(struct tallies *tallies, struct tally first)
{
    if (!tallies->positions) {
        tallies->positions = atom_table_new();
    }
    if (atom_table_get_index(tallies->positions, first.pattern->title, &first.order)) {
        return &tallies->list.items[first.order];
    }
    first.order = tallies->list.count;
    atom_table_set_index(tallies->positions, first.pattern->title, first.order);
    return ARRAY_PUSH(tallies->list, first);
}

void tallies_add(struct tallies *tallies, const struct view *view, const struct entry *entry)
{
    struct tally *tally = NULL;
    size_t count = entry_record_count(entry);
    for (size_t index = 0; index < count; index++) {
        struct record record = entry_record(view, entry, index);
        if (!explains(entry->comparison, record)) {
            continue;
        }
        const struct pattern *pattern = run_pattern(record.run, record.mismatch);
        if (!tally || tally->pattern != pattern) {
            tally = tally_of(tallies,
                             (struct tally){.pattern = pattern, .example = record, .entry = entry});
        }
        tally->count++;
        tallies->total++;
    }
}

static int weight(const struct tally *tally)
{
    const struct mismatch *example = tally->example.mismatch;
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

void tallies_rank(struct tallies *tallies)
{
    ARRAY_SORT(tallies->list, by_weight);
}

void tallies_clear(struct tallies *tallies)
{
    ARRAY_RELEASE(tallies->list);
    g_clear_pointer(&tallies->positions, g_hash_table_unref);
    tallies->total = 0;
}
