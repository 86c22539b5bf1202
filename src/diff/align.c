#include "diff/align.h"

#include "diff/key_join.h"

struct aligned_row {
    const struct atom *name;
    struct pairing_end latest;
    size_t namesake; /* the row before it that has its name, or NO_ROW */
    size_t arrivals; /* of the latest row of a name: how many tests of the new run have the name */
};

struct alignment {
    enum align_devices devices;
    struct pool *pool;
    ARRAY(struct aligned_row) rows;
    GHashTable *latest_rows; /* by name */
    GHashTable *devices_seen;
    size_t variants;
};

/* A test of the run that is being added. */
struct arrival {
    const struct test *test;
    struct pairing_end end;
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

static const struct result_key *key_of(struct alignment *alignment, const struct test *test,
                                       const struct arrival *previous, GHashTable *devices)
{
    const struct test *last = previous ? previous->test : NULL;
    if (last && last->execution == test->execution && last->origin == test->origin &&
        last->file == test->file && last->rules == test->rules) {
        return previous->end.key;
    }
    alignment->variants += !last || last->execution != test->execution;
    struct result_key *key =
        result_key_new(alignment->pool, test, alignment->devices == ALIGN_BY_DEVICE);
    key->variant = alignment->variants - 1;
    key_join_note_device(devices, key);
    return key;
}

static struct arrival *describe(struct alignment *alignment, const GPtrArray *tests,
                                GHashTable *devices)
{
    struct arrival *arrivals = g_new(struct arrival, tests->len);
    const struct arrival *previous = NULL;
    for (guint index = 0; index < tests->len; index++) {
        struct arrival *arrival = &arrivals[index];
        const struct test *test = arrival->test = tests->pdata[index];
        arrival->end = (struct pairing_end){key_of(alignment, test, previous, devices),
                                            test->status, test_is_suite(test)};
        if (atom_table_get_index(alignment->latest_rows, test->name, &arrival->namesake)) {
            alignment->rows.items[arrival->namesake].arrivals++;
        }
        previous = arrival;
    }
    return arrivals;
}

static void find_row(struct alignment *alignment, const struct arrival *arrival,
                     struct placement *placement, struct key_join *join)
{
    struct aligned_row *rows = alignment->rows.items;
    size_t latest = arrival->namesake;
    size_t arrivals = rows[latest].arrivals;
    rows[latest].arrivals = 0;
    /* Nearly every test is the only one of its name in both runs, and has the key that it had. */
    if (arrivals == 1 && rows[latest].namesake == NO_ROW &&
        result_keys_agree(rows[latest].latest.key, arrival->end.key, BY_WHOLE_KEY)) {
        placement->row = latest;
        key_join_note_pair(join, rows[latest].latest.key, arrival->end.key);
        return;
    }
    for (size_t row = latest; arrivals > 0 && row != NO_ROW; row = rows[row].namesake) {
        (void)ARRAY_PUSH(
            join->candidates,
            ((struct join_entry){.name = latest, .end = rows[row].latest, .row = row}));
    }
    (void)ARRAY_PUSH(
        join->candidates,
        ((struct join_entry){.name = latest, .end = arrival->end, .placement = placement}));
}

static size_t add_row(struct alignment *alignment, const struct atom *name)
{
    struct aligned_row row = {0};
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
    struct key_join join = {.first_variant = alignment->variants,
                            .earlier_devices = alignment->devices_seen,
                            .new_devices = devices};
    g_autofree struct arrival *arrivals = describe(alignment, tests, devices);
    size_t variants = alignment->variants - join.first_variant;
    join.neighbours = g_new(size_t, variants);
    for (size_t variant = 0; variant < variants; variant++) {
        join.neighbours[variant] = NO_ROW;
    }
    struct placement *placements = g_new(struct placement, tests->len);
    for (guint index = 0; index < tests->len; index++) {
        placements[index] = (struct placement){NO_ROW, PAIR_BY_KEY};
        if (arrivals[index].namesake != NO_ROW) {
            find_row(alignment, &arrivals[index], &placements[index], &join);
        }
    }
    key_join_solve(&join);
    g_free(join.neighbours);
    ARRAY_RELEASE(join.candidates);

    for (guint index = 0; index < tests->len; index++) {
        const struct arrival *arrival = &arrivals[index];
        if (placements[index].row == NO_ROW) {
            placements[index].row = add_row(alignment, arrival->test->name);
        }
        alignment->rows.items[placements[index].row].latest = arrival->end;
        if (index == 0 || arrival->end.key != arrival[-1].end.key) {
            key_join_note_device(alignment->devices_seen, arrival->end.key);
        }
    }
    return placements;
}
