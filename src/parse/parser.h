/* Reads files, folders, archives and standard input into a run. */
#ifndef CTSDIFF_PARSE_PARSER_H
#define CTSDIFF_PARSE_PARSER_H

#include "input/stream.h"
#include "parse/context.h"

/* Serves the sources of one run, whose records it counts. */
struct parser {
    const struct parse_options *options;
    struct catalogue *catalogue;
    struct message_rules *message_rules;
    struct markers *markers;
    atomic_uint_least64_t records;
    struct journal_folders *journals;
};

void parser_init(struct parser *parser, const struct parse_options *options);
void parser_release(struct parser *parser);

/* Both add one source to an unfinished run. A source with no results at all is an error. */
bool parser_read_path(struct parser *parser, const char *path, struct run *run, GError **error);
bool parser_read_stream(struct parser *parser, const struct stream *stream, struct run *run,
                        GError **error);

/* After the last source: notes what only all of them together show. */
void parser_finish(struct parser *parser, struct run *run);

/* Makes the catalogue and the rules, which a run of baselines alone does without. */
void parser_prepare(struct parser *parser);

/* For reading the file `name` into `run`. The parser must be prepared. */
struct parse_context parser_context(struct parser *parser, struct run *run, const char *name);

#endif
