#include "parse/shapes.h"

#include "base/embedded.h"

EMBEDDED_DECLARE(rules_harness_txt);

enum {
    LONGEST_MATCH = 4096 /* of a template; fixed text is found in a line of any length */
};

static const char *const group_names[] = {
    [SHAPE_START] = "start",
    [SHAPE_VERDICT] = "verdict",
    [SHAPE_UNANNOUNCED_VERDICT] = "unannounced-verdict",
    [SHAPE_NAMELESS_VERDICT] = "nameless-verdict",
    [SHAPE_BARE_VERDICT] = "bare-verdict",
    [SHAPE_ELISION] = "elision",
    [SHAPE_SEED] = "seed",
    [SHAPE_REQUEST] = "request",
    [SHAPE_DEVICE] = "device",
    [SHAPE_WORKER] = "worker",
    [SHAPE_BRACKETED_START] = "bracketed-start",
    [SHAPE_NO_CONTEXT] = "no-context",
    [SHAPE_FINISH_FAILED] = "finish-failed",
    [SHAPE_STARTUP] = "startup",
    [SHAPE_HEADLESS_STARTUP] = "headless-startup",
    [SHAPE_SUB_SUMMARY] = "sub-summary",
    [SHAPE_SUMMARY] = "summary",
    [SHAPE_GROUP] = "group",
    [SHAPE_GROUPS_SUMMARY] = "groups-summary",
    [SHAPE_CLUE] = "clue",
    [SHAPE_ELEMENT_COUNT] = "element-count",
    [SHAPE_WIMPY] = "wimpy",
    [SHAPE_DRIVER_VERSION] = "driver-version",
    [SHAPE_SUITE_NAME] = "suite-name",
    [SHAPE_HOST] = "host",
    [SHAPE_EMBEDDED_PROFILE] = "embedded-profile",
    [SHAPE_CLOSING] = "closing",
    [SHAPE_SCRIPT_TYPES] = "script-types",
    [SHAPE_SCRIPT_ROWS] = "script-rows",
    [SHAPE_SCRIPT_TYPE] = "script-type",
    [SHAPE_SCRIPT_COMMAND] = "script-command",
    [SHAPE_SCRIPT_CONSOLE_COMMAND] = "script-console-command",
    [SHAPE_SCRIPT_BEGIN] = "script-begin",
    [SHAPE_SCRIPT_CONSOLE_BEGIN] = "script-console-begin",
    [SHAPE_SCRIPT_END] = "script-end",
    [SHAPE_SCRIPT_COMPLETE] = "script-complete",
    [SHAPE_SCRIPT_MISSING] = "script-missing",
    [SHAPE_SCRIPT_RETURNED_ZERO] = "script-returned-zero",
    [SHAPE_SCRIPT_INTERRUPTED] = "script-interrupted",
    [SHAPE_SCRIPT_FILLER] = "script-filler",
    [SHAPE_SCRIPT_ECHO] = "script-echo",
    [SHAPE_CTEST_PROJECT] = "ctest-project",
    [SHAPE_CTEST_START] = "ctest-start",
    [SHAPE_CTEST_COMMAND] = "ctest-command",
    [SHAPE_CTEST_ROW] = "ctest-row",
    [SHAPE_CTEST_TALLY] = "ctest-tally",
};

static const char *const part_names[PART_REST] = {
    [PART_TEST] = "test", [PART_VALUE] = "value", [PART_COUNT] = "count", [PART_TOTAL] = "total"};

/* The length of the conversion or choice that begins the text. */
static size_t piece_length(struct span text)
{
    if (span_starts(text, "%{")) {
        return span_find(text, "}") + 1;
    }
    return span_starts(text, "<") ? span_find(text, ">") + 1 : strlen("%d");
}

static struct span fixed_text(struct span text)
{
    return span_take(text, MIN(span_find(text, "%"), span_find(text, "<")));
}

