#include "parse/shapes.h"

#include "base/embedded.h"
#include "parse/shape_gate.h"
#include "rules/rule_set.h"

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

/* A rule, taken apart so that most lines are refused or matched by comparing bytes. */
struct form {
    struct meaning meaning;
    const struct rule *rule;
    struct span head; /* the fixed text that a match begins with */
    struct span tail; /* and that it ends with, at the end of the line */
    struct span core; /* its longest fixed word after the head */
    bool reaches_end;
    bool is_plain;              /* at most one capture, of any text, stands between head and tail */
    size_t captures[PART_REST]; /* for each part, its capture or SIZE_MAX */
};

struct edge {
    struct shape_gate gate;
    ARRAY(struct form) forms;
    size_t forms_per_bit;
};

struct shapes {
    struct rule_set set;
    struct edge starts;
    struct edge ends;
};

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

static void take_apart(struct form *form)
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

static struct form form_of(const struct rule *rule, enum shape_kind kind)
{
    struct form form = {.rule = rule,
                        .meaning = {.kind = kind,
                                    .argument = span_of(setting_of(rule, "argument")),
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
    return ORDER(((const struct form *)a)->rule->line, ((const struct form *)b)->rule->line);
}

static void build_gate(struct edge *edge, enum gate_edge side)
{
    ARRAY_SORT(edge->forms, by_line);
    edge->forms_per_bit = edge->forms.count / GATE_BITS + 1;
    for (size_t index = 0; index < edge->forms.count; index++) {
        const struct form *form = &edge->forms.items[index];
        size_t bit = index / edge->forms_per_bit;
        struct span fixed = side == GATE_START ? form->head : form->tail;
        if (fixed.length > 0) {
            gate_add(&edge->gate, side, fixed, bit);
            continue;
        }
        for (size_t byte = 0; byte < G_N_ELEMENTS(form->rule->starts); byte++) {
            char first = (char)byte;
            if (form->rule->starts[byte]) {
                gate_add(&edge->gate, side, (struct span){&first, 1}, bit);
            }
        }
    }
}

struct shapes *shapes_new(void)
{
    struct shapes *shapes = g_new0(struct shapes, 1);
    rule_set_add_built_in(&shapes->set, "harness.txt", EMBEDDED(rules_harness_txt));
    for (size_t kind = SHAPE_NONE + 1; kind < G_N_ELEMENTS(group_names); kind++) {
        ARRAY_EACH(struct rule *, rule, rule_set_group(&shapes->set, group_names[kind])->rules) {
            struct form form = form_of(*rule, (enum shape_kind)kind);
            bool is_by_end = form.head.length == 0 && form.tail.length > 0;
            struct edge *edge = is_by_end ? &shapes->ends : &shapes->starts;
            (void)ARRAY_PUSH(edge->forms, form);
        }
    }
    build_gate(&shapes->starts, GATE_START);
    build_gate(&shapes->ends, GATE_END);
    return shapes;
}

void shapes_free(struct shapes *shapes)
{
    if (shapes) {
        rule_set_release(&shapes->set);
        ARRAY_RELEASE(shapes->starts.forms);
        ARRAY_RELEASE(shapes->ends.forms);
        g_free(shapes);
    }
}

static bool match_plain(const struct form *form, struct span between, struct shape *shape)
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

static bool match_template(const struct form *form, struct span text, struct shape *shape)
{
    struct hit hit;
    if (text.length > LONGEST_MATCH ||
        !memmem(text.data, text.length, form->core.data, form->core.length) ||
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

static bool match_form(const struct form *form, struct span text, struct shape *shape)
{
    size_t fixed = form->head.length + form->tail.length;
    if (text.length < fixed || !span_same(span_take(text, form->head.length), form->head) ||
        !span_ends_with(text, form->tail)) {
        return false;
    }
    if (form->is_plain) {
        return match_plain(form, span_take(span_drop(text, form->head.length), text.length - fixed),
                           shape);
    }
    return match_template(form, text, shape);
}

static bool match_edge(const struct edge *edge, uint64_t bits, struct span text,
                       struct shape *shape)
{
    for (; bits != 0; bits &= bits - 1) {
        size_t first = (size_t)__builtin_ctzll(bits) * edge->forms_per_bit;
        for (size_t index = first; index < MIN(first + edge->forms_per_bit, edge->forms.count);
             index++) {
            const struct form *form = &edge->forms.items[index];
            if (match_form(form, text, shape)) {
                shape->kind = form->meaning.kind;
                shape->meaning = &form->meaning;
                return true;
            }
        }
    }
    return false;
}

void shapes_classify_start(const struct shapes *shapes, struct span text, struct shape *shape)
{
    shape->kind = SHAPE_NONE;
    if (text.length > 0) {
        (void)match_edge(&shapes->starts, gate_match(&shapes->starts.gate, GATE_START, text), text,
                         shape);
    }
}

void shapes_classify(const struct shapes *shapes, struct span text, struct shape *shape)
{
    shape->kind = SHAPE_NONE;
    if (text.length == 0) {
        return;
    }
    uint64_t starts = gate_match(&shapes->starts.gate, GATE_START, text);
    uint64_t ends = gate_match(&shapes->ends.gate, GATE_END, text);
    if ((starts | ends) != 0 && !match_edge(&shapes->starts, starts, text, shape)) {
        (void)match_edge(&shapes->ends, ends, text, shape);
    }
}
