#include "parse/journal/folder.h"

#include "base/name_list.h"
#include "model/args.h"
#include "parse/journal/attempts.h"
#include "parse/journal/row.h"
#include "parse/parser.h"

struct folder {
    char *path; /* with its final slash */
    struct journal *journal;
};

struct journal_folders {
    GMutex mutex;
    ARRAY(struct folder) folders;
    size_t collected;    /* folders of earlier sources */
    GHashTable *logs;    /* path to struct journal_log */
    GHashTable *results; /* struct journal_process to struct run */
};

static struct span without_compression(const char *path)
{
    struct span name = span_of(path);
    size_t dot = span_find_last(name, ".");
    bool compressed =
        dot != SPAN_NOT_FOUND && span_is_one_of(span_drop(name, dot), ".gz .xz .zst .bz2");
    return compressed ? span_take(name, dot) : name;
}

enum journal_file journal_file_kind(const char *path)
{
    struct span name = span_basename(without_compression(path));
    if (span_is(name, JOURNAL_NAME)) {
        return JOURNAL_FILE_JOURNAL;
    }
    if (span_is(name, JOURNAL_KERNEL_LOG)) {
        return JOURNAL_FILE_KERNEL_LOG;
    }
    return journal_is_log_name(name) ? JOURNAL_FILE_LOG : JOURNAL_FILE_NONE;
}

struct journal_folders *journal_folders_new(void)
{
    struct journal_folders *folders = g_new0(struct journal_folders, 1);
    g_mutex_init(&folders->mutex);
    folders->logs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    folders->results = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)run_free);
    return folders;
}

void journal_folders_free(struct journal_folders *folders)
{
    ARRAY_EACH(struct folder, folder, folders->folders) {
        g_free(folder->path);
        journal_free(folder->journal);
    }
    ARRAY_RELEASE(folders->folders);
    g_hash_table_unref(folders->logs);
    g_hash_table_unref(folders->results);
    g_mutex_clear(&folders->mutex);
    g_free(folders);
}

bool journal_folders_add(struct journal_folders *folders, const struct stream *journal,
                         GError **error)
{
    struct folder folder = {.journal = journal_read(journal, error)};
    if (!folder.journal) {
        return false;
    }
    if (!folder.journal->head) {
        journal_free(folder.journal);
        return FAIL(error, ERROR_BAD_INPUT, "%s: the run has not begun", journal->name);
    }
    folder.path = span_dup(span_between(journal->name, span_basename(span_of(journal->name)).data));
    g_mutex_lock(&folders->mutex);
    (void)ARRAY_PUSH(folders->folders, folder);
    ARRAY_EACH(const struct journal_row, row, folder.journal->rows) {
        ARRAY_EACH(const struct journal_process, process, row->processes) {
            struct journal_log *log = g_new(struct journal_log, 1);
            *log = (struct journal_log){folder.journal, row, process};
            g_hash_table_insert(folders->logs, g_strconcat(folder.path, process->log, NULL), log);
        }
    }
    g_mutex_unlock(&folders->mutex);
    return true;
}

bool journal_folders_find(struct journal_folders *folders, const char *path,
                          struct journal_log *log)
{
    g_autofree char *key = span_dup(without_compression(path));
    g_mutex_lock(&folders->mutex);
    const struct journal_log *found = g_hash_table_lookup(folders->logs, key);
    if (found) {
        *log = *found;
    }
    g_mutex_unlock(&folders->mutex);
    return found != NULL;
}

void journal_folders_keep(struct journal_folders *folders, const struct journal_log *log,
                          struct run *results)
{
    g_mutex_lock(&folders->mutex);
    g_hash_table_insert(folders->results, (gpointer)log->process, results);
    g_mutex_unlock(&folders->mutex);
}

static bool collect_row(struct journal_folders *folders, struct parser *parser,
                        const struct folder *folder, const struct journal_row *row, struct run *run,
                        GError **error)
{
    g_autofree char *journal_path = g_strconcat(folder->path, JOURNAL_NAME, NULL);
    struct parse_context context = parser_context(parser, run_new(), journal_path);
    g_autoptr(GPtrArray) processes = g_ptr_array_new();
    bool whole = true;
    for (size_t index = 0; whole && index < row->processes.count; index++) {
        struct journal_log log = {folder->journal, row, &row->processes.items[index]};
        g_autofree char *path = g_strconcat(folder->path, log.process->log, NULL);
        struct run *results = g_hash_table_lookup(folders->results, log.process);
        if (!g_hash_table_steal(folders->results, log.process)) {
            results = run_new();
            struct parse_context of_log = parser_context(parser, results, path);
            whole = journal_log_read(&log, &of_log, NULL, NULL, error);
        }
        g_ptr_array_add(processes, results);
    }
    journal_row_settle(row, processes, &context);
    run_absorb(run, context.run);
    return whole;
}

static void note_flaw(struct run *run, const struct atom **member, const char *text)
{
    run_note(run, member, span_of(text));
    run_warn(run, "%s", text);
}

