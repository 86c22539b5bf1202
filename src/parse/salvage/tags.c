#include "parse/salvage/tags.h"

#include "input/prefix.h"
#include "parse/context.h"

enum {
    LONGEST_TAG = 256,
    MOST_TAGS = 64,
    NEARBY_LINES = 8,
    MOST_HELD_BYTES = 4 << 20,
    MOST_HELD_LINES = 1 << 17,
};

void tags_init(struct tags *tags, const struct parse_context *context, tags_sink *sink, void *state)
{
    *tags = (struct tags){.markers = context->markers,
                          .catalogue = context->catalogue,
                          .sink = sink,
                          .state = state,
                          .starts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                          .last_start = g_string_new(NULL),
                          .last_tag = g_string_new(NULL)};
    transcript_init(&tags->held);
    (void)ARRAY_PUSH(tags->known, ((struct tag){.text = g_strdup("")}));
}

void tags_release(struct tags *tags)
{
    ARRAY_EACH(struct tag, tag, tags->known) {
        g_free(tag->text);
    }
    ARRAY_RELEASE(tags->known);
    transcript_release(&tags->held);
    g_hash_table_unref(tags->starts);
    g_string_free(tags->last_start, TRUE);
    g_string_free(tags->last_tag, TRUE);
}

/* Finds the longest tag that the line has, and takes it off. */
static struct tag *strip(struct tags *tags, struct span *line)
{
    struct tag *found = tags->known.items;
    struct span whole = *line;
    for (size_t index = 1; index < tags->known.count; index++) {
        struct span rest = whole;
        if (tag_strip_text(&tags->known.items[index], &rest) && rest.length < line->length) {
            found = &tags->known.items[index];
            *line = rest;
        }
    }
    for (size_t blanks = 0; blanks < found->gap && is_blank(span_at(*line, 0)); blanks++) {
        *line = span_drop(*line, 1);
    }
    return found;
}

static void deliver(struct tags *tags, struct tag *tag, const struct line *line,
                    const struct marker *marker, uint32_t channel)
{
    if (marker->kind >= FIRST_PROCESS_MARKER) {
        bool begins = marker->kind == MARKER_REQUEST || marker->kind == MARKER_DEVICE;
        tag->is_running = begins || (tag->is_running && marker->kind != MARKER_SUMMARY);
    }
    tags->sink(tags->state, line, marker, channel != 0 ? channel : tag->channel);
}

static void pass_on(struct tags *tags, struct tag *tag, struct span raw, uint64_t number,
                    uint32_t channel)
{
    struct line line = line_make(raw, number);
    struct marker marker;
    markers_find(tags->markers, line.text, &marker);
    deliver(tags, tag, &line, &marker, channel);
}

static void release_held(struct tags *tags)
{
    for (size_t index = 0; index < tags->held.lines.count; index++) {
        const struct copied_line *held = &tags->held.lines.items[index];
        struct span raw = transcript_line(&tags->held, index).raw;
        struct tag *tag = strip(tags, &raw);
        pass_on(tags, tag, raw, held->number, held->channel);
    }
    transcript_clear(&tags->held);
    g_hash_table_remove_all(tags->starts);
    string_clear(tags->last_start);
}

/* A new tag gets a channel of its own while another tag's process is still running. */
static uint32_t free_channel(const struct tags *tags)
{
    uint32_t channel = 0;
    for (size_t index = 1; index < tags->known.count; index++) {
        const struct tag *tag = &tags->known.items[index];
        channel = tag->is_running ? MAX(channel, tag->channel + 1) : channel;
    }
    return channel & CHANNEL_MASK;
}

/* `prefix` is all that stands before one of the harness's lines. */
static void learn(struct tags *tags, struct span prefix)
{
    struct span text = span_trim(prefix);
    struct span rest = prefix;
    struct tag *tag = strip(tags, &rest);
    if (span_trim(rest).length > 0) {
        if (tags->known.count == MOST_TAGS) {
            g_free(tags->known.items[1].text);
            memmove(tags->known.items + 1, tags->known.items + 2,
                    (--tags->known.count - 1) * sizeof *tags->known.items);
        }
        struct tag new_tag = {span_dup(text), 0, free_channel(tags), tag_has_clock(text), false};
        tag = ARRAY_PUSH(tags->known, new_tag);
        tags->known.items->is_running = false;
    }
    tag->gap = text.length > 0 ? (size_t)(span_end(prefix) - span_end(text)) : prefix.length;
    tag->is_running = true;
}

struct tag_count {
    size_t with;
    size_t without;
};

/* Counts the held lines from `first` on, but for blank ones, by whether they begin with the prefix.
 */
static struct tag_count count_held(const struct tags *tags, struct span prefix, size_t first)
{
    g_autofree char *text = span_dup(span_trim(prefix));
    struct tag tag = {.text = text, .has_clock = tag_has_clock(prefix)};
    struct tag_count tag_count = {0};
    for (size_t index = first; index < tags->held.lines.count; index++) {
        struct span line = transcript_line(&tags->held, index).text;
        if (line.length > 0) {
            *(tag_strip_text(&tag, &line) ? &tag_count.with : &tag_count.without) += 1;
        }
    }
    return tag_count;
}

/* Whether a line just before the latest begins with the prefix too. */
static bool prefix_repeats(const struct tags *tags, struct span prefix)
{
    size_t count = tags->held.lines.count;
    return count_held(tags, prefix, count - MIN(count, NEARBY_LINES)).with > 1;
}

