/* Properties that must hold for every sample log. Randomness is seeded by the sample's number. */
#include "support/support.h"

#include <glob.h>

static glob_t find_samples(void)
{
    glob_t samples = {0};
    if (glob("tests/golden/{family,wrapped,import}-*/logs/*", GLOB_BRACE, NULL, &samples) != 0 ||
        glob("data/runs/pocl-7.1/{api,bruteforce,printf,compiler}.log", GLOB_BRACE | GLOB_APPEND,
             NULL, &samples) != 0) {
        g_error("no sample logs; run the tests from the project's root");
    }
    return samples;
}

static const char *sample(int index)
{
    glob_t samples = find_samples();
    const char *path = text_of("%s", samples.gl_pathv[index]);
    globfree(&samples);
    return path;
}

static const char *records_of(const struct run *run)
{
    const char *start = strstr(report_of((struct report){.run = run}, "json").data, "\"suites\"");
    return text_of("%.*s", (int)(strstr(start, "\n \"warnings\"") - start), start);
}

START_TEST(a_run_never_differs_from_itself_its_baseline_or_its_report)
{
    const char *path = sample(_i);
    const struct run *run = parse_path(path);
    ck_assert_int_eq(
        shell_in(".", text_of("ctsdiff baseline save acme@1 %s --baselines \"$SCRATCH\"", path))
            .status,
        0);
    const struct run *stored = parse_path(scratch_path("acme/1.jsonl"));
    const struct run *reported =
        parse_named("r.json", report_of((struct report){.run = run}, "json"));
    ck_assert_str_eq(changes_of(diff_of(run, run)), "");
    ck_assert_str_eq(changes_of(diff_of(stored, run)), "");
    ck_assert_str_eq(changes_of(diff_of(run, reported)), "");
    ck_assert_str_eq(report_of((struct report){.run = stored}, "csv").data,
                     report_of((struct report){.run = run}, "csv").data);
    ck_assert_str_eq(records_of(reported), records_of(run));
}
END_TEST

START_TEST(a_list_names_the_same_failures_as_a_full_parse)
{
    const char *path = sample(_i);
    ck_assert_str_eq(shell_in(".", text_of("ctsdiff parse %s --format list", path)).out,
                     report_of((struct report){.run = parse_path(path)}, "list").data);
}
END_TEST

struct dribble {
    struct span rest;
    GRand *random;
    int longest;
};

static bool read_dribble(void *state, struct span *block, GError **error)
{
    (void)error;
    struct dribble *dribble = state;
    *block = span_take(dribble->rest,
                       (size_t)g_rand_int_range(dribble->random, 1, dribble->longest + 1));
    dribble->rest = span_drop(dribble->rest, block->length);
    return true;
}

static const char *report_of_pieces(struct span bytes, int longest, int seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)seed);
    struct dribble dribble = {bytes, random, longest};
    struct load_options options = load_options_default();
    g_autoptr(owned_run) run =
        load_run_from_stream(&(struct stream){read_dribble, &dribble, "out.log"}, &options, NULL);
    ck_assert_ptr_nonnull(run);
    return records_of(run);
}

START_TEST(splitting_the_input_at_any_byte_changes_nothing)
{
    const char *text = read_file(sample(_i));
    const char *whole = records_of(parse_text(text));
    ck_assert_str_eq(report_of_pieces(span_of(text), 1, _i), whole);
    ck_assert_str_eq(report_of_pieces(span_of(text), 300, _i), whole);
    gsize length = 0;
    const char *windows =
        text_of("\uFEFF%s", strchr(text, '\n') ? replaced(text, "\n", "\r\n") : text);
    const char *wide =
        keep(g_convert(windows, -1, "UTF-16LE", "UTF-8", NULL, &length, NULL), g_free);
    ck_assert_str_eq(report_of_pieces((struct span){wide, length}, 3, _i), whole);
}
END_TEST

static void assert_cut_gates(const struct run *whole, const char *path, struct span cut)
{
    struct load_options options = load_options_default();
    g_autoptr(owned_run) run = load_run_from_memory(cut, path, &options, NULL);
    struct diff *diff =
        run ? diff_new(whole, run, &(struct diff_options){.fail_on = CHANGES_THAT_GATE}, NULL)
            : NULL;
    ck_assert_msg(!diff || diff->gating > 0, "%s passes the gate when cut at byte %zu", path,
                  cut.length);
    diff_free(diff);
}

/* Where the last verdict of a log ends; 0 for a sample that is no whole log with verdicts. */
static size_t end_of_verdicts(const char *path, struct span text)
{
    size_t summary = span_find_last(text, " sub-test");
    if (summary == SPAN_NOT_FOUND || strstr(path, "console")) {
        return 0;
    }
    return span_find_last(span_take(text, summary), "\n");
}

/* The samples that can be cut before a verdict. */
static GPtrArray *find_whole_logs(void)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    glob_t samples = find_samples();
    for (size_t index = 0; index < samples.gl_pathc; index++) {
        g_autofree char *text = NULL;
        const char *path = samples.gl_pathv[index];
        if (g_file_get_contents(path, &text, NULL, NULL) &&
            end_of_verdicts(path, span_of(text)) > 1) {
            g_ptr_array_add(paths, g_strdup(path));
        }
    }
    globfree(&samples);
    return paths;
}

