/* Lays out a write-up in each format that has one. */
#ifndef CTSDIFF_REPORT_WRITEUP_H
#define CTSDIFF_REPORT_WRITEUP_H

#include "report/report.h"

report_writer writeup_as_text;
report_writer writeup_as_markdown;
report_writer writeup_as_json;

#endif
