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

static bool chooses_device(struct span word)
{
    return is_device_type(word) || is_numbered(word, "id") || is_numbered(word, "pid");
}

static bool is_incidental(struct span word)
{
    return span_is_one_of(word, THREAD_SWITCHES " " THREAD_COUNTS " " PATH_OPTIONS) ||
           chooses_device(word);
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

/* Takes a word, with the next if that is its value. `options` are further ones that have values. */
static bool next_item(struct span *rest, const char *options, struct span *word, GString *item)
{
    if (!span_next_token(rest, word)) {
        return false;
    }
    string_set(item, *word);
    struct span after = *rest;
    struct span value;
    if (span_next_token(&after, &value) &&
        (args_takes_value(*word, value) || span_is_one_of(*word, options))) {
        span_append(g_string_append_c(item, ' '), value);
        *rest = after;
    }
    return true;
}

static char *join_items(GPtrArray *items, bool sorted)
{
    if (sorted) {
        g_ptr_array_sort(items, by_text);
    }
    g_ptr_array_add(items, NULL);
    return g_strjoinv(" ", (char **)items->pdata);
}

char *args_normalise(const char *args, enum args_purpose purpose)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) item = g_string_new(NULL);
    struct span word;
    for (struct span rest = span_of(args); next_item(&rest, "", &word, item);) {
        if (!is_incidental(word)) {
            add_for_key(items, span_of_string(item));
        }
    }
    return join_items(items, purpose == ARGS_FOR_KEY_SORTED);
}

/*
 * The CTS lists the words that an option parser took, sorted and with two of them spelt out. It
 * leaves out those that the harness reads last: the device, the element count and "randomize".
 */
char *args_as_cts_json(const char *args, struct span own_options, bool own_numbers)
{
    g_autofree char *options = span_dup(own_options);
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) item = g_string_new(NULL);
    struct span word;
    for (struct span rest = span_of(args); next_item(&rest, options, &word, item);) {
        if (span_is_one_of(word, "-w -m")) {
            g_ptr_array_add(items,
                            g_strdup(span_is(word, "-w") ? "--wimpy" : "--disable-threadpool"));
        } else if (!chooses_device(word) && !span_is(word, "randomize") &&
                   (own_numbers || !is_number(word))) {
            g_ptr_array_add(items, g_strdup(item->str));
        }
    }
    return join_items(items, true);
}
