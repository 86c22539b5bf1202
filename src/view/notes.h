/* One entry in a phrase. */
#ifndef CTSDIFF_VIEW_NOTES_H
#define CTSDIFF_VIEW_NOTES_H

#include "view/view.h"

/* "suite/test", or "suite[variant]/test" where the run has several devices or variants. */
const char *entry_name(const struct view *view, const struct entry *entry);

/* Their names, "a, b, c and 9 more", in about `room` bytes. */
const char *entry_names(const struct view *view, struct entry_list entries, size_t room);

/* The parts of a name before and after the slash. */
const char *entry_suite_name(const struct view *view, const struct entry *entry);
const char *entry_test_name(const struct entry *entry);

/* "suite/test" whatever the variant, as globs know it. */
const char *entry_plain_name(const struct view *view, const struct entry *entry);

/* "fail", "pass -> fail" */
const char *entry_state(const struct view *view, const struct entry *entry);

/* What it amounts to: "fp16 only", "162 new mismatches", "not run after loop crashed". */
const char *entry_note(const struct view *view, const struct entry *entry);

/* After a crash: "no result for 12 other tests of the suite: ...", unless they are entries. */
const char *entry_unrun(const struct view *view, const struct entry *entry, size_t room);

/* "known failure: <reason> (until 2027-03-01)"; empty for NULL. */
const char *issue_text(const struct view *view, const struct expectation *issue);

/* Its link if that is a web address, else NULL. The issue may be NULL. */
const char *issue_web_link(const struct expectation *issue);

#endif
