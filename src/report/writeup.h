/* Lays out a write-up in each format that has one. */
#ifndef CTSDIFF_REPORT_WRITEUP_H
#define CTSDIFF_REPORT_WRITEUP_H

#include "report/report.h"

void writeup_as_text(const struct report *report, GString *out);
void writeup_as_markdown(const struct report *report, GString *out);
void writeup_as_json(const struct report *report, GString *out);

#endif
