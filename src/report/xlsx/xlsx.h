#ifndef CTSDIFF_REPORT_XLSX_XLSX_H
#define CTSDIFF_REPORT_XLSX_XLSX_H

#include "report/report.h"

/* A table continues on another sheet after `rows_per_sheet` rows, its header included. */
bool xlsx_write(const struct view *view, uint32_t rows_per_sheet, struct output *output,
                GError **error);

#endif
