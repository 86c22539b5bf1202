#include "bisect/search.h"

#include "bisect/git.h"

#include <math.h>
#include <stdio.h>

enum {
    PASSES_FOR_PROOF = 5,
    FLAKE_SAMPLE = 10, /* tries from which a flake's rate is taken */
    MOST_PASSES_NEEDED = 50,
    /* With so few suspects left, a good commit is likely the parent, and is worth proving now. */
    FEW_SUSPECTS = 4,
};

/* The chance that is left of taking a bad commit for good, while a flake is being searched. */
static const double MISS_CHANCE = 0.02;

/* A rate from few tries may be too high, so only this part of it is counted on. */
static const double RATE_MARGIN = 0.75;

/* What the tries at one commit say of it. */
enum rating {
    RATING_OPEN, /* more tries are needed */
    RATING_GOOD,
    RATING_BAD,
    RATING_SKIP,
};

/* Also makes the commit the one that further tries are for. It is built only once one starts. */
static struct tries *tries_at(const struct searches *searches, const struct search *search,
                              const char *commit)
{
    searches->trials->commit = commit;
    return trials_find(searches->trials, &search->target, smallest_variation(&search->smallest));
}

static unsigned count_bad(const struct search *search, const struct tries *tries)
{
    return tries->by_seen[SEEN_FAULT] + (search->any_fault ? tries->by_seen[SEEN_OTHER_FAULT] : 0);
}

/* A single failure among many passes may be a stray one, and so tells nothing. */
static enum rating rating_of(const struct search *search, const struct tries *tries, bool as_proof)
{
    unsigned bad = count_bad(search, tries);
    unsigned clear = tries_judged(tries) - bad;
    unsigned for_proof = MAX(PASSES_FOR_PROOF, 2 * search->passes_needed);
    unsigned most = MAX(FLAKE_SAMPLE, for_proof);
    if (bad >= 2) {
        return RATING_BAD;
    }
    if (tries->by_seen[SEEN_NOTHING] > tries_judged(tries) || (bad == 1 && tries->count >= most)) {
        return RATING_SKIP;
    }
    if (bad == 1) {
        return clear == 0 && !as_proof && search->passes_needed == 1 ? RATING_BAD : RATING_OPEN;
    }
    return clear >= (as_proof ? for_proof : search->passes_needed) ? RATING_GOOD : RATING_OPEN;
}

static enum rating rating_at(const struct searches *searches, const struct search *search,
                             const char *commit)
{
    return rating_of(search, tries_at(searches, search, commit), false);
}

static bool learn_flake_rate(struct searches *searches, struct search *search, struct tries *tries,
                             GError **error)
{
    while (tries->count < FLAKE_SAMPLE) {
        if (!trials_add(searches->trials, tries, error)) {
            return false;
        }
    }
    double rate = RATE_MARGIN * count_bad(search, tries) / tries_judged(tries);
    double needed = MIN(ceil(log(MISS_CHANCE) / log(1 - rate)), MOST_PASSES_NEEDED);
    search->passes_needed = MAX(search->passes_needed, (unsigned)needed);
    return true;
}

/* Tries the commit until it has a rating. */
static bool try_until_rated(struct searches *searches, struct search *search, const char *commit,
                            bool as_proof, GError **error)
{
    struct tries *tries = tries_at(searches, search, commit);
    if (!g_ptr_array_find(search->tried, commit, NULL)) {
        g_ptr_array_add(search->tried, (gpointer)commit);
    }
    for (;;) {
        /* Where one build gives both, the kind of fault cannot tell one commit from another. */
        search->any_fault = search->any_fault || (tries->by_seen[SEEN_FAULT] > 0 &&
                                                  tries->by_seen[SEEN_OTHER_FAULT] > 0);
        if (rating_of(search, tries, as_proof) != RATING_OPEN) {
            break;
        }
        if (!trials_add(searches->trials, tries, error)) {
            return false;
        }
    }
    bool is_flake = count_bad(search, tries) >= 2 && tries->by_seen[SEEN_PASS] > 0;
    return !is_flake || learn_flake_rate(searches, search, tries, error);
}

void search_give_up(struct search *search, const char *why, const char *quote)
{
    search->end = SEARCH_GAVE_UP;
    search->why = why;
    search->why_quote = g_strdup(quote);
}

