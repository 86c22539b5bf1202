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
    struct record example; /* the first one */
    size_t order;
};

struct pattern_counts {
    struct pattern_count *items;
    size_t count;
    size_t capacity;
    size_t total; /* of their records */
};

/*
 * Counts the records that explain the entry: the gone ones if it got better, else the new ones. The
 * most telling come first: wrong values before bare errors, then by count. Release the array.
 */
struct pattern_counts pattern_counts_of(const struct view *view, const struct entry *entry);

/* The title of its pattern, or the log's own words where the title masks them. Those are only
 * an example if there are `others` with that pattern. */
const char *record_title(const struct view *view, struct record record, bool others);

/*
 * What sets a record apart within its pattern: "fp32: expected 0x1p+0, got nan". Unless `whole`,
 * long values are shortened to the part in which they differ.
 */
const char *record_example(const struct view *view, struct record record, bool whole);

/* What it shows where no title stands beside it: its values, or else its line. */
const char *mismatch_evidence(const struct view *view, const struct mismatch *mismatch, bool whole);

#endif
