#include "runner/shards.h"

#include "runner/session.h"

#include <zlib.h>

#define LEAST_SECONDS 0.2 /* a baseline has 0 for anything under half a second */
#define TOO_LONG 1.15     /* times a shard's fair share */

enum {
    /*
     * The cost of a conversion follows its source type, which repeats every 100 or 110 cases, and
     * a device may skip whole types. Short ranges give each shard some of every kind.
     */
    RANGE_CASES = 3,
    RANGES_PER_TEST = 4, /* with no timings, this many count as one test */
    SPARE_SHARE = 6,     /* the shards also share a sixth more cases, for a CTS that has grown */
};

/* What goes to one shard: a test, the tests that share random inputs, a range or a whole row. */
struct piece {
    double seconds;
    unsigned shard;
};

struct row_pieces {
    size_t first;
    size_t shared; /* the piece of the tests that share random inputs, or SIZE_MAX */
    size_t *of_test;
};

struct dealer {
    struct session *session;
    ARRAY(struct piece) pieces;
};

/* A test without a time gets the mean of the others. */
static double test_seconds(const struct session *session, const struct earlier_row *timings,
                           const char *test)
{
    double seconds = earlier_row_seconds(timings, test);
    const struct earlier_run *all = &session->timings;
    if (seconds < 0) {
        seconds = all->seconds > 0 ? all->seconds / (double)all->timed_tests : 1;
    }
    return MAX(seconds, LEAST_SECONDS);
}

static double case_seconds(const struct session *session, const struct earlier_row *timings,
                           unsigned cases)
{
    double seconds = test_seconds(session, timings, NULL);
    return earlier_row_seconds(timings, NULL) >= 0 ? seconds / cases
                                                   : seconds / (RANGE_CASES * RANGES_PER_TEST);
}

double shards_row_seconds(const struct session *session, const struct journal_row *row)
{
    struct earlier_row timings = earlier_run_row(&session->timings, row->suite, row->args);
    double seconds =
        row->whole && row->ranges.count == 0 ? test_seconds(session, &timings, NULL) : 0;
    for (guint index = 0; index < row->tests->len; index++) {
        const char *test = row->tests->pdata[index];
        seconds += json_object_get(row->excluded, test) ? 0 : test_seconds(session, &timings, test);
    }
    unsigned cases = catalogue_usage(span_of(row->suite)).numbered_cases;
    ARRAY_EACH(const struct case_range, range, row->ranges) {
        unsigned rest = range->first < cases ? cases - range->first : 0;
        unsigned count = range->count > 0 ? MIN(range->count, rest) : rest;
        seconds += count * case_seconds(session, &timings, cases);
    }
    return seconds;
}

static size_t add_piece(struct dealer *dealer, double seconds)
{
    (void)ARRAY_PUSH(dealer->pieces, ((struct piece){.seconds = seconds}));
    return dealer->pieces.count - 1;
}

static unsigned count_ranges(const struct plan_row *row)
{
    return (row->usage.numbered_cases + RANGE_CASES - 1) / RANGE_CASES;
}

/*
 * Tests that draw their inputs from one generator stay in one process. Apart, they would get other
 * inputs whenever the split changes, and a fault that few inputs show would come and go.
 */
static struct row_pieces cut_row(struct dealer *dealer, const struct plan_row *row)
{
    const struct session *session = dealer->session;
    const struct catalogue *catalogue = session->parser.catalogue;
    const struct suite_info *suite = catalogue_suite(catalogue, span_of(row->suite));
    struct earlier_row timings =
        earlier_run_row(&session->timings, row->suite, row->selection.args);
    struct row_pieces pieces = {dealer->pieces.count, SIZE_MAX, g_new0(size_t, row->tests->len)};
    if (row->ranges.count > 0) {
        double seconds = RANGE_CASES * case_seconds(session, &timings, row->usage.numbered_cases);
        for (unsigned range = 0; range < count_ranges(row); range++) {
            (void)add_piece(dealer, seconds);
        }
    } else if (row->whole) {
        (void)add_piece(dealer, test_seconds(session, &timings, NULL));
    }
    for (guint index = 0; index < row->tests->len; index++) {
        const char *test = row->tests->pdata[index];
        bool shares =
            row->usage.shared_inputs && !catalogue_has_own_inputs(catalogue, suite, span_of(test));
        if (shares && pieces.shared == SIZE_MAX) {
            pieces.shared = add_piece(dealer, 0);
        }
        pieces.of_test[index] = shares ? pieces.shared : add_piece(dealer, 0);
        dealer->pieces.items[pieces.of_test[index]].seconds +=
            test_seconds(session, &timings, test);
    }
    return pieces;
}

