#include "reproduce/sighting.h"

#include "diff/records.h"
#include "model/details.h"
#include "model/device.h"

static const struct test *find_test(const struct run *run, const char *name)
{
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
            if (atom_is(test->name, name)) {
                return test;
            }
        }
    }
    return NULL;
}

/* The test that crashed or else the suite's own failure, which kept other tests from running. */
static const struct test *find_blocker(const struct run *run)
{
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
            if (test->status == STATUS_CRASH && !test_is_suite(test)) {
                return test;
            }
        }
    }
    const struct test *suite = find_test(run, SUITE_TEST);
    return suite && status_is_failing(suite->status) ? suite : NULL;
}

static char *copy_of(const struct atom *text)
{
    return text->length > 0 ? g_strdup(text->text) : NULL;
}

static char *why_no_verdict(const struct test *blocker, const struct causes *causes)
{
    if (!blocker) {
        return g_strdup("the suite did not run the test");
    }
    if (!test_is_suite(blocker)) {
        return g_strdup_printf("%s crashed first", blocker->name->text);
    }
    return g_strdup_printf("the suite did not start: %s",
                           blocker->message->length > 0
                               ? blocker->message->text
                               : causes_failure_of(causes, blocker)->cause->title);
}

/* A loader that cannot load the driver under test may fall back on another one. */
static bool is_other_device(const struct references *references, const struct run *tried)
{
    const struct run *runs[] = {references->run, references->baseline};
    bool is_other = !references->any_device;
    TABLE_EACH(const struct run *, run, runs) {
        if (is_other && *run) {
            g_autoptr(GHashTable) devices = devices_of_run(*run);
            is_other = devices_lack(devices, tried->device);
        }
    }
    return is_other;
}

/* Whether the result breaks one of the gate's rules, if it stands in for the run's. */
static bool is_red(const struct references *references, const struct target *target, bool one_case,
                   const struct run *tried, const struct test *test)
{
    const struct comparison *of_run = target->comparison;
    if (!of_run || test_is_suite(target->test)) {
        return test && (status_is_failing(test->status) ||
                        (test->status == STATUS_SKIP && of_run && !target->symptom));
    }
    struct comparison comparison = {.old_test = of_run->old_test,
                                    .before = of_run->before,
                                    .behind_old_crash = of_run->behind_old_crash,
                                    .new_test = test_is_suite(test) ? NULL : test,
                                    .after = {true, test->status == STATUS_PASS, test->status}};
    records_compare(&(struct diff){.old_run = references->baseline, .new_run = tried}, &comparison);
    gate_apply_rules(&comparison,
                     &(struct gate_options){.partial = references->partial || one_case});
    bool breaks_rule = comparison.breaches != 0;
    comparison_release(&comparison);
    return breaks_rule;
}

static bool has_record_like(const struct test *test, const struct mismatch *record)
{
    ARRAY_EACH(const struct mismatch, other, test->mismatches) {
        if (mismatch_same_identity(other, record)) {
            return true;
        }
    }
    return false;
}

/*
 * A weak cause, such as "only fp16", rests on the cases that passed beside the failure, and a
 * narrowed command leaves those out. What can be compared then is the message, or the lack of one.
 */
static bool shows_weak_cause(const struct target *target, const struct failure *failure)
{
    if (!target->symptom->is_weak || failure->test->status != target->test->status) {
        return false;
    }
    ARRAY_EACH(const struct symptom, symptom, failure->symptoms) {
        if (symptom->is_weak && (symptom->example ? has_record_like(target->test, symptom->example)
                                                  : !target->symptom->example)) {
            return true;
        }
    }
    return false;
}

static void copy_record(struct sighting *sighting, const struct failure *failure, const char *id)
{
    const struct mismatch *record = failure->example;
    ARRAY_EACH(const struct symptom, symptom, failure->symptoms) {
        record = strcmp(symptom->cause->id, id) == 0 ? symptom->example : record;
    }
    if (!record) {
        return;
    }
    sighting->case_name = copy_of(record->case_name);
    sighting->expected = copy_of(record->expected);
    sighting->actual = copy_of(record->actual);
    GString *details = g_string_new(NULL);
    details_append_readable(details, record->details);
    sighting->details = g_string_free(details, details->len == 0);
}

