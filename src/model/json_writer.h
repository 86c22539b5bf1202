/*
 * Writes JSON straight into a text, in jansson's one-line layout. Building a jansson object for
 * each of half a million records took ten times as long. Only strings with something to escape go
 * through jansson, and an atom among them is encoded once.
 *
 * In every call, `key` is a member's name, which must need no escaping; it is NULL for an item of
 * an array and for the outermost value.
 */
#ifndef CTSDIFF_MODEL_JSON_WRITER_H
#define CTSDIFF_MODEL_JSON_WRITER_H

#include "model/atom.h"

struct json_writer {
    GString *out;
    bool needs_comma; /* clear it after writing a separator or a line end of your own */
    struct encoded_atom *encoded;
};

/* The atoms that it is given must outlive it. */
struct json_writer jsonw_make(GString *out);
void jsonw_release(struct json_writer *writer);
typedef struct json_writer owned_json_writer;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(owned_json_writer, jsonw_release)

/* `bracket` is one of {, [, } and ]. */
void jsonw_open(struct json_writer *writer, const char *key, char bracket);
void jsonw_close(struct json_writer *writer, char bracket);

void jsonw_atom(struct json_writer *writer, const char *key, const struct atom *text);

/* Bytes that are not UTF-8 become U+FFFD. */
void jsonw_span(struct json_writer *writer, const char *key, struct span text);

/* NULL is null. */
void jsonw_text(struct json_writer *writer, const char *key, const char *text);
void jsonw_integer(struct json_writer *writer, const char *key, int64_t number);

/* With up to 15 digits; null if it is not finite. */
void jsonw_real(struct json_writer *writer, const char *key, double number);
void jsonw_bool(struct json_writer *writer, const char *key, bool flag);

/* Starts a member whose name may be any text. Write its value next, with a NULL key. */
void jsonw_key(struct json_writer *writer, struct span key);

#endif
