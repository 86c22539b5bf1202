/*
 * Finds, in one pass, which telltale words a line holds. Most lines hold none, and those that
 * do are tried only against the rules that could match.
 */
#ifndef CTSDIFF_PARSE_MESSAGES_CUES_H
#define CTSDIFF_PARSE_MESSAGES_CUES_H

#include "base/span.h"

enum cue {
    CUE_EXPECTED = 1 << 0,
    CUE_VERSUS = 1 << 1,
    CUE_UNEQUAL = 1 << 2,
    CUE_DEMAND = 1 << 3, /* should, must, wanted, instead */
    CUE_MATCH = 1 << 4,  /* mismatch, does not match */
    CUE_ERROR = 1 << 5,
    CUE_FAIL = 1 << 6,
    CUE_BLAME = 1 << 7,  /* invalid, wrong, incorrect, differs, did not validate */
    CUE_ACTUAL = 1 << 8, /* actual, got */
    CUE_WARNING = 1 << 9,
    CUE_LINK = 1 << 10, /* undefined, multiple definition, cannot find */
    CUE_CUDA = 1 << 11, /* the mark of cuda-memcheck's lines */
    CUE_ANY = (1 << 12) - 1,
    CUE_TROUBLE = CUE_WARNING - 1, /* all that a test itself may use to complain */
};

struct cue_finder {
    uint64_t places[256]; /* for each byte, the places in the fragments where it stands */
    uint64_t firsts;
    uint64_t lasts;
    uint8_t fragment_at[64];
};

void cue_finder_init(struct cue_finder *finder);
uint32_t cue_finder_scan(const struct cue_finder *finder, struct span text);

#endif
