/* The tests that show no evidence, as one group. */
#ifndef CTSDIFF_VIEW_UNEXPLAINED_H
#define CTSDIFF_VIEW_UNEXPLAINED_H

#include "view/item.h"

/* Its details are the tests' messages, the commonest first. The view must have such tests. */
struct item item_of_unexplained(const struct view *view, struct brevity brevity);

/* The tests themselves, in the order of those messages. Release the array. */
struct entry_list unexplained_by_message(const struct view *view);

/* A command for those in the suite which has most. Its comment counts the rest. */
const char *unexplained_rerun(const struct view *view, size_t longest);

#endif