static void take_apart(struct shape_form *form)
{
    struct span rest = span_of(form->rule->template);
    (void)span_strip_prefix(&rest, "%^");
    (void)span_strip_prefix(&rest, "%=");
    form->reaches_end = span_strip_suffix(&rest, "%$") || span_ends(rest, ":s}");
    form->head = fixed_text(rest);
    form->core = form->tail = span_of("");
    rest = span_drop(rest, form->head.length);
    form->is_plain = rest.length == 0;
    for (size_t pieces = 1; rest.length > 0; pieces++) {
        struct span piece = span_take(rest, piece_length(rest));
        bool takes_any_text =
            span_starts(piece, "%{") && (!span_contains(piece, ":") || span_ends(piece, ":s}"));
        struct span fixed = fixed_text(span_drop(rest, piece.length));
        rest = span_drop(rest, piece.length + fixed.length);
        if (rest.length == 0 && form->reaches_end) {
            form->tail = fixed;
            form->is_plain = pieces == 1 && takes_any_text;
        }
        for (struct span word; span_next_token(&fixed, &word);) {
            form->core = word.length > form->core.length ? word : form->core;
        }
    }
}

static const char *setting_of(const struct rule *rule, const char *name)
{
    ARRAY_EACH(const struct rule_setting, setting, rule->settings) {
        if (strcmp(setting->name, name) == 0) {
            return setting->format;
        }
    }
    return "";
}

/* "2022-09-23" gives 20220923, and "" gives 0. */
static uint32_t day_number(const char *date)
{
    uint32_t number = 0;
    for (; *date; date++) {
        number = is_digit(*date) ? number * 10 + (uint32_t)(*date - '0') : number;
    }
    return number;
}

static struct shape_form form_of(const struct rule *rule, enum shape_kind kind)
{
    struct shape_form form = {.rule = rule,
                              .meaning = {.kind = kind,
                                          .argument = span_of(setting_of(rule, "argument")),
                                          .suite = span_of(setting_of(rule, "suite")),
                                          .since = day_number(setting_of(rule, "from")),
                                          .before = day_number(setting_of(rule, "until"))}};
    (void)status_from_name(setting_of(rule, "status"), &form.meaning.status);
    take_apart(&form);
    for (size_t part = 0; part < PART_REST; part++) {
        form.captures[part] = SIZE_MAX;
        for (size_t index = 0; index < rule->capture_count; index++) {
            if (strcmp(rule->names[index], part_names[part]) == 0) {
                form.captures[part] = index;
            }
        }
    }
    return form;
}

static int by_line(const void *a, const void *b)
{
    return ORDER(((const struct shape_form *)a)->rule->line,
                 ((const struct shape_form *)b)->rule->line);
}

/* Whether a line that has `fixed` at an edge can have `byte` at `offset` from that edge. */
static bool allows(struct span fixed, size_t offset, bool from_end, size_t byte)
{
    return offset >= fixed.length ||
           byte == (unsigned char)fixed.data[from_end ? fixed.length - 1 - offset : offset];
}

static void open_gate(struct shapes *shapes, size_t byte)
{
    for (size_t index = 0; index < shapes->by_start.count; index++) {
        const struct shape_form *form = &shapes->by_start.items[index];
        size_t bit = index % GATE_BITS;
        for (size_t probe = 0; probe < GATE_START_PROBES; probe++) {
            bool fits = allows(form->head, gate_start_offsets[probe], false, byte) &&
                        (probe > 0 || form->rule->starts[byte]);
            shapes->gate.starts[probe][byte][bit / 64] |= (uint64_t)fits << (bit % 64);
        }
    }
    for (size_t bit = 0; bit < shapes->by_end.count; bit++) {
        for (size_t probe = 0; probe < GATE_END_PROBES; probe++) {
            bool fits = allows(shapes->by_end.items[bit].tail, gate_end_offsets[probe], true, byte);
            shapes->gate.ends[probe][byte] |= (uint64_t)fits << bit;
        }
    }
}

