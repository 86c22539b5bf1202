#include "view/writeup.h"

enum {
    WRITEUP_VERSION = 1
};

struct writeup writeup_make(const char *format)
{
    struct writeup writeup = {.json = json_object()};
    codec_put(writeup.json, "format", json_string(format));
    codec_put_count(writeup.json, "version", WRITEUP_VERSION);
    return writeup;
}

void writeup_release(struct writeup *writeup)
{
    ARRAY_EACH(struct passage, passage, writeup->passages) {
        ARRAY_EACH(struct phrase, phrase, passage->phrases) {
            g_free(phrase->text);
        }
        ARRAY_RELEASE(passage->phrases);
    }
    ARRAY_RELEASE(writeup->passages);
    g_clear_pointer(&writeup->json, json_decref);
}

void writeup_begin(struct writeup *writeup, enum passage_kind kind)
{
    (void)ARRAY_PUSH(writeup->passages, ((struct passage){.kind = kind}));
}

static void add_phrase(struct writeup *writeup, struct phrase phrase)
{
    struct passage *passage = ARRAY_LAST(writeup->passages);
    (void)ARRAY_PUSH(passage->phrases, phrase);
}

void writeup_say(struct writeup *writeup, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_phrase(writeup, (struct phrase){g_strdup_vprintf(format, arguments), false});
    va_end(arguments);
}

void writeup_quote(struct writeup *writeup, const char *before, const char *text)
{
    add_phrase(writeup, (struct phrase){g_strdup(before), false});
    add_phrase(writeup, (struct phrase){g_strdup(text), true});
}

void writeup_fact(struct writeup *writeup, const char *label, const char *text)
{
    if (text && *text) {
        writeup_begin(writeup, PASSAGE_POINT);
        writeup_say(writeup, "%s", label);
        writeup_quote(writeup, " ", text);
    }
}

void writeup_block(struct writeup *writeup, const char *lines)
{
    writeup_begin(writeup, PASSAGE_BLOCK);
    add_phrase(writeup, (struct phrase){g_strchomp(g_strdup(lines)), true});
}
