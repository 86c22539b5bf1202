#include "load/load.h"
#include "parse/parser.h"
#include "rules/rule_set.h"
#include "store/store.h"

#include <errno.h>
#include <sys/stat.h>

enum {
    MOST_NAMED_SOURCES = 2 /* in a report's heading */
};

struct load_options load_options_default(void)
{
    return (struct load_options){
        .parse = {.limits = LIMITS_DEFAULT, .threads = g_get_num_processors()},
        .store = store_default_folder()};
}

static struct run *read_baseline(const char *path, const struct load_options *options,
                                 GError **error)
{
    inputs_note(options->parse.inputs, path);
    struct baseline_request request = {path, BASELINE_WHOLE, &options->parse.limits, NULL};
    return baseline_load(&request, error);
}

static struct run *read_stored(const char *key, const struct load_options *options, GError **error)
{
    g_autofree char *path = NULL;
    struct run *run = store_load(options->store, key, &options->parse.limits, &path, error);
    if (run) {
        inputs_note(options->parse.inputs, path);
        /* This names the real revision where the user said "latest". */
        g_autofree char *name = g_strdup_printf("%s@%s", run->driver->text, run->revision->text);
        run->name = pool_intern_text(run->pool, name);
    }
    return run;
}

static bool has_baseline_ending(const char *path)
{
    return span_is_caseless(span_drop(span_of(path), span_find_last(span_of(path), ".")),
                            BASELINE_ENDING);
}

enum source_kind load_source_kind(const char *source)
{
    struct stat status;
    if (stat(source, &status) == 0) {
        bool is_baseline = S_ISREG(status.st_mode) && has_baseline_ending(source);
        return is_baseline ? SOURCE_BASELINE_FILE : SOURCE_LOGS;
    }
    return errno != EACCES && strchr(source, '@') && *source != '@' ? SOURCE_KEY : SOURCE_LOGS;
}

static struct run *start(const struct load_options *options)
{
    struct run *run = run_new();
    g_autofree char *rules = rule_set_describe(options->parse.user_rules);
    run->rules = pool_intern_text(run->pool, rules);
    return run;
}

/* Gives the executions from `first` on their file's path inside the source. */
static void note_paths(struct run *run, size_t first, const char *source)
{
    for (size_t index = first; index < run->executions.count; index++) {
        struct execution *execution = &run->executions.items[index];
        if (execution->stored) {
            continue;
        }
        struct span file = atom_span(execution->file);
        struct span folder = span_take(file, file.length - span_basename(file).length);
        if (!span_strip_prefix(&folder, source)) {
            folder.length = 0;
        }
        (void)span_strip_prefix(&folder, "/");
        g_autofree char *place =
            g_strdup_printf("%.*s%s", SPAN_ARGS(folder), execution->stem->text);
        execution->path = pool_intern_text(run->pool, place);
    }
}

static void note_source(struct run *run, const char *source, enum source_kind kind)
{
    g_autofree char *path = kind == SOURCE_LOGS ? realpath(source, NULL) : NULL;
    struct run_source noted = {pool_intern_text(run->pool, source),
                               pool_intern_text(run->pool, path ? path : "")};
    (void)ARRAY_PUSH(run->sources, noted);
}

static bool read_source(struct parser *parser, const char *source,
                        const struct load_options *options, struct run *run, GString *name,
                        GError **error)
{
    enum source_kind kind = load_source_kind(source);
    bool is_key = kind == SOURCE_KEY;
    note_source(run, source, kind);
    if (kind == SOURCE_LOGS) {
        g_string_append(name, strcmp(source, "-") == 0 ? "stdin" : source);
        inputs_note(options->parse.inputs, source);
        size_t first = run->executions.count;
        bool whole = parser_read_path(parser, source, run, error);
        note_paths(run, first, source);
        return whole;
    }
    struct run *stored =
        is_key ? read_stored(source, options, error) : read_baseline(source, options, error);
    if (stored) {
        g_string_append(name, is_key ? stored->name->text : source);
        run_absorb(run, stored);
    }
    return stored != NULL;
}

static struct run *finish(struct run *run, bool whole, const char *name)
{
    if (!whole) {
        run_free(run);
        return NULL;
    }
    run->name = pool_intern_text(run->pool, name);
    run_finish(run);
    load_name_unrun(run);
    return run;
}

struct run *load_run(const char *const *sources, size_t count, const struct load_options *options,
                     GError **error)
{
    struct run *run = start(options);
    struct parser parser;
    parser_init(&parser, &options->parse);
    g_autoptr(GString) name = g_string_new(NULL);
    size_t first_length = 0;
    bool whole = true;
    for (size_t index = 0; whole && index < count; index++) {
        g_string_append(name, index > 0 ? " " : "");
        whole = read_source(&parser, sources[index], options, run, name, error);
        first_length = index == 0 ? name->len : first_length;
    }
    if (!options->lone_shard) {
        parser_finish(&parser, run);
    }
    parser_release(&parser);
    if (count > MOST_NAMED_SOURCES) {
        g_string_append_printf(g_string_truncate(name, first_length), " and %zu more", count - 1);
    }
    return finish(run, whole, name->str);
}

struct run *load_run_from_stream(const struct stream *stream, const struct load_options *options,
                                 GError **error)
{
    struct run *run = start(options);
    struct parser parser;
    parser_init(&parser, &options->parse);
    bool whole = parser_read_stream(&parser, stream, run, error);
    note_paths(run, 0, stream->name);
    parser_finish(&parser, run);
    parser_release(&parser);
    return finish(run, whole, stream->name);
}

struct run *load_run_from_memory(struct span bytes, const char *name,
                                 const struct load_options *options, GError **error)
{
    struct stream stream = stream_from_memory(&bytes, name);
    return load_run_from_stream(&stream, options, error);
}

struct run *load_baseline(const char *key, const struct load_options *options, GError **error)
{
    struct run *run = read_stored(key, options, error);
    return run ? finish(run, true, run->name->text) : NULL;
}
