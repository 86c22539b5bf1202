#ifndef CTSDIFF_REPORT_XLSX_SUMMARY_H
#define CTSDIFF_REPORT_XLSX_SUMMARY_H

#include "report/xlsx/book.h"

/* The sheet that a workbook opens on. */
void summary_add(struct book *book, const struct view *view);

#endif
