#include "parse/shapes.h"

#include "base/embedded.h"

EMBEDDED_DECLARE(rules_harness_txt);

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
        shapes->gate.lasts[byte][bit / 64] |= (uint64_t)form->rule->ends[byte] << (bit % 64);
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
            struct shape_form form = shape_form_of(*rule, (enum shape_kind)kind);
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

static bool match_and_name(const struct shape_form *form, struct span text, struct shape *shape)
{
    bool matches = shape_form_match(form, text, shape);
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
