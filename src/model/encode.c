#include "model/encode.h"

#include "model/details.h"
#include "model/reading.h"

static void put_if_any(struct json_writer *writer, const char *key, const struct atom *text)
{
    if (text->length > 0) {
        jsonw_atom(writer, key, text);
    }
}

static void put_text(struct json_writer *writer, const char *key, const struct atom *text,
                     enum encode_style style)
{
    if (text->length > 0 || style == ENCODE_REPORT) {
        jsonw_atom(writer, key, text);
    }
}

static void put_flag(struct json_writer *writer, const char *key, bool flag)
{
    if (flag) {
        jsonw_bool(writer, key, true);
    }
}

static void put_number(struct json_writer *writer, const char *key, uint32_t number)
{
    if (number > 0) {
        jsonw_integer(writer, key, number);
    }
}

static void put_or_null(struct json_writer *writer, const char *key, const struct atom *text)
{
    jsonw_text(writer, key, text->length ? text->text : NULL);
}

void encode_run(struct json_writer *writer, const struct run *run)
{
    put_or_null(writer, "driver", run->driver);
    put_or_null(writer, "revision", run->revision);
    put_or_null(writer, "date", run->date);
    put_or_null(writer, "device", run->device);
    put_or_null(writer, "driver_version", run->driver_version);
    put_or_null(writer, "cts_version", run->cts_version);
    put_number(writer, "cts_from", run->cts_from);
    put_number(writer, "cts_before", run->cts_before);
    jsonw_atom(writer, "rules", run->rules);
    put_flag(writer, "unlisted_pass", run->unlisted_pass);
    put_flag(writer, "omits_expected", run->omits_expected);
}

void encode_execution(struct json_writer *writer, const struct execution *execution,
                      const struct test_origin *origin)
{
    jsonw_atom(writer, "suite", execution->suite);
    if (execution->args_known) {
        jsonw_atom(writer, "arguments", execution->given_args);
    }
    put_if_any(writer, "revealed_arguments", execution->revealed_args);
    put_if_any(writer, "device_type", origin->device_type);
    put_if_any(writer, "device", origin->device);
    put_if_any(writer, "device_index", origin->device_index);
    put_if_any(writer, "file", execution->file);
    put_if_any(writer, "stem", execution->stem);
    put_if_any(writer, "place", origin->path);
    put_number(writer, "turn", origin->number_in_log);
    put_flag(writer, "split_by_stem", execution->runs_in_variants);
    put_flag(writer, "unsure_suite", execution->unsure_suite);
    put_flag(writer, "wimpy", execution->wimpy);
    put_flag(writer, "embedded_profile", execution->embedded_profile);
}

void encode_test(struct json_writer *writer, const struct test *test, const struct atom *run_rules,
                 enum encode_style style)
{
    jsonw_atom(writer, "test", test->name);
    jsonw_text(writer, "status", status_name(test->status));
    put_text(writer, "message", test->message, style);
    size_t attempts = test_attempt_count(test);
    if (attempts > 1 || style == ENCODE_REPORT) {
        jsonw_open(writer, "attempts", '[');
        for (size_t index = 0; index < attempts; index++) {
            jsonw_text(writer, NULL, status_name(test_attempt(test, index)));
        }
        jsonw_close(writer, ']');
    }
    if (style == ENCODE_REPORT) {
        jsonw_bool(writer, "flaky", test_is_flaky(test));
    }
    put_flag(writer, "status_only", test->status_only);
    put_flag(writer, "ends_suite", test->ends_suite);
    put_number(writer, "unread", test->unread);
    if (!atom_same(test->rules, run_rules)) {
        jsonw_atom(writer, "rules", test->rules);
    }
}

void encode_case(struct json_writer *writer, const struct test_case *test_case,
                 enum encode_style style)
{
    jsonw_atom(writer, "case", test_case->name);
    jsonw_text(writer, "status", status_name(test_case->status));
    if (style == ENCODE_REPORT || test_case->max_ulp->length > 0) {
        put_or_null(writer, "max_ulp", test_case->max_ulp);
    }
    put_flag(writer, "optional", !test_case->in_every_run);
    put_flag(writer, "flaky", test_case->flaky);
}

static void put_details(struct json_writer *writer, const struct atom *details)
{
    jsonw_open(writer, "details", '{');
    struct span rest = atom_span(details);
    struct span key;
    struct span value;
    while (details_next(&rest, &key, &value)) {
        jsonw_key(writer, key);
        jsonw_span(writer, NULL, value);
    }
    jsonw_close(writer, '}');
}

/* In a baseline, "mask" names the member whose mask is the field that is compared. */
static void put_field(struct json_writer *writer, const struct mismatch *mismatch,
                      enum encode_style style)
{
    if (style == ENCODE_REPORT || !mismatch->wording) {
        put_text(writer, "field", mismatch->field, style);
    } else if (atom_same(mismatch->wording, mismatch->text)) {
        jsonw_text(writer, "mask", "text");
    } else {
        jsonw_atom(writer, "field", mismatch->wording);
        jsonw_text(writer, "mask", "field");
    }
}

void encode_mismatch(struct json_writer *writer, const struct mismatch *mismatch,
                     enum encode_style style)
{
    jsonw_text(writer, "kind", mismatch_kind_name(mismatch->kind));
    put_text(writer, "case", mismatch->case_name, style);
    put_text(writer, "subject", mismatch->subject, style);
    put_field(writer, mismatch, style);
    put_text(writer, "expected", mismatch->expected, style);
    put_text(writer, "actual", mismatch->actual, style);
    if (style == ENCODE_REPORT || mismatch->details->length > 0) {
        put_details(writer, mismatch->details);
    }
    put_text(writer, "text", mismatch->text, style);
    put_flag(writer, "anonymous", mismatch->anonymous);
    if (mismatch->rule > RULES_FIRST_REVISION) {
        jsonw_integer(writer, "rule", mismatch->rule);
    }
}
