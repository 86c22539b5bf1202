#include "parse/parser.h"

#include "base/parallel.h"
#include "input/container.h"
#include "input/folder.h"
#include "parse/file.h"
#include "parse/messages/groups.h"
#include "parse/shapes.h"
#include "parse/suite.h"

#include <sys/stat.h>

enum {
    LINES_BEFORE_A_HEADER = 40 /* at most; a longer file is some other log that mentions a suite */
};

struct visited {
    const struct atom *name;
    bool has_results;
    uint64_t lines; /* 0 if it is blank */
};

/* One file on disk or one stream. Each fills a run of its own, so that jobs share nothing. */
struct job {
    struct source *source;
    const char *path;
    const struct stream *stream; /* if there is no path */
    struct run *run;
    ARRAY(struct visited) visited;
    bool is_archive;
    GError *error;
};

struct source {
    struct parser *parser;
    const char *name;
    atomic_uint_least64_t bytes;
    ARRAY(struct job) jobs;
};

void parser_init(struct parser *parser, const struct parse_options *options)
{
    *parser = (struct parser){.options = options};
}

void parser_release(struct parser *parser)
{
    catalogue_free(parser->catalogue);
    message_rules_free(parser->message_rules);
    shapes_free(parser->shapes);
}

static struct parse_context context_make(struct parser *parser, struct run *run, const char *name)
{
    struct parse_context context = {.options = parser->options,
                                    .catalogue = parser->catalogue,
                                    .message_rules = parser->message_rules,
                                    .shapes = parser->shapes,
                                    .records = &parser->records,
                                    .run = run,
                                    .file = pool_intern_text(run->pool, name)};
    context.stem = pool_intern(run->pool, suite_file_stem(atom_span(context.file)));
    return context;
}

static bool visit_file(void *state, const struct stream *file, bool in_archive, GError **error)
{
    struct job *job = state;
    struct parse_context context = context_make(job->source->parser, run_new(), file->name);
    context.in_collection = in_archive || job->path;
    struct visited visited = {.name = context.file};
    struct file_facts facts;
    bool whole = file_parse(&context, file, &facts, error);
    visited.lines = facts.lines;
    visited.has_results = context.run->executions.count > 0 || context.run->unlisted_pass;
    (void)ARRAY_PUSH(job->visited, visited);
    job->is_archive = in_archive;
    if (job->run) {
        run_absorb(job->run, context.run);
    } else {
        job->run = context.run;
    }
    return whole;
}

static bool run_job(size_t index, void *data)
{
    struct source *source = data;
    struct job *job = &source->jobs.items[index];
    const struct parse_options *options = source->parser->options;
    struct container_visitor visitor = {visit_file, job, &options->limits, &source->bytes,
                                        options->progress};
    if (job->stream) {
        return container_visit(job->stream, &visitor, &job->error);
    }
    struct stream stream;
    if (!stream_open(&stream, job->path, &job->error)) {
        return false;
    }
    bool whole = container_visit(&stream, &visitor, &job->error);
    stream_close(&stream);
    return whole;
}

/* "logs/api.log" and "logs/api.err" share this. */
static char *without_endings(const struct atom *name)
{
    struct span stem = suite_file_stem(atom_span(name));
    return span_dup(span_between(name->text, span_end(stem)));
}

