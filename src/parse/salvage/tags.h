/*
 * Learns what a script or an editor has put before each line of a suite's output: an indent, or a
 * tag such as "[gpu0] ". The harness's own lines begin in column 0, so whatever stands before one
 * is the tag. Outside a process, lines are held until such a line comes.
 */
#ifndef CTSDIFF_PARSE_SALVAGE_TAGS_H
#define CTSDIFF_PARSE_SALVAGE_TAGS_H

#include "input/transcript.h"
#include "parse/harness/markers.h"
#include "parse/salvage/tag.h"

/* Gets each line without its tag, in order. */
typedef void tags_sink(void *state, const struct line *line, const struct marker *marker,
                       uint32_t channel);

struct tags {
    const struct markers *markers;
    const struct catalogue *catalogue;
    tags_sink *sink;
    void *state;
    ARRAY(struct tag) known; /* the first is the indent of lines with no tag */
    bool saw_plain_header;   /* from then on, only a device line or a test shows a tag */
    struct transcript held;
    GHashTable *starts;  /* the held lines that end as start lines do, without their dots */
    GString *last_start; /* the latest of them that has a known test's name */
    GString *last_tag;   /* what stood before the latest verdict on a known test */
};

struct parse_context;

void tags_init(struct tags *tags, const struct parse_context *context, tags_sink *sink,
               void *state);
void tags_release(struct tags *tags);

/* `channel` is 0 unless a prefix has named the line's process. */
void tags_read(struct tags *tags, struct span raw, uint64_t number, uint32_t channel);

/* Whether a process with no tag is running. Of its bare lines, tags_read() needs only summaries. */
static inline bool tags_are_absent(const struct tags *tags)
{
    return tags->known.count == 1 && tags->known.items->is_running && tags->known.items->gap == 0;
}

/* Passes on the lines that are still held. */
void tags_finish(struct tags *tags);

#endif
