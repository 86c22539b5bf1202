/* Other tools' results, which carry statuses only, and ctsdiff's own JSON report. */
#ifndef CTSDIFF_PARSE_IMPORT_IMPORT_H
#define CTSDIFF_PARSE_IMPORT_IMPORT_H

#include "input/event.h"
#include "model/codec.h"
#include "parse/context.h"

/*
 * Reads a JSON document of any known kind. `*is_json` is false if the text turns out to be
 * something else that starts with a brace. JSON of an unknown kind adds nothing and is no error.
 * `*is_golden` is set for a Khronos golden file, and otherwise left alone.
 */
bool import_json(struct parse_context *context, GString *text, bool *is_json, bool *is_golden,
                 GError **error);

/* Adds the tests of {"sin": "pass"}. */
bool import_statuses(struct parse_context *context, struct execution *execution, json_t *results,
                     GError **error);

bool clvk_is_document(json_t *document);
bool import_clvk(struct parse_context *context, json_t *document, GError **error);

bool import_report(struct parse_context *context, const json_t *document, GError **error);

/* deqp-runner's results.csv and fails.txt, row by row. */
struct deqp_reader;

/* Whether the line is "a@b,c", be c a status or not. */
bool deqp_is_row_shaped(struct span text);

/* NULL unless the line is such a row. */
struct deqp_reader *deqp_reader_new(struct parse_context *context, const struct line *line);
bool deqp_reader_read(struct deqp_reader *reader, const struct line *line, GError **error);

/* Hands the results to the run and frees the reader. */
void deqp_reader_finish(struct deqp_reader *reader);

/* Whether the file's name is that of a list of failures. */
bool deqp_is_failure_list(const struct parse_context *context);

#endif