static void name_fault(struct sighting *sighting, const struct target *target, bool one_case,
                       const struct test *test, const struct failure *failure)
{
    const struct cause *cause = target->symptom ? target->symptom->cause : NULL;
    bool is_same = cause ? failure && (failure_shows_cause(failure, cause) ||
                                       (one_case && shows_weak_cause(target, failure)))
                         : test->status == target->comparison->after.status;
    sighting->seen = is_same ? SEEN_FAULT : SEEN_OTHER_FAULT;
    if (!is_same) {
        const char *loss =
            test->status == STATUS_SKIP ? "it is skipped" : "it passes, but not as before";
        sighting->remark = g_strdup(failure ? failure->cause->title : loss);
    }
    if (failure) {
        sighting->excerpt = copy_of(test->excerpt);
        copy_record(sighting, failure, is_same && cause ? cause->id : "");
    }
}

/* The test's result, or the suite's where that stands for it. NULL if there is neither. */
static const struct test *find_result(const struct target *target, const struct run *tried)
{
    const struct test *test = find_test(tried, target->test->name->text);
    const struct test *suite = find_test(tried, SUITE_TEST);
    return !test && suite && suite->status == STATUS_SKIP ? suite : test;
}

static void judge(struct sighting *sighting, const struct references *references,
                  const struct target *target, bool one_case, const struct causes *causes)
{
    const struct run *tried = causes->run;
    const struct test *test = find_result(target, tried);
    const struct test *blocker = find_blocker(tried);
    if (is_other_device(references, tried)) {
        sighting->remark = g_strdup_printf("it ran on another device, %s; --any-device allows that",
                                           tried->device->text);
    } else if (!test && (blocker || !test_is_suite(target->test))) {
        sighting->remark = why_no_verdict(blocker, causes);
    } else if (test && test->status == STATUS_SKIP && !target->comparison) {
        sighting->remark = g_strdup("the test was skipped");
    } else if (!is_red(references, target, one_case, tried, test)) {
        sighting->seen = SEEN_PASS;
    } else {
        name_fault(sighting, target, one_case, test, causes_failure_of(causes, test));
    }
    /* A suite that finds no device fails too, but says nothing about the suite's fault. */
    if (sighting->seen == SEEN_OTHER_FAULT && test == blocker && tried->device->length == 0) {
        sighting->seen = SEEN_NOTHING;
        g_free(sighting->remark);
        sighting->remark = why_no_verdict(blocker, causes);
    }
}

/* The versions at the end of the log's device line, which the parser does not keep. */
static char *versions_in(const char *log)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(log, FALSE, NULL);
    struct span text = span_of("");
    if (file && g_mapped_file_get_length(file) > 0) {
        text = (struct span){g_mapped_file_get_contents(file), g_mapped_file_get_length(file)};
    }
    struct span line;
    if (!span_split(text, "Compute Device Version = ", &line, &text)) {
        return NULL;
    }
    (void)span_split(text, "\n", &line, &text);
    return g_strchomp(span_dup(line));
}

struct sighting sighting_make(const struct references *references, const struct target *target,
                              bool one_case, const struct run *tried)
{
    struct sighting sighting = {.seen = SEEN_NOTHING, .device = copy_of(tried->device)};
    if (tried->executions.count > 0) {
        sighting.log = copy_of(tried->executions.items->file);
        sighting.versions = sighting.log ? versions_in(sighting.log) : NULL;
    }
    struct causes *causes = causes_of_run(tried);
    judge(&sighting, references, target, one_case, causes);
    causes_free(causes);
    return sighting;
}

void sighting_release(struct sighting *sighting)
{
    char *texts[] = {sighting->remark,   sighting->log,     sighting->device,
                     sighting->versions, sighting->excerpt, sighting->case_name,
                     sighting->expected, sighting->actual,  sighting->details};
    TABLE_EACH(char *, text, texts) {
        g_free(*text);
    }
}
