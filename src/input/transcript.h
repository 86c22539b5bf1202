/* Copies of lines that wait until it is known how to read them. */
#ifndef CTSDIFF_INPUT_TRANSCRIPT_H
#define CTSDIFF_INPUT_TRANSCRIPT_H

#include "base/array.h"
#include "input/event.h"

struct copied_line {
    size_t start; /* in the transcript's text */
    size_t length;
    uint64_t number;
    uint32_t channel;
};

struct transcript {
    GString *text; /* each line as it was printed, and a line break */
    ARRAY(struct copied_line) lines;
};

static inline void transcript_init(struct transcript *transcript)
{
    *transcript = (struct transcript){.text = g_string_new(NULL)};
}

static inline void transcript_release(struct transcript *transcript)
{
    g_string_free(transcript->text, TRUE);
    ARRAY_RELEASE(transcript->lines);
}

static inline void transcript_clear(struct transcript *transcript)
{
    string_clear(transcript->text);
    transcript->lines.count = 0;
}

static inline void transcript_add(struct transcript *transcript, struct span raw, uint64_t number,
                                  uint32_t channel)
{
    struct copied_line copy = {transcript->text->len, raw.length, number, channel};
    (void)ARRAY_PUSH(transcript->lines, copy);
    span_append(transcript->text, raw);
    g_string_append_c(transcript->text, '\n');
}

/* It is valid until the transcript changes. */
static inline struct line transcript_line(const struct transcript *transcript, size_t index)
{
    const struct copied_line *copy = &transcript->lines.items[index];
    return line_make((struct span){transcript->text->str + copy->start, copy->length},
                     copy->number);
}

#endif
