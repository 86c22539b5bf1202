/* Words a reproduction. Each result stands by itself, so that it can be filed as a bug report. */
#include "reproduce/reproduce.h"

static const char *recurrence_name(enum recurrence recurs)
{
    static const char *const names[RECURRENCE_COUNT] = {"alone",       "after", "sometimes",
                                                        "differently", "never", "unknown"};
    return names[recurs];
}

/* The try that the outcome rests on. */
static const struct sighting *sighting_of(const struct smallest *smallest)
{
    static const enum seen kinds[RECURRENCE_COUNT] = {SEEN_FAULT,       SEEN_FAULT, SEEN_FAULT,
                                                      SEEN_OTHER_FAULT, SEEN_PASS,  SEEN_NOTHING};
    return &smallest->tries->first[kinds[smallest->recurs]];
}

/* "fails", "passes", or NULL if that is not known. */
static const char *without_thread_pool(const struct reproduced *result)
{
    const struct tries *tries = result->one_thread;
    if (tries && tries->by_seen[SEEN_FAULT] > 0) {
        return "fails";
    }
    return tries && tries->by_seen[SEEN_PASS] > 0 ? "passes" : NULL;
}

static json_t *result_as_json(const struct reproduced *result)
{
    const struct target *target = &result->target;
    const struct smallest *smallest = &result->smallest;
    const struct sighting *sighting = sighting_of(smallest);
    bool shown = recurrence_shows_fault(smallest->recurs);
    g_autofree char *command = shown ? target_command(target, smallest_variation(smallest)) : NULL;
    g_autofree char *folder = target_folder(target);
    json_t *object = json_object();
    codec_put_text(object, "cause", target->symptom->cause->id);
    codec_put_text(object, "title", target->symptom->cause->title);
    codec_put_text(object, "test", target->name);
    codec_put_text(object, "outcome", recurrence_name(smallest->recurs));
    codec_put_text(object, "remark", sighting->remark);
    codec_put_text(object, "command", command);
    codec_put_text(object, "folder", folder);
    codec_put_text(object, "launcher", target_remote_launcher(target));
    codec_put_text(object, "case", shown && smallest->one_case ? target->case_name : NULL);
    codec_put_text(object, "without_thread_pool", without_thread_pool(result));
    codec_put_text(object, "expected", sighting->expected);
    codec_put_text(object, "actual", sighting->actual);
    codec_put_text(object, "device", sighting->device);
    codec_put_text(object, "log", sighting->log);
    codec_put(object, "needs", shown ? codec_texts(smallest->needs) : json_array());
    codec_put_count(object, "failed", smallest->tries->by_seen[SEEN_FAULT]);
    codec_put_count(object, "tried", smallest->tries->count);
    return object;
}

static void say_conditions(struct writeup *out, const struct reproduced *result)
{
    const struct smallest *smallest = &result->smallest;
    if (smallest->needs->len > 0) {
        writeup_say(out, " after %u earlier test%s", smallest->needs->len,
                    smallest->needs->len == 1 ? "" : "s");
    } else if (smallest->one_case) {
        writeup_quote(out, " narrowed to ", result->target.case_name);
    } else {
        writeup_say(out, result->target.origin.takes_names ? " alone" : " with its whole row");
    }
}

static void say_command(struct writeup *out, const struct reproduced *result)
{
    const struct smallest *smallest = &result->smallest;
    writeup_begin(out, PASSAGE_POINT);
    writeup_say(out, "Seen in %u of %u tries,", smallest->tries->by_seen[SEEN_FAULT],
                smallest->tries->count);
    say_conditions(out, result);
    writeup_say(out, smallest->may_need_fewer ? " (fewer may do)." : ".");
    target_say_command(out, " In ", &result->target, smallest_variation(smallest));
    const char *alone = without_thread_pool(result);
    if (alone) {
        writeup_begin(out, PASSAGE_POINT);
        writeup_say(out, "Without the CTS's thread pool it %s%s.", alone,
                    result->one_thread->by_seen[SEEN_FAULT] > 0
                        ? " too, so it is no race between those threads"
                        : " in one try, so it may be a race, or need the inputs of one thread");
    }
}

