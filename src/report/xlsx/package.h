/*
 * Gets a libxlsxwriter workbook into an output. The library writes only to a path, prints its
 * errors, and does not notice when one of its temporary files is cut short.
 */
#ifndef CTSDIFF_REPORT_XLSX_PACKAGE_H
#define CTSDIFF_REPORT_XLSX_PACKAGE_H

#include "base/output.h"

#include <xlsxwriter.h>

struct package {
    lxw_workbook *workbook;
    int descriptor;    /* of a temporary file without a name, so nothing can be left behind */
    lxw_error problem; /* the first one */
};

bool package_open(struct package *package, const struct output *output, GError **error);

/* Takes the result of a call to the library; package_close() reports the first failure. */
void package_check(struct package *package, lxw_error result);

/* Writes the workbook to the output if it is whole, and releases the package. */
bool package_close(struct package *package, struct output *output, GError **error);

#endif
