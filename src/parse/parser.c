#include "parse/parser.h"

#include "base/parallel.h"
#include "input/container.h"
#include "input/folder.h"
#include "input/spool.h"
#include "parse/harness/markers.h"
#include "parse/journal/folder.h"
#include "parse/messages/groups.h"
#include "parse/source_files.h"
#include "parse/suite.h"

#include <sys/stat.h>

/* One file on disk or one stream. Each fills a run of its own, so that jobs share nothing. */
struct job {
    struct source *source;
    const char *path;
    const struct stream *stream; /* if there is no path */
    struct run *run;
    struct source_files files;
    struct spool early_logs; /* of a run in an archive, which came before its journal */
    bool is_archive;
    GError *error;
};

struct source {
    struct parser *parser;
    const char *name;
    atomic_uint_least64_t bytes;
    ARRAY(struct job) jobs;
    size_t journals; /* the first jobs; the others need them read */
};

void parser_init(struct parser *parser, const struct parse_options *options)
{
    *parser = (struct parser){.options = options, .journals = journal_folders_new()};
}

void parser_release(struct parser *parser)
{
    catalogue_free(parser->catalogue);
    message_rules_free(parser->message_rules);
    markers_free(parser->markers);
    journal_folders_free(parser->journals);
}

void parser_finish(struct parser *parser, struct run *run)
{
    journal_folders_note_missing_shards(parser->journals, run);
}

void parser_prepare(struct parser *parser)
{
    if (!parser->catalogue) {
        parser->catalogue = catalogue_new();
        parser->message_rules = message_rules_new(parser->options->user_rules);
        parser->markers = markers_new();
    }
}

struct parse_context parser_context(struct parser *parser, struct run *run, const char *name)
{
    struct parse_context context = {.options = parser->options,
                                    .catalogue = parser->catalogue,
                                    .message_rules = parser->message_rules,
                                    .markers = parser->markers,
                                    .records = &parser->records,
                                    .run = run,
                                    .file = pool_intern_text(run->pool, name)};
    context.stem = pool_intern(run->pool, suite_file_stem(atom_span(context.file)));
    return context;
}

static struct source_file *add_file(struct job *job, const struct stream *file)
{
    struct source_file added = {.name = g_strdup(file->name), .path = job->path};
    return ARRAY_PUSH(job->files, added);
}

static bool read_plain(struct job *job, const struct stream *file, GError **error)
{
    struct parse_context context = parser_context(job->source->parser, run_new(), file->name);
    context.in_collection = job->is_archive || job->path;
    struct source_file *added = add_file(job, file);
    bool whole = file_parse(&context, file, &added->facts, error);
    added->has_results = context.run->executions.count > 0 || context.run->unlisted_pass;
    if (added->has_results && added->facts.is_report && context.in_collection) {
        added->has_results = false;
        added->report = context.run;
    } else if (job->run) {
        run_absorb(job->run, context.run);
    } else {
        job->run = context.run;
    }
    return whole;
}

static bool read_log(void *state, const struct stream *file, GError **error)
{
    struct job *job = state;
    struct parser *parser = job->source->parser;
    struct journal_log log;
    if (!journal_folders_find(parser->journals, file->name, &log)) {
        return read_plain(job, file, error);
    }
    add_file(job, file)->is_journalled = true;
    struct parse_context context = parser_context(parser, run_new(), file->name);
    bool whole = journal_log_read(&log, &context, file, NULL, error);
    journal_folders_keep(parser->journals, &log, context.run);
    return whole;
}

static bool visit_file(void *state, const struct stream *file, bool in_archive, GError **error)
{
    struct job *job = state;
    struct journal_folders *journals = job->source->parser->journals;
    struct journal_log log;
    job->is_archive = in_archive;
    enum journal_file kind = journal_file_kind(file->name);
    if (kind == JOURNAL_FILE_JOURNAL) {
        add_file(job, file)->is_journalled = true;
        return in_archive || job->path
                   ? journal_folders_add(journals, file, error)
                   : FAIL(error, ERROR_USAGE, "%s: this is a run's journal; name its folder",
                          file->name);
    }
    if (kind == JOURNAL_FILE_KERNEL_LOG) { /* its faults are in the suites' logs already */
        add_file(job, file)->is_journalled = true;
        return true;
    }
    if (kind == JOURNAL_FILE_NONE) {
        return read_plain(job, file, error);
    }
    if (in_archive && !journal_folders_find(journals, file->name, &log)) {
        return spool_add(&job->early_logs, file, error);
    }
    return read_log(job, file, error);
}

