#include "runner/head.h"

#include "base/name_list.h"

#include <zlib.h>

static json_t *make_options(const struct session *session)
{
    /* The last five choose the driver. */
    static const char *const variables[] = {CTS_VARIABLES,     "OCL_ICD_FILENAMES",
                                            "OCL_ICD_VENDORS", "OPENCL_VENDOR_PATH",
                                            "LD_LIBRARY_PATH", "LD_PRELOAD"};
    const struct runner_options *options = session->options;
    g_autofree char *shard = g_strdup_printf("%u/%u", options->shard, options->shards);
    json_t *object = json_object();
    codec_put(object, "--timeout",
              options->setup.timeout > 0 ? record_seconds(options->setup.timeout) : json_null());
    codec_put_count(object, "--retries", options->retries);
    codec_put_text(object, "--shard", shard);
    codec_put(object, "--only", record_words(options->only));
    codec_put_text(object, "--launcher", options->setup.launcher);
    codec_put(object, "--env", record_words(options->setup.env));
    codec_put_text(object, "--kernel-log", options->setup.kernel_log);
    TABLE_EACH(const char *const, name, variables) {
        codec_put_text(object, *name, launcher_getenv(&session->launcher, *name));
    }
    return object;
}

/* Null for an executable that is missing. */
static json_t *checksum_of(const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    if (!file) {
        return json_null();
    }
    const Bytef *bytes = (const Bytef *)g_mapped_file_get_contents(file);
    g_autofree char *text =
        g_strdup_printf("%08lx", crc32_z(0, bytes, g_mapped_file_get_length(file)));
    return codec_text(text);
}

static json_t *ranges_of(const struct plan_row *row)
{
    json_t *ranges = json_array();
    ARRAY_EACH(const struct case_range, range, row->ranges) {
        codec_append(ranges, record_range(*range));
    }
    return ranges;
}

static json_t *make_row(const struct plan_row *row)
{
    g_autofree char *names = name_list_join(row->selection.names);
    json_t *object = json_object();
    codec_put_text(object, "title", row->source->title);
    codec_put_text(object, "command", row->source->command);
    codec_put_text(object, "suite", row->suite);
    codec_put_text(object, "args", row->selection.args);
    codec_put_text(object, "selection", *names ? names : "*");
    codec_put(object, "listed", codec_texts(row->listing->tests));
    return object;
}

/* A digest of all that decides which shard gets which test. */
static json_t *digest_split(const struct session *session, json_t *rows, json_t *options)
{
    g_autoptr(GString) text = g_string_new(session->plan.device_type);
    g_string_append_printf(text, " %u %" PRIu32, session->options->shards, session->plan.split);
    codec_dump(text, json_incref(rows));
    codec_dump(text, json_incref(json_object_get(options, "--only")));
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1);
    return codec_text(digest);
}

json_t *head_make(const struct session *session)
{
    const struct plan *plan = &session->plan;
    json_t *options = make_options(session);
    json_t *rows = json_array();
    ARRAY_EACH(const struct plan_row, row, plan->rows) {
        codec_append(rows, make_row(row));
    }
    json_t *head = json_object();
    codec_put_text(head, "format", JOURNAL_FORMAT);
    codec_put_count(head, "version", JOURNAL_VERSION);
    codec_put_text(head, "device_type", plan->device_type);
    codec_put_count(head, "shard", session->options->shard);
    codec_put_count(head, "shards", session->options->shards);
    codec_put(head, "split", digest_split(session, rows, options));
    codec_put(head, "options", options);
    codec_put_text(head, "cts", plan->cts);
    codec_put_text(head, "boot", session->boot);
    g_autoptr(GHashTable) checksums = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t index = 0; index < plan->rows.count; index++) {
        const struct plan_row *row = &plan->rows.items[index];
        json_t *object = json_array_get(rows, index);
        json_t *checksum = json_incref(g_hash_table_lookup(checksums, row->executable));
        if (!checksum) {
            checksum = session->launcher.remote ? json_null() : checksum_of(row->executable);
            g_hash_table_insert(checksums, row->executable, checksum);
        }
        codec_put(object, "crc32", checksum);
        codec_put(object, "tests", codec_texts(row->tests));
        codec_put(object, "whole", json_boolean(row->whole));
        codec_put(object, "ranges", ranges_of(row));
    }
    codec_put(head, "rows", rows);
    return head;
}

