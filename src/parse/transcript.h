/* Copies of lines that wait until it is known how to read them. */
#ifndef CTSDIFF_PARSE_TRANSCRIPT_H
#define CTSDIFF_PARSE_TRANSCRIPT_H

#include "base/array.h"
#include "input/event.h"

struct held_line {
    size_t start; /* in the transcript's text */
    size_t length;
    uint64_t number;
    uint32_t channel;
};

struct transcript {
    GString *text; /* each line as it was printed, with a line break before and after it */
    ARRAY(struct held_line) lines;
};

static inline void transcript_init(struct transcript *transcript)
{
    *transcript = (struct transcript){.text = g_string_new("\n")};
}

static inline void transcript_release(struct transcript *transcript)
{
    g_string_free(transcript->text, TRUE);
    ARRAY_RELEASE(transcript->lines);
}

static inline void transcript_clear(struct transcript *transcript)
{
    string_set(transcript->text, span_of("\n"));
    transcript->lines.count = 0;
}

static inline void transcript_add(struct transcript *transcript, const struct line *line,
                                  uint32_t channel)
{
    struct held_line held = {transcript->text->len, line->raw.length, line->number, channel};
    (void)ARRAY_PUSH(transcript->lines, held);
    span_append(transcript->text, line->raw);
    span_append(transcript->text, span_of("\n"));
}

/* The line is valid until the transcript changes. */
static inline struct line transcript_line(const struct transcript *transcript, size_t index)
{
    const struct held_line *held = &transcript->lines.items[index];
    return line_make((struct span){transcript->text->str + held->start, held->length},
                     held->number);
}

#endif
