#include "parse/source_files.h"

#include "parse/suite.h"

enum {
    LINES_BEFORE_A_HEADER = 40 /* at most; a longer file is some other log that mentions a suite */
};

void source_files_release(struct source_files *files)
{
    ARRAY_EACH(struct source_file, file, *files) {
        g_free(file->name);
        g_free(file->link_problem);
        run_free(file->report);
    }
    ARRAY_RELEASE(*files);
}

bool source_files_have_results(const struct source_files *files)
{
    ARRAY_EACH(const struct source_file, file, *files) {
        if (file->has_results || file->is_journalled) {
            return true;
        }
    }
    return false;
}

/* "logs/api.log" and "logs/api.err" share this. */
static char *without_endings(const char *name)
{
    struct span stem = suite_file_stem(span_of(name));
    return span_dup(span_between(name, span_end(stem)));
}

/* A suite that dies at once leaves a log with its name and no results. That counts as a crash. */
static bool account_for_empty_file(struct parser *parser, struct run *run,
                                   const struct source_file *file, GHashTable *with_results)
{
    struct parse_context context = parser_context(parser, run, file->name);
    struct span name = span_basename(span_of(file->name));
    bool is_log = span_contains(name, ".log") || span_contains(name, ".out");
    const struct suite_info *suite = catalogue_suite(parser->catalogue, atom_span(context.stem));
    if (!suite && (is_log ? file->facts.lines <= LINES_BEFORE_A_HEADER : file->facts.lines == 0)) {
        suite = catalogue_suite_within(parser->catalogue, atom_span(context.stem));
    }
    g_autofree char *base = without_endings(file->name);
    bool is_executable = span_same(name, atom_span(context.stem)) && file->facts.lines > 0 &&
                         span_starts(name, "test_");
    if (!suite || is_executable || (!is_log && g_hash_table_contains(with_results, base))) {
        run_warn(run, "%s: no results in it; passed over", file->name);
        return false;
    }
    struct execution execution = context_new_execution(&context);
    suite_from_executable(&context, &execution, span_of(suite->name));
    struct test *test =
        context_add_test(&context, &execution, span_of(SUITE_TEST), STATUS_CRASH, 0);
    test->message = pool_intern_text(run->pool, "its log holds no results");
    test->ends_suite = true;
    suite_submit(&context, &execution, NULL);
    return true;
}

/* A run's folder also holds lists and notes. There, only a ".log" file can be a suite's log. */
static bool is_beside_journal(const struct source_file *file, GHashTable *run_folders)
{
    g_autofree char *folder = g_path_get_dirname(file->name);
    return g_hash_table_contains(run_folders, folder) && !g_str_has_suffix(file->name, ".log");
}

/* A report of a suite that the logs lack was not made from them, and may be meant to count. */
static void pass_over_report(const struct source_file *file, GHashTable *suites, struct run *run)
{
    ARRAY_EACH(const struct execution, execution, file->report->executions) {
        if (!g_hash_table_contains(suites, execution->suite)) {
            run_warn(run, "%s: a report among logs; passed over, unless it is named as a source",
                     file->name);
            return;
        }
    }
}

void source_files_settle(struct source_files *files, struct parser *parser, struct run *run,
                         size_t first)
{
    g_autoptr(GHashTable) with_results =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) run_folders =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ARRAY_EACH(const struct source_file, file, *files) {
        if (file->has_results) {
            g_hash_table_add(with_results, without_endings(file->name));
        }
        if (file->is_journalled) {
            g_hash_table_add(run_folders, g_path_get_dirname(file->name));
        }
    }
    g_autoptr(GHashTable) suites = atom_table_new();
    for (size_t index = first; index < run->executions.count; index++) {
        g_hash_table_add(suites, (gpointer)run->executions.items[index].suite);
    }
    ARRAY_EACH(struct source_file, file, *files) {
        bool counts = file->has_results || file->is_journalled;
        if (file->link_problem) {
            run_warn(run, "%s: %s", file->name, file->link_problem);
        } else if (file->report) {
            pass_over_report(file, suites, run);
        } else if (!counts && !file->facts.is_report && !is_beside_journal(file, run_folders)) {
            counts = account_for_empty_file(parser, run, file, with_results);
        }
        if (counts && file->path) {
            inputs_note(parser->options->inputs, file->path);
        }
    }
}
