/* A test may print a million wrong values. Faults are chosen by a few, and then tried on all. */
#include "causes/choice.h"

enum {
    DRAWN_PER_PATTERN = 8
};

/* The records of a pattern that have the smallest hashes, each value once. */
struct draw {
    const struct mismatch *records[DRAWN_PER_PATTERN];
    uint32_t hashes[DRAWN_PER_PATTERN];
    size_t count;
    size_t offered;
    uint32_t pattern;
};

static void offer(struct draw *draw, const struct mismatch *record)
{
    uint32_t hash = atom_mix(atom_mix(0, record->expected), record->actual);
    size_t place = draw->count;
    draw->offered++;
    while (place > 0 && draw->hashes[place - 1] > hash) {
        place--;
    }
    if (place == DRAWN_PER_PATTERN || (place > 0 && draw->hashes[place - 1] == hash)) {
        return;
    }
    draw->count = MIN(draw->count + 1, DRAWN_PER_PATTERN);
    for (size_t index = draw->count - 1; index > place; index--) {
        draw->records[index] = draw->records[index - 1];
        draw->hashes[index] = draw->hashes[index - 1];
    }
    draw->records[place] = record;
    draw->hashes[place] = hash;
}

void test_values_draw(struct test_values *values, const struct mismatch *const *records,
                      size_t count)
{
    ARRAY(struct draw) draws = {0}; /* numbers have some twenty patterns */
    for (size_t index = 0; index < count; index++) {
        size_t at = 0;
        while (at < draws.count && draws.items[at].pattern != records[index]->pattern) {
            at++;
        }
        if (at == draws.count) {
            (void)ARRAY_PUSH(draws, (struct draw){.pattern = records[index]->pattern});
        }
        offer(&draws.items[at], records[index]);
    }
    ARRAY_EACH(const struct draw, draw, draws) {
        values->drawn.capacity += draw->count;
    }
    values->drawn.items = g_new0(struct drawn_value, values->drawn.capacity);
    ARRAY_EACH(const struct draw, draw, draws) {
        for (size_t index = 0; index < draw->count; index++) {
            struct drawn_value *drawn = &values->drawn.items[values->drawn.count];
            drawn->records = (double)draw->offered / (double)draw->count;
            values->drawn.count += wrong_value_read(&drawn->value, draw->records[index]);
        }
    }
    ARRAY_RELEASE(draws);
}

void test_values_release(struct test_values *values)
{
    ARRAY_RELEASE(values->drawn);
    ARRAY_RELEASE(values->faults);
}
