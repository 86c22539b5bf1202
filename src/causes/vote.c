/*
 * Chooses among the faults that fit a test's numbers. One pair of values seldom decides (0 became
 * 4: a flipped bit, a stuck one, or 4 added?), so the faults that the whole run bears out go first.
 */
#include "causes/evidence.h"

enum {
    PROPOSING_SAMPLES = 2,
    MOST_GAIN = 48, /* of one test, so that its many records do not outvote other tests */
    /* For a test to show a fault by itself: */
    LEAST_OWN_GAIN = 8,
    LEAST_OWN_PROFIT = 2,
    /* For several to show it together: */
    LEAST_SHARED_PROFIT = 12,
    COMMON_COST = 8, /* dearer faults are so many that two tests share one by chance */
    CLEAR_LEAD = 2,  /* for which a test leaves one shared fault for a less common one */
    MOST_CANDIDATES = 48,
    MOST_TALLIES = 100000,
};

struct voter {
    struct evidence *evidence;
    struct fit own; /* of the evidence's fault, if it shows one by itself */
    int voted_gain; /* of the shared fault that it has joined; 0 if none */
};

struct tally {
    struct fault fault;
    int64_t gain;
    int64_t telling_gain;
    size_t telling_tests;
};

struct election {
    ARRAY(struct voter) voters;
    GHashTable *tallies;
    ARRAY(struct tally) candidates;
    uint8_t *gains; /* by voter, then by candidate */
};

struct fit evidence_fit(const struct evidence *evidence, const struct fault *fault)
{
    struct fit fit = {0};
    size_t shown = 0;
    int best = 0;
    int rest = 0;
    for (size_t index = 0; index < evidence->samples.count; index++) {
        int gain = fault_gain(fault, &evidence->samples.items[index]);
        fit.refuted += gain == FAULT_CONTRADICTED;
        if (fit.refuted * 2 > evidence->samples.count) {
            return fit;
        }
        shown += gain > 0;
        fit.example = gain > best ? index : fit.example;
        rest += MIN(gain, best) >= TELLING_GAIN ? MIN(gain, best) : 0;
        best = MAX(best, gain);
    }
    /* One value of two proves nothing against the other unless it is striking by itself. */
    if (shown >= fit.refuted && (fit.refuted == 0 || best >= LEAST_OWN_GAIN)) {
        fit.gain = MIN(best + rest, MOST_GAIN);
    }
    return fit;
}

void evidence_propose(const struct evidence *evidence, struct proposals *proposals)
{
    proposals->count = 0;
    for (size_t index = 0; index < MIN(evidence->samples.count, PROPOSING_SAMPLES); index++) {
        faults_propose(&evidence->samples.items[index], proposals);
    }
}

static guint hash_tally(gconstpointer key)
{
    const struct fault *fault = key;
    uint64_t mixed = (fault->mask * 31 + fault->bits) * 31 + float_encode(fault->amount, 64);
    return (guint)((mixed ^ mixed >> 32) * 31 + fault->kind);
}

static gboolean same_tally(gconstpointer a, gconstpointer b)
{
    return fault_compare(a, b) == 0;
}

static void count(struct tally *tally, int gain, int sign)
{
    tally->gain += (int64_t)sign * gain;
    if (gain >= TELLING_GAIN) {
        tally->telling_gain += (int64_t)sign * gain;
        tally->telling_tests += (size_t)sign;
    }
}

static void count_proposal(struct election *election, const struct fault *fault, int gain)
{
    struct tally *tally = g_hash_table_lookup(election->tallies, fault);
    if (!tally && g_hash_table_size(election->tallies) < MOST_TALLIES) {
        tally = g_new0(struct tally, 1);
        tally->fault = *fault;
        g_hash_table_add(election->tallies, tally);
    }
    if (tally) {
        count(tally, gain, 1);
    }
}

static bool beats_own(const struct voter *voter, const struct fault *fault, struct fit fit)
{
    const struct evidence *evidence = voter->evidence;
    int profit = fit.gain - fault_cost(fault);
    if (fit.gain < LEAST_OWN_GAIN || profit < LEAST_OWN_PROFIT || fault->kind == FAULT_SAME_PAIR) {
        return false;
    }
    if (!evidence->has_fault || fit.refuted != voter->own.refuted) {
        return !evidence->has_fault || fit.refuted < voter->own.refuted;
    }
    int own_profit = voter->own.gain - fault_cost(&evidence->fault);
    return profit != own_profit ? profit > own_profit : fault_compare(fault, &evidence->fault) < 0;
}

static void nominate(struct election *election, struct voter *voter)
{
    struct proposals proposals;
    evidence_propose(voter->evidence, &proposals);
    for (const struct fault *fault = proposals.items; fault < proposals.items + proposals.count;
         fault++) {
        struct fit fit = evidence_fit(voter->evidence, fault);
        if (fit.gain >= TELLING_GAIN) {
            count_proposal(election, fault, fit.gain);
        }
        if (beats_own(voter, fault, fit)) {
            voter->own = fit;
            voter->evidence->fault = *fault;
            voter->evidence->has_fault = true;
        }
    }
}

