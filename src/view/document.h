/* The report for programs: one JSON object, with a member, or an item of a list, on each line. */
#ifndef CTSDIFF_VIEW_DOCUMENT_H
#define CTSDIFF_VIEW_DOCUMENT_H

#include "base/output.h"
#include "view/view.h"

void document_write(const struct view *view, struct output *output);

#endif
