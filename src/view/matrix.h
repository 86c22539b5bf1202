/* The wording of a matrix. The functions append to `out`. */
#ifndef CTSDIFF_VIEW_MATRIX_H
#define CTSDIFF_VIEW_MATRIX_H

#include "view/item.h"

#define MATRIX_LEGEND "F fail, C crash, . pass, s skip, - no result"

/* A letter for each column, to stand above the marks. */
void matrix_append_ruler(GString *out, const struct matrix *matrix);

/* "F . C", in the places of the ruler's letters. */
void matrix_append_marks(GString *out, const struct matrix *matrix, const struct matrix_row *row);

/* "fails on A, C" */
void matrix_append_failing(GString *out, const struct view *view, const struct matrix_row *row);

/* "same cause: bits 0x1004 flipped"; may be nothing. */
void matrix_append_note(GString *out, const struct matrix *matrix, const struct matrix_row *row);

/* The mismatch that shows best how the cell fails; NULL if it has none. */
const struct mismatch *matrix_cell_example(const struct matrix_cell *cell);

/* Its wrong value, or else whatever says how it fails; may be nothing. */
void matrix_append_evidence(GString *out, const struct matrix_cell *cell, bool whole);

/* A detail for each way in which the row fails, titled by the columns that fail so. */
void matrix_add_details(struct item *item, const struct view *view, const struct matrix_row *row,
                        bool whole);

#endif
