/* Finds the links of an archive that lead to nothing in it. Their files cannot be read. */
#ifndef CTSDIFF_INPUT_LINKS_H
#define CTSDIFF_INPUT_LINKS_H

#include "base/array.h"
#include "base/span.h"

struct link {
    char *path;
    char *target;   /* as the archive has it */
    char *resolved; /* in the form of `members` */
};

struct links {
    GHashTable *members; /* the resolved path of every file, link and folder */
    ARRAY(struct link) found;
};

void links_init(struct links *links);
void links_release(struct links *links);

void links_note_file(struct links *links, const char *path);

/* A hard link's target is a member's path; a symbolic link's starts from the link's folder. */
void links_note_link(struct links *links, const char *path, const char *target, bool is_hard);

static inline bool link_leads_out(const struct links *links, const struct link *link)
{
    return !g_hash_table_contains(links->members, link->resolved);
}

#endif
