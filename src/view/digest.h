/* A report on one page, for a reader who wants the numbers and the causes but no test's details. */
#ifndef CTSDIFF_VIEW_DIGEST_H
#define CTSDIFF_VIEW_DIGEST_H

#include "view/view.h"

enum {
    DIGEST_COLUMNS = 6
};

struct digest_column {
    const char *title; /* NULL after the last */
    enum tone tone;    /* of its counts that are not zero */
};

/* A suite, a revision, a driver or a state. */
struct digest_row {
    const char *name;
    size_t counts[DIGEST_COLUMNS];
    bool is_total;
};

/* A cause, or whatever else some tests have in common. Its texts may be empty. */
struct digest_point {
    const char *text;
    size_t tests;
    const char *id;
    const char *remark; /* such as its known issue */
    const char *link;   /* a web address, or NULL */
};

/* Its texts live as long as the view. */
struct digest {
    const char *title;
    ARRAY(const char *) notes;  /* to be read right after the verdict */
    ARRAY(const char *) labels; /* of the facts that any side has */

    const char *rows_title; /* "Suite" */
    const struct digest_column *columns;
    ARRAY(struct digest_row) rows;

    const char *chart_title;
    size_t chart_rows;                /* it draws the first so many */
    enum tone series[DIGEST_COLUMNS]; /* each column's colour in it; TONE_PLAIN leaves it out */
    bool stacked;                     /* the columns add up, rather than compare */
    bool over_time;                   /* the rows follow one another */

    const char *points_title; /* "Cause" */
    bool has_causes;          /* the points are causes, with ids and known issues */
    ARRAY(struct digest_point) points;
    ARRAY(const char *) footnotes;
};

struct digest digest_make(const struct view *view);
void digest_release(struct digest *digest);

/* The side's fact with that label, or "". */
const char *digest_fact(const struct side *side, const char *label);

#endif
