/* What reports call a variant. It says no more than it takes to tell a suite's variants apart. */
#include "model/key.h"
#include "model/merge/steps.h"

enum label_detail {
    LABEL_ARGS,
    LABEL_MODE,
    LABEL_STEM,
    LABEL_PATH,
    LABEL_NUMBER,
};

struct suite_variants {
    struct execution *items;
    size_t count;
};

static struct suite_variants suite_at(const struct run *run, size_t start)
{
    struct suite_variants suite = {&run->executions.items[start], 1};
    while (start + suite.count < run->executions.count &&
           atom_same(suite.items[suite.count].suite, suite.items->suite)) {
        suite.count++;
    }
    return suite;
}

static void append_word(GString *text, const char *word)
{
    if (*word != '\0') {
        g_string_append_printf(text, "%s%s", text->len > 0 ? " " : "", word);
    }
}

static void append_variant(GString *label, const struct execution *execution,
                           enum label_detail detail)
{
    if (detail >= LABEL_STEM && execution_goes_by_path(execution)) {
        append_word(label, (detail == LABEL_STEM ? execution->stem : execution->path)->text);
        return;
    }
    append_word(label, execution->args->text);
    if (detail >= LABEL_MODE && execution->wimpy && !strstr(execution->args->text, "--wimpy")) {
        append_word(label, "--wimpy");
    }
}

static char *device_of(const struct execution *execution)
{
    if (!execution->several_devices) {
        return g_strdup("");
    }
    return g_strjoin("\n", execution->device->text, execution->device_type->text,
                     execution->device_index->text, NULL);
}

/* Counts the variants that have `key`, this one included. */
static guint count_alike(GHashTable *counts, char *key)
{
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, key)) + 1;
    g_hash_table_insert(counts, key, GUINT_TO_POINTER(count));
    return count;
}

/* Returns whether no two variants on one device got the same label. */
static bool try_labels(struct pool *pool, struct suite_variants suite, bool types_vary,
                       enum label_detail detail)
{
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) label = g_string_new(NULL);
    bool distinct = true;
    ARRAY_EACH(struct execution, each, suite) {
        g_string_assign(label, types_vary ? each->device_type->text : "");
        append_variant(label, each, detail);
        g_autofree char *device = device_of(each);
        guint count = count_alike(counts, g_strjoin("\n", label->str, device, NULL));
        if (count > 1 && detail == LABEL_NUMBER) {
            g_string_append_printf(label, "%s#%u", label->len > 0 ? " " : "", count);
        }
        distinct = distinct && count == 1;
        each->label = pool_intern(pool, span_of_string(label));
    }
    return distinct;
}

/* The variants of a suite on one device, or on all if no two devices ran the same test. */
struct peers {
    uint32_t count;
    uint32_t numbered; /* so far */
    char *bare_path;   /* that all of them have; NULL if they have none in common */
};

static void peers_free(void *peers)
{
    g_free(((struct peers *)peers)->bare_path);
    g_free(peers);
}

static struct peers *peers_of(GHashTable *by_device, const struct execution *execution)
{
    g_autofree char *device = device_of(execution);
    struct peers *peers = g_hash_table_lookup(by_device, device);
    if (!peers) {
        peers = g_new0(struct peers, 1);
        peers->bare_path = path_without_numbers(atom_span(execution->path));
        g_hash_table_insert(by_device, g_steal_pointer(&device), peers);
    }
    return peers;
}

static void count_variants(struct suite_variants suite)
{
    g_autoptr(GHashTable) by_device =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, peers_free);
    ARRAY_EACH(const struct execution, each, suite) {
        struct peers *peers = peers_of(by_device, each);
        g_autofree char *bare_path = path_without_numbers(atom_span(each->path));
        peers->count++;
        if (!execution_goes_by_path(each) || g_strcmp0(peers->bare_path, bare_path) != 0) {
            g_clear_pointer(&peers->bare_path, g_free);
        }
    }
    ARRAY_EACH(struct execution, each, suite) {
        struct peers *peers = peers_of(by_device, each);
        each->variant_count = each->several_devices ? peers->count : (uint32_t)suite.count;
        each->number_in_series = peers->bare_path ? ++peers->numbered : 0;
    }
}

/* Returns whether it takes the devices' names to tell the suite's variants apart. */
static bool label_suite(struct pool *pool, struct suite_variants suite)
{
    bool types_vary = false;
    bool args_known = false;
    const struct atom *type = suite.items->device_type;
    ARRAY_EACH(const struct execution, each, suite) {
        types_vary = types_vary || atoms_disagree(each->device_type, type);
        type = type->length > 0 ? type : each->device_type;
        args_known = args_known || !execution_goes_by_path(each);
    }
    /* Beside known arguments, an empty label would claim that there were none. */
    enum label_detail detail = LABEL_ARGS;
    ARRAY_EACH(const struct execution, each, suite) {
        detail = args_known && execution_goes_by_path(each) ? LABEL_STEM : detail;
    }
    while (!try_labels(pool, suite, types_vary, detail) && detail < LABEL_NUMBER) {
        detail++;
    }
    g_autoptr(GHashTable) labels = atom_table_new();
    ARRAY_EACH(const struct execution, each, suite) {
        g_hash_table_add(labels, (gpointer)each->label);
    }
    return g_hash_table_size(labels) < suite.count;
}

static bool ran_on_one_device(const struct execution *execution)
{
    ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
        if (!atom_same(test->origin->device, execution->device)) {
            return false;
        }
    }
    return true;
}

/* The names that stand for more than one device, as those of two like cards do. */
static GHashTable *find_shared_names(const struct run *run)
{
    g_autoptr(GHashTable) indices = atom_table_new();
    GHashTable *shared = atom_table_new();
    ARRAY_EACH(const struct execution, each, run->executions) {
        if (!each->several_devices) {
            continue;
        }
        const struct atom *index = g_hash_table_lookup(indices, each->device);
        if (index && !atom_same(index, each->device_index)) {
            g_hash_table_add(shared, (gpointer)each->device);
        }
        g_hash_table_insert(indices, (gpointer)each->device, (gpointer)each->device_index);
    }
    return shared;
}

static void show_devices(struct run *run)
{
    g_autoptr(GHashTable) shared = find_shared_names(run);
    g_autoptr(GString) title = g_string_new(NULL);
    ARRAY_EACH(struct execution, each, run->executions) {
        if (!ran_on_one_device(each)) {
            continue;
        }
        g_string_assign(title, each->device->text);
        if (g_hash_table_contains(shared, each->device)) {
            append_word(title, each->device_index->text);
        }
        append_word(title, each->has_variants ? each->label->text : "");
        each->title = pool_intern(run->pool, span_of_string(title));
        each->has_variants = each->has_variants || title->len > 0;
    }
}

void labels_assign(struct run *run)
{
    bool needs_devices = false;
    for (size_t start = 0; start < run->executions.count;) {
        struct suite_variants suite = suite_at(run, start);
        count_variants(suite);
        needs_devices = label_suite(run->pool, suite) || needs_devices;
        ARRAY_EACH(struct execution, each, suite) {
            each->title = each->label;
            each->has_variants = suite.count > 1;
        }
        start += suite.count;
    }
    if (needs_devices) {
        show_devices(run);
    }
}
