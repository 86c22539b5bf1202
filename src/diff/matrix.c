#include "diff/matrix.h"

#include "diff/align.h"
#include "diff/glob.h"
#include "diff/triage_filter.h"

/* One test of one column. */
struct column_test {
    const struct test *test;
    size_t column;
    size_t row; /* of the alignment */
};

/* What is known of an alignment's row. */
struct row_state {
    bool chosen; /* a glob matches it in some column */
    bool fails;
    size_t position; /* among the matrix's rows, counted from 1; 0 if it has none */
};

struct matrix_builder {
    struct matrix *matrix;
    struct alignment *alignment;
    ARRAY(struct column_test) results;
    ARRAY(struct row_state) states; /* by the alignment's row */
    struct glob_filter *filter;
    GHashTable *names; /* of columns, with how many have each */
};

const char *spread_name(enum spread spread)
{
    static const char *const names[] = {"all", "some", "one"};
    return names[spread];
}

static char *unique_name(struct matrix_builder *builder, const struct run *run, const char *device)
{
    char *name =
        *device ? g_strdup_printf("%s [%s]", run->name->text, device) : g_strdup(run->name->text);
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(builder->names, name)) + 1;
    char *unique = count > 1 ? g_strdup_printf("%s #%u", name, count) : g_strdup(name);
    g_hash_table_insert(builder->names, name, GUINT_TO_POINTER(count));
    return unique;
}

/* Which of a device's facts it takes to tell a run's devices apart. */
struct device_naming {
    bool by_name;
    bool by_type;
    bool by_index;
};

static struct device_naming naming_of(const struct run *run)
{
    struct device_naming naming = {0};
    g_autoptr(GHashTable) namesakes = atom_table_new();
    ARRAY_EACH(const struct execution, execution, run->executions) {
        if (!execution->several_devices) {
            continue;
        }
        const struct execution *other = g_hash_table_lookup(namesakes, execution->device);
        naming.by_name = true;
        naming.by_type =
            naming.by_type || (other && !atom_same(other->device_type, execution->device_type));
        naming.by_index =
            naming.by_index || (other && !atom_same(other->device_index, execution->device_index));
        g_hash_table_insert(namesakes, (gpointer)execution->device, (gpointer)execution);
    }
    return naming;
}

static void add_column(struct matrix_builder *builder, struct matrix_column column,
                       const GPtrArray *tests)
{
    g_autofree struct placement *placements = alignment_add(builder->alignment, tests);
    for (guint index = 0; index < tests->len; index++) {
        struct column_test result = {tests->pdata[index], builder->matrix->columns.count,
                                     placements[index].row};
        while (builder->states.count <= result.row) {
            (void)ARRAY_PUSH(builder->states, (struct row_state){0});
        }
        struct row_state *state = &builder->states.items[result.row];
        state->chosen = glob_filter_has(builder->filter, result.test) || state->chosen;
        state->fails = state->fails || status_is_failing(result.test->status);
        (void)ARRAY_PUSH(builder->results, result);
    }
    (void)ARRAY_PUSH(builder->matrix->columns, column);
}

static char *device_name(struct device_naming naming, const struct test_origin *origin)
{
    return g_strstrip(g_strdup_printf("%s%s%s %s", naming.by_name ? origin->device->text : "",
                                      naming.by_type ? " " : "",
                                      naming.by_type ? origin->device_type->text : "",
                                      naming.by_index ? origin->device_index->text : ""));
}