START_TEST(no_cut_that_drops_a_verdict_passes_the_gate)
{
    g_autoptr(GPtrArray) logs = find_whole_logs();
    const char *path = logs->pdata[_i];
    struct span text = read_bytes(path);
    const struct run *whole = parse_path(path);
    ck_assert_uint_eq(diff_of(whole, whole)->gating, 0);
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    for (int round = 0; round < rounds(4, 40); round++) {
        struct span cut = span_take(
            text, (size_t)g_rand_int_range(random, 1, (gint32)end_of_verdicts(path, text)));
        assert_cut_gates(whole, path, cut);
        assert_cut_gates(whole, path, span_take(cut, span_find_last(cut, "\n") + 1));
    }
}
END_TEST

struct perturbation {
    const char *pattern; /* its first group stays, and the rest is replaced */
    const char *format;
};

static const struct perturbation perturbations[] = {
    {"(from )\\S+/", "C:\\build %u\\"},
    {"(\\.(?:cpp|hpp|h|c|cu|cl)[:(])\\d+", "%u"},
    {"(argument)\\d+(?=\\n)", "%u"},
    {"((?:[Aa]ddress|found at|ulp error at) )0x[0-9a-f.]+(?:p[-+]\\d+)?", "0x7f%x"},
    {"((?:[Ss]ample|index:?|element|Scanline|Error at|local id|thread count|image "
     "size|pitch|Thread) )\\d+",
     "%u"},
    {"((?:by thread |Global)\\()\\d+", "%u"},
    {"(tempfile_)\\w+", "Qz%x"},
    {"(\\.text\\+0x)\\w+", "%x"},
    {"(passed in |Failed +)[\\d.]+", "%u.5"},
    {"(FAILED for s)\\w+", "%x"},
};

struct replacer {
    const char *format;
    GRand *random;
};

static gboolean replace_randomly(const GMatchInfo *match, GString *out, gpointer data)
{
    const struct replacer *replacer = data;
    g_autofree char *kept = g_match_info_fetch(match, 1);
    guint32 number = g_rand_int(replacer->random) % 100000;
    g_autoptr(GString) fresh = g_string_new(replacer->format);
    g_string_replace(fresh, "%u", text_of("%u", number), 1);
    g_string_replace(fresh, "%x", text_of("%x", number), 1);
    g_string_append(g_string_append(out, kept), fresh->str);
    return FALSE;
}

/* Swaps neighbouring lines that threads may print in either order. */
static const char *reorder(const char *text)
{
    g_autoptr(GRegex) pair =
        g_regex_new("^((?:Error for vector|ThreadPool).*\\n)((?:Error for vector|ThreadPool).*\\n)",
                    G_REGEX_MULTILINE, 0, NULL);
    return keep(g_regex_replace(pair, text, -1, 0, "\\2\\1", 0, NULL), g_free);
}

START_TEST(what_varies_between_runs_of_one_build_is_no_change)
{
    const char *path = sample(_i);
    const char *text = reorder(read_file(path));
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    for (size_t index = 0; index < G_N_ELEMENTS(perturbations) && !strstr(path, "import-");
         index++) {
        g_autoptr(GRegex) regex = g_regex_new(perturbations[index].pattern, 0, 0, NULL);
        struct replacer replacer = {perturbations[index].format, random};
        text = keep(g_regex_replace_eval(regex, text, -1, 0, 0, replace_randomly, &replacer, NULL),
                    g_free);
    }
    ck_assert_str_eq(changes_of(diff_of(parse_path(path), parse_named(path, span_of(text)))), "");
}
END_TEST

START_TEST(threads_change_nothing_in_a_folder_s_result)
{
    const char *folder = "data/runs/pocl-6.0";
    struct load_options options = load_options_default();
    options.parse.threads = 1;
    g_autoptr(owned_run) serial = load_run(&folder, 1, &options, NULL);
    options.parse.threads = 8;
    g_autoptr(owned_run) parallel = load_run(&folder, 1, &options, NULL);
    ck_assert_str_eq(records_of(parallel), records_of(serial));
}
END_TEST

/* A quick run tries a property on every third sample, and each property starts at another. */
static void add_property(TCase *tests, const TTest *property, int first, int samples)
{
    for (int index = rounds(first, 0); index < samples; index += rounds(3, 1)) {
        tcase_add_loop_test(tests, property, index, index + 1);
    }
}

void property_tests(TCase *tests)
{
    glob_t samples = find_samples();
    int count = (int)samples.gl_pathc;
    g_autoptr(GPtrArray) logs = find_whole_logs();
    globfree(&samples);
    add_property(tests, a_run_never_differs_from_itself_its_baseline_or_its_report, 0, count);
    add_property(tests, a_list_names_the_same_failures_as_a_full_parse, 1, count);
    add_property(tests, splitting_the_input_at_any_byte_changes_nothing, 2, count);
    add_property(tests, no_cut_that_drops_a_verdict_passes_the_gate, 0, (int)logs->len);
    add_property(tests, what_varies_between_runs_of_one_build_is_no_change, 1, count);
    tcase_add_test(tests, threads_change_nothing_in_a_folder_s_result);
}
