/* A test or a cause in words, ready to be laid out. Only `link` and `id` may be NULL. */
#ifndef CTSDIFF_VIEW_ITEM_H
#define CTSDIFF_VIEW_ITEM_H

#include "view/view.h"

/* A pattern with its example, or with a count of 0 the test that is a cause's example. */
struct detail {
    size_t count;
    char *title;
    char *example;
    char *place;
};

struct item {
    char *name;
    char *state;
    char *note;
    char *place;      /* of the first detail, if there is one */
    char *remark;     /* what must not be left out with the details, such as a known issue */
    const char *link; /* of the known issue; always a web address */
    const char *id;   /* of the cause */
    size_t count;     /* how many tests or lines it stands for, of those that its block counts */
    ARRAY(struct detail) details;
};

struct brevity {
    size_t details;   /* per item; SIZE_MAX also keeps every value and list whole */
    size_t name_room; /* bytes for a list of names */
};

/* Copies the texts. */
struct item item_make(const char *name, const char *state, const char *note, const char *remark);
void item_add_detail(struct item *item, size_t count, const char *title, const char *example,
                     const char *place);
void item_release(struct item *item);

struct item item_of_entry(const struct view *view, const struct entry *entry,
                          struct brevity brevity);
struct item item_of_cause(const struct view *view, const struct shown_cause *cause,
                          struct brevity brevity);

/* The first row that covers the cause in any of its tests, or NULL. */
const struct expectation *cause_known_issue(const struct shown_cause *cause);

/* The lines of expectations.csv that would make the cause a known issue. A new string. */
char *cause_rows_to_paste(const struct view *view, const struct shown_cause *cause);

/* The known issue's link if it may become one, else NULL. */
const char *entry_web_link(const struct entry *entry);

#endif
