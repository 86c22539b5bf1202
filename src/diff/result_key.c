#include "diff/result_key.h"

#include "model/device.h"
#include "model/key.h"

#include <inttypes.h>

/* From the file's own path, since a source may be the folder or the file itself. */
static struct span folder_of(const struct test *test)
{
    struct span file = atom_span(test->file);
    size_t name = file.length - span_basename(file).length;
    return span_basename(span_take(file, name > 0 ? name - 1 : 0));
}

static struct span file_name_of(const struct test *test)
{
    if (test->origin->path->length > 0) {
        return span_basename(atom_span(test->origin->path));
    }
    struct span name = span_basename(atom_span(test->file));
    return atom_same(test->file, test->execution->file) ? atom_span(test->execution->stem)
                                                        : span_take(name, span_find(name, "."));
}

/* A log tells of wimpy mode even where its arguments are unknown, so that is a part of its own. */
static char *without_wimpy(const struct atom *args)
{
    GString *others = g_string_new(NULL);
    struct span rest = atom_span(args);
    struct span word;
    while (span_next_token(&rest, &word)) {
        if (!span_is(word, "--wimpy")) {
            span_append(g_string_append_c(others, ' '), word);
        }
    }
    return g_string_free(others, FALSE);
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static char *words_of_path(const struct atom *path)
{
    g_auto(GStrv) words = g_strsplit_set(path->text, "0123456789/.-_ ", -1);
    qsort(words, g_strv_length(words), sizeof *words, by_text);
    return g_strchug(g_strjoinv(" ", words));
}

struct result_key *result_key_new(struct pool *pool, const struct test *test, bool with_device)
{
    const struct execution *execution = test->execution;
    const struct test_origin *origin = test->origin;
    g_autofree char *model = device_without_versions(atom_span(origin->device));
    g_autofree char *words = without_wimpy(execution->sorted_args);
    g_autofree char *bare_file = path_without_numbers(file_name_of(test));
    g_autofree char *bare_folder = path_without_numbers(folder_of(test));
    g_autofree char *path_words = words_of_path(origin->path);
    g_autofree char *in_log = g_strdup_printf("%" PRIu32, MAX(origin->number_in_log, 1));
    g_autofree char *in_series = g_strdup_printf("%" PRIu32, execution->number_in_series);
    struct span parts[KEY_STORED_PARTS] = {
        [KEY_SUITE] = atom_span(execution->suite),
        [KEY_ARGS] = atom_span(execution->args),
        [KEY_WIMPY] = span_of(execution->wimpy ? "wimpy" : ""),
        [KEY_PATH] = atom_span(origin->path),
        [KEY_IN_LOG] = span_of(in_log),
        [KEY_WORDS] = span_of(words),
        [KEY_FILE] = file_name_of(test),
        [KEY_FOLDER] = folder_of(test),
        [KEY_BARE_FILE] = span_of(bare_file),
        [KEY_BARE_FOLDER] = span_of(bare_folder),
        [KEY_PATH_WORDS] = span_of(path_words),
        [KEY_IN_SERIES] = span_of(execution->number_in_series > 0 ? in_series : ""),
    };
    if (with_device) {
        parts[KEY_DEVICE] = atom_span(origin->device);
        parts[KEY_TYPE] = atom_span(origin->device_type);
        parts[KEY_INDEX] = atom_span(origin->device_index);
        parts[KEY_MODEL] = span_of(model);
    }
    struct result_key *key = pool_allocate(pool, sizeof *key);
    *key = (struct result_key){
        .sorted_args =
            execution->args_known ? pool_intern(pool, atom_span(execution->sorted_args)) : NULL,
        .rules = pool_intern(pool, atom_span(test->rules)),
        .variant_count = execution->variant_count,
        .runs_in_variants = execution->runs_in_variants,
        .unsure_suite = execution->unsure_suite,
        .several_devices = with_device && execution->several_devices,
        .ran_nothing = execution_ran_nothing(execution),
        .is_whole_run = execution->is_whole_run};
    for (size_t part = 0; part < KEY_STORED_PARTS; part++) {
        key->parts[part] = pool_intern(pool, parts[part]);
    }
    return key;
}

bool result_keys_agree(const struct result_key *a, const struct result_key *b, uint32_t parts)
{
    for (size_t part = 0; part < KEY_STORED_PARTS; part++) {
        if ((parts >> part & 1) && a->parts[part] != b->parts[part]) {
            return false;
        }
    }
    return true;
}