/* Searches that have gone the same way ask the same, so git's answers are kept. */
static GPtrArray *ask_git(struct searches *searches, enum range_part part, const char *bad,
                          const GPtrArray *goods, GError **error)
{
    g_autoptr(GString) key = g_string_new(part == RANGE_PARENTS ? "-" : "");
    g_string_append(key, bad);
    for (guint index = 0; index < goods->len; index++) {
        g_string_append(key, goods->pdata[index]);
    }
    GPtrArray *commits = g_hash_table_lookup(searches->ranges, key->str);
    if (!commits) {
        commits = git_list_range(part, bad, goods, searches->hashes, error);
        if (commits) {
            g_hash_table_insert(searches->ranges, g_strdup(key->str), commits);
        }
    }
    return commits;
}

static GPtrArray *good_commits(const struct searches *searches, const struct search *search)
{
    GPtrArray *goods = g_ptr_array_new();
    g_ptr_array_add(goods, (gpointer)searches->good);
    for (guint index = 0; index < search->tried->len; index++) {
        if (rating_at(searches, search, search->tried->pdata[index]) == RATING_GOOD) {
            g_ptr_array_add(goods, search->tried->pdata[index]);
        }
    }
    return goods;
}

static const char *bad_suspect(const struct searches *searches, const struct search *search)
{
    for (guint index = 0; index < search->tried->len; index++) {
        const char *commit = search->tried->pdata[index];
        if (commit != search->bad && rating_at(searches, search, commit) == RATING_BAD &&
            g_ptr_array_find(search->suspects, commit, NULL)) {
            return commit;
        }
    }
    return NULL;
}

/* Moves `bad` to the earliest commit that is known to be bad, and asks git for the suspects. */
static bool narrow_down(struct searches *searches, struct search *search, GError **error)
{
    if (rating_at(searches, search, search->bad) == RATING_SKIP) {
        search->bad = searches->bad;
    }
    g_autoptr(GPtrArray) goods = good_commits(searches, search);
    for (const char *bad = search->bad; bad; bad = bad_suspect(searches, search)) {
        search->bad = bad;
        search->suspects = ask_git(searches, RANGE_COMMITS, bad, goods, error);
        if (!search->suspects) {
            return false;
        }
    }
    return true;
}

static bool is_skipped(const struct searches *searches, const struct search *search,
                       const char *commit)
{
    return g_ptr_array_find(search->tried, commit, NULL) &&
           rating_at(searches, search, commit) == RATING_SKIP;
}

/*
 * git's first choice. Commits that do not build come in stretches, so for each of its choices that
 * was skipped, the next is taken from twice as far down its list.
 */
static const char *next_suspect(const struct searches *searches, const struct search *search)
{
    g_autoptr(GPtrArray) untried = g_ptr_array_new();
    size_t stride = 1;
    for (guint index = 0; index < search->suspects->len; index++) {
        const char *commit = search->suspects->pdata[index];
        if (commit != search->bad && !is_skipped(searches, search, commit)) {
            g_ptr_array_add(untried, (gpointer)commit);
        } else if (commit != search->bad && index < 2 * stride && stride < search->suspects->len) {
            stride *= 2;
        }
    }
    return untried->len > 0 ? untried->pdata[(stride - 1) % untried->len] : NULL;
}

/*
 * Whether another search has proved that `search->bad` is a first bad commit or, unless `already`,
 * is about to. A flake always needs a proof of its own.
 */
static bool is_proved_by_another(const struct searches *searches, const struct search *search,
                                 bool already)
{
    ARRAY_EACH(const struct search, other, searches->list) {
        if ((other->end == SEARCH_BLAMED && other->bad == search->bad) ||
            (!already && other < search && other->end == SEARCH_OPEN &&
             other->suspects == search->suspects)) {
            return search->passes_needed == 1;
        }
    }
    return false;
}

/*
 * A parent of the suspects has turned out bad, so the search goes on before it. The passes of its
 * descendants are forgotten, since git would take them to mean that it is good.
 */
static void go_back_to(struct searches *searches, struct search *search, const char *parent)
{
    if (git_is_ancestor(parent, searches->good)) {
        g_autofree char *hash = g_strndup(parent, SHORT_HASH_LENGTH);
        search_give_up(search, "comes from a branch that began before --good, and fails at", hash);
        return;
    }
    for (guint index = search->tried->len; index-- > 0;) {
        const char *commit = search->tried->pdata[index];
        if (rating_at(searches, search, commit) != RATING_BAD && git_is_ancestor(parent, commit)) {
            g_ptr_array_remove_index(search->tried, index);
        }
    }
    search->bad = parent;
}

static void end_in_range(struct searches *searches, struct search *search, const char *skipped)
{
    const struct tries *tries = tries_at(searches, search, skipped);
    const char *obstacle = tries->first[SEEN_NOTHING].remark;
    search->end = SEARCH_RANGE;
    search->why = "broke within these commits, of which only the newest could be tried";
    search->why_quote = g_strdup(obstacle ? obstacle : "it failed in just one of many tries");
    search->untried_parent = g_ptr_array_find(search->suspects, skipped, NULL) ? NULL : skipped;
}

