/* A test or a cause in words, ready to be laid out. Only `link` and `id` may be NULL. */
#ifndef CTSDIFF_VIEW_ITEM_H
#define CTSDIFF_VIEW_ITEM_H

#include "view/view.h"

/* A pattern with its example, or with a count of 0 the test that is a cause's example. */
struct detail {
    size_t count;
    const char *title;
    const char *example;
    const char *place;
};

struct item {
    const char *name;
    const char *state;
    const char *note;
    const char *place;  /* of the first detail, if there is one */
    const char *remark; /* what must not be left out with the details, such as a known issue */
    const char *link;   /* of the known issue; always a web address */
    const char *id;     /* of the cause */
    size_t count;       /* how many tests or lines it stands for, of those that its block counts */
    ARRAY(struct detail) details;
};

struct brevity {
    size_t details;   /* per item; SIZE_MAX also keeps every value and list whole */
    size_t name_room; /* bytes for a list of names */
};

/* An item keeps the texts that it is given, which must live as long as the view. */
struct item item_make(const char *name, const char *state, const char *note);
void item_add_detail(struct item *item, size_t count, const char *title, const char *example,
                     const char *place);
void item_release(struct item *item);

/* How many of `count` details to show. It is all if "1 more" would take the line that it saves. */
static inline size_t brevity_shown(struct brevity brevity, size_t count)
{
    return count - MIN(count, brevity.details) <= 1 ? count : brevity.details;
}

struct item item_of_entry(const struct view *view, const struct entry *entry,
                          struct brevity brevity);
struct item item_of_cause(const struct view *view, const struct shown_cause *cause,
                          struct brevity brevity);

/* What the cause's first test shows, unless the cause's title says it already. */
const char *cause_evidence(const struct view *view, const struct shown_cause *cause, bool whole);

/* The first row that covers the cause in any of its tests, or NULL. */
const struct expectation *cause_known_issue(const struct shown_cause *cause);

/* The lines of expectations.csv that would make the cause a known issue. */
const char *cause_rows_to_paste(const struct view *view, const struct shown_cause *cause);

#endif
