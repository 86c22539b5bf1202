#include "parse/salvage/broken_verdict.h"

#include "parse/harness/markers.h"

enum {
    LINES_SEARCHED = 12,
    LONGEST_VERDICT = 256,
};

struct verdict_search {
    const struct markers *markers;
    struct span test;
    GString *joined;
    bool found;
    enum status status;
};

static void try_join(struct verdict_search *search, struct span head, const char *glue,
                     struct span tail)
{
    string_set(search->joined, head);
    span_append(search->joined, span_of(glue));
    span_append(search->joined, span_take(tail, LONGEST_VERDICT));
    struct marker marker;
    markers_find(search->markers, span_of_string(search->joined), &marker);
    if (marker.kind == MARKER_VERDICT && span_same(marker.parts[PART_TEST], search->test)) {
        search->status = search->found ? MAX(search->status, marker.status) : marker.status;
        search->found = true;
    }
}

/* The verdict begins the first line, up to any byte, and ends there or with a later line. */
static void try_from(struct verdict_search *search, const struct span *lines, size_t count)
{
    struct span text = span_take(lines[0], LONGEST_VERDICT);
    size_t shared = 0;
    while (shared < search->test.length && span_at(text, shared) == search->test.data[shared]) {
        shared++;
    }
    size_t longest = shared == search->test.length ? text.length : shared;
    /* The end of a skip's reason may have been cut off, or be a version that no rule has. */
    try_join(search, span_take(text, longest), "", span_of(".0)"));
    for (size_t length = 1; length <= longest; length++) {
        try_join(search, span_take(text, length), "", span_of(""));
        for (size_t last = 1; last < count; last++) {
            try_join(search, span_take(text, length), "", lines[last]);
            try_join(search, span_take(text, length), " ", lines[last]);
        }
    }
}

bool broken_verdict_find(const struct process *process, enum status *status)
{
    const struct open_tests *tests = &process->tests;
    struct span lines = span_of_string(tests->held.copies.text);
    g_autoptr(GString) joined = g_string_new(NULL);
    struct verdict_search search = {.markers = process->context->markers,
                                    .test = open_test_name(open_tests_awaited(tests)),
                                    .joined = joined};
    struct span last_lines[LINES_SEARCHED];
    for (size_t first = LINES_SEARCHED; first-- > 0 && span_strip_suffix(&lines, "\n");) {
        const char *previous_end = memrchr(lines.data, '\n', lines.length);
        size_t start = previous_end ? (size_t)(previous_end - lines.data) + 1 : 0;
        last_lines[first] = span_trim(span_drop(lines, start));
        lines.length = start;
        try_from(&search, last_lines + first, LINES_SEARCHED - first);
    }
    *status = search.status;
    return search.found;
}
