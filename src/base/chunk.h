/* Classifies 64 bytes at once. Bit n of a result is for byte n. */
#ifndef CTSDIFF_BASE_CHUNK_H
#define CTSDIFF_BASE_CHUNK_H

#include "base/span.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    CHUNK = 64
};

#ifdef __SSE2__

static inline uint64_t chunk_equal_to(const char *chunk, char byte)
{
    uint64_t bits = 0;
#pragma GCC unroll 4
    for (size_t at = 0; at < CHUNK; at += sizeof(__m128i)) {
        __m128i same =
            _mm_cmpeq_epi8(_mm_loadu_si128((const void *)(chunk + at)), _mm_set1_epi8(byte));
        bits |= (uint64_t)(unsigned)_mm_movemask_epi8(same) << at;
    }
    return bits;
}

/* SSE2 compares only signed bytes, so the range is moved to end at the greatest. */
static inline __m128i chunk_within(__m128i bytes, char first, char last)
{
    return _mm_cmpgt_epi8(_mm_add_epi8(bytes, _mm_set1_epi8((char)(SCHAR_MAX - last))),
                          _mm_set1_epi8((char)(SCHAR_MAX - (last - first) - 1)));
}

/* Letters, digits and underscores. */
static inline uint64_t chunk_word_chars(const char *chunk)
{
    uint64_t bits = 0;
#pragma GCC unroll 4
    for (size_t at = 0; at < CHUNK; at += sizeof(__m128i)) {
        __m128i bytes = _mm_loadu_si128((const void *)(chunk + at));
        __m128i letters = chunk_within(_mm_or_si128(bytes, _mm_set1_epi8('a' ^ 'A')), 'a', 'z');
        __m128i others =
            _mm_or_si128(chunk_within(bytes, '0', '9'), _mm_cmpeq_epi8(bytes, _mm_set1_epi8('_')));
        bits |= (uint64_t)(unsigned)_mm_movemask_epi8(_mm_or_si128(letters, others)) << at;
    }
    return bits;
}

#else

static inline uint64_t chunk_equal_to(const char *chunk, char byte)
{
    uint64_t bits = 0;
    for (size_t at = 0; at < CHUNK; at++) {
        bits |= (uint64_t)(chunk[at] == byte) << at;
    }
    return bits;
}

static inline uint64_t chunk_word_chars(const char *chunk)
{
    uint64_t bits = 0;
    for (size_t at = 0; at < CHUNK; at++) {
        bits |= (uint64_t)is_word_char(chunk[at]) << at;
    }
    return bits;
}

#endif

#endif
