/* What the failing cases of a test have in common and its passing ones lack. */
#include "base/literal.h"
#include "causes/evidence.h"
#include "model/details.h"

/* In the order in which they are preferred. */
static const struct trait {
    const char *title;
    const char *words;
    bool needs_passes; /* a suite may try it first, and then it fails whatever the fault */
} traits[] = {
    {"only fp64", "fp64 double", false},
    {"only fp16", "fp16 half", false},
    {"only relaxed math", "rlx", false},
    {"only 64-bit integers", "long ulong int64 uint64", false},
    {"only width 3", "3", false},
    {"only width 16", "16", false},
    {"only width 8", "8", false},
    {"only width 4", "4", false},
    {"only width 2", "2", false},
    {"only local memory", "local __local", false},
    {"only private memory", "private __private", false},
    {"only constant memory", "constant __constant", false},
    {"only 16-bit integers", "short ushort", false},
    {"only with saturation", "sat", false},
    {"only rounding to nearest", "rte", true},
    {"only rounding toward zero", "rtz", false},
    {"only rounding up", "rtp", false},
    {"only rounding down", "rtn", false},
    {"only linear filtering", "CL_FILTER_LINEAR", false},
    {"only half-float images", "CL_HALF_FLOAT", false},
    {"only float images", "CL_FLOAT", true},
    {"only sRGB images", "CL_sRGBA CL_sBGRA CL_sRGB CL_sRGBx", false},
    {"only BGRA images", "CL_BGRA", false},
    {"only depth images", "CL_DEPTH", false},
    {"only SNORM images", "CL_SNORM_INT8 CL_SNORM_INT16", true},
    {"only 8-bit UNORM images", "CL_UNORM_INT8", true},
    {"only 16-bit UNORM images", "CL_UNORM_INT16", true},
    {"only UNORM images", "CL_UNORM_INT8 CL_UNORM_INT16", true},
    {"only packed images",
     "CL_UNORM_SHORT_565 CL_UNORM_SHORT_555 CL_UNORM_INT_101010 CL_UNORM_INT_101010_2", true},
    {"only 8-bit integer images", "CL_SIGNED_INT8 CL_UNSIGNED_INT8", true},
    {"only 16-bit integer images", "CL_SIGNED_INT16 CL_UNSIGNED_INT16", true},
    {"only 32-bit integer images", "CL_SIGNED_INT32 CL_UNSIGNED_INT32", true},
    {"only signed integer images", "CL_SIGNED_INT8 CL_SIGNED_INT16 CL_SIGNED_INT32", true},
    {"only unsigned integer images", "CL_UNSIGNED_INT8 CL_UNSIGNED_INT16 CL_UNSIGNED_INT32", true},
    {"only A images", "CL_A", true},
    {"only R images", "CL_R", true},
    {"only RG images", "CL_RG", true},
    {"only RA images", "CL_RA", true},
    {"only RGB images", "CL_RGB", true},
    {"only RGBA images", "CL_RGBA", true},
    {"only ARGB images", "CL_ARGB", true},
    {"only ABGR images", "CL_ABGR", true},
    {"only intensity or luminance images", "CL_INTENSITY CL_LUMINANCE", true},
    {"only padded images", "CL_Rx CL_RGx CL_RGBx", true},
    {"only repeating addresses", "CL_ADDRESS_REPEAT CL_ADDRESS_MIRRORED_REPEAT", true},
    {"only clamping to the border", "CL_ADDRESS_CLAMP", true},
    {"only clamping to the edge", "CL_ADDRESS_CLAMP_TO_EDGE", true},
    {"only normalized coordinates", "NORMALIZED", true},
    {"only 8-bit integers", "char uchar", true},
    {"only fp32", "fp32 float", true},
    {"only global memory", "global __global", true},
};

typedef uint64_t trait_set;
G_STATIC_ASSERT(G_N_ELEMENTS(traits) <= sizeof(trait_set) * 8);

static trait_set traits_of_word(struct span word)
{
    trait_set found = 0;
    for (size_t index = 0; word.length > 0 && index < G_N_ELEMENTS(traits); index++) {
        const char *words = traits[index].words;
        if (strchr(words, word.data[0]) && span_is_one_of(word, words)) {
            found |= (trait_set)1 << index;
        }
    }
    return found;
}

