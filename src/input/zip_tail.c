#include "input/zip_tail.h"

#include <sys/stat.h>

#define TRAILER_MARK "PK\5\6"
#define ENTRY_MARK "PK\1\2"

/* Sizes and offsets from sections 4.3.12 and 4.3.16 of PKWARE's APPNOTE. */
enum {
    TRAILER_SIZE = 22,
    LONGEST_TRAILER = TRAILER_SIZE + UINT16_MAX, /* with its comment */
    ENTRY_PATH_LENGTH = 28,
    ENTRY_UNIX_MODE = 40,
    ENTRY_PATH = 46,
};

void zip_tail_trim(GString *tail)
{
    g_string_erase(tail, 0, (gssize)(tail->len - MIN(tail->len, LONGEST_TRAILER)));
}

bool zip_tail_is_whole(const GString *tail)
{
    size_t start = span_find_last(span_of_string(tail), TRAILER_MARK);
    return start != SPAN_NOT_FOUND && tail->len - start >= TRAILER_SIZE;
}

bool zip_tail_next_link(struct span *rest, struct span *path)
{
    for (size_t start; (start = span_find(*rest, ENTRY_MARK)) != SPAN_NOT_FOUND;) {
        struct span entry = span_drop(*rest, start);
        *rest = span_drop(entry, strlen(ENTRY_MARK));
        if (S_ISLNK((uint16_t)span_eight_at(entry, ENTRY_UNIX_MODE))) {
            *path = span_take(span_drop(entry, ENTRY_PATH),
                              (uint16_t)span_eight_at(entry, ENTRY_PATH_LENGTH));
            return true;
        }
    }
    return false;
}
