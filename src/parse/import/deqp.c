/*
 * deqp-runner: rows of "Title@test,Status[,seconds]", and of "Title,Status" for a whole suite. Mesa
 * keeps the rows of dEQP and piglit in the same files.
 */
#include "base/table.h"
#include "base/template.h"
#include "parse/import/import.h"
#include "parse/suite.h"

enum {
    LONGEST_ROW = 512
};

/* What one title's rows say. */
struct titled {
    struct execution execution;
    const struct title_info *info; /* NULL if the catalogue lacks the title */
    struct execution whole;        /* its rows for the whole suite */
};

struct deqp_reader {
    struct parse_context *context;
    char separator;
    ARRAY(struct titled) titles;
    GHashTable *by_title;
    bool shows_passes; /* it is a full run's results, whatever the file is called */
    size_t foreign_rows;
};

static bool read_status(struct span word, enum status *status)
{
    static const struct meaning {
        const char *words;
        enum status status;
    } meanings[] = {
        {"Pass Warn UnexpectedPass UnexpectedImprovement", STATUS_PASS},
        {"Fail ExpectedFail Flake KnownFlake", STATUS_FAIL},
        {"Skip", STATUS_SKIP},
        {"Crash Timeout Missing", STATUS_CRASH},
    };
    struct span outer;
    struct span inner;
    if (span_split(word, "(", &outer, &inner) && span_strip_suffix(&inner, ")") &&
        span_is_caseless(outer, "UnexpectedImprovement")) {
        word = inner;
    }
    TABLE_EACH(const struct meaning, meaning, meanings) {
        if (span_is_one_of(word, meaning->words)) {
            *status = meaning->status;
            return true;
        }
    }
    return false;
}

static struct span status_word(const GPtrArray *cells, size_t column)
{
    struct span word = span_of(table_cell(cells, column));
    return span_trim(span_take(word, span_find(word, "#")));
}

/* deqp-runner quotes nothing, and a title may hold commas. This joins such a title again. */
static GPtrArray *split_row(struct span text, char separator)
{
    GPtrArray *cells = table_split_row(text, separator);
    enum status status = STATUS_FAIL;
    size_t column = 1;
    while (cells && column < cells->len && !read_status(status_word(cells, column), &status) &&
           !strchr(table_cell(cells, column - 1), '@')) {
        column++;
    }
    for (; cells && column > 1 && column < cells->len; column--) {
        g_autofree char *first = g_ptr_array_steal_index(cells, 0);
        g_autofree char *second = cells->pdata[0];
        cells->pdata[0] = g_strconcat(first, ", ", second, NULL);
    }
    return cells;
}

/* A list's "CL_DEVICE_TYPE_CPU, Images" is one title to deqp-runner, which runs it on any device.
 */
static struct span row_name(const GPtrArray *cells)
{
    struct span name = span_of(table_cell(cells, 0));
    struct span type;
    struct span rest;
    bool has_type = span_starts(name, "CL_DEVICE_TYPE_") && span_split(name, ",", &type, &rest);
    return has_type ? span_trim(rest) : name;
}

bool deqp_is_failure_list(const struct parse_context *context)
{
    g_autofree char *stem = g_ascii_strdown(context->stem->text, -1);
    return g_str_has_suffix(stem, "fails") || g_str_has_suffix(stem, "failures");
}

bool deqp_is_row_shaped(struct span text)
{
    struct match match;
    return text.length <= LONGEST_ROW && !span_starts(text, "#") &&
           template_search(text, "@%*w<\"|> <,|;|\t>", &match) && match.rest.length > 0 &&
           !strchr(TABLE_SEPARATORS, *match.rest.data);
}

/* "dEQP-VK.api.smoke", or a GoogleTest's "Fixture.test". */
static bool is_dotted_name(struct span name)
{
    return span_contains(name, ".") && !span_contains(name, " ");
}

/* Piglit has a group "api" too, whose tests are calls in lower case: "api@clbuildprogram". */
static bool is_piglit_test(const struct catalogue *catalogue, struct span group, struct span name)
{
    if (span_is(group, "api")) {
        return span_starts(name, "cl") && !span_contains(name, "_") &&
               !catalogue_owners(catalogue, name);
    }
    return span_is_one_of(group, "custom interop program spec glx shaders security hiz "
                                 "fast_color_clear glslparsertest asmparsertest trace");
}

static bool is_foreign(const struct catalogue *catalogue, struct span row)
{
    struct span title;
    struct span name;
    if (!span_split(row, "@", &title, &name)) {
        return title.length == 0 || is_dotted_name(title);
    }
    return name.length == 0 || span_contains(name, "@") || is_piglit_test(catalogue, title, name);
}

/* Whether the row shows that the file is deqp-runner's, and not some other table. */
static bool is_row_of_deqp(const struct catalogue *catalogue, const GPtrArray *cells)
{
    struct span name = row_name(cells);
    struct span word = status_word(cells, 1);
    /* A suite's row with a misspelt status must be refused, not taken for a heading. */
    if (catalogue_title(catalogue, name) && span_is_word(word) && g_ascii_isupper(*word.data)) {
        return true;
    }
    enum status status = STATUS_FAIL;
    return read_status(word, &status) &&
           (span_contains(name, "@") || catalogue_title(catalogue, name) ||
            span_contains(name, "dEQP-") || span_contains(name, "KHR-GL"));
}