static void end_in_blame(struct searches *searches, struct search *search)
{
    const struct tries *tries = tries_at(searches, search, search->bad);
    search->end = SEARCH_BLAMED;
    if (tries->by_seen[SEEN_FAULT] == 0) {
        search->other_fault = tries->first[SEEN_OTHER_FAULT].remark;
    } else {
        search->changed_at = NULL; /* the other fault only hid this one for a while */
    }
}

/*
 * No suspect is left to try. This ends the search, or sets `wanted` for a result that is still to
 * be proved, or changes what the search knows so that it goes on.
 */
static void conclude(struct searches *searches, struct search *search, const GPtrArray *parents)
{
    const char *skipped = NULL;
    search->wants_proof = !is_proved_by_another(searches, search, true);
    for (guint index = 0; index <= parents->len; index++) {
        const char *commit = index < parents->len ? parents->pdata[index] : search->bad;
        const struct tries *tries = tries_at(searches, search, commit);
        enum rating rating = rating_of(search, tries, search->wants_proof);
        if (rating == RATING_OPEN) {
            search->wanted = commit;
            return;
        }
        if (rating == RATING_BAD && commit != search->bad) {
            go_back_to(searches, search, commit);
            return;
        }
        if (rating == RATING_GOOD && tries->by_seen[SEEN_PASS] == 0) {
            search->changed_at = search->suspects->len == 1 ? search->bad : NULL;
            search->any_fault = true;
            return;
        }
        skipped = rating == RATING_SKIP ? commit : skipped;
    }
    for (guint index = 0; index < search->suspects->len; index++) {
        skipped = search->suspects->pdata[index] != search->bad ? search->suspects->pdata[index]
                                                                : skipped;
    }
    if (skipped) {
        end_in_range(searches, search, skipped);
    } else if (parents->len == 0) {
        search_give_up(search, "fails back to a commit without parents; is the clone shallow?",
                       NULL);
    } else {
        end_in_blame(searches, search);
    }
}

/* Gives up if --good is not good, or --bad is not bad. */
static void check_ends(struct searches *searches, struct search *search)
{
    const struct tries *at_good = tries_at(searches, search, searches->good);
    if (rating_of(search, at_good, true) == RATING_BAD) {
        bool is_same = at_good->by_seen[SEEN_FAULT] > 0;
        search_give_up(search, is_same ? "fails at --good too" : "fails at --good too, by",
                       is_same ? NULL : at_good->first[SEEN_OTHER_FAULT].remark);
    } else if (rating_at(searches, search, searches->bad) == RATING_SKIP) {
        search_give_up(search, "failed in just one of many tries at --bad", NULL);
    }
}

/* Ends the search, or sets the commit that it wants next. */
static bool choose_next(struct searches *searches, struct search *search, GError **error)
{
    search->wanted = NULL;
    while (search->end == SEARCH_OPEN && !search->wanted) {
        check_ends(searches, search);
        if (search->end != SEARCH_OPEN) {
            break;
        }
        if (!narrow_down(searches, search, error)) {
            return false;
        }
        search->wants_proof = false;
        search->wanted = next_suspect(searches, search);
        if (!search->wanted) {
            g_autoptr(GPtrArray) goods = good_commits(searches, search);
            const GPtrArray *parents = ask_git(searches, RANGE_PARENTS, search->bad, goods, error);
            if (!parents) {
                return false;
            }
            conclude(searches, search, parents);
        }
    }
    return true;
}

/* While the commit is built, more tries cost less than building it again for the proof. */
static bool try_suspect(struct searches *searches, struct search *search, const char *commit,
                        GError **error)
{
    if (!try_until_rated(searches, search, commit, false, error) ||
        !narrow_down(searches, search, error)) {
        return false;
    }
    bool may_decide = search->bad == commit || search->suspects->len <= FEW_SUSPECTS;
    return (!may_decide || is_proved_by_another(searches, search, false) ||
            try_until_rated(searches, search, commit, true, error)) &&
           choose_next(searches, search, error);
}

/* Lets one search make all the tries that it can use while `commit` is built. */
static bool advance_at(struct searches *searches, struct search *search, const char *commit,
                       GError **error)
{
    bool going = choose_next(searches, search, error);
    if (going && search->end == SEARCH_OPEN && commit != search->bad &&
        g_ptr_array_find(search->suspects, commit, NULL)) {
        going = try_suspect(searches, search, commit, error);
    }
    while (going && search->end == SEARCH_OPEN && search->wanted == commit) {
        going = try_until_rated(searches, search, commit, search->wants_proof, error) &&
                choose_next(searches, search, error);
    }
    return going;
}

