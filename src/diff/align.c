#include "diff/align.h"

#include "diff/match.h"

struct row {
    const struct atom *name;
    const struct lane *lane; /* of its latest result */
    enum status status;
    size_t namesake; /* the row before it that has its name, or NO_ROW */
};

struct alignment {
    enum align_devices devices;
    struct pool *pool;
    ARRAY(struct row) rows;
    GHashTable *latest_rows; /* by name */
    GHashTable *devices_seen;
    size_t variants;
};

/* A test of the run that is being added. */
struct arrival {
    const struct test *test;
    const struct lane *lane;
    size_t namesake; /* the latest row that has its name, or NO_ROW */
};

static GHashTable *string_set_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

struct alignment *alignment_new(enum align_devices devices)
{
    struct alignment *alignment = g_new(struct alignment, 1);
    *alignment = (struct alignment){.devices = devices,
                                    .pool = pool_new(),
                                    .latest_rows = atom_table_new(),
                                    .devices_seen = string_set_new()};
    return alignment;
}

void alignment_free(struct alignment *alignment)
{
    if (alignment) {
        ARRAY_RELEASE(alignment->rows);
        g_hash_table_unref(alignment->latest_rows);
        g_hash_table_unref(alignment->devices_seen);
        pool_free(alignment->pool);
        g_free(alignment);
    }
}

size_t alignment_row_count(const struct alignment *alignment)
{
    return alignment->rows.count;
}

static bool share_a_lane(const struct test *a, const struct test *b)
{
    return a->execution == b->execution && a->origin == b->origin && a->file == b->file &&
           a->rules == b->rules;
}

static struct arrival *describe(struct alignment *alignment, const GPtrArray *tests,
                                GHashTable *devices)
{
    struct arrival *arrivals = g_new(struct arrival, tests->len);
    const struct arrival *previous = NULL;
    for (guint index = 0; index < tests->len; index++) {
        struct arrival *arrival = &arrivals[index];
        const struct test *test = arrival->test = tests->pdata[index];
        if (previous && share_a_lane(previous->test, test)) {
            arrival->lane = previous->lane;
        } else {
            alignment->variants += !previous || previous->test->execution != test->execution;
            arrival->lane =
                lane_new(alignment->pool, test, alignment->variants - 1, alignment->devices);
            matching_note_device(devices, arrival->lane);
        }
        (void)atom_table_get_index(alignment->latest_rows, test->name, &arrival->namesake);
        previous = arrival;
    }
    return arrivals;
}

static void offer_rows(const struct alignment *alignment, size_t latest, struct matching *matching)
{
    for (size_t index = latest; index != NO_ROW; index = alignment->rows.items[index].namesake) {
        const struct row *row = &alignment->rows.items[index];
        struct candidate candidate = {
            .name = row->name, .lane = row->lane, .status = row->status, .row = index};
        (void)ARRAY_PUSH(matching->candidates, candidate);
    }
}

/* Nearly every test is the only one of its name on both sides, and has the key that it had. */
static void find_rows(const struct alignment *alignment, const struct arrival *arrivals,
                      size_t count, struct placement *placements, struct matching *matching)
{
    size_t *claims = g_new0(size_t, alignment->rows.count + 1);
    for (size_t index = 0; index < count; index++) {
        placements[index] = (struct placement){NO_ROW};
        if (arrivals[index].namesake != NO_ROW) {
            claims[arrivals[index].namesake]++;
        }
    }
    for (size_t index = 0; index < count; index++) {
        const struct arrival *arrival = &arrivals[index];
        if (arrival->namesake == NO_ROW) {
            continue;
        }
        const struct row *row = &alignment->rows.items[arrival->namesake];
        if (claims[arrival->namesake] == 1 && row->namesake == NO_ROW &&
            lanes_agree(row->lane, arrival->lane, BY(SUITE) | SAME_DEVICE | SAME_VARIANT)) {
            placements[index].row = arrival->namesake;
            matching_note_kin(matching, row->lane, arrival->lane);
            continue;
        }
        if (claims[arrival->namesake] > 0) {
            offer_rows(alignment, arrival->namesake, matching);
            claims[arrival->namesake] = 0;
        }
        struct candidate candidate = {.name = row->name,
                                      .lane = arrival->lane,
                                      .status = arrival->test->status,
                                      .placement = &placements[index]};
        (void)ARRAY_PUSH(matching->candidates, candidate);
    }
    g_free(claims);
    matching_solve(matching);
}

static size_t add_row(struct alignment *alignment, const struct atom *name)
{
    struct row row = {0};
    bool known = atom_table_get_index(alignment->latest_rows, name, &row.namesake);
    row.name = known ? alignment->rows.items[row.namesake].name
                     : pool_intern(alignment->pool, atom_span(name));
    atom_table_set_index(alignment->latest_rows, row.name, alignment->rows.count);
    (void)ARRAY_PUSH(alignment->rows, row);
    return alignment->rows.count - 1;
}

struct placement *alignment_add(struct alignment *alignment, const GPtrArray *tests)
{
    g_autoptr(GHashTable) devices = string_set_new();
    struct matching matching = {.first_variant = alignment->variants,
                                .earlier_devices = alignment->devices_seen,
                                .new_devices = devices};
    g_autofree struct arrival *arrivals = describe(alignment, tests, devices);
    size_t variants = alignment->variants - matching.first_variant;
    matching.kin = g_new(size_t, variants);
    for (size_t variant = 0; variant < variants; variant++) {
        matching.kin[variant] = NO_ROW;
    }
    struct placement *placements = g_new(struct placement, tests->len);
    find_rows(alignment, arrivals, tests->len, placements, &matching);
    g_free(matching.kin);
    ARRAY_RELEASE(matching.candidates);

    const struct lane *noted = NULL;
    for (guint index = 0; index < tests->len; index++) {
        const struct arrival *arrival = &arrivals[index];
        if (placements[index].row == NO_ROW) {
            placements[index].row = add_row(alignment, arrival->test->name);
        }
        struct row *row = &alignment->rows.items[placements[index].row];
        row->lane = arrival->lane;
        row->status = arrival->test->status;
        if (arrival->lane != noted) {
            noted = arrival->lane;
            matching_note_device(alignment->devices_seen, noted);
        }
    }
    return placements;
}