/* Shards on unlike machines are one column; devices that ran the same tests are one each. */
static void add_run(struct matrix_builder *builder, const struct run *run)
{
    struct device_naming naming = naming_of(run);
    g_autoptr(GHashTable) by_device =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) all = run_list_tests(run);
    for (guint index = 0; index < all->len; index++) {
        struct test *test = all->pdata[index];
        g_autofree char *device = device_name(naming, test->origin);
        if (!g_hash_table_contains(by_device, device)) {
            g_hash_table_insert(by_device, g_strdup(device), g_ptr_array_new());
        }
        g_ptr_array_add(g_hash_table_lookup(by_device, device), test);
    }
    if (all->len == 0) { /* an empty list of failures has a column too */
        g_hash_table_insert(by_device, g_strdup(""), g_ptr_array_new());
    }
    struct causes *causes = causes_of_run(run);
    g_ptr_array_add(builder->matrix->causes, causes);
    g_autoptr(GList) devices = g_list_sort(g_hash_table_get_keys(by_device), (GCompareFunc)strcmp);
    for (const GList *device = devices; device; device = device->next) {
        const GPtrArray *tests = g_hash_table_lookup(by_device, device->data);
        struct matrix_column column = {run, unique_name(builder, run, device->data), run->device,
                                       .causes = causes};
        if (naming.by_name) {
            column.device = ((const struct test *)tests->pdata[0])->origin->device;
        }
        add_column(builder, column, tests);
    }
    ARRAY_EACH(const struct atom *const, warning, run->warnings) {
        g_ptr_array_add(builder->matrix->warnings, g_strdup((*warning)->text));
    }
}

static void fill_cells(const struct matrix_builder *builder)
{
    struct matrix *matrix = builder->matrix;
    ARRAY_EACH(const struct column_test, result, builder->results) {
        struct row_state *state = &builder->states.items[result->row];
        const struct test *test = result->test;
        if (!state->chosen) {
            continue;
        }
        struct matrix_column *column = &matrix->columns.items[result->column];
        column->totals.tests++;
        column->totals.by_status[test->status]++;
        column->totals.mismatches += test->mismatches.count;
        if (!state->fails) {
            continue;
        }
        if (state->position == 0) {
            struct matrix_row row = {.test = test,
                                     .cells = g_new0(struct matrix_cell, matrix->columns.count)};
            (void)ARRAY_PUSH(matrix->rows, row);
            state->position = matrix->rows.count;
        }
        struct matrix_row *row = &matrix->rows.items[state->position - 1];
        row->test = row->test->execution->unsure_suite ? test : row->test;
        row->cells[result->column] = (struct matrix_cell){test, status_name(test->status),
                                                          causes_failure_of(column->causes, test)};
    }
}

/* Unrelated bugs print the same stock phrase, die by the same signal and fail in the same type. */
static bool tells_its_fault(const struct failure *failure)
{
    return failure->cause->explained && !failure->cause->is_vague;
}

/* Two drivers seldom come to one wrong number by chance, unless it is a plain one. */
static bool show_one_wrong_value(const struct failure *a, const struct failure *b)
{
    return a->example && b->example && a->example->kind == MISMATCH_VALUE &&
           !span_is_one_of(atom_span(a->example->actual), "0 1 -1 0x0p+0 0x00000000 nan -nan") &&
           atom_same(a->example->expected, b->example->expected) &&
           atom_same(a->example->actual, b->example->actual);
}

static enum same_cause compare_failures(const struct failure *a, const struct failure *b)
{
    if (causes_agree(a, b)) {
        return tells_its_fault(a) || tells_its_fault(b) || show_one_wrong_value(a, b)
                   ? SAME_CAUSE_YES
                   : SAME_CAUSE_UNKNOWN;
    }
    return a->cause->explained && b->cause->explained ? SAME_CAUSE_NO : SAME_CAUSE_UNKNOWN;
}

static enum same_cause compare_causes(const struct matrix_row *row, size_t columns)
{
    const struct failure *first = NULL; /* that is explained, if any is */
    for (size_t column = 0; column < columns; column++) {
        const struct failure *failure = row->cells[column].failure;
        first = failure && (!first || (failure->cause->explained && !first->cause->explained))
                    ? failure
                    : first;
    }
    bool in_doubt = row->failing < 2;
    for (size_t column = 0; column < columns; column++) {
        const struct failure *failure = row->cells[column].failure;
        enum same_cause same =
            failure && failure != first ? compare_failures(first, failure) : SAME_CAUSE_YES;
        if (same == SAME_CAUSE_NO) {
            return same;
        }
        in_doubt = in_doubt || same == SAME_CAUSE_UNKNOWN;
    }
    return in_doubt ? SAME_CAUSE_UNKNOWN : SAME_CAUSE_YES;
}

