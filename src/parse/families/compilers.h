/* Diagnostics of compilers and linkers. data/rules/tools.txt has their forms. */
#ifndef CTSDIFF_PARSE_FAMILIES_COMPILERS_H
#define CTSDIFF_PARSE_FAMILIES_COMPILERS_H

#include "parse/messages/messages.h"

struct diagnostic {
    struct span subject;
    struct span position; /* line and column */
    struct span words;
    uint32_t rule;
    bool warning;
    bool continues; /* its words may go on in the next lines */
};

/* Reads a line of a kernel's build log; false if it is no diagnostic. */
bool compilers_parse(struct messages *messages, struct span text, struct diagnostic *diagnostic);

void compilers_record(struct messages *messages, struct span text, uint64_t line,
                      const struct diagnostic *diagnostic);

#endif
