/* The wording of a matrix. */
#ifndef CTSDIFF_VIEW_MATRIX_H
#define CTSDIFF_VIEW_MATRIX_H

#include "view/item.h"

#define MATRIX_LEGEND "F fail, C crash, . pass, s skip, - no result"

/* A letter for each column, to stand above the marks. */
const char *matrix_ruler(const struct view *view);

/* "F . C", in the places of the ruler's letters. */
const char *matrix_marks(const struct view *view, const struct matrix_row *row);

/* "fails on A, C" */
const char *matrix_failing(const struct view *view, const struct matrix_row *row);

/* "same cause: bits 0x1004 flipped" */
const char *matrix_note(const struct view *view, const struct matrix_row *row);

/* The titles of the failure's causes that there is evidence for. */
const char *matrix_cause_titles(const struct view *view, const struct failure *failure);

/* The mismatch that shows best how the cell fails; NULL if it has none. */
const struct mismatch *matrix_cell_example(const struct matrix_cell *cell);

/* Its wrong value, or else whatever says how it fails. */
const char *matrix_evidence(const struct view *view, const struct matrix_cell *cell, bool whole);

/* A detail for each way in which the row fails, titled by the columns that fail so. */
void matrix_add_details(struct item *item, const struct view *view, const struct matrix_row *row,
                        bool whole);

#endif