static void judge_row(const struct matrix *matrix, struct matrix_row *row)
{
    for (size_t column = 0; column < matrix->columns.count; column++) {
        struct matrix_cell *cell = &row->cells[column];
        const struct run *run = matrix->columns.items[column].run;
        if (!cell->test && run->unlisted_pass && !run->omits_expected &&
            !test_is_suite(row->test)) {
            cell->status = status_name(STATUS_PASS);
        }
        row->failing += cell->failure != NULL;
        row->passing += g_strcmp0(cell->status, status_name(STATUS_PASS)) == 0;
    }
    row->spread = row->passing > 0 ? SPREAD_SOME : SPREAD_ALL;
    row->spread = row->failing == 1 ? SPREAD_ONE : row->spread;
    row->same_cause = compare_causes(row, matrix->columns.count);
}

/* The columns tell devices apart, so a row's name shows only its variant. */
static void name_row(const struct matrix *matrix, struct matrix_row *row)
{
    bool has_variants = false;
    for (size_t column = 0; column < matrix->columns.count; column++) {
        const struct test *test = row->cells[column].test;
        if (test && test->execution->variant_count > 1 && !has_variants) {
            has_variants = true;
            row->test = test;
        }
    }
    const struct execution *execution = row->test->execution;
    struct span args = atom_span(has_variants ? execution->label : execution->args);
    if (execution->several_devices && span_strip_prefix(&args, execution->device_type->text)) {
        args = span_trim(args);
    }
    row->args = span_dup(args);
    has_variants = has_variants || (execution->runs_in_variants && args.length > 0);
    row->name =
        has_variants
            ? g_strdup_printf("%s[%s]/%s", execution->suite->text, row->args, row->test->name->text)
            : g_strdup_printf("%s/%s", execution->suite->text, row->test->name->text);
}

static int by_spread_and_name(const void *left, const void *right)
{
    const struct matrix_row *a = left;
    const struct matrix_row *b = right;
    int order = ORDER(a->spread, b->spread);
    return order ? order : strcmp(a->name, b->name);
}

struct matrix *matrix_new(const struct run *const *runs, size_t count, const char *const *only,
                          GError **error)
{
    struct matrix *matrix = g_new0(struct matrix, 1);
    matrix->warnings = g_ptr_array_new_with_free_func(g_free);
    matrix->causes = g_ptr_array_new_with_free_func((GDestroyNotify)causes_free);
    matrix->filter = filter_describe(&(struct triage_options){.only = only});
    struct matrix_builder builder = {
        .matrix = matrix,
        .alignment = alignment_new(ALIGN_ACROSS_DEVICES),
        .filter = glob_filter_new(only),
        .names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    for (size_t index = 0; index < count; index++) {
        add_run(&builder, runs[index]);
    }
    ARRAY_EACH(const struct row_state, state, builder.states) {
        matrix->tests += state->chosen;
    }
    fill_cells(&builder);
    ARRAY_EACH(struct matrix_row, row, matrix->rows) {
        judge_row(matrix, row);
        name_row(matrix, row);
    }
    ARRAY_SORT(matrix->rows, by_spread_and_name);
    if (!glob_filter_check(builder.filter, error)) {
        g_clear_pointer(&matrix, matrix_free);
    }
    glob_filter_free(builder.filter);
    alignment_free(builder.alignment);
    ARRAY_RELEASE(builder.results);
    ARRAY_RELEASE(builder.states);
    g_hash_table_unref(builder.names);
    return matrix;
}

void matrix_free(struct matrix *matrix)
{
    if (!matrix) {
        return;
    }
    ARRAY_EACH(struct matrix_column, column, matrix->columns) {
        g_free(column->name);
    }
    ARRAY_EACH(struct matrix_row, row, matrix->rows) {
        g_free(row->args);
        g_free(row->name);
        g_free(row->cells);
    }
    ARRAY_RELEASE(matrix->columns);
    ARRAY_RELEASE(matrix->rows);
    g_free(matrix->filter);
    g_ptr_array_unref(matrix->warnings);
    g_ptr_array_unref(matrix->causes);
    g_free(matrix);
}
