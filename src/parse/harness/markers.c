#include "parse/harness/markers.h"

#include "base/embedded.h"

EMBEDDED_DECLARE(rules_harness_txt);

#define AS_NAME(name) [MARKER_##name] = #name,
static const char *const group_names[] = {MARKER_KINDS(AS_NAME)};

static const char *const part_names[PART_REST] = {
    [PART_TEST] = "test", [PART_VALUE] = "value", [PART_COUNT] = "count", [PART_TOTAL] = "total"};

struct span marker_setting(const struct marker *marker, const char *name)
{
    const char *text = marker->rule ? rule_setting(marker->rule, name) : NULL;
    return span_of(text ? text : "");
}

static struct marker_rule marker_rule_of(const struct rule *rule, enum marker_kind kind)
{
    struct marker_rule made = {.rule = rule, .kind = kind};
    struct span text = span_of(rule->template);
    (void)span_strip_prefix(&text, "%^");
    made.head = span_take(text, strcspn(text.data, "%<"));
    const struct template_step *last = ARRAY_LAST(rule->parsed.steps);
    bool ends_in_text = last[-1].kind == TEMPLATE_LINE_END && last[-2].kind == TEMPLATE_TEXT;
    made.tail = ends_in_text ? last[-2].text : span_of("");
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
        const struct rule *rule = markers->rules.items[index].rule;
        for (size_t byte = 0; byte <= UCHAR_MAX; byte++) {
            markers->by_first[byte][index / 64] |= (uint64_t)rule->starts[byte] << (index % 64);
            markers->by_last[byte][index / 64] |= (uint64_t)rule->ends[byte] << (index % 64);
        }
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
    const struct rule *rule = candidate->rule;
    struct hit hit;
    if (!span_same(span_take(text, candidate->head.length), candidate->head) ||
        !span_ends_with(text, candidate->tail) || !rule_match(rule, text, &hit)) {
        return false;
    }
    marker->kind = candidate->kind;
    marker->status = candidate->status;
    marker->rule = rule;
    for (size_t part = 0; part < PART_REST; part++) {
        size_t capture = candidate->captures[part];
        struct span found = capture == SIZE_MAX ? span_take(text, 0) : hit.match.captures[capture];
        marker->parts[part] = part == PART_TEST ? found : span_trim(found);
    }
    marker->parts[PART_REST] = hit.match.rest;
    return true;
}

void markers_find(const struct markers *markers, struct span text, struct marker *marker)
{
    marker->kind = MARKER_NONE;
    const uint64_t *firsts = markers->by_first[(unsigned char)span_at(text, 0)];
    const uint64_t *lasts = markers->by_last[(unsigned char)span_last(text)];
    for (size_t word = 0; word < MARKER_WORDS; word++) {
        for (uint64_t bits = firsts[word] & lasts[word]; bits != 0; bits &= bits - 1) {
            size_t index = word * 64 + (size_t)__builtin_ctzll(bits);
            if (match(&markers->rules.items[index], text, marker)) {
                return;
            }
        }
    }
}