/* A number is a width only in a type, as in "long3", or after the word for it. */
static trait_set traits_of_part(struct span part, struct span previous)
{
    if (is_digit(span_at(part, 0))) {
        return span_is_one_of(previous, "width size") ? traits_of_word(part) : 0;
    }
    trait_set found = traits_of_word(part);
    if (span_ends(part, "n") && literal_type(span_take(part, part.length - 1))) { /* "intn" */
        part.length--;
    }
    if (found == 0 && literal_type(part)) {
        struct span scalar = part;
        while (is_digit(span_last(scalar))) {
            scalar.length--;
        }
        found = traits_of_word(scalar) | traits_of_word(span_drop(part, scalar.length));
    }
    return found;
}

static trait_set traits_of_name(const struct atom *name)
{
    trait_set found = 0;
    struct span previous = span_of("");
    for (struct span rest = atom_span(name); rest.length > 0;) {
        struct span word = span_word(rest);
        struct span part = word;
        struct span after;
        if (!span_starts(word, "CL_")) {
            (void)span_split(word, "_", &part, &after);
        }
        if (part.length > 0) {
            found |= traits_of_part(part, previous);
            previous = part;
        }
        rest = span_drop(rest, MAX(part.length, 1));
    }
    return found;
}

/* The suites that state a width try the narrower ones first, and stop at a wrong value. */
static trait_set traits_of_widths(const struct failure *failure)
{
    struct span width = span_of("");
    for (size_t index = 0; index < failure_record_count(failure); index++) {
        const struct mismatch *record = failure_record(failure, index);
        if (record->kind != MISMATCH_VALUE) {
            continue;
        }
        struct span stated = details_find(record->details, "vector_width");
        if (stated.length == 0 || (width.length > 0 && !span_same(stated, width))) {
            return 0;
        }
        width = stated;
    }
    return traits_of_word(width);
}

static trait_set find_traits(const struct failure *failure)
{
    const struct test *test = failure->test;
    trait_set shared = ~(trait_set)0;
    bool has_failing = false;
    bool has_passing = false;
    ARRAY_EACH(const struct test_case, test_case, test->cases) {
        if (shared != 0 && status_is_failing(test_case->status)) {
            shared &= traits_of_name(test_case->name);
            has_failing = true;
        }
    }
    ARRAY_EACH(const struct test_case, test_case, test->cases) {
        if (has_failing && shared != 0 && test_case->status == STATUS_PASS) {
            shared &= ~traits_of_name(test_case->name);
            has_passing = true;
        }
    }
    for (size_t index = 0; index < G_N_ELEMENTS(traits); index++) {
        shared &= ~((trait_set)(traits[index].needs_passes && !has_passing) << index);
    }
    shared = (has_failing ? shared : 0) | traits_of_widths(failure);
    /* That buffer_read_long fails only for longs is no news. */
    return shared != 0 && !has_passing ? shared & ~traits_of_name(test->name) : shared;
}

GPtrArray *traits_of(const struct failure *failure)
{
    GPtrArray *titles = g_ptr_array_new();
    trait_set found = find_traits(failure);
    for (size_t index = 0; index < G_N_ELEMENTS(traits); index++) {
        if (found >> index & 1) {
            g_ptr_array_add(titles, (void *)traits[index].title);
        }
    }
    return titles;
}

/* A test with several traits takes the one that most of the other tests have. */
void traits_choose(struct causes *causes)
{
    size_t tests[G_N_ELEMENTS(traits)] = {0};
    trait_set *sets = g_new0(trait_set, causes->failures.count);
    for (size_t at = 0; at < causes->failures.count; at++) {
        const struct failure *failure = &causes->failures.items[at];
        if (failure->evidence->clues.count == 0 && failure->test->status == STATUS_FAIL) {
            sets[at] = find_traits(failure);
        }
        for (size_t index = 0; sets[at] != 0 && index < G_N_ELEMENTS(traits); index++) {
            tests[index] += sets[at] >> index & 1;
        }
    }
    for (size_t at = 0; at < causes->failures.count; at++) {
        const struct trait *best = NULL;
        for (size_t index = 0; sets[at] != 0 && index < G_N_ELEMENTS(traits); index++) {
            if ((sets[at] >> index & 1) && (!best || tests[index] > tests[best - traits])) {
                best = &traits[index];
            }
        }
        if (best) {
            const struct failure *failure = &causes->failures.items[at];
            evidence_add(failure->evidence,
                         (struct clue){NULL, g_strdup(best->title), failure_first_record(failure)});
            failure->evidence->is_weak = true;
        }
    }
    g_free(sets);
}
