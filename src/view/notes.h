/* One entry in a phrase. The functions append to `out`, and may append nothing. */
#ifndef CTSDIFF_VIEW_NOTES_H
#define CTSDIFF_VIEW_NOTES_H

#include "view/view.h"

/* "suite/test", or "suite[variant]/test" where the run has several devices or variants. */
void entry_append_name(GString *out, const struct entry *entry);

/* "fail", "pass -> fail" */
void entry_append_state(GString *out, const struct entry *entry);

/* The same where no section's title goes with it: "regressed (pass to fail)", "still failing". */
void entry_append_outcome(GString *out, const struct entry *entry);

/* What it amounts to: "fp16 only", "162 new mismatches", "not run after loop crashed". */
void entry_append_note(GString *out, const struct view *view, const struct entry *entry);

/* The part of the note that many tests may share: why it is lost, or when it broke. */
void entry_append_reason(GString *out, const struct view *view, const struct entry *entry);

/* After a crash: "no result for 12 other tests of the suite: ...", unless they are entries. */
void entry_append_unrun(GString *out, const struct view *view, const struct entry *entry,
                        size_t room);

#endif
