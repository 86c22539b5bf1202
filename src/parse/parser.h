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
    struct shapes *shapes;
    atomic_uint_least64_t records;
};

void parser_init(struct parser *parser, const struct parse_options *options);
void parser_release(struct parser *parser);

/* Both add one source to an unfinished run. A source with no results at all is an error. */
bool parser_read_path(struct parser *parser, const char *path, struct run *run, GError **error);
bool parser_read_stream(struct parser *parser, const struct stream *stream, struct run *run,
                        GError **error);

#endif
