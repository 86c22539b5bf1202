/*
 * What the failing cases of a test have in common and its passing ones lack. Many tests stop at
 * their first failure, so a trait needs a case without it that was seen to pass.
 */
#include "base/literal.h"
#include "causes/symptoms.h"

/* The titles are keys. Of two traits that as many tests have, the earlier is preferred. */
static const struct trait {
    const char *title;
    const char *words;
} traits[] = {
    {"only fp64", "fp64 double"},
    {"only fp16", "fp16 half"},
    {"only relaxed math", "rlx"},
    {"only 64-bit integers", "long ulong int64 uint64"},
    {"only width 3", "3"},
    {"only width 16", "16"},
    {"only width 8", "8"},
    {"only width 4", "4"},
    {"only width 2", "2"},
    {"only local memory", "local __local"},
    {"only private memory", "private __private"},
    {"only constant memory", "constant __constant"},
    {"only 16-bit integers", "short ushort"},
    {"only with saturation", "sat"},
    {"only rounding to nearest", "rte"},
    {"only rounding toward zero", "rtz"},
    {"only rounding up", "rtp"},
    {"only rounding down", "rtn"},
    {"only linear filtering", "CL_FILTER_LINEAR"},
    {"only half-float images", "CL_HALF_FLOAT"},
    {"only float images", "CL_FLOAT"},
    {"only sRGB images", "CL_sRGBA CL_sBGRA CL_sRGB CL_sRGBx"},
    {"only BGRA images", "CL_BGRA"},
    {"only depth images", "CL_DEPTH"},
    {"only SNORM images", "CL_SNORM_INT8 CL_SNORM_INT16"},
    {"only 8-bit UNORM images", "CL_UNORM_INT8"},
    {"only 16-bit UNORM images", "CL_UNORM_INT16"},
    {"only UNORM images", "CL_UNORM_INT8 CL_UNORM_INT16"},
    {"only packed images",
     "CL_UNORM_SHORT_565 CL_UNORM_SHORT_555 CL_UNORM_INT_101010 CL_UNORM_INT_101010_2"},
    {"only 8-bit integer images", "CL_SIGNED_INT8 CL_UNSIGNED_INT8"},
    {"only 16-bit integer images", "CL_SIGNED_INT16 CL_UNSIGNED_INT16"},
    {"only 32-bit integer images", "CL_SIGNED_INT32 CL_UNSIGNED_INT32"},
    {"only signed integer images", "CL_SIGNED_INT8 CL_SIGNED_INT16 CL_SIGNED_INT32"},
    {"only unsigned integer images", "CL_UNSIGNED_INT8 CL_UNSIGNED_INT16 CL_UNSIGNED_INT32"},
    {"only A images", "CL_A"},
    {"only R images", "CL_R"},
    {"only RG images", "CL_RG"},
    {"only RA images", "CL_RA"},
    {"only RGB images", "CL_RGB"},
    {"only RGBA images", "CL_RGBA"},
    {"only ARGB images", "CL_ARGB"},
    {"only ABGR images", "CL_ABGR"},
    {"only intensity or luminance images", "CL_INTENSITY CL_LUMINANCE"},
    {"only padded images", "CL_Rx CL_RGx CL_RGBx"},
    {"only repeating addresses", "CL_ADDRESS_REPEAT CL_ADDRESS_MIRRORED_REPEAT"},
    {"only clamping to the border", "CL_ADDRESS_CLAMP"},
    {"only clamping to the edge", "CL_ADDRESS_CLAMP_TO_EDGE"},
    {"only normalized coordinates", "NORMALIZED"},
    {"only 8-bit integers", "char uchar"},
    {"only fp32", "fp32 float"},
    {"only global memory", "global __global"},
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

/* Narrow vectors are tried first, so only a wider one that passes shows that the test went on. */
static trait_set untested_widths(trait_set passing)
{
    static const char *const widths[] = {"8", "4", "3", "2"};
    trait_set untested = 0;
    bool wider_passes = (passing & traits_of_word(span_of("16"))) != 0;
    TABLE_EACH(const char *const, width, widths) {
        untested |= wider_passes ? 0 : traits_of_word(span_of(*width));
        wider_passes = wider_passes || (passing & traits_of_word(span_of(*width))) != 0;
    }
    return untested;
}

static trait_set find_traits(const struct test *test)
{
    trait_set shared = ~(trait_set)0;
    trait_set passing = 0;
    bool has_failing = false;
    bool has_passing = false;
    ARRAY_EACH(const struct test_case, test_case, test->cases) {
        if (shared != 0 && status_is_failing(test_case->status)) {
            shared &= traits_of_name(test_case->name);
            has_failing = true;
        }
    }
    ARRAY_EACH(const struct test_case, test_case, test->cases) {
        if (has_failing && (shared & ~passing) != 0 && test_case->status == STATUS_PASS) {
            passing |= traits_of_name(test_case->name);
            has_passing = true;
        }
    }
    return has_passing && test->status == STATUS_FAIL
               ? shared & ~passing & ~untested_widths(passing)
               : 0;
}

bool traits_are_among(const struct failure *failure, id_filter *accepts, void *state)
{
    trait_set found = find_traits(failure->test);
    for (size_t index = 0; index < G_N_ELEMENTS(traits); index++) {
        if ((found >> index & 1) && key_is_among(traits[index].title, accepts, state)) {
            return true;
        }
    }
    return false;
}

static void give_trait(struct causes *causes, struct failure *failure, const struct trait *trait)
{
    struct cause *cause = causes_intern(causes, cause_name_of(g_strdup(trait->title)));
    cause->is_vague = true;
    struct symptom *symptom = failure_add_symptom(failure, cause, failure_first_record(failure));
    symptom->is_weak = true;
    for (size_t index = 0; index < failure_record_count(failure); index++) {
        symptom_take_record(symptom, failure, failure_record(failure, index));
    }
}

/* A test with several traits takes the one that most of the other tests have. */
void symptoms_from_traits(struct causes *causes)
{
    size_t tests[G_N_ELEMENTS(traits)] = {0};
    trait_set *sets = g_new0(trait_set, causes->failures.count);
    for (size_t at = 0; at < causes->failures.count; at++) {
        const struct failure *failure = &causes->failures.items[at];
        if (failure->symptoms.count == 0) {
            sets[at] = find_traits(failure->test);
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
            give_trait(causes, &causes->failures.items[at], best);
        }
    }
    g_free(sets);
}
