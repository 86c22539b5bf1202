/* Phrasings whose values go by position or punctuation. The rest are in phrasing_markers.c. */
#include "parse/messages/phrasing.h"

#include "base/array.h"
#include "base/template.h"
#include "parse/messages/cues.h"

enum order {
    EXPECTED_FIRST,
    ACTUAL_FIRST,
};

struct rule {
    uint32_t cues; /* the line must have one of them */
    enum order order;
    const char *form; /* its first two captures are the values */
};

/* These overrule what the marker words seem to say. */
static const struct rule strong_rules[] = {
    /* Failure at 0x3c00:  0x0p+0 vs *0x1p+0 */
    {CUE_VERSUS, ACTUAL_FIRST, "%v vs<.|> *%v"},
    /* LOCAL test failed: *7 vs 8           *0x1p+0 (0x3f800000) vs. 0x0p+0 */
    {CUE_VERSUS, EXPECTED_FIRST, "*%v vs<.|> %v"},
    {CUE_VERSUS, EXPECTED_FIRST, "*%v %*v vs<.|> %v"},
    /* 9) (of 64)  Failure at 0x3c00:  0x3c01   vector_size = 1 */
    {CUE_FAIL, EXPECTED_FIRST, "Failure at %n: %n vector_size"},
    /* 3(0x3) -> actual [0x01] != expected [0x02]: the CTS has these labels the wrong way round */
    {CUE_UNEQUAL, EXPECTED_FIRST, "-> actual %v != expected %v"},
    /* wrong length (actual: 12, returned: 11): "actual" is the string's true length */
    {CUE_ACTUAL, EXPECTED_FIRST, "(actual <length|size|>: %v, returned <length|size|>: %v"},
    /* bin 2 reported 5 entries when 4 were expected */
    {CUE_EXPECTED, ACTUAL_FIRST, "%n %*w when %n <were|was> expected"},
    /* 47 does not match 113 + 1024 (76) */
    {CUE_MATCH, ACTUAL_FIRST, "%v does not match %*n %*s(%v)"},
    /* Data failed to verify: constantData[4]=1 != resultData[4]=2 */
    {CUE_UNEQUAL, EXPECTED_FIRST, "failed to verify:%*s= %v != %*s= %v"},
    {CUE_UNEQUAL, EXPECTED_FIRST, "failed to verify: %s != %*s= %v"},
};

/* These apply where no marker word names the expected value. */
static const struct rule weak_rules[] = {
    /* Verification failed at element 9: 0x2 + 0x3 = 0x5, got 0x6 */
    {CUE_ACTUAL, EXPECTED_FIRST, "= %v, <but|> got %v"},
    /* Type int has size 8, but cl_ size is 4 */
    {CUE_FAIL | CUE_ERROR, ACTUAL_FIRST, "has size %n, but %*s %n"},
    /* (expanded to 101, but was on line 32)      (defined as 1, device reports 2) */
    {CUE_DEMAND, ACTUAL_FIRST, "<expanded to|defined as> %v, %*s %n"},
    /* (max 11, got 4100) */
    {CUE_ACTUAL, EXPECTED_FIRST, "(<max|min> %v, got %v"},
    /* Buffer size changed (was 4, now 8) */
    {CUE_ANY, EXPECTED_FIRST, "(was %v, now %v"},
    /* Invalid data at index 4, dst_ptr 1, src_ptr 2 */
    {CUE_BLAME, ACTUAL_FIRST, "dst_ptr %v, src_ptr %v"},
    /* Invalid size written (45 != 85): in the CTS this form always has the actual value first */
    {CUE_UNEQUAL, ACTUAL_FIRST, "(%n != %n)"},
    /* (expected sample_test, got other_name) */
    {CUE_EXPECTED, EXPECTED_FIRST, "(expected <:|=|> %s<,|;|> <but|and|> got <:|=|> %s< from |)>"},
    /* Expected 'first message' and got other text! */
    {CUE_EXPECTED, EXPECTED_FIRST,
     "expected <:|=|> %v<,|;|> <but|and|> got <:|=|> %s<!|, | from >"},
    /* Kernel name mismatch! expected=one got=two */
    {CUE_EXPECTED, EXPECTED_FIRST,
     "expected <:|=> %s<,|;|> <but|and|> <got|actual> <:|=|> %s<!|.|>%$"},
    /* expected foo, got bar */
    {CUE_EXPECTED, EXPECTED_FIRST, "expected %w<,|;|> <but|and|> got %w<!|.|>%$"},
    /* expected non-zero, got 0 */
    {CUE_EXPECTED, EXPECTED_FIRST, "expected %s, <but|> got %v"},
};

static bool apply(const struct rule *rule, struct span text, struct value_pair *pair)
{
    struct match match;
    if (!template_search(text, rule->form, &match)) {
        return false;
    }
    pair->expected = span_trim(match.captures[rule->order == EXPECTED_FIRST ? 0 : 1]);
    pair->actual = span_trim(match.captures[rule->order == EXPECTED_FIRST ? 1 : 0]);
    return true;
}

bool phrasing_find(struct span text, uint32_t cues, struct value_pair *pair)
{
    TABLE_EACH(const struct rule, rule, strong_rules) {
        if ((cues & rule->cues) && apply(rule, text, pair)) {
            return true;
        }
    }
    if (phrasing_find_by_markers(text, pair)) {
        return true;
    }
    TABLE_EACH(const struct rule, rule, weak_rules) {
        if ((cues & rule->cues) && apply(rule, text, pair)) {
            return true;
        }
    }
    /* 0x12 != 0x3a, alone on its line */
    struct match match;
    if ((cues & CUE_UNEQUAL) && template_match(text, "%n != %n%$", &match)) {
        *pair = (struct value_pair){match.captures[1], match.captures[0]};
        return true;
    }
    return false;
}