/* Splits a line that ends in a test's name before that name; false if no tag could end there. */
static bool split_at_name(struct span raw, struct span *prefix, struct span *name)
{
    size_t start = raw.length;
    while (is_word_char(span_at(raw, start - 1)) || span_at(raw, start - 1) == '.') {
        start--;
    }
    *prefix = span_take(raw, start);
    *name = span_drop(raw, start);
    return name->length > 0 && start <= LONGEST_TAG;
}

/* Text is a tag if it stands before a start line and its verdict, or before two known verdicts. */
static bool find_by_test(struct tags *tags, const struct line *line, const struct marker *marker,
                         struct span *prefix)
{
    struct span named = span_between(line->raw.data, span_end(marker->parts[PART_TEST]));
    struct span name;
    if (!split_at_name(named, prefix, &name)) {
        return false;
    }
    bool is_known = catalogue_owners(tags->catalogue, name) != NULL;
    bool is_apart = tag_is_set_apart(*prefix);
    if (!is_known && !is_apart) {
        return false;
    }
    /* A clock in the tag differs between the two lines. */
    g_autofree char *key = span_dup(tag_has_clock(*prefix) ? name : named);
    if (marker->kind == MARKER_START) {
        g_hash_table_add(tags->starts, g_steal_pointer(&key));
        if (is_known) {
            string_set(tags->last_start, named);
        }
        return is_known && prefix->length == 0;
    }
    if (g_hash_table_contains(tags->starts, key)) {
        return true;
    }
    if (!is_known || !is_apart) {
        return false;
    }
    bool is_second = span_same(span_of_string(tags->last_tag), *prefix);
    string_set(tags->last_tag, *prefix);
    return is_second;
}

/* Text is a tag if it stands before a line of the header, or before the summary. */
static bool find_by_process(struct tags *tags, const struct line *line, const struct marker *whole,
                            struct span *prefix)
{
    struct span text = line->text;
    *prefix = span_between(line->raw.data, text.data);
    if (whole->kind == MARKER_REQUEST || whole->kind == MARKER_DEVICE) {
        tags->saw_plain_header = prefix->length == 0;
        return true;
    }
    if (whole->kind != MARKER_NONE || tags->saw_plain_header) {
        return false;
    }
    for (size_t at = span_word(text).length + 1; at < MIN(text.length, LONGEST_TAG); at++) {
        struct marker marker;
        markers_find(tags->markers, span_drop(text, at), &marker);
        *prefix = span_between(line->raw.data, text.data + at);
        if (marker.kind == MARKER_REQUEST || marker.kind == MARKER_SUMMARY) {
            return marker.kind == MARKER_REQUEST || prefix_repeats(tags, *prefix);
        }
        at += span_word(span_drop(text, at)).length;
    }
    return false;
}

static void hold(struct tags *tags, struct span raw, uint64_t number, uint32_t channel)
{
    struct line line = line_make(raw, number);
    struct marker marker;
    struct span prefix;
    transcript_add(&tags->held, raw, number, channel);
    markers_find(tags->markers, line.text, &marker);
    bool names_test = marker.kind == MARKER_START || marker.kind == MARKER_VERDICT;
    bool found = names_test ? find_by_test(tags, &line, &marker, &prefix)
                            : find_by_process(tags, &line, &marker, &prefix);
    if (found) {
        learn(tags, prefix);
    }
    if (found && prefix.length == 0) { /* it has no tag, so it need not be looked at again */
        tags->held.lines.count--;
        release_held(tags);
        deliver(tags, tags->known.items, &line, &marker, channel);
        return;
    }
    if (found || tags->held.text->len > MOST_HELD_BYTES ||
        tags->held.lines.count > MOST_HELD_LINES) {
        release_held(tags);
    }
}

void tags_read(struct tags *tags, struct span raw, uint64_t number, uint32_t channel)
{
    /* A crashed suite has no summary, so a device line may bring a new tag at any time. */
    size_t header = prefix_before_header(raw);
    if (header != SPAN_NOT_FOUND) {
        learn(tags, span_take(raw, header));
    }
    struct span own = raw;
    struct tag *tag = strip(tags, &own);
    if (!tag->is_running && tag == tags->known.items) {
        hold(tags, raw, number, channel);
        return;
    }
    if (tags->held.lines.count > 0) {
        bool is_running = tag->is_running;
        release_held(tags);
        tag->is_running = is_running;
    }
    pass_on(tags, tag, own, number, channel);
}

/* What a fragment's first line has in brackets, or before a bar. */
static struct span likely_tag(const struct transcript *held)
{
    for (size_t index = 0; index < held->lines.count; index++) {
        struct span opening = span_take(transcript_line(held, index).raw, LONGEST_TAG);
        if (span_trim(opening).length > 0) {
            size_t end = span_find(opening, span_starts(span_trim(opening), "[") ? "] " : "| ");
            return span_take(opening, end == SPAN_NOT_FOUND ? 0 : end + strlen("] "));
        }
    }
    return span_of("");
}

/* With no verdict and no summary to go by, text is a tag only if every line begins with it. */
void tags_finish(struct tags *tags)
{
    struct span prefix = likely_tag(&tags->held);
    struct span name;
    bool has_crashed = tags->last_start->len > 0;
    if (has_crashed) {
        (void)split_at_name(span_of_string(tags->last_start), &prefix, &name);
    }
    struct tag_count tag_count = count_held(tags, prefix, 0);
    if (prefix.length > 0 && ((tag_count.with > 1 && tag_count.without == 0) ||
                              (has_crashed && tag_is_set_apart(prefix)))) {
        learn(tags, prefix);
    }
    release_held(tags);
}
