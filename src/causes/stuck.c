/* Each value shows only some of a set of stuck bits, so their mask is pieced together from several.
 */
#include "causes/evidence.h"

enum {
    MOST_WITNESSES = 24,
};

struct witnesses {
    const struct evidence *items[MOST_WITNESSES];
    uint64_t masks[MOST_WITNESSES];
    size_t count;
    bool set; /* the bits are stuck at 1 */
};

static uint64_t bits_changed_one_way(const struct evidence *evidence, bool set)
{
    uint64_t changed = 0;
    ARRAY_EACH(const struct sample, sample, evidence->samples) {
        const struct view *view = sample->views;
        uint64_t bits = view->expected ^ view->actual;
        if (view->blur == 0 && view->actual != 0 && (bits & view->actual) == (set ? bits : 0)) {
            changed |= bits;
        }
    }
    return changed;
}

static int total_gain(const struct witnesses *witnesses, uint64_t mask)
{
    struct fault fault = {FAULT_FORCED, mask, witnesses->set ? mask : 0, 0};
    int gain = 0;
    for (size_t index = 0; index < witnesses->count; index++) {
        gain += evidence_fit(witnesses->items[index], &fault).gain;
    }
    return gain;
}

/* Adds others' bits to `mask` while that explains more; twice, as one may need another first. */
static int grow(const struct witnesses *witnesses, uint64_t *mask)
{
    int gain = total_gain(witnesses, *mask);
    for (size_t step = 0; step < 2 * witnesses->count; step++) {
        uint64_t wider = *mask | witnesses->masks[step % witnesses->count];
        int wider_gain = wider != *mask ? total_gain(witnesses, wider) : gain;
        if (wider_gain > gain) {
            gain = wider_gain;
            *mask = wider;
        }
    }
    return gain;
}

size_t stuck_bits_find(const struct causes *causes, bool set, struct guess guesses[STUCK_GUESSES])
{
    struct witnesses witnesses = {.set = set};
    ARRAY_EACH(const struct failure, failure, causes->failures) {
        uint64_t mask = bits_changed_one_way(failure->evidence, set);
        if (mask != 0 && witnesses.count < MOST_WITNESSES) {
            witnesses.items[witnesses.count] = failure->evidence;
            witnesses.masks[witnesses.count++] = mask;
        }
    }
    size_t count = MIN(witnesses.count, STUCK_GUESSES);
    for (size_t seed = 0; seed < count; seed++) {
        uint64_t mask = witnesses.masks[seed * witnesses.count / count];
        int gain = grow(&witnesses, &mask);
        guesses[seed] = (struct guess){{FAULT_FORCED, mask, set ? mask : 0, 0}, gain};
    }
    return count;
}
