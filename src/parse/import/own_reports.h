/* Recognises what ctsdiff itself wrote. Reports quote a log's lines, and are often kept beside it.
 */
#ifndef CTSDIFF_PARSE_IMPORT_OWN_REPORTS_H
#define CTSDIFF_PARSE_IMPORT_OWN_REPORTS_H

#include "base/span.h"

/* By a first line that no log has. */
bool own_report_begins(struct span first_line);

/* By one of the first lines of an XML or HTML document. */
bool own_report_is_markup(struct span line);

/* By the beginning of a JSON document. */
bool own_report_is_json(struct span document);

/* By the last line of a text report, which may also end the log of a job that ran ctsdiff. */
bool own_report_ends(struct span last_line);

/* By the name of a spreadsheet's part. */
bool own_report_is_part(struct span file);

#endif
