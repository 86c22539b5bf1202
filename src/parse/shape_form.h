/* One rule of data/rules/harness.txt, ready to match. */
#ifndef CTSDIFF_PARSE_SHAPE_FORM_H
#define CTSDIFF_PARSE_SHAPE_FORM_H

#include "parse/shape.h"
#include "rules/rule.h"

/* A rule, taken apart so that most lines are refused or matched by comparing bytes. */
struct shape_form {
    struct meaning meaning;
    const struct rule *rule;
    struct span head; /* the fixed text that a match begins with */
    struct span tail; /* and that it ends with, at the end of the line */
    struct span core; /* its longest fixed word after the head */
    bool reaches_end;
    bool is_plain;              /* at most one capture, of any text, stands between head and tail */
    size_t captures[PART_REST]; /* for each part, its capture or SIZE_MAX */
};

struct shape_form shape_form_of(const struct rule *rule, enum shape_kind kind);

/* Takes a trimmed line. On a match it fills the shape's parts. */
bool shape_form_match(const struct shape_form *form, struct span text, struct shape *shape);

#endif
