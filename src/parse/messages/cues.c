#include "parse/messages/cues.h"

#include "base/array.h"

/* Short, since together they must fit the 64 bits of the search state. */
static const struct fragment {
    const char *text;
    enum cue cue;
} fragments[] = {
    {"exp", CUE_EXPECTED}, {" vs", CUE_VERSUS},  {"!=", CUE_UNEQUAL},  {"oul", CUE_DEMAND},
    {"wan", CUE_DEMAND},   {"mus", CUE_DEMAND},  {"tead", CUE_DEMAND}, {"atch", CUE_MATCH},
    {"rro", CUE_ERROR},    {"fai", CUE_FAIL},    {"alid", CUE_BLAME},  {"wro", CUE_BLAME},
    {"orr", CUE_BLAME},    {"iff", CUE_BLAME},   {"not ", CUE_NOT},    {"tua", CUE_ACTUAL},
    {"got", CUE_ACTUAL},   {"arn", CUE_WARNING}, {"efin", CUE_DEFINE}, {"===", CUE_RULE},
};

void cue_finder_init(struct cue_finder *finder)
{
    *finder = (struct cue_finder){0};
    unsigned place = 0;
    TABLE_EACH(const struct fragment, fragment, fragments) {
        for (const char *c = fragment->text; *c && place < G_N_ELEMENTS(finder->cue_at); c++) {
            uint64_t bit = UINT64_C(1) << place;
            finder->positions[(unsigned char)*c] |= bit;
            finder->positions[(unsigned char)g_ascii_toupper(*c)] |= bit;
            finder->firsts |= c == fragment->text ? bit : 0;
            finder->lasts |= c[1] == '\0' ? bit : 0;
            finder->cue_at[place++] = (uint16_t)fragment->cue;
        }
    }
}

/* The shift-and algorithm: bit n of `state` says that the text so far ends in the first n places.
 */
uint32_t cue_finder_scan(const struct cue_finder *finder, struct span text)
{
    uint64_t state = 0;
    uint64_t reached = 0;
    for (size_t index = 0; index < text.length; index++) {
        state = (state << 1 | finder->firsts) & finder->positions[(unsigned char)text.data[index]];
        reached |= state;
    }
    uint32_t cues = 0;
    for (reached &= finder->lasts; reached != 0; reached &= reached - 1) {
        cues |= finder->cue_at[__builtin_ctzll(reached)];
    }
    return cues;
}
