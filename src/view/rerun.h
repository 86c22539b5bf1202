/* Shell commands that run tests again, from the folder of their suite's executable. */
#ifndef CTSDIFF_VIEW_RERUN_H
#define CTSDIFF_VIEW_RERUN_H

#include "view/view.h"

enum {
    RERUN_LONGEST = 4000 /* bytes; any shell and any spreadsheet's cell can take that */
};

/* A new string; NULL if no executable is known to run the test. */
char *rerun_of_entry(const struct entry *entry);

/*
 * The same for tests of one suite. A comment counts those past `longest` bytes, and the `elsewhere`
 * tests of other suites that the reader might expect too.
 */
char *rerun_of_entries(struct entry_list entries, size_t elsewhere, size_t longest);

/*
 * A new array of commands for what fails the gate, or what fails in a run, the main causes first.
 * Tests past `longest` bytes go into further commands if `whole`, and else are counted in a
 * comment.
 */
GPtrArray *rerun_of_view(const struct view *view, size_t longest, bool whole);

#endif
