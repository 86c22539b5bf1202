/*
 * The view as the HTML page shows it, where every test can be opened down to its last mismatch. It
 * is JSON for the page's scripts to draw; data/html/types.js describes each member.
 */
#ifndef CTSDIFF_VIEW_PAGE_PAGE_H
#define CTSDIFF_VIEW_PAGE_PAGE_H

#include "view/view.h"

typedef void page_json_taker(void *state, struct span json);

/* Hands the JSON over in pieces, as a large run's is too much to hold. */
void page_write_json(const struct view *view, page_json_taker *take, void *state);

#endif
