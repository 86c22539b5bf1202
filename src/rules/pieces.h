/* A rule's template, checked and taken apart. docs/rules.md has the syntax. */
#ifndef CTSDIFF_RULES_PIECES_H
#define CTSDIFF_RULES_PIECES_H

#include "base/array.h"
#include "base/error.h"
#include "base/template.h"

enum piece_kind {
    PIECE_LITERAL,    /* `text` has no blank */
    PIECE_SPACE,      /* any run of blanks, perhaps none */
    PIECE_CHOICE,     /* `text` is what stands between the brackets */
    PIECE_CONVERSION, /* `conversion` is the character after the %; see base/template.h */
};

struct piece {
    enum piece_kind kind;
    struct span text;
    struct span name; /* of its capture; empty if it has none */
    char conversion;
};

/* It points into the template's text. */
struct pieces {
    ARRAY(struct piece) list;
    bool anchored; /* it matches only at the start of a line */
};

/* On failure the message is only the reason. Release `list` in either case. */
bool pieces_parse(struct pieces *pieces, struct span template, GError **error);

/* The same template for base/template.h. The caller frees it. */
char *pieces_form(const struct pieces *pieces);

/* The bytes that a match can start with, and those that a matching line can end with. */
void pieces_first_bytes(const struct pieces *pieces, bool bytes[256]);
void pieces_last_bytes(const struct pieces *pieces, bool bytes[256]);

/* The same for the first two bytes together. */
void pieces_openings(const struct pieces *pieces, struct openings *openings);

/*
 * Texts in lower case, of which every match holds one that does not start inside a word; none if no
 * such text is long enough. `*opening` says whether every match starts with one.
 */
char **pieces_keys(const struct pieces *pieces, size_t shortest, bool *opening);

/* Texts in lower case that every match holds, in this order. */
char **pieces_needles(const struct pieces *pieces);

#endif