static struct span program_of(const struct journal_row *row)
{
    struct span rest = span_of(row->command);
    struct span program = rest;
    (void)span_next_token(&rest, &program);
    (void)span_strip_prefix(&program, "./");
    return program;
}

/*
 * The results of two builds of one suite share a key, so a fix in one would hide a regression in
 * the other. Only a journal of version 1 can have both: the runner refuses such a list.
 */
static void note_mixed_builds(const struct folder *folder, struct run *run)
{
    g_autoptr(GHashTable) builds = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ARRAY_EACH(const struct journal_row, row, folder->journal->rows) {
        g_autofree char *args = args_normalise(row->args, ARGS_FOR_KEY_SORTED);
        g_autofree char *key = g_strjoin(" ", row->suite, args, NULL);
        const struct journal_row *other = g_hash_table_lookup(builds, key);
        if (other && !span_same(program_of(other), program_of(row))) {
            g_autofree char *text = g_strdup_printf(
                "%s: %.*s and %.*s are two builds of the %s suite, whose results cannot be told "
                "apart; run each from a list of its own",
                folder->path, SPAN_ARGS(program_of(other)), SPAN_ARGS(program_of(row)), row->suite);
            note_flaw(run, &run->mixed_builds, text);
            return;
        }
        g_hash_table_insert(builds, g_steal_pointer(&key), (gpointer)row);
    }
}

static bool collect_folder(struct journal_folders *folders, struct parser *parser,
                           const struct folder *folder, struct run *run, GError **error)
{
    size_t planned = 0;
    size_t done = 0;
    ARRAY_EACH(const struct journal_row, row, folder->journal->rows) {
        if (!journal_row_is_planned(row)) {
            continue;
        }
        planned++;
        done += row->done;
        if (!collect_row(folders, parser, folder, row, run, error)) {
            return false;
        }
    }
    if (done < planned && !parser->options->results_so_far) {
        g_autofree char *text = g_strdup_printf(
            "%s: the run is unfinished, with %zu of %zu rows done; the same 'ctsdiff run' goes on",
            folder->path, done, planned);
        note_flaw(run, &run->unfinished, text);
    }
    if (folder->journal->version == 1) {
        note_mixed_builds(folder, run);
    }
    return true;
}

static int by_path(const void *left, const void *right)
{
    return strcmp(((const struct folder *)left)->path, ((const struct folder *)right)->path);
}

bool journal_folders_collect(struct journal_folders *folders, struct parser *parser,
                             struct run *run, GError **error)
{
    size_t fresh = folders->folders.count - folders->collected;
    if (fresh > 1) { /* threads added them in any order */
        qsort(&folders->folders.items[folders->collected], fresh, sizeof(struct folder), by_path);
    }
    g_hash_table_remove_all(folders->logs);
    while (folders->collected < folders->folders.count) {
        const struct folder *folder = &folders->folders.items[folders->collected++];
        struct run *results = run_new();
        bool whole = collect_folder(folders, parser, folder, results, error);
        journal_attempts_prune(results);
        run_absorb(run, results);
        if (!whole) {
            return false;
        }
    }
    return true;
}

static void note_missing(const struct folder *first, GHashTable *present, bool splits_differ,
                         struct run *run)
{
    g_autoptr(GPtrArray) missing = g_ptr_array_new_with_free_func(g_free);
    for (int shard = 1; shard <= first->journal->shards; shard++) {
        if (!g_hash_table_contains(present, GINT_TO_POINTER(shard))) {
            g_ptr_array_add(missing, g_strdup_printf("%d", shard));
        }
    }
    if (missing->len == 0) {
        return;
    }
    g_autoptr(GString) text = g_string_new(first->path);
    g_string_append_printf(text, ": of the %d shards of this run, ", first->journal->shards);
    name_list_append(text, missing);
    g_string_append(text, missing->len == 1 ? " is missing" : " are missing");
    if (splits_differ) {
        g_string_append(text, ", or had another list, CTS build or options");
    }
    note_flaw(run, &run->missing_shards, text->str);
}

void journal_folders_note_missing_shards(const struct journal_folders *folders, struct run *run)
{
    g_autoptr(GHashTable) splits =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_hash_table_unref);
    ARRAY(const struct folder *) firsts = {0};
    ARRAY_EACH(const struct folder, folder, folders->folders) {
        GHashTable *present = g_hash_table_lookup(splits, folder->journal->split);
        if (!present) {
            present = g_hash_table_new(NULL, NULL);
            g_hash_table_insert(splits, (gpointer)folder->journal->split, present);
            (void)ARRAY_PUSH(firsts, folder);
        }
        g_hash_table_add(present, GINT_TO_POINTER(folder->journal->shard));
    }
    ARRAY_EACH(const struct folder *const, first, firsts) {
        note_missing(*first, g_hash_table_lookup(splits, (*first)->journal->split),
                     firsts.count > 1, run);
    }
    ARRAY_RELEASE(firsts);
}