/* A log that is named after a suite and holds nothing is what a suite that died at once leaves. */
static bool account_for_barren(struct parser *parser, struct run *run, const struct visited *file,
                               GHashTable *fruitful)
{
    struct parse_context context = context_make(parser, run, file->name->text);
    struct span name = span_basename(atom_span(file->name));
    bool is_log = span_contains(name, ".log") || span_contains(name, ".out");
    const struct suite_info *suite = catalogue_suite(parser->catalogue, atom_span(context.stem));
    if (!suite && (is_log ? file->lines <= LINES_BEFORE_A_HEADER : file->lines == 0)) {
        suite = catalogue_suite_within(parser->catalogue, atom_span(context.stem));
    }
    g_autofree char *base = without_endings(file->name);
    bool is_executable =
        span_same(name, atom_span(context.stem)) && file->lines > 0 && span_starts(name, "test_");
    if (!suite || is_executable || (!is_log && g_hash_table_contains(fruitful, base))) {
        run_warn(run, "%s: no results in it; passed over", file->name->text);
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

static bool fail_barren(const struct source *source, bool is_folder, GError **error)
{
    const struct job *job = source->jobs.items;
    if (is_folder || job->is_archive || job->visited.count == 0) {
        return FAIL(error, ERROR_BAD_INPUT, "%s: no file in it holds CTS results", source->name);
    }
    return FAIL(error, ERROR_BAD_INPUT, "%s: %s", source->name,
                job->visited.items->lines > 0 ? "no CTS results or diagnostics in it"
                                              : "the file is empty");
}

/* In the order of the jobs, so that threads change nothing. */
static bool collect(struct source *source, bool is_folder, struct run *run, GError **error)
{
    g_autoptr(GHashTable) fruitful = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ARRAY_EACH(struct job, job, source->jobs) {
        if (job->error) {
            g_propagate_error(error, g_steal_pointer(&job->error));
            return false;
        }
        if (job->run) {
            run_absorb(run, g_steal_pointer(&job->run));
        }
        ARRAY_EACH(const struct visited, file, job->visited) {
            if (file->has_results) {
                g_hash_table_add(fruitful, without_endings(file->name));
            }
        }
    }
    if (g_hash_table_size(fruitful) == 0) {
        return fail_barren(source, is_folder, error);
    }
    ARRAY_EACH(const struct job, job, source->jobs) {
        bool counts = false;
        ARRAY_EACH(const struct visited, file, job->visited) {
            if (file->has_results || account_for_barren(source->parser, run, file, fruitful)) {
                counts = true;
            }
        }
        if (counts && job->path) {
            inputs_note(source->parser->options->inputs, job->path);
        }
    }
    return true;
}

static bool read_source(struct source *source, bool is_folder, struct run *run, GError **error)
{
    struct parser *parser = source->parser;
    if (!parser->catalogue) {
        parser->catalogue = catalogue_new();
        parser->message_rules = message_rules_new(parser->options->user_rules);
        parser->shapes = shapes_new();
    }
    parallel_for(source->jobs.count, parser->options->threads, run_job, source);
    bool whole = collect(source, is_folder, run, error);
    ARRAY_EACH(struct job, job, source->jobs) {
        run_free(job->run);
        ARRAY_RELEASE(job->visited);
        g_clear_error(&job->error);
    }
    ARRAY_RELEASE(source->jobs);
    return whole;
}

bool parser_read_stream(struct parser *parser, const struct stream *stream, struct run *run,
                        GError **error)
{
    struct source source = {.parser = parser, .name = stream->name};
    (void)ARRAY_PUSH(source.jobs, ((struct job){.source = &source, .stream = stream}));
    return read_source(&source, false, run, error);
}

static bool read_folder(struct parser *parser, const char *path, struct run *run, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) others = g_ptr_array_new_with_free_func(g_free);
    if (!folder_list(path, files, others, error)) {
        return false;
    }
    for (guint index = 0; index < others->len; index++) {
        run_warn(run, "%s: not a file or folder; passed over", (const char *)others->pdata[index]);
    }
    struct source source = {.parser = parser, .name = path};
    for (guint index = 0; index < files->len; index++) {
        (void)ARRAY_PUSH(source.jobs,
                         ((struct job){.source = &source, .path = files->pdata[index]}));
    }
    return read_source(&source, true, run, error);
}

bool parser_read_path(struct parser *parser, const char *path, struct run *run, GError **error)
{
    struct stat status;
    if (strcmp(path, "-") != 0 && stat(path, &status) == 0) {
        if (S_ISDIR(status.st_mode)) {
            return read_folder(parser, path, run, error);
        }
        if ((uint64_t)status.st_size > parser->options->limits.bytes) {
            return fail_bytes_limit(error, path, &parser->options->limits);
        }
    }
    struct stream stream;
    if (!stream_open(&stream, path, error)) {
        return false;
    }
    bool whole = parser_read_stream(parser, &stream, run, error);
    stream_close(&stream);
    return whole;
}
