/*
 * Kept in git, a re-saved run should differ only where its results do. So only a failing test names
 * its line, a file is named only where it changes, and a mismatch counts from the record before.
 * No test's lines depend on another's, so two branches may change different tests.
 */
#include "model/encode.h"
#include "store/baseline.h"
#include "store/times.h"

static void begin_line(struct baseline_writer *writer)
{
    writer->json.needs_comma = false;
    jsonw_open(&writer->json, NULL, '{');
}

static void end_line(struct baseline_writer *writer)
{
    span_append(writer->output->text, span_of("}\n"));
    output_spill(writer->output);
}

static void put_file(struct baseline_writer *writer, const struct atom *file,
                     const struct atom *inherited)
{
    if (!atom_same(file, inherited)) {
        jsonw_atom(&writer->json, "file", file);
    }
}

void baseline_write_suite(struct baseline_writer *writer, const struct test *first)
{
    begin_line(writer);
    encode_execution(&writer->json, first->execution, first->origin);
    end_line(writer);
}

void baseline_write_test(struct baseline_writer *writer, const struct test *test,
                         const struct atom *suite_file)
{
    begin_line(writer);
    encode_test(&writer->json, test, writer->rules, ENCODE_BASELINE);
    int64_t seconds = times_to_store(test, writer->earlier_times);
    if (seconds >= 0) {
        jsonw_integer(&writer->json, "seconds", seconds);
    }
    put_file(writer, test->file, suite_file);
    if (test->line > 0 && (status_is_failing(test->status) || test->mismatches.count > 0)) {
        jsonw_integer(&writer->json, "line", (int64_t)test->line);
    }
    end_line(writer);
    ARRAY_EACH(const struct test_case, test_case, test->cases) {
        begin_line(writer);
        encode_case(&writer->json, test_case, ENCODE_BASELINE);
        end_line(writer);
    }
    uint64_t line = test->line;
    ARRAY_EACH(const struct mismatch, mismatch, test->mismatches) {
        begin_line(writer);
        encode_mismatch(&writer->json, mismatch, ENCODE_BASELINE);
        put_file(writer, mismatch->file, test->file);
        jsonw_integer(&writer->json, "lines_on", (int64_t)(mismatch->line - line));
        line = mismatch->line;
        end_line(writer);
    }
    span_append(writer->output->text, span_of(BASELINE_TEST_END "\n"));
}

static void write_header(struct baseline_writer *writer, const struct run *run,
                         const struct baseline_label *label)
{
    struct pool *pool = pool_new();
    struct run labelled = *run;
    labelled.driver = pool_intern_text(pool, label->driver);
    labelled.revision = pool_intern_text(pool, label->revision);
    labelled.date = pool_intern_text(pool, label->date);
    begin_line(writer);
    jsonw_text(&writer->json, "format", BASELINE_FORMAT);
    jsonw_integer(&writer->json, "version", BASELINE_VERSION);
    encode_run(&writer->json, &labelled);
    end_line(writer);
    jsonw_release(&writer->json); /* it must forget the pool's atoms */
    pool_free(pool);
}

void baseline_write(const struct run *run, const struct baseline_label *label,
                    const struct run *replaced, struct output *output)
{
    g_autoptr(GHashTable) times = replaced ? times_index(replaced) : NULL;
    struct baseline_writer writer = {output, jsonw_make(output->text), run->rules, times};
    write_header(&writer, run, label);
    ARRAY_EACH(const struct execution, execution, run->executions) {
        const struct test_origin *origin = NULL;
        ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
            if (!origin || !test_origin_same(origin, test->origin)) {
                baseline_write_suite(&writer, test);
                origin = test->origin;
            }
            baseline_write_test(&writer, test, execution->file);
        }
    }
    begin_line(&writer);
    jsonw_bool(&writer.json, "end", true);
    end_line(&writer);
    jsonw_release(&writer.json);
}
