/* The mismatches that an entry shows, one by one or counted by pattern. */
#ifndef CTSDIFF_VIEW_RECORDS_H
#define CTSDIFF_VIEW_RECORDS_H

#include "view/view.h"

struct record {
    const struct mismatch *mismatch;
    const struct run *run;                /* that it belongs to */
    const struct mismatch_change *change; /* NULL where it is shown as it is */
};

/* Those that changed or, if none did, those of the entry's present result. */
size_t entry_record_count(const struct entry *entry);
struct record entry_record(const struct view *view, const struct entry *entry, size_t index);

struct pattern_count {
    const struct pattern *pattern;
    size_t count;
    struct record example;     /* the first one */
    const struct entry *entry; /* that the example belongs to */
    size_t order;
};

/* Start from all zeros. */
struct pattern_counts {
    ARRAY(struct pattern_count) list;
    size_t total;
    GHashTable *positions; /* in the list, by title, until it is sorted */
};

/* Adds the records that explain the entry: the gone ones if it got better, else the new ones. */
void pattern_counts_add(struct pattern_counts *counts, const struct view *view,
                        const struct entry *entry);

/* Most telling first: wrong values before bare errors, then by count. Add nothing afterwards. */
void pattern_counts_rank(struct pattern_counts *counts);
void pattern_counts_clear(struct pattern_counts *counts);

/* Appends the title of its pattern, or the log's own words where the title masks them. `count`
 * records have it. */
void record_append_title(GString *out, struct record record, size_t count);

/*
 * Appends what sets a record apart within its pattern: "fp32: expected 0x1p+0, got nan". It may be
 * nothing. Unless `whole`, long values are shortened to the part in which they differ.
 */
void record_append_example(GString *out, struct record record, bool whole);

/* Appends what it shows where no title stands beside it: its values, or else its line. */
void mismatch_append_evidence(GString *out, const struct mismatch *mismatch, bool whole);

#endif
