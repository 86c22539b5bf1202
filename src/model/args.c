#include "model/args.h"

#define THREAD_SWITCHES "-m --disable-threadpool"
#define THREAD_COUNTS "-t --num-threadpool-threads --num-worker-threads"
#define PATH_OPTIONS                                                                               \
    "--compilation-cache-path --compilation-program --spirv-validator --spirv-binaries-path"
#define MODE_OPTIONS "--compilation-mode --compilation-cache-mode -kernelName"

static bool is_number(struct span word)
{
    return word.length > 0 && span_digits(word).length == word.length;
}

static bool is_numbered(struct span word, const char *prefix)
{
    return span_strip_prefix(&word, prefix) && is_number(word);
}

static bool is_device_type(struct span word)
{
    return span_starts(word, "CL_DEVICE_TYPE_") ||
           span_is_one_of(word, "cpu gpu accelerator custom");
}

bool args_takes_value(struct span option, struct span next)
{
    /* In the half suite, and in older math suites, a bare -t asks for timings. */
    if (span_is_one_of(option, THREAD_COUNTS)) {
        return is_number(next);
    }
    return span_is_one_of(option, PATH_OPTIONS " " MODE_OPTIONS) && next.length > 0 &&
           !span_starts(next, "-");
}

static bool is_incidental(struct span word)
{
    return span_is_one_of(word, THREAD_SWITCHES " " THREAD_COUNTS " " PATH_OPTIONS) ||
           is_device_type(word) || is_numbered(word, "id") || is_numbered(word, "pid");
}

/* Older math suites take their switches in one word too: "-wm1" is "-w -m -1". */
static void add_for_key(GPtrArray *items, struct span item)
{
    struct span switches = item;
    if (!span_strip_prefix(&switches, "-") || !span_is_word(switches)) {
        g_ptr_array_add(items, span_dup(item));
        return;
    }
    g_autoptr(GString) others = g_string_new("-");
    for (size_t index = 0; index < switches.length; index++) {
        if (switches.data[index] == 'w') {
            g_ptr_array_add(items, g_strdup("--wimpy"));
        } else if (switches.data[index] != 'm') {
            g_string_append_c(others, switches.data[index]);
        }
    }
    if (others->len > 1) {
        g_ptr_array_add(items, g_strdup(others->str));
    }
}

static int by_text(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

char *args_normalise(const char *args, enum args_purpose purpose)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) item = g_string_new(NULL);
    struct span rest = span_of(args);
    struct span word;
    while (span_next_token(&rest, &word)) {
        struct span after = rest;
        struct span value;
        string_set(item, word);
        if (span_next_token(&after, &value) && args_takes_value(word, value)) {
            span_append(g_string_append_c(item, ' '), value);
            rest = after;
        }
        if (purpose == ARGS_AS_CTS_JSON) {
            g_ptr_array_add(items, g_strdup(span_is(word, "-w") ? "--wimpy" : item->str));
        } else if (!is_incidental(word)) {
            add_for_key(items, span_of_string(item));
        }
    }
    if (purpose != ARGS_FOR_KEY) {
        g_ptr_array_sort(items, by_text);
    }
    g_ptr_array_add(items, NULL);
    return g_strjoinv(" ", (char **)items->pdata);
}

/* The word before `position`; empty if there is none, or it is an option's value. */
static struct span word_before(const char *const *words, size_t position)
{
    struct span word = span_of(position > 0 ? words[position - 1] : "");
    bool is_value = position > 1 && args_takes_value(span_of(words[position - 2]), word);
    return is_value ? span_of("") : word;
}

size_t args_names_position(const char *const *words, size_t count)
{
    size_t position = count;
    position -= span_is(word_before(words, position), "randomize");
    position -= is_number(word_before(words, position));
    struct span type = word_before(words, position);
    position -= is_device_type(type) || span_is(type, "all");
    position -= is_numbered(word_before(words, position), "id");
    position -= is_numbered(word_before(words, position), "pid");
    return position;
}