struct deqp_reader *deqp_reader_new(struct parse_context *context, const struct line *line)
{
    if (line->text.length > LONGEST_ROW || span_starts(line->text, "#")) {
        return NULL;
    }
    for (const char *separator = TABLE_SEPARATORS; *separator; separator++) {
        if (span_count(line->text, *separator) == 0) {
            continue;
        }
        g_autoptr(GPtrArray) cells = split_row(line->text, *separator);
        if (cells && is_row_of_deqp(context->catalogue, cells)) {
            struct deqp_reader *reader = g_new0(struct deqp_reader, 1);
            reader->context = context;
            reader->separator = *separator;
            reader->by_title = atom_table_new();
            return reader;
        }
    }
    return NULL;
}

static struct titled *find_title(struct deqp_reader *reader, struct span title)
{
    struct parse_context *context = reader->context;
    const struct atom *key = pool_intern(context->run->pool, title);
    size_t position = 0;
    if (!atom_table_get_index(reader->by_title, key, &position)) {
        struct execution execution = context_new_execution(context);
        if (!suite_from_title(context, &execution, title)) {
            suite_from_executable(context, &execution, title);
        }
        position = reader->titles.count;
        atom_table_set_index(reader->by_title, key, position);
        struct titled titled = {execution, catalogue_title(context->catalogue, title), execution};
        (void)ARRAY_PUSH(reader->titles, titled);
    }
    return &reader->titles.items[position];
}

static struct test *add_row(struct deqp_reader *reader, struct span row, enum status status,
                            uint64_t line)
{
    struct span title;
    struct span name;
    bool is_test = span_split(row, "@", &title, &name);
    struct titled *titled = find_title(reader, span_trim(title));
    if (is_test) {
        return context_add_test(reader->context, &titled->execution, span_trim(name), status, line);
    }
    return context_add_test(reader->context, &titled->whole, span_of(SUITE_TEST), status, line);
}

bool deqp_reader_read(struct deqp_reader *reader, const struct line *line, GError **error)
{
    struct parse_context *context = reader->context;
    if (span_starts(line->text, "#") || span_starts(line->text, "\"#")) {
        return true;
    }
    g_autoptr(GPtrArray) cells = split_row(line->text, reader->separator);
    if (cells && table_row_is_empty(cells)) {
        return true;
    }
    struct span word = cells ? status_word(cells, 1) : span_of("");
    enum status status = STATUS_FAIL;
    if (!cells || !read_status(word, &status)) {
        return FAIL(error, ERROR_BAD_INPUT,
                    "%s:%" PRIu64 ": expected \"Title@test,Status\" with a status such as Pass or "
                    "Fail, but found '%.*s'",
                    context->file->text, line->number, SPAN_ARGS(span_take(line->text, 80)));
    }
    struct span row = row_name(cells);
    if (is_foreign(context->catalogue, row)) {
        reader->foreign_rows++;
        return true;
    }
    struct test *test = add_row(reader, row, status, line->number);
    test->status_only = true;
    if (!span_is_caseless(word, status_name(status))) {
        test->message = pool_intern(context->run->pool, word);
    }
    if (span_is_one_of(word, "Flake KnownFlake")) { /* it failed, and passed when tried again */
        const enum status attempts[] = {STATUS_FAIL, STATUS_PASS};
        test_set_attempts(test, context->run->pool, attempts, G_N_ELEMENTS(attempts));
    }
    reader->shows_passes = reader->shows_passes || span_is_caseless(word, "Pass");
    return true;
}

/* A suite's row repeats the worst of its tests' rows, unless something befell the suite itself. */
static void drop_explained_rows(struct titled *titled)
{
    enum status worst = STATUS_SKIP;
    ARRAY_EACH_POINTER(const struct test, test, titled->execution.tests) {
        worst = MAX(worst, test->status);
    }
    size_t kept = 0;
    ARRAY_EACH_POINTER(struct test, row, titled->whole.tests) {
        if (titled->execution.tests.count == 0 || row->status > MAX(worst, STATUS_PASS)) {
            row->ends_suite = row->status == STATUS_CRASH;
            titled->whole.tests.items[kept++] = row;
        }
    }
    titled->whole.tests.count = kept;
}

static void submit(struct parse_context *context, struct titled *titled)
{
    drop_explained_rows(titled);
    const struct title_info *info = titled->info;
    if (info && *info->tests != '\0' && titled->whole.tests.count > 0) {
        /* Other titles run the same variant's other tests, and their rows are not its retries. */
        g_autofree char *args = g_strconcat(info->args, " ", info->tests, NULL);
        suite_set_args(context, &titled->whole, span_of(args));
        run_add_execution(context->run, &titled->whole);
    } else {
        execution_take_tests(&titled->execution, &titled->whole);
    }
    if (titled->execution.tests.count > 0) {
        suite_submit(context, &titled->execution, NULL);
    }
}

void deqp_reader_finish(struct deqp_reader *reader)
{
    struct parse_context *context = reader->context;
    ARRAY_EACH(struct titled, titled, reader->titles) {
        submit(context, titled);
    }
    /* Only the name can tell: a run in which everything failed has the same rows. */
    context->run->unlisted_pass = deqp_is_failure_list(context) && !reader->shows_passes;
    /* deqp-runner's own failures.csv has only what its baseline did not expect. */
    context->run->omits_expected =
        context->run->unlisted_pass &&
        span_starts_folded(span_basename(atom_span(context->file)), span_of("failures.csv"));
    if (reader->foreign_rows > 0) {
        run_warn(context->run, "%s: %zu rows are not of the OpenCL CTS and were passed over",
                 context->file->text, reader->foreign_rows);
    }
    ARRAY_RELEASE(reader->titles);
    g_hash_table_unref(reader->by_title);
    g_free(reader);
}