/* A fault that the first tries miss may be a flake, so its smallest command gets more. */
static bool look_again(struct searches *searches, struct search *search, unsigned times,
                       GError **error)
{
    struct trials *trials = searches->trials;
    struct tries *tries =
        trials_find(trials, &search->target, (struct variation){.one_case = true});
    tries = tries ? tries : trials_find(trials, &search->target, (struct variation){0});
    while (tries && tries->count < FLAKE_SAMPLE && tries->by_seen[SEEN_FAULT] == 0) {
        if (!trials_add(trials, tries, error)) {
            return false;
        }
    }
    smallest_release(&search->smallest);
    return smallest_find(trials, &search->target, times, &search->smallest, error);
}

static bool find_command(struct searches *searches, struct search *search, GError **error)
{
    const struct smallest *smallest = &search->smallest;
    unsigned times = searches->trials->options->times;
    searches->trials->commit = searches->bad;
    times = test_is_flaky(search->target.test) ? MAX(times, FLAKE_SAMPLE) : times;
    if (!smallest_find(searches->trials, &search->target, times, &search->smallest, error) ||
        (smallest->recurs == RECURS_NEVER && !look_again(searches, search, times, error))) {
        return false;
    }
    if (smallest->recurs == RECURS_UNKNOWN) {
        search_give_up(search,
                       "cannot be tried at --bad:", smallest->tries->first[SEEN_NOTHING].remark);
    } else if (smallest->recurs == RECURS_NEVER) {
        search_give_up(search, "was not seen at --bad; a rare flake needs more --times", NULL);
    }
    search->any_fault = smallest->recurs == RECURS_DIFFERENTLY;
    return search->end != SEARCH_OPEN ||
           try_until_rated(searches, search, searches->bad, false, error);
}

static bool try_good(struct searches *searches, struct search *search, GError **error)
{
    return try_until_rated(searches, search, searches->good, false, error) &&
           (rating_at(searches, search, searches->good) != RATING_BAD ||
            try_until_rated(searches, search, searches->good, true, error)) &&
           choose_next(searches, search, error);
}

static const struct search *first_open(const struct searches *searches)
{
    ARRAY_EACH(const struct search, search, searches->list) {
        if (search->end == SEARCH_OPEN) {
            return search;
        }
    }
    return NULL;
}

bool searches_run(struct searches *searches, GError **error)
{
    searches->hashes = g_string_chunk_new(BUFSIZ);
    searches->ranges =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    searches->good = g_string_chunk_insert_const(searches->hashes, searches->good);
    searches->bad = g_string_chunk_insert_const(searches->hashes, searches->bad);
    g_autoptr(GPtrArray) goods = g_ptr_array_new();
    g_ptr_array_add(goods, (gpointer)searches->good);
    GPtrArray *all = ask_git(searches, RANGE_COMMITS, searches->bad, goods, error);
    bool going = all != NULL;
    ARRAY_EACH(struct search, search, searches->list) {
        search->bad = searches->bad;
        search->suspects = all;
        search->passes_needed = 1;
        search->tried = g_ptr_array_new();
    }
    ARRAY_EACH(struct search, search, searches->list) {
        going = going && (search->end != SEARCH_OPEN || find_command(searches, search, error));
    }
    ARRAY_EACH(struct search, search, searches->list) {
        going = going && (search->end != SEARCH_OPEN || try_good(searches, search, error));
    }
    for (const struct search *first; going && (first = first_open(searches));) {
        const char *commit = first->wanted;
        ARRAY_EACH(struct search, search, searches->list) {
            going = going && advance_at(searches, search, commit, error);
        }
    }
    return going;
}

unsigned searches_builds_left(const struct searches *searches)
{
    g_autoptr(GHashTable) counted = g_hash_table_new(NULL, NULL);
    unsigned builds = 0;
    ARRAY_EACH(const struct search, search, searches->list) {
        if (search->end == SEARCH_OPEN && g_hash_table_add(counted, (gpointer)search->bad)) {
            builds += g_bit_storage(MAX(search->suspects->len, 1) - 1);
        }
    }
    return builds;
}

void searches_release(struct searches *searches)
{
    ARRAY_EACH(struct search, search, searches->list) {
        target_release(&search->target);
        smallest_release(&search->smallest);
        g_free(search->why_quote);
        g_clear_pointer(&search->tried, g_ptr_array_unref);
    }
    ARRAY_RELEASE(searches->list);
    g_clear_pointer(&searches->ranges, g_hash_table_unref);
    g_clear_pointer(&searches->hashes, g_string_chunk_free);
}
