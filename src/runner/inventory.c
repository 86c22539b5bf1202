#include "runner/inventory.h"

#include "parse/harness/markers.h"
#include "runner/session.h"

#define LIST_OPTION "--list"
#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-."

enum {
    MOST_BYTES = 4 << 20,
    LEAST_SECONDS = 10,
    MOST_SECONDS = 60,
};

bool inventory_can_be_asked(const char *suite)
{
    /* The first two list other things than their tests; the rest have a main() of their own. */
    return !span_is_one_of(span_of(suite), "conversions spir gl gles d3d11");
}

/* What to try, in order. --list came in August 2025. */
static const char *options_for(const char *suite)
{
    if (strcmp(suite, "select") == 0) { /* it used to ignore an unknown option, and run */
        return "--help " LIST_OPTION;
    }
    if (strcmp(suite, "bruteforce") == 0) { /* its help used to name no tests */
        return LIST_OPTION " --help -p";
    }
    return LIST_OPTION " --help";
}

/* False for the device line: it took the option for something else, and is about to run tests. */
static bool read_line(const struct markers *markers, struct inventory *inventory, struct span line)
{
    struct marker marker;
    markers_find(markers, span_trim(line), &marker);
    if (marker.kind == MARKER_DEVICE) {
        return false;
    }
    char *text = g_strstrip(span_dup(line));
    bool is_name = span_starts(line, "\t") && is_word_char(*text) &&
                   text[strspn(text, NAME_CHARACTERS)] == '\0';
    if (is_name && !g_hash_table_contains(inventory->set, text)) {
        g_hash_table_add(inventory->set, text);
        g_ptr_array_add(inventory->tests, text);
    } else {
        g_free(text);
    }
    return true;
}

static bool read_whole_lines(const struct markers *markers, struct inventory *inventory,
                             GString *pending)
{
    struct span rest = span_of_string(pending);
    struct span line;
    struct span after;
    while (span_split(rest, "\n", &line, &after)) {
        (void)span_strip_suffix(&line, "\r");
        if (!read_line(markers, inventory, line)) {
            return false;
        }
        rest = after;
    }
    g_string_erase(pending, 0, rest.data - pending->str);
    return true;
}

/* Whether the child said all that it had to say. Old suites fail after printing their help. */
static bool read_answer(struct session *session, struct child *child, struct inventory *inventory)
{
    const struct markers *markers = session->parser.markers;
    double timeout = session->options->timeout;
    double seconds = timeout > 0 ? CLAMP(timeout, LEAST_SECONDS, MOST_SECONDS) : MOST_SECONDS;
    g_autoptr(GTimer) timer = g_timer_new();
    g_autoptr(GString) pending = g_string_new(NULL);
    size_t bytes = 0;
    bool in_order = true;
    struct span block;
    while (in_order && child_read(child, &block)) {
        span_append(pending, block);
        bytes += block.length;
        tally_show(&session->tally);
        in_order = read_whole_lines(markers, inventory, pending) && bytes <= MOST_BYTES &&
                   g_timer_elapsed(timer, NULL) < seconds && !session_is_stopping(session);
    }
    bool signalled = child_finish(child).signalled;
    return in_order && !signalled && read_line(markers, inventory, span_of_string(pending));
}

static void ask_with(struct session *session, const char *executable, struct span option,
                     struct inventory *inventory)
{
    g_autoptr(GPtrArray) args = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(args, span_dup(option));
    g_auto(GStrv) words = launcher_words(&session->launcher, executable, args);
    /* Why it does not start is told when its row runs. */
    struct child *child =
        launcher_start(&session->launcher, executable, words, session->guard.groups, NULL);
    inventory->is_recent = span_is(option, LIST_OPTION);
    if (child && !read_answer(session, child, inventory)) {
        g_hash_table_remove_all(inventory->set);
        g_ptr_array_set_size(inventory->tests, 0);
    }
}

struct inventory *inventory_ask(struct session *session, const char *executable, const char *suite)
{
    struct inventory *inventory = g_new0(struct inventory, 1);
    inventory->tests = g_ptr_array_new_with_free_func(g_free);
    inventory->set = g_hash_table_new(g_str_hash, g_str_equal);
    struct span options = span_of(inventory_can_be_asked(suite) ? options_for(suite) : "");
    struct span option;
    while (inventory->tests->len == 0 && !session_is_stopping(session) &&
           span_next_token(&options, &option)) {
        ask_with(session, executable, option, inventory);
    }
    return inventory;
}

void inventory_free(struct inventory *inventory)
{
    g_hash_table_unref(inventory->set);
    g_ptr_array_unref(inventory->tests);
    g_free(inventory);
}
