#include "input/links.h"

/* Paths are resolved below this folder, so one that climbs out of it matches no member. */
#define ROOT "/(archive)"

void links_init(struct links *links)
{
    *links =
        (struct links){.members = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void links_release(struct links *links)
{
    ARRAY_EACH(struct link, link, links->found) {
        g_free(link->path);
        g_free(link->target);
        g_free(link->resolved);
    }
    ARRAY_RELEASE(links->found);
    g_hash_table_unref(links->members);
}

void links_note_file(struct links *links, const char *path)
{
    g_hash_table_add(links->members, g_canonicalize_filename(path, ROOT));
}

void links_note_link(struct links *links, const char *path, const char *target, bool is_hard)
{
    g_autofree char *own = g_canonicalize_filename(path, ROOT);
    g_autofree char *folder = g_path_get_dirname(own);
    struct link link = {g_strdup(path), g_strdup(target),
                        g_canonicalize_filename(target, is_hard ? ROOT : folder)};
    (void)ARRAY_PUSH(links->found, link);
    /* Of links that lead to one another, only the last is reported. */
    if (strcmp(own, link.resolved) != 0) {
        links_note_file(links, path);
    }
}