static void visit_link(void *state, const char *name, const char *target)
{
    struct job *job = state;
    job->is_archive = true;
    if (target) {
        add_file(job, &(struct stream){.name = name})->link_problem = g_strdup_printf(
            "a link to %s, which the archive does not hold; pack it with tar -h", target);
        return;
    }
    ARRAY_EACH(struct source_file, file, job->files) {
        if (!file->has_results && !file->link_problem && strcmp(file->name, name) == 0) {
            file->link_problem = g_strdup("a link, which is not followed; pack it without zip -y");
        }
    }
}

static bool visit_stream(struct job *job, const struct stream *stream)
{
    struct source *source = job->source;
    const struct parse_options *options = source->parser->options;
    /* The runner holds each log to the limit, and what it wrote must be readable. */
    struct journal_log log;
    atomic_uint_least64_t own_bytes = 0;
    bool is_journalled = journal_file_kind(stream->name) == JOURNAL_FILE_JOURNAL ||
                         journal_folders_find(source->parser->journals, stream->name, &log);
    struct container_visitor visitor = {visit_file,
                                        visit_link,
                                        job,
                                        &options->limits,
                                        is_journalled ? &own_bytes : &source->bytes,
                                        options->progress};
    bool whole = container_visit(stream, &visitor, &job->error) &&
                 spool_replay(&job->early_logs, read_log, job, &job->error);
    spool_release(&job->early_logs);
    return whole;
}

static bool run_job(size_t index, struct source *source)
{
    struct job *job = &source->jobs.items[index];
    if (job->stream) {
        return visit_stream(job, job->stream);
    }
    struct stream stream;
    if (!stream_open(&stream, job->path, &job->error)) {
        return false;
    }
    bool whole = visit_stream(job, &stream);
    stream_close(&stream);
    return whole;
}

static bool run_later_job(size_t index, void *data)
{
    struct source *source = data;
    return run_job(source->journals + index, source);
}

static bool fail_without_results(const struct source *source, const struct source_files *files,
                                 bool is_folder, GError **error)
{
    ARRAY_EACH(const struct source_file, file, *files) {
        if (file->link_problem) {
            return FAIL(error, ERROR_BAD_INPUT, "%s: %s", file->name, file->link_problem);
        }
        if (file->report) {
            return FAIL(error, ERROR_BAD_INPUT,
                        "%s: no log in it holds CTS results; the report %s is read only if it is "
                        "named as a source",
                        source->name, file->name);
        }
    }
    if (is_folder || files->count == 0 || source->jobs.items->is_archive) {
        return FAIL(error, ERROR_BAD_INPUT, "%s: no file in it holds CTS results", source->name);
    }
    return FAIL(error, ERROR_BAD_INPUT, "%s: %s", source->name,
                files->items->facts.lines > 0 ? "no CTS results or diagnostics in it"
                                              : "the file is empty");
}

/* In the order of the jobs, so that threads change nothing. */
static bool collect(struct source *source, struct source_files *files, struct run *run,
                    GError **error)
{
    ARRAY_EACH(struct job, job, source->jobs) {
        if (job->error) {
            g_propagate_error(error, g_steal_pointer(&job->error));
            return false;
        }
        if (job->run) {
            run_absorb(run, g_steal_pointer(&job->run));
        }
        ARRAY_EACH(const struct source_file, file, job->files) {
            (void)ARRAY_PUSH(*files, *file);
        }
        ARRAY_RELEASE(job->files);
    }
    return journal_folders_collect(source->parser->journals, source->parser, run, error);
}

static bool read_source(struct source *source, bool is_folder, struct run *run, GError **error)
{
    struct parser *parser = source->parser;
    parser_prepare(parser);
    bool going = true;
    for (size_t index = 0; going && index < source->journals; index++) {
        going = run_job(index, source);
    }
    if (going) {
        parallel_for(source->jobs.count - source->journals, parser->options->threads, run_later_job,
                     source);
    }
    size_t first = run->executions.count;
    struct source_files files = {0};
    bool whole = collect(source, &files, run, error) &&
                 (source_files_have_results(&files) ||
                  fail_without_results(source, &files, is_folder, error));
    if (whole) {
        source_files_settle(&files, parser, run, first);
    }
    source_files_release(&files);
    ARRAY_EACH(struct job, job, source->jobs) {
        run_free(job->run);
        source_files_release(&job->files);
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

static void add_jobs(struct source *source, const GPtrArray *files, bool journals)
{
    for (guint index = 0; index < files->len; index++) {
        const char *path = files->pdata[index];
        if ((journal_file_kind(path) == JOURNAL_FILE_JOURNAL) == journals) {
            (void)ARRAY_PUSH(source->jobs, ((struct job){.source = source, .path = path}));
        }
    }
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
    add_jobs(&source, files, true);
    source.journals = source.jobs.count;
    add_jobs(&source, files, false);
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
