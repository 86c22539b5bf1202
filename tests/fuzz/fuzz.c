#include "fuzz/fuzz.h"

#include "parse/journal/folder.h"
#include "parse/parser.h"
#include "report/report.h"
#include "store/baseline.h"

struct run *fuzz_load(const char *name, const uint8_t *data, size_t size)
{
    /* Kept from call to call, since loading the catalogue takes longer than most inputs. */
    static struct parser parser;
    struct parse_options options = {.limits = LIMITS_DEFAULT, .threads = 1};
    options.limits.bytes = 1 << 20;
    parser.options = &options;
    parser.records = 0;
    parser.journals = journal_folders_new();
    struct span rest = {(const char *)data, size};
    struct stream stream = stream_from_memory(&rest, name);
    g_autoptr(GError) error = NULL;
    g_autoptr(owned_run) run = run_new();
    bool whole = parser_read_stream(&parser, &stream, run, &error);
    parser.options = NULL;
    g_clear_pointer(&parser.journals, journal_folders_free);
    g_assert(whole == (error == NULL));
    if (!whole) {
        return NULL;
    }
    ARRAY_EACH(struct execution, execution, run->executions) { /* as load/ does for a lone file */
        execution->path = execution->stored ? execution->path : execution->stem;
    }
    run_finish(run);
    return g_steal_pointer(&run);
}

static void check_report(struct report report, size_t pick)
{
    static const char *const names[] = {"text",     "csv",  "json", "junit",
                                        "markdown", "html", "list", "khronos"};
    const struct format *format =
        format_find(names[pick % G_N_ELEMENTS(names)], NULL, report_subject(&report), NULL);
    char *bytes = NULL;
    size_t length = 0;
    FILE *file = open_memstream(&bytes, &length);
    g_autoptr(GError) error = NULL;
    bool written = report_write(&report, format, file, "report", &error);
    g_assert(written || strstr(error->message, "a golden file holds one result of a test"));
    g_assert(fclose(file) == 0 && g_utf8_validate_len(bytes, length, NULL));
    free(bytes);
}

static struct run *through_baseline(const struct run *run)
{
    char *bytes = NULL;
    size_t length = 0;
    FILE *file = open_memstream(&bytes, &length);
    struct output output = output_make(file, "baseline");
    baseline_write(run, &(struct baseline_label){"fuzz", "1", "2026-01-01T00:00:00.000000Z"}, NULL,
                   &output);
    g_assert(output_finish(&output, NULL) && fclose(file) == 0);
    file = fmemopen(bytes, length, "r");
    struct run *stored = baseline_read(
        file, &(struct baseline_request){"baseline", BASELINE_WHOLE, &LIMITS_DEFAULT, NULL}, NULL);
    g_assert(stored != NULL && fclose(file) == 0);
    free(bytes);
    run_finish(stored);
    return stored;
}

void fuzz_check_and_free(struct run *run)
{
    if (!run) {
        return;
    }
    if (!run_check_device(run, NULL) || !run_check_whole(run, false, NULL)) { /* it has no diff */
        check_report((struct report){.run = run}, run_totals(run).tests);
        run_free(run);
        return;
    }
    struct diff_options options = {.fail_on = CHANGES_THAT_GATE};
    g_autoptr(owned_run) stored = through_baseline(run);
    struct diff *diff = diff_new(stored, run, &options, NULL);
    g_assert(diff->counts[CHANGE_NONE] == diff->comparisons.count);
    diff_free(diff);

    g_autoptr(owned_run) nothing = run_new();
    diff = diff_new(nothing, run, &options, NULL);
    /* One report per input keeps the fuzzer quick; the run itself picks which. */
    size_t pick = run_totals(run).tests + run->patterns.count + run->device->length;
    check_report(pick % 2 ? (struct report){.diff = diff} : (struct report){.run = run}, pick / 2);
    diff_free(diff);
    run_free(run);
}
