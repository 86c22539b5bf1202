/*
 * Kept in git, a re-saved run should differ only where its results do. So a file is named only
 * where it changes, passing tests have no line number, and a mismatch counts from the one before.
 */
#include "model/codec.h"
#include "store/baseline.h"

static void write_line(struct output *output, json_t *record)
{
    codec_dump(output->text, record);
    g_string_append_c(output->text, '\n');
    output_spill(output);
}

static void put_file(json_t *record, const struct atom *file, const struct atom *inherited)
{
    if (!atom_same(file, inherited)) {
        codec_put_text(record, "file", file, CODEC_FULL);
    }
}

static void write_test(struct output *output, const struct test *test)
{
    json_t *record = json_object();
    codec_put_test(record, test);
    put_file(record, test->file, test->execution->file);
    if (test->line > 0 && (status_is_failing(test->status) || test->mismatches.count > 0)) {
        codec_put_count(record, "line", test->line);
    }
    write_line(output, record);
    ARRAY_EACH(const struct test_case, test_case, test->cases) {
        record = json_object();
        codec_put_case(record, test_case, CODEC_SPARSE);
        write_line(output, record);
    }
    uint64_t line = test->line;
    ARRAY_EACH(const struct mismatch, mismatch, test->mismatches) {
        record = json_object();
        codec_put_mismatch(record, mismatch, CODEC_SPARSE);
        put_file(record, mismatch->file, test->file);
        codec_put_count(record, "lines_on", mismatch->line - line);
        line = mismatch->line;
        write_line(output, record);
    }
}

static json_t *header_of(const struct run *run, const struct baseline_label *label)
{
    json_t *header = json_object();
    codec_put(header, "format", json_string(BASELINE_FORMAT));
    codec_put_count(header, "version", BASELINE_VERSION);
    codec_put_run(header, run);
    codec_put(header, "driver", json_string(label->driver));
    codec_put(header, "revision", json_string(label->revision));
    codec_put(header, "date", json_string(label->date));
    struct run_totals totals = run_totals(run);
    codec_put_totals(header, &totals);
    return header;
}

void baseline_write(const struct run *run, const struct baseline_label *label,
                    struct output *output)
{
    write_line(output, header_of(run, label));
    uint64_t records = 0;
    ARRAY_EACH(const struct execution, execution, run->executions) {
        json_t *record = json_object();
        codec_put_execution(record, execution);
        write_line(output, record);
        records++;
        ARRAY_EACH(const struct test, test, execution->tests) {
            write_test(output, test);
            records += 1 + test->cases.count + test->mismatches.count;
        }
    }
    json_t *trailer = json_object();
    codec_put_count(trailer, "end", records);
    write_line(output, trailer);
}