static void nominate_stuck_bits(struct election *election, const struct causes *causes, bool set)
{
    struct guess guesses[STUCK_GUESSES];
    size_t found = stuck_bits_find(causes, set, guesses);
    for (const struct guess *guess = guesses; guess < guesses + found; guess++) {
        const struct tally *tally = g_hash_table_lookup(election->tallies, &guess->fault);
        int64_t counted = tally ? tally->gain : 0;
        if (guess->gain > counted) {
            count_proposal(election, &guess->fault, (int)(guess->gain - counted));
        }
    }
}

static int by_profit(const void *left, const void *right)
{
    const struct tally *a = left;
    const struct tally *b = right;
    int order = ORDER(b->gain - fault_cost(&b->fault), a->gain - fault_cost(&a->fault));
    return order ? order : fault_compare(&a->fault, &b->fault);
}

/* Only the leaders are tried on every test, which keeps the work linear. */
static void shortlist(struct election *election)
{
    GHashTableIter iterator;
    void *key = NULL;
    g_hash_table_iter_init(&iterator, election->tallies);
    while (g_hash_table_iter_next(&iterator, &key, NULL)) {
        const struct tally *tally = key;
        if (tally->gain > fault_cost(&tally->fault)) {
            (void)ARRAY_PUSH(election->candidates, *tally);
        }
    }
    ARRAY_SORT(election->candidates, by_profit);
    election->candidates.count = MIN(election->candidates.count, MOST_CANDIDATES);
    ARRAY_EACH(struct tally, candidate, election->candidates) {
        *candidate = (struct tally){.fault = candidate->fault};
    }
}

static uint8_t *gains_of(const struct election *election, const struct voter *voter)
{
    return election->gains + (size_t)(voter - election->voters.items) * MOST_CANDIDATES;
}

static void count_votes(struct election *election, const struct voter *voter, int sign)
{
    for (size_t index = 0; index < election->candidates.count; index++) {
        count(&election->candidates.items[index], gains_of(election, voter)[index], sign);
    }
}

static void weigh_candidates(struct election *election, const struct voter *voter)
{
    for (size_t index = 0; index < election->candidates.count; index++) {
        struct fit fit = evidence_fit(voter->evidence, &election->candidates.items[index].fault);
        bool is_worse = voter->evidence->has_fault && (fit.refuted > voter->own.refuted ||
                                                       fit.gain + TOLERATED_LOSS < voter->own.gain);
        gains_of(election, voter)[index] = is_worse ? 0 : (uint8_t)fit.gain;
    }
    count_votes(election, voter, 1);
}

static const struct tally *next_winner(const struct election *election)
{
    const struct tally *winner = NULL;
    ARRAY_EACH(const struct tally, candidate, election->candidates) {
        int cost = fault_cost(&candidate->fault);
        int64_t needed = LEAST_SHARED_PROFIT + cost;
        if (candidate->telling_tests < 2) {
            continue;
        }
        if (cost > COMMON_COST) {
            needed +=
                (int64_t)(bit_length(election->voters.count) / (candidate->telling_tests - 1));
        }
        if (candidate->telling_gain >= needed && (!winner || by_profit(candidate, winner) < 0)) {
            winner = candidate;
        }
    }
    return winner;
}

static void elect(struct election *election)
{
    for (const struct tally *winner = next_winner(election); winner;
         winner = next_winner(election)) {
        ARRAY_EACH(struct voter, voter, election->voters) {
            int gain = gains_of(election, voter)[winner - election->candidates.items];
            if (gain > 0 && voter->voted_gain == 0) {
                count_votes(election, voter, -1);
            } else if (gain < voter->voted_gain + CLEAR_LEAD) {
                continue;
            }
            voter->voted_gain = gain;
            voter->evidence->has_fault = true;
            voter->evidence->fault = winner->fault;
        }
    }
}

void faults_choose(struct causes *causes)
{
    struct election election = {.tallies =
                                    g_hash_table_new_full(hash_tally, same_tally, g_free, NULL)};
    ARRAY_EACH(struct failure, failure, causes->failures) {
        if (failure->evidence->samples.count > 0) {
            nominate(&election,
                     ARRAY_PUSH(election.voters, (struct voter){.evidence = failure->evidence}));
        }
    }
    nominate_stuck_bits(&election, causes, false);
    nominate_stuck_bits(&election, causes, true);
    shortlist(&election);
    election.gains = g_new0(uint8_t, election.voters.count * MOST_CANDIDATES);
    ARRAY_EACH(const struct voter, voter, election.voters) {
        weigh_candidates(&election, voter);
    }
    elect(&election);
    ARRAY_EACH(const struct voter, voter, election.voters) {
        struct evidence *evidence = voter->evidence;
        if (evidence->has_fault) {
            size_t example = evidence_fit(evidence, &evidence->fault).example;
            evidence_add(evidence, (struct clue){NULL, fault_title(&evidence->fault),
                                                 evidence->samples.items[example].record});
        }
    }
    g_free(election.gains);
    g_hash_table_unref(election.tallies);
    ARRAY_RELEASE(election.voters);
    ARRAY_RELEASE(election.candidates);
}
