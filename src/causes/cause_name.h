/* What a cause is called: by the program, and for people. */
#ifndef CTSDIFF_CAUSES_CAUSE_NAME_H
#define CTSDIFF_CAUSES_CAUSE_NAME_H

#include "model/expectation.h"

struct cause_name {
    char *key;   /* the same for every test that shows the fault; the id is its hash */
    char *title; /* in the log's own words where the key masks them */
};

/* Takes over the text, as both key and title. */
static inline struct cause_name cause_name_of(char *text)
{
    return (struct cause_name){text, g_strdup(text)};
}

static inline void cause_name_release(struct cause_name *name)
{
    g_clear_pointer(&name->key, g_free);
    g_clear_pointer(&name->title, g_free);
}

/* The id of a cause with this key, unless another in its run has that id first. */
void cause_id_of(const char *key, char id[CAUSE_ID_LENGTH + 1]);

#endif
