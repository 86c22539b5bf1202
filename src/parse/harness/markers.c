#include "parse/harness/markers.h"

#include "base/embedded.h"

EMBEDDED_DECLARE(rules_harness_txt);

#define AS_NAME(name) [MARKER_##name] = #name,
static const char *const group_names[] = {MARKER_KINDS(AS_NAME)};

static const char *const part_names[PART_REST] = {
    [PART_TEST] = "test", [PART_VALUE] = "value", [PART_COUNT] = "count", [PART_TOTAL] = "total"};

/* A few bytes of a line rule out nearly every rule. Many lines begin with "Test " or "Testing ". */
static const size_t from_start[MARKER_PROBES] = {0, 5, 8};
static const size_t from_end[MARKER_PROBES] = {0, 1, 3};

struct span marker_setting(const struct marker *marker, const char *name)
{
    const char *text = marker->rule ? rule_setting(marker->rule, name) : NULL;
    return span_of(text ? text : "");
}

static void find_fixed_text(struct marker_rule *made)
{
    struct span text = span_of(made->rule->template);
    (void)span_strip_prefix(&text, "%^");
    (void)span_strip_prefix(&text, "%=");
    made->head = span_take(text, strcspn(text.data, "%<"));
    made->tail = span_of("");
    if (span_strip_suffix(&text, "%$")) {
        size_t start = text.length;
        while (start > 0 && !strchr("}>%", text.data[start - 1]) &&
               span_at(text, start - 2) != '%') {
            start--;
        }
        made->tail = span_drop(text, start);
        made->is_name_and_tail = span_is(span_take(text, start), "%{test}");
    }
}

static struct marker_rule marker_rule_of(const struct rule *rule, enum marker_kind kind)
{
    struct marker_rule made = {.rule = rule, .kind = kind};
    find_fixed_text(&made);
    const char *status = rule_setting(rule, "status");
    (void)status_from_name(status ? status : "", &made.status);
    for (size_t part = 0; part < PART_REST; part++) {
        made.captures[part] = SIZE_MAX;
        for (size_t index = 0; index < rule->capture_count; index++) {
            if (strcmp(rule->names[index], part_names[part]) == 0) {
                made.captures[part] = index;
            }
        }
    }
    return made;
}

static int by_line(const void *a, const void *b)
{
    return ORDER(((const struct marker_rule *)a)->rule->line,
                 ((const struct marker_rule *)b)->rule->line);
}

static void index_rule(struct markers *markers, size_t index)
{
    const struct marker_rule *each = &markers->rules.items[index];
    for (size_t probe = 0; probe < MARKER_PROBES; probe++) {
        char in_head = span_at(each->head, from_start[probe]);
        char in_tail = span_at(each->tail, each->tail.length - 1 - from_end[probe]);
        for (size_t byte = 0; byte <= UCHAR_MAX; byte++) {
            bool starts =
                in_head ? byte == (unsigned char)in_head : probe > 0 || each->rule->starts[byte];
            bool ends =
                in_tail ? byte == (unsigned char)in_tail : probe > 0 || each->rule->ends[byte];
            markers->by_start[probe][byte][index / 64] |= (uint64_t)starts << (index % 64);
            markers->by_end[probe][byte][index / 64] |= (uint64_t)ends << (index % 64);
        }
    }
}

struct markers *markers_new(void)
{
    struct markers *markers = g_new0(struct markers, 1);
    rule_set_add_built_in(&markers->set, "harness.txt", EMBEDDED(rules_harness_txt));
    for (size_t kind = MARKER_NONE + 1; kind < G_N_ELEMENTS(group_names); kind++) {
        ARRAY_EACH(struct rule *, rule, rule_set_group(&markers->set, group_names[kind])->rules) {
            (void)ARRAY_PUSH(markers->rules, marker_rule_of(*rule, (enum marker_kind)kind));
        }
    }
    g_assert(markers->rules.count <= (size_t)MARKER_WORDS * 64);
    ARRAY_SORT(markers->rules, by_line);
    for (size_t index = 0; index < markers->rules.count; index++) {
        index_rule(markers, index);
    }
    return markers;
}

void markers_free(struct markers *markers)
{
    if (markers) {
        rule_set_release(&markers->set);
        ARRAY_RELEASE(markers->rules);
        g_free(markers);
    }
}

static bool match(const struct marker_rule *candidate, struct span text, struct marker *marker)
{
    if (!span_ends_with(text, candidate->tail) ||
        !span_same(span_take(text, candidate->head.length), candidate->head)) {
        return false;
    }
    if (candidate->is_name_and_tail) { /* a quarter of a log's lines are of this form */
        for (size_t part = 0; part < PART_KINDS; part++) {
            marker->parts[part] = span_take(text, 0);
        }
        marker->parts[PART_TEST] = span_take(text, text.length - candidate->tail.length);
        return true;
    }
    struct hit hit;
    if (!rule_match(candidate->rule, text, &hit)) {
        return false;
    }
    for (size_t part = 0; part < PART_REST; part++) {
        size_t capture = candidate->captures[part];
        marker->parts[part] =
            capture == SIZE_MAX ? span_of("") : span_trim(hit.match.captures[capture]);
    }
    marker->parts[PART_REST] = hit.match.rest;
    return true;
}

__attribute__((noinline)) static void match_first(const struct markers *markers,
                                                  marker_bits possible, struct span text,
                                                  struct marker *marker)
{
    for (size_t word = 0; word < MARKER_WORDS; word++) {
        for (uint64_t bits = possible[word]; bits != 0; bits &= bits - 1) {
            const struct marker_rule *each =
                &markers->rules.items[word * 64 + (size_t)__builtin_ctzll(bits)];
            if (match(each, text, marker)) {
                marker->kind = each->kind;
                marker->status = each->status;
                marker->rule = each->rule;
                return;
            }
        }
    }
}

void markers_find(const struct markers *markers, struct span text, struct marker *marker)
{
    marker->kind = MARKER_NONE;
    if (text.length == 0) {
        return;
    }
    size_t last = text.length - 1;
    marker_bits possible = ~(marker_bits){0};
#pragma GCC unroll 3
    for (size_t probe = 0; probe < MARKER_PROBES; probe++) {
        unsigned char early = (unsigned char)text.data[MIN(from_start[probe], last)];
        unsigned char late = (unsigned char)text.data[last - MIN(from_end[probe], last)];
        possible &= markers->by_start[probe][early] & markers->by_end[probe][late];
    }
    if ((possible[0] | possible[1]) != 0) {
        match_first(markers, possible, text, marker);
    }
}
