#include "model/args.h"

#include "base/span.h"

#define THREADS_OPTION "--num-worker-threads"

static int by_text(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

char *args_normalise(const char *args, enum args_purpose purpose)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    struct span rest = span_of(args);
    struct span word;
    while (span_next_token(&rest, &word)) {
        bool incidental = span_starts(word, THREADS_OPTION) ||
                          span_starts(word, "CL_DEVICE_TYPE_") ||
                          span_starts(word, "--compilation-cache-path");
        struct span after = rest;
        struct span value;
        /* An option stays with its value. */
        if ((span_is(word, THREADS_OPTION) || span_starts(word, "--compilation-")) &&
            span_next_token(&after, &value) && !span_starts(value, "-")) {
            word = span_between(word.data, span_end(value));
            rest = after;
        }
        if (!incidental || purpose != ARGS_FOR_PAIRING) {
            g_ptr_array_add(words, span_dup(span_is(word, "-w") ? span_of("--wimpy") : word));
        }
    }
    g_ptr_array_sort(words, by_text);
    g_ptr_array_add(words, NULL);
    return g_strjoinv(" ", (char **)words->pdata);
}
