#include "parse/messages/cues.h"

#include "base/array.h"

/*
 * A line is searched for the fragments, which together must fit the 64 bits of the search state.
 * Where one is found, the word around it says which cue it is, if any.
 */
static const struct fragment {
    const char *text;
    struct meaning {
        const char *word; /* must hold the fragment */
        enum cue cue;
    } meanings[4];
} fragments[] = {
    {"exp",
     {{"expect", CUE_EXPECTED},
      {"unexpect", CUE_EXPECTED},
      {"exp ", CUE_EXPECTED},
      {"expanded", CUE_DEMAND}}},
    {" vs", {{" vs", CUE_VERSUS}}},
    {"!=", {{"!=", CUE_UNEQUAL}}},
    {"oul", {{"should", CUE_DEMAND}, {"could not", CUE_BLAME}}},
    {"wan", {{"want", CUE_DEMAND}}},
    {"mus", {{"must", CUE_DEMAND}}},
    {"tead", {{"instead", CUE_DEMAND}}},
    {"atch",
     {{"not match", CUE_MATCH},
      {"n't match", CUE_MATCH},
      {"mismatch", CUE_MATCH},
      {"mis-match", CUE_MATCH}}},
    {"rro", {{"error", CUE_ERROR}}},
    {"fai", {{"fail", CUE_FAIL}}},
    {"wro", {{"wrong", CUE_BLAME}}},
    {"orr", {{"incorrect", CUE_BLAME}}},
    {"iff", {{"differ", CUE_BLAME}}},
    {"nval", {{"invalid ", CUE_BLAME}}},
    {"not ",
     {{"not v", CUE_BLAME},
      {"not equal", CUE_MATCH},
      {"not return the", CUE_BLAME},
      {"cannot find", CUE_LINK}}},
    {"tua", {{"actual", CUE_ACTUAL}}},
    {"got", {{"got", CUE_ACTUAL}}},
    {"arn", {{"warning", CUE_WARNING}}},
    {"efin",
     {{"undefined", CUE_LINK}, {"multiple definition", CUE_LINK}, {"defined as", CUE_DEMAND}}},
    {"===", {{"========= ", CUE_CUDA}}},
};

void cue_finder_init(struct cue_finder *finder)
{
    *finder = (struct cue_finder){0};
    unsigned place = 0;
    TABLE_EACH(const struct fragment, fragment, fragments) {
        for (const char *c = fragment->text; *c && place < G_N_ELEMENTS(finder->fragment_at); c++) {
            uint64_t bit = UINT64_C(1) << place;
            finder->places[(unsigned char)*c] |= bit;
            finder->places[(unsigned char)g_ascii_toupper(*c)] |= bit;
            finder->firsts |= c == fragment->text ? bit : 0;
            finder->lasts |= c[1] == '\0' ? bit : 0;
            finder->fragment_at[place++] = (uint8_t)(fragment - fragments);
        }
    }
}

/* The shift-and algorithm: a bit of the state says that the text so far ends at that place. */
static uint64_t advance(const struct cue_finder *finder, uint64_t state, char c)
{
    return (state << 1 | finder->firsts) & finder->places[(unsigned char)c];
}

/* `start` is where the fragment stands in the text. */
static uint32_t meaning_at(const struct fragment *fragment, struct span text, size_t start)
{
    TABLE_EACH(const struct meaning, meaning, fragment->meanings) {
        if (!meaning->word) {
            break;
        }
        size_t lead = (size_t)(strstr(meaning->word, fragment->text) - meaning->word);
        if (lead <= start &&
            span_is_caseless(span_take(span_drop(text, start - lead), strlen(meaning->word)),
                             meaning->word)) {
            return meaning->cue;
        }
    }
    return 0;
}

static uint32_t find_meanings(const struct cue_finder *finder, struct span text)
{
    uint32_t cues = 0;
    uint64_t state = 0;
    for (size_t index = 0; index < text.length; index++) {
        state = advance(finder, state, text.data[index]);
        if (state & finder->lasts) {
            const struct fragment *fragment =
                &fragments[finder->fragment_at[__builtin_ctzll(state & finder->lasts)]];
            cues |= meaning_at(fragment, text, index + 1 - strlen(fragment->text));
        }
    }
    return cues;
}

uint32_t cue_finder_scan(const struct cue_finder *finder, struct span text)
{
    uint64_t state = 0;
    uint64_t reached = 0;
#pragma GCC unroll 4
    for (size_t index = 0; index < text.length; index++) {
        state = advance(finder, state, text.data[index]);
        reached |= state;
    }
    return reached & finder->lasts ? find_meanings(finder, text) : 0;
}
