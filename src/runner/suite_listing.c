#include "runner/suite_listing.h"

#include "parse/harness/markers.h"
#include "runner/session.h"

#define LIST_OPTION "--list"
#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-."

enum {
    MOST_BYTES = 4 << 20,
    LEAST_SECONDS = 10,
    MOST_SECONDS = 60,
};

static void forget_names(struct suite_listing *listing)
{
    g_hash_table_remove_all(listing->set);
    g_ptr_array_set_size(listing->tests, 0);
}

/* False for the device line, which shows that the suite ignored the option and is about to run. */
static bool read_line(const struct markers *markers, struct suite_listing *listing,
                      struct span line)
{
    struct marker marker;
    markers_find(markers, span_trim(line), &marker);
    if (marker.kind == MARKER_DEVICE) {
        return false;
    }
    /* Above this heading, a help text has options and their values, indented as the names are. */
    if (span_starts(span_trim(line), "Test names")) {
        forget_names(listing);
    }
    char *text = g_strstrip(span_dup(line));
    bool is_name = span_starts(line, "\t") && is_word_char(*text) &&
                   text[strspn(text, NAME_CHARACTERS)] == '\0';
    if (is_name && !g_hash_table_contains(listing->set, text)) {
        g_hash_table_add(listing->set, text);
        g_ptr_array_add(listing->tests, text);
    } else {
        g_free(text);
    }
    return true;
}

static bool read_whole_lines(const struct markers *markers, struct suite_listing *listing,
                             GString *pending)
{
    struct span rest = span_of_string(pending);
    struct span line;
    struct span after;
    while (span_split(rest, "\n", &line, &after)) {
        (void)span_strip_suffix(&line, "\r");
        if (!read_line(markers, listing, line)) {
            return false;
        }
        rest = after;
    }
    g_string_erase(pending, 0, rest.data - pending->str);
    return true;
}

/* Whether the suite said all that it had to say. Old suites fail after printing their help. */
static bool read_answer(struct session *session, struct launch *launch,
                        struct suite_listing *listing, GError **error)
{
    const struct markers *markers = session->parser.markers;
    double timeout = session->options->setup.timeout;
    double seconds = timeout > 0 ? CLAMP(timeout, LEAST_SECONDS, MOST_SECONDS) : MOST_SECONDS;
    g_autoptr(GTimer) timer = g_timer_new();
    g_autoptr(GString) pending = g_string_new(NULL);
    size_t bytes = 0;
    bool in_order = true;
    struct span block;
    while (in_order && launch_read(launch, &block)) {
        span_append(pending, block);
        bytes += block.length;
        progress_table_show(&session->progress);
        in_order = read_whole_lines(markers, listing, pending) && bytes <= MOST_BYTES &&
                   g_timer_elapsed(timer, NULL) < seconds && !session_is_stopping(session);
    }
    struct child_end end;
    bool linked = launch_finish(launch, &end, error) == LINK_HELD;
    return linked && in_order && !end.signalled &&
           read_line(markers, listing, span_of_string(pending));
}

static void ask_with(struct session *session, const char *executable, struct span option,
                     struct suite_listing *listing, GError **error)
{
    g_autoptr(GPtrArray) args = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(args, span_dup(option));
    /* Why it does not start is told when its row runs. */
    struct launch *launch =
        launch_suite(&session->launcher, executable, args, session_slot(session, 0), NULL);
    listing->is_recent = span_is(option, LIST_OPTION);
    if (launch && !read_answer(session, launch, listing, error)) {
        forget_names(listing);
    }
}

struct suite_listing *suite_listing_ask(struct session *session, const char *executable,
                                        struct span options, GError **error)
{
    struct suite_listing *listing = g_new0(struct suite_listing, 1);
    listing->tests = g_ptr_array_new_with_free_func(g_free);
    listing->set = g_hash_table_new(g_str_hash, g_str_equal);
    struct span option;
    while (listing->tests->len == 0 && !*error && !session_is_stopping(session) &&
           span_next_token(&options, &option)) {
        ask_with(session, executable, option, listing, error);
    }
    return listing;
}

void suite_listing_free(struct suite_listing *listing)
{
    g_hash_table_unref(listing->set);
    g_ptr_array_unref(listing->tests);
    g_free(listing);
}
