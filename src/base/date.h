/* Dates as people and spreadsheets spell them. */
#ifndef CTSDIFF_BASE_DATE_H
#define CTSDIFF_BASE_DATE_H

#include <glib.h>

/*
 * Reads an ISO 8601 time, or a date in any spelling that has only one meaning: 2026-03-04,
 * 2026/3/4, 25.12.2026, 12/25/2026, 4 March 2026, Mar 4, 2026. A time without a zone is UTC.
 * Returns NULL with a phrase in `*problem` ("is ambiguous...") otherwise.
 */
GDateTime *date_parse(const char *text, const char **problem);

/* 2026-03-04T05:06:07.000000Z, which sorts as text. The caller frees it. */
char *date_format(GDateTime *time);

/* YYYY-MM-DD in the local time zone. The caller frees it. */
char *date_today(void);

#endif