static void say_absence(struct writeup *out, const struct reproduced *result)
{
    const struct smallest *smallest = &result->smallest;
    writeup_begin(out, PASSAGE_POINT);
    if (smallest->recurs == RECURS_UNKNOWN) {
        writeup_quote(out, "Not known: ", sighting_of(smallest)->remark);
        return;
    }
    if (smallest->recurs == RECURS_DIFFERENTLY) {
        writeup_quote(
            out, "Not seen again, but it fails by another fault: ", sighting_of(smallest)->remark);
        return;
    }
    writeup_say(out, "Not seen again: it passed %u of %u tries,",
                smallest->tries->by_seen[SEEN_PASS], smallest->tries->count);
    say_conditions(out, result);
    writeup_say(out, smallest->needs->len > 0 ? ", as in the run, and without them too." : ".");
}

static void say_values(struct writeup *out, const struct sighting *sighting)
{
    if (!sighting->expected || !sighting->actual) {
        return;
    }
    writeup_begin(out, PASSAGE_POINT);
    writeup_quote(out, "Expected ", sighting->expected);
    writeup_quote(out, ", got ", sighting->actual);
    if (sighting->case_name) {
        writeup_quote(out, " in ", sighting->case_name);
    }
    if (sighting->details) {
        writeup_quote(out, "; ", sighting->details);
    }
}

static void say_result(struct writeup *out, const struct reproduced *result, const struct run *run)
{
    const struct cause *cause = result->target.symptom->cause;
    const struct sighting *sighting = sighting_of(&result->smallest);
    bool shown = recurrence_shows_fault(result->smallest.recurs);
    writeup_begin(out, PASSAGE_HEADING);
    writeup_quote(out, "", result->target.name);
    writeup_quote(out, ": ", cause->title);
    (shown ? say_command : say_absence)(out, result);
    say_values(out, sighting);
    if (cause->explained) {
        writeup_begin(out, PASSAGE_POINT);
        writeup_quote(out, "Cause ", cause->id);
        if (cause->failures.count > 1) {
            writeup_say(out, ", which %zu tests of the run show", cause->failures.count);
        }
    }
    writeup_fact(out, "Device:", sighting->device);
    if (shown) {
        writeup_fact(out, "Versions:", sighting->versions);
        writeup_fact(out, "Driver version in the run:", run->driver_version->text);
        writeup_fact(out, "CTS version:", run->cts_version->text);
    }
    writeup_fact(out, "Log:", sighting->log);
    if (sighting->excerpt) {
        writeup_block(out, sighting->excerpt);
    }
}

static void say_verdict(struct writeup *out, const struct reproduction *reproduction)
{
    const size_t *counts = reproduction->by_recurrence;
    size_t total = reproduction->results.count;
    writeup_begin(out, PASSAGE_PARAGRAPH);
    if (total == 0) {
        writeup_say(out, "Nothing to reproduce: no test that ran has failed.");
        return;
    }
    writeup_say(out, "Reproduced %zu of %zu",
                counts[RECURS_ALONE] + counts[RECURS_AFTER] + counts[RECURS_SOMETIMES], total);
    static const char *const words[RECURRENCE_COUNT] = {[RECURS_DIFFERENTLY] = "failed otherwise",
                                                        [RECURS_NEVER] = "passed",
                                                        [RECURS_UNKNOWN] = "got no verdict"};
    for (enum recurrence recurs = RECURS_DIFFERENTLY; recurs < RECURRENCE_COUNT; recurs++) {
        if (counts[recurs] > 0) {
            writeup_say(out, "; %zu %s", counts[recurs], words[recurs]);
        }
    }
    writeup_quote(out, ". The logs of all tries are in ", reproduction->trials.folder);
}

struct writeup reproduction_write_up(const struct reproduction *reproduction)
{
    struct writeup out = writeup_make("ctsdiff-reproduction");
    json_t *results = json_array();
    ARRAY_EACH(const struct reproduced, result, reproduction->results) {
        codec_append(results, result_as_json(result));
        say_result(&out, result, reproduction->trials.references.run);
    }
    say_verdict(&out, reproduction);
    codec_put(out.json, "results", results);
    codec_put_text(out.json, "logs", reproduction->trials.folder);
    return out;
}
