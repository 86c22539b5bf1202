/* Shell commands that run tests again, from the folder of their suite's executable. */
#ifndef CTSDIFF_VIEW_RERUN_H
#define CTSDIFF_VIEW_RERUN_H

#include "view/view.h"

enum {
    RERUN_LONGEST = 4000 /* bytes; any shell and any spreadsheet's cell can take that */
};

/*
 * A command for tests of one suite; empty if no executable is known to run them. A comment counts
 * those past `longest` bytes, and the `elsewhere` tests that are in other suites.
 */
const char *rerun_of_entries(const struct view *view, struct entry_list entries, size_t elsewhere,
                             size_t longest);

/*
 * A new array of commands for what fails the gate, or what fails in a run, the main causes first.
 * Tests past `longest` bytes go into further commands if `whole`, and else are counted in a
 * comment.
 */
GPtrArray *rerun_of_view(const struct view *view, size_t longest, bool whole);

#endif
