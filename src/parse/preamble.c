#include "parse/preamble.h"

#include "base/array.h"

struct rule {
    const char *prefix;
    const char *value_end; /* the line must have it; NULL takes the rest of the line */
    enum preamble_kind kind;
};

static const struct rule errors[] = {
    {"ERROR: Unable to create testing c", NULL, PREAMBLE_NO_CONTEXT}, /* context, command queue */
    {"ERROR: clGetPlatformIDs failed", NULL, PREAMBLE_SUITE_FAILED},
    {"ERROR: clGetDeviceIDs failed", NULL, PREAMBLE_SUITE_FAILED},
    {"ERROR: The argument '", "' did not match any test names", PREAMBLE_SUITE_FAILED},
    {"ERROR: Test '", "' has already been selected", PREAMBLE_SUITE_FAILED},
    {"ERROR: Test '", "' is missing implementation", PREAMBLE_SUITE_FAILED},
};

static inline enum preamble_kind try_rule(struct span text, struct span *value, struct rule rule)
{
    struct span after;
    if (!span_strip_prefix(&text, rule.prefix)) {
        return PREAMBLE_NONE;
    }
    *value = text;
    return !rule.value_end || span_split(text, rule.value_end, value, &after) ? rule.kind
                                                                              : PREAMBLE_NONE;
}

static inline enum preamble_kind either(struct span text, struct span *value, struct rule first,
                                        struct rule second)
{
    enum preamble_kind kind = try_rule(text, value, first);
    return kind != PREAMBLE_NONE ? kind : try_rule(text, value, second);
}

#define RULE(prefix, value_end, kind) ((struct rule){prefix, value_end, kind})

/* Every line of every log comes through here, hence the switch on the first byte. */
enum preamble_kind preamble_read(struct span text, struct span *value)
{
    switch (span_at(text, 0)) {
    case 'I':
        return try_rule(text, value, RULE("Initializing random seed to ", NULL, PREAMBLE_SEED));
    case 'R':
        return either(text, value, RULE("Random seed: ", ".", PREAMBLE_SEED),
                      RULE("Requesting ", " device based on ", PREAMBLE_DEVICE_TYPE));
    case 'C':
        return try_rule(text, value,
                        RULE("Compute Device Name = ", ", Compute Device Vendor", PREAMBLE_DEVICE));
    case 'D':
        return try_rule(text, value, RULE("Driver Version: ", NULL, PREAMBLE_DRIVER_VERSION));
    case '*':
        return either(text, value, RULE("*** Wimpy mode enabled", NULL, PREAMBLE_WIMPY),
                      RULE("*** WARNING: Testing in Wimpy mode", NULL, PREAMBLE_WIMPY));
    case 'S':
        return try_rule(text, value, RULE("Spawning worker thread ", NULL, PREAMBLE_WORKER));
    case 'T':
        return either(text, value,
                      RULE("Test skipped while initialization", NULL, PREAMBLE_SUITE_SKIPPED),
                      RULE("Test failed while initialization", NULL, PREAMBLE_SUITE_FAILED));
    case 'c':
        return try_rule(text, value, RULE("clFinish failed: ", NULL, PREAMBLE_FINISH_FAILED));
    case 'p':
    case 'd':
        return either(text, value, RULE("platform index out of range", NULL, PREAMBLE_SUITE_FAILED),
                      RULE("device index out of range", NULL, PREAMBLE_SUITE_FAILED));
    case 'E':
        TABLE_EACH(const struct rule, rule, errors) {
            if (try_rule(text, value, *rule) != PREAMBLE_NONE) {
                return rule->kind;
            }
        }
        return PREAMBLE_NONE;
    default:
        return PREAMBLE_NONE;
    }
}