static int longest_first(const void *left, const void *right)
{
    const struct piece *a = *(const struct piece *const *)left;
    const struct piece *b = *(const struct piece *const *)right;
    int order = ORDER(b->seconds, a->seconds);
    return order != 0 ? order : ORDER(a, b);
}

/* Returns the time of all the pieces. */
static double deal(struct dealer *dealer, unsigned shards)
{
    ARRAY(struct piece *) order = {0};
    ARRAY_EACH(struct piece, piece, dealer->pieces) {
        (void)ARRAY_PUSH(order, piece);
    }
    ARRAY_SORT(order, longest_first);
    double *loads = g_new0(double, shards);
    double total = 0;
    ARRAY_EACH(struct piece *, piece, order) {
        unsigned least = 0;
        for (unsigned shard = 1; shard < shards; shard++) {
            least = loads[shard] < loads[least] ? shard : least;
        }
        loads[least] += (*piece)->seconds;
        total += (*piece)->seconds;
        (*piece)->shard = least + 1;
    }
    g_free(loads);
    ARRAY_RELEASE(order);
    return total;
}

static void add_range(struct plan_row *row, struct case_range range)
{
    struct case_range *last = row->ranges.count > 0 ? ARRAY_LAST(row->ranges) : NULL;
    if (last && last->first + last->count == range.first) {
        last->count = range.count > 0 ? last->count + range.count : 0;
    } else {
        (void)ARRAY_PUSH(row->ranges, range);
    }
}

static void keep_ranges(struct plan_row *row, const struct piece *pieces,
                        const struct runner_options *options)
{
    unsigned ranges = count_ranges(row);
    row->ranges.count = 0;
    for (unsigned range = 0; range < ranges; range++) {
        if (pieces[range].shard == options->shard) {
            add_range(row, (struct case_range){range * RANGE_CASES, RANGE_CASES});
        }
    }
    /* The last shard's spare range has no end, so that no case is left out. */
    unsigned spare = row->usage.numbered_cases / SPARE_SHARE / options->shards;
    bool is_last = options->shard == options->shards;
    if (spare > 0 || is_last) {
        add_range(row, (struct case_range){ranges * RANGE_CASES + spare * (options->shard - 1),
                                           is_last ? 0 : spare});
    }
    row->whole = row->ranges.count > 0;
}

static void keep_ours(const struct dealer *dealer, struct plan_row *row,
                      const struct row_pieces *pieces)
{
    const struct runner_options *options = dealer->session->options;
    if (row->ranges.count > 0) {
        keep_ranges(row, &dealer->pieces.items[pieces->first], options);
    } else if (row->whole) {
        row->whole = dealer->pieces.items[pieces->first].shard == options->shard;
    }
    guint kept = 0;
    for (guint index = 0; index < row->tests->len; index++) {
        if (dealer->pieces.items[pieces->of_test[index]].shard == options->shard) {
            row->tests->pdata[kept++] = row->tests->pdata[index];
        }
    }
    g_ptr_array_set_size(row->tests, (gint)kept);
}

static void note_if_too_long(struct session *session, const struct plan_row *row,
                             const struct piece *shared, double total)
{
    double shares = shared->seconds / (total / session->options->shards);
    if (session->timings.has_times && shares > TOO_LONG &&
        shared->shard == session->options->shard) {
        progress_table_note(
            &session->progress,
            "%s: its tests that share random inputs stay together, and take %.1f times a "
            "shard's fair time; to spread them, name them in several rows of the list",
            row->source->title, shares);
    }
}

void shards_keep_ours(struct session *session)
{
    struct plan *plan = &session->plan;
    if (session->options->shards == 1) {
        return;
    }
    struct dealer dealer = {.session = session};
    struct row_pieces *rows = g_new0(struct row_pieces, plan->rows.count);
    for (size_t row = 0; row < plan->rows.count; row++) {
        rows[row] = cut_row(&dealer, &plan->rows.items[row]);
    }
    double total = deal(&dealer, session->options->shards);
    ARRAY_EACH(const struct piece, piece, dealer.pieces) {
        guint32 shard = GUINT32_TO_LE(piece->shard);
        plan->split = (uint32_t)crc32_z(plan->split, (const Bytef *)&shard, sizeof shard);
    }
    for (size_t row = 0; row < plan->rows.count; row++) {
        keep_ours(&dealer, &plan->rows.items[row], &rows[row]);
        if (rows[row].shared != SIZE_MAX) {
            note_if_too_long(session, &plan->rows.items[row],
                             &dealer.pieces.items[rows[row].shared], total);
        }
        g_free(rows[row].of_test);
    }
    g_free(rows);
    ARRAY_RELEASE(dealer.pieces);
}
