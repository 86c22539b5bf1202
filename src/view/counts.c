#include "view/counts.h"

/* The word is NULL for a test that its run does not have. */
static void count_status(size_t statuses[STATUS_COUNT], const char *word)
{
    enum status status = STATUS_SKIP;
    if (word && status_from_name(word, &status)) {
        statuses[status]++;
    }
}

void entry_counts_add(struct entry_counts *counts, const struct entry *entry)
{
    const struct comparison *comparison = entry->comparison;
    counts->tests++;
    counts->mismatches += entry->now ? entry->now->mismatches.count : 0;
    if (!comparison) {
        counts->statuses[entry->test->status]++;
        return;
    }
    count_status(counts->old_statuses, comparison->old_status);
    count_status(counts->statuses, comparison->new_status);
    if (comparison->gates) {
        counts->regressions++;
    } else if (comparison->excuse || comparison->allowed_flake) {
        counts->excused++;
    } else if (comparison->change == CHANGE_FIXED) {
        counts->fixed++;
    } else if (comparison->change != CHANGE_NONE) {
        counts->other_changes++;
    } else {
        counts->unchanged++;
    }
}