static bool differ_in(const json_t *a, const json_t *b, const char *key)
{
    return !json_equal(json_object_get(a, key), json_object_get(b, key));
}

static const char *text_in(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

/* A suite that is unchanged, but has stopped listing its tests; or NULL. */
static const char *find_silent_suite(const json_t *earlier_rows, const json_t *rows)
{
    for (size_t index = 0; index < json_array_size(rows); index++) {
        const json_t *before = json_array_get(earlier_rows, index);
        const json_t *after = json_array_get(rows, index);
        if (!differ_in(before, after, "command") && !differ_in(before, after, "crc32") &&
            differ_in(before, after, "listed") &&
            json_array_size(json_object_get(after, "listed")) == 0) {
            return text_in(after, "suite");
        }
    }
    return NULL;
}

/* A new string, or NULL. This shard's tests are not compared: the journal's choice holds. */
static char *find_difference(const json_t *earlier, json_t *now)
{
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(json_object_get(now, "options"), name, value) {
        if (!json_equal(json_object_get(json_object_get(earlier, "options"), name), value)) {
            return g_strdup_printf("another value of %s", name);
        }
    }
    const json_t *earlier_rows = json_object_get(earlier, "rows");
    const json_t *rows = json_object_get(now, "rows");
    for (size_t index = 0; index < json_array_size(rows); index++) {
        const json_t *before = json_array_get(earlier_rows, index);
        const json_t *after = json_array_get(rows, index);
        if (json_array_size(earlier_rows) != json_array_size(rows) ||
            differ_in(before, after, "title") || differ_in(before, after, "command")) {
            return g_strdup("another list");
        }
        if (differ_in(before, after, "crc32") || differ_in(before, after, "listed")) {
            return g_strdup_printf("another CTS build (its %s suite differs)",
                                   text_in(after, "suite"));
        }
    }
    return NULL;
}

bool head_check_same_run(const struct session *session, json_t *now, GError **error)
{
    const struct journal *journal = session->folder.journal;
    const char *logs = session->options->logs;
    if (journal->version < JOURNAL_VERSION) {
        return FAIL(error, ERROR_USAGE,
                    "%s: ctsdiff 1.1 began this run, and did not note its driver; finish it with "
                    "1.1, or give --logs a new folder",
                    logs);
    }
    /* A machine that is not ready yet after a reboot is no reason to throw the run away. */
    const char *silent =
        find_silent_suite(json_object_get(journal->head, "rows"), json_object_get(now, "rows"));
    if (silent) {
        return FAIL(error, ERROR_SYSTEM,
                    "%s: the %s suite does not list its tests as it did; once it can start, with "
                    "the same launcher, the same command goes on",
                    logs, silent);
    }
    g_autofree char *difference = find_difference(journal->head, now);
    return !difference ||
           FAIL(error, ERROR_USAGE, "%s: it holds a run made with %s; give --logs a new folder",
                logs, difference);
}

struct suite_setup head_read_setup(const json_t *head)
{
    static const char *const variables[] = {CTS_VARIABLES};
    const json_t *options = json_object_get(head, "options");
    char **env = g_new0(char *, 1);
    TABLE_EACH(const char *const, name, variables) {
        const char *value = text_in(options, *name);
        env = value ? g_environ_setenv(env, *name, value, TRUE) : env;
    }
    const json_t *settings = json_object_get(options, "--env");
    for (size_t index = 0; index < json_array_size(settings); index++) {
        const char *setting = json_string_value(json_array_get(settings, index));
        env = setting ? environment_set(env, setting) : env;
    }
    return (struct suite_setup){.cts = text_in(head, "cts"),
                                .launcher = text_in(options, "--launcher"),
                                .kernel_log = text_in(options, "--kernel-log"),
                                .env = env,
                                .timeout =
                                    json_number_value(json_object_get(options, "--timeout"))};
}
