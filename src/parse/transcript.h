/* Copies of lines that wait until it is known how to read them. */
#ifndef CTSDIFF_PARSE_TRANSCRIPT_H
#define CTSDIFF_PARSE_TRANSCRIPT_H

#include "base/array.h"
#include "input/event.h"

/* One line, or several that follow one another. */
struct passage {
    size_t start; /* in the transcript's text */
    size_t length;
    uint64_t number; /* of its first line */
    uint32_t channel;
};

struct transcript {
    GString *text; /* each line as it was printed, and a line break */
    ARRAY(struct passage) passages;
};

static inline void transcript_init(struct transcript *transcript)
{
    *transcript = (struct transcript){.text = g_string_new(NULL)};
}

static inline void transcript_release(struct transcript *transcript)
{
    g_string_free(transcript->text, TRUE);
    ARRAY_RELEASE(transcript->passages);
}

static inline void transcript_clear(struct transcript *transcript)
{
    string_clear(transcript->text);
    transcript->passages.count = 0;
}

/* `text` lacks its last line break. */
static inline void transcript_add(struct transcript *transcript, struct span text, uint64_t number,
                                  uint32_t channel)
{
    struct passage passage = {transcript->text->len, text.length, number, channel};
    (void)ARRAY_PUSH(transcript->passages, passage);
    span_append(transcript->text, text);
    span_append(transcript->text, span_of("\n"));
}

/* It is valid until the transcript changes. */
static inline struct span transcript_passage(const struct transcript *transcript, size_t index)
{
    const struct passage *passage = &transcript->passages.items[index];
    return (struct span){transcript->text->str + passage->start, passage->length};
}

#endif
