/* deqp-runner: rows of "Title@test,Status[,seconds]". */
#include "base/table.h"
#include "base/template.h"
#include "parse/import/import.h"
#include "parse/suite.h"

enum {
    LONGEST_ROW = 512
};

struct deqp_reader {
    struct parse_context *context;
    char separator;
    ARRAY(struct execution) executions;
    GHashTable *by_title;
    bool shows_passes; /* it is a full run's results, whatever the file is called */
    size_t foreign_rows;
    size_t flakes;
};

static bool read_status(struct span word, enum status *status)
{
    static const struct meaning {
        const char *words;
        enum status status;
    } meanings[] = {
        /* A flake passed on one of its tries, and deqp-runner's own gate lets it through. */
        {"Pass Warn UnexpectedPass UnexpectedImprovement Flake KnownFlake", STATUS_PASS},
        {"Fail ExpectedFail", STATUS_FAIL},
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

struct deqp_reader *deqp_reader_new(struct parse_context *context, const struct line *line)
{
    if (line->text.length > LONGEST_ROW || !span_contains(line->text, "@") ||
        span_starts(line->text, "#")) {
        return NULL;
    }
    for (const char *separator = TABLE_SEPARATORS; *separator; separator++) {
        g_autoptr(GPtrArray) cells = table_split_row(line->text, *separator);
        enum status status = STATUS_FAIL;
        if (cells && strchr(table_cell(cells, 0), '@') &&
            read_status(span_of(table_cell(cells, 1)), &status)) {
            struct deqp_reader *reader = g_new0(struct deqp_reader, 1);
            reader->context = context;
            reader->separator = *separator;
            reader->by_title = atom_table_new();
            return reader;
        }
    }
    return NULL;
}

static struct execution *execution_for(struct deqp_reader *reader, struct span title)
{
    struct parse_context *context = reader->context;
    const struct atom *key = pool_intern(context->run->pool, title);
    size_t position = 0;
    if (!atom_table_get_index(reader->by_title, key, &position)) {
        struct execution execution = context_new_execution(context);
        if (!suite_from_title(context, &execution, title)) {
            suite_from_executable(context, &execution, title);
        }
        position = reader->executions.count;
        atom_table_set_index(reader->by_title, key, position);
        (void)ARRAY_PUSH(reader->executions, execution);
    }
    return &reader->executions.items[position];
}

bool deqp_reader_read(struct deqp_reader *reader, const struct line *line, GError **error)
{
    struct parse_context *context = reader->context;
    if (span_starts(line->text, "#") || span_starts(line->text, "\"#")) {
        return true;
    }
    g_autoptr(GPtrArray) cells = table_split_row(line->text, reader->separator);
    if (cells && table_row_is_empty(cells)) {
        return true;
    }
    struct span word = span_of(cells ? table_cell(cells, 1) : "");
    word = span_trim(span_take(word, span_find(word, "#")));
    enum status status = STATUS_FAIL;
    if (!cells || !read_status(word, &status)) {
        return FAIL(error, ERROR_BAD_INPUT,
                    "%s:%" PRIu64 ": expected \"Title@test,Status\" with a status such as Pass or "
                    "Fail, but found '%.*s'",
                    context->file->text, line->number, SPAN_ARGS(span_take(line->text, 80)));
    }
    struct span title;
    struct span name;
    if (!span_split(span_of(table_cell(cells, 0)), "@", &title, &name) || name.length == 0) {
        reader->foreign_rows++;
        return true;
    }
    struct test *test = context_add_test(context, execution_for(reader, span_trim(title)),
                                         span_trim(name), status, line->number);
    test->status_only = true;
    if (!span_is_caseless(word, status_name(status))) {
        test->message = pool_intern(context->run->pool, word);
    }
    reader->flakes += span_is_one_of(word, "Flake KnownFlake");
    reader->shows_passes = reader->shows_passes || span_is_caseless(word, "Pass");
    return true;
}

void deqp_reader_finish(struct deqp_reader *reader)
{
    struct parse_context *context = reader->context;
    ARRAY_EACH(struct execution, execution, reader->executions) {
        suite_submit(context, execution, NULL);
    }
    /* Only the name can tell: a run in which everything failed has the same rows. */
    context->run->unlisted_pass = deqp_is_failure_list(context) && !reader->shows_passes;
    if (reader->foreign_rows > 0) {
        run_warn(context->run, "%s: %zu rows are not of the form Title@test and were passed over",
                 context->file->text, reader->foreign_rows);
    }
    if (reader->flakes > 0) {
        run_warn(context->run, "%s: %zu tests flaked; they count as passing", context->file->text,
                 reader->flakes);
    }
    ARRAY_RELEASE(reader->executions);
    g_hash_table_unref(reader->by_title);
    g_free(reader);
}
