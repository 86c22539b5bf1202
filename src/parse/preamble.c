#include "parse/preamble.h"

static const struct rule {
    const char *prefix;
    const char *value_end; /* the line must have it; NULL takes the rest of the line */
    enum preamble_kind kind;
} rules[] = {
    {"Initializing random seed to ", NULL, PREAMBLE_SEED},
    {"Random seed: ", ".", PREAMBLE_SEED},
    {"Requesting ", " device based on ", PREAMBLE_DEVICE_TYPE},
    {"Compute Device Name = ", ", Compute Device Vendor", PREAMBLE_DEVICE},
    {"Driver Version: ", NULL, PREAMBLE_DRIVER_VERSION},
    {"*** Wimpy mode enabled", NULL, PREAMBLE_WIMPY},
    {"*** WARNING: Testing in Wimpy mode", NULL, PREAMBLE_WIMPY},
    {"Spawning worker thread ", NULL, PREAMBLE_WORKER},
    {"Test skipped while initialization", NULL, PREAMBLE_SUITE_SKIPPED},
    {"Test failed while initialization", NULL, PREAMBLE_SUITE_FAILED},
    {"platform index out of range", NULL, PREAMBLE_SUITE_FAILED},
    {"device index out of range", NULL, PREAMBLE_SUITE_FAILED},
    {"ERROR: clGetPlatformIDs failed", NULL, PREAMBLE_SUITE_FAILED},
    {"ERROR: clGetDeviceIDs failed", NULL, PREAMBLE_SUITE_FAILED},
    {"ERROR: The argument '", "' did not match any test names", PREAMBLE_SUITE_FAILED},
    {"ERROR: Test '", "' has already been selected", PREAMBLE_SUITE_FAILED},
    {"ERROR: Test '", "' is missing implementation", PREAMBLE_SUITE_FAILED},
    {"ERROR: Unable to create testing c", NULL, PREAMBLE_NO_CONTEXT}, /* context, command queue */
    {"clFinish failed: ", NULL, PREAMBLE_FINISH_FAILED},
};

enum {
    RULES_PER_CLASS = 2 /* the filter has too few classes for one each */
};

void preamble_add_prefixes(struct prefix_filter *filter)
{
    for (unsigned index = 0; index < G_N_ELEMENTS(rules); index++) {
        prefix_filter_add(filter, index / RULES_PER_CLASS, rules[index].prefix);
    }
}

enum preamble_kind preamble_read(struct span text, uint32_t classes, struct span *value)
{
    for (size_t index = (size_t)__builtin_ctz(classes) * RULES_PER_CLASS;
         index < G_N_ELEMENTS(rules) && classes >> index / RULES_PER_CLASS; index++) {
        const struct rule *rule = &rules[index];
        struct span after;
        *value = text;
        if (span_at(text, 0) == *rule->prefix && span_strip_prefix(value, rule->prefix) &&
            (!rule->value_end || span_split(*value, rule->value_end, value, &after))) {
            return rule->kind;
        }
    }
    return PREAMBLE_NONE;
}