struct shapes *shapes_new(void)
{
    struct shapes *shapes = g_new0(struct shapes, 1);
    rule_set_add_built_in(&shapes->set, "harness.txt", EMBEDDED(rules_harness_txt));
    for (size_t kind = SHAPE_NONE + 1; kind < G_N_ELEMENTS(group_names); kind++) {
        ARRAY_EACH(struct rule *, rule, rule_set_group(&shapes->set, group_names[kind])->rules) {
            struct shape_form form = form_of(*rule, (enum shape_kind)kind);
            if (form.head.length == 0 && form.tail.length > 0 &&
                shapes->by_end.count < GATE_END_BITS) {
                (void)ARRAY_PUSH(shapes->by_end, form);
            } else {
                (void)ARRAY_PUSH(shapes->by_start, form);
            }
        }
    }
    ARRAY_SORT(shapes->by_start, by_line);
    ARRAY_SORT(shapes->by_end, by_line);
    for (size_t byte = 0; byte <= UCHAR_MAX; byte++) {
        open_gate(shapes, byte);
    }
    return shapes;
}

void shapes_free(struct shapes *shapes)
{
    if (shapes) {
        rule_set_release(&shapes->set);
        ARRAY_RELEASE(shapes->by_start);
        ARRAY_RELEASE(shapes->by_end);
        g_free(shapes);
    }
}

static bool match_plain(const struct shape_form *form, struct span between, struct shape *shape)
{
    bool captures = form->rule->capture_count > 0;
    if (form->reaches_end && !captures && between.length > 0) {
        return false;
    }
    for (size_t part = 0; part < PART_REST; part++) {
        shape->parts[part] = span_take(between, form->captures[part] == 0 ? between.length : 0);
    }
    shape->parts[PART_REST] = span_take(between, captures ? 0 : between.length);
    return true;
}

/* Most of these comparisons are a few bytes long or fail early, so a call would cost more. */
static bool has_at(const char *place, struct span fixed)
{
    size_t same = 0;
    while (same < fixed.length && place[same] == fixed.data[same]) {
        same++;
    }
    return same == fixed.length;
}

/* For short texts this beats memmem(), which builds a table first. */
static bool holds(struct span text, struct span word)
{
    while (word.length > 0 && !span_same(span_take(text, word.length), word)) {
        const char *next =
            text.length > 1 ? memchr(text.data + 1, word.data[0], text.length - 1) : NULL;
        if (!next) {
            return false;
        }
        text = span_between(next, span_end(text));
    }
    return true;
}

static bool match_template(const struct shape_form *form, struct span text, struct shape *shape)
{
    struct hit hit;
    if (text.length > LONGEST_MATCH || !holds(text, form->core) ||
        !rule_match(form->rule, text, &hit)) {
        return false;
    }
    for (size_t part = 0; part < PART_REST; part++) {
        size_t capture = form->captures[part];
        shape->parts[part] =
            capture == SIZE_MAX ? span_of("") : span_trim(hit.match.captures[capture]);
    }
    shape->parts[PART_REST] = hit.match.rest;
    return true;
}

static bool match_form(const struct shape_form *form, struct span text, struct shape *shape)
{
    size_t fixed = form->head.length + form->tail.length;
    if (text.length < fixed || !has_at(text.data, form->head) ||
        !has_at(span_end(text) - form->tail.length, form->tail)) {
        return false;
    }
    if (form->is_plain) {
        return match_plain(form, span_take(span_drop(text, form->head.length), text.length - fixed),
                           shape);
    }
    return match_template(form, text, shape);
}

static bool match_and_name(const struct shape_form *form, struct span text, struct shape *shape)
{
    bool matches = match_form(form, text, shape);
    shape->kind = matches ? form->meaning.kind : SHAPE_NONE;
    shape->meaning = &form->meaning;
    return matches;
}

void shapes_match(const struct shapes *shapes, gate_bits starts, uint64_t ends, struct span text,
                  struct shape *shape)
{
    shape->kind = SHAPE_NONE;
    for (size_t first = 0; first < shapes->by_start.count; first += 64) {
        for (uint64_t bits = starts[first / 64 % GATE_WORDS]; bits != 0; bits &= bits - 1) {
            size_t index = first + (size_t)__builtin_ctzll(bits);
            if (index < shapes->by_start.count &&
                match_and_name(&shapes->by_start.items[index], text, shape)) {
                return;
            }
        }
    }
    while (ends != 0 &&
           !match_and_name(&shapes->by_end.items[__builtin_ctzll(ends)], text, shape)) {
        ends &= ends - 1;
    }
}
