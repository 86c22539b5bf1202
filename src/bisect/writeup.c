/* Words a bisection: the commits first, those that broke most at the top, then what is left. */
#include "bisect/bisect.h"

enum {
    MOST_NAMES = 8, /* in one list */
    MOST_CAUSES = 5,
};

/* Searches that have something in common. */
struct search_group {
    char *key;
    ARRAY(const struct search *) searches;
    GPtrArray *tests; /* their names, each once */
};

struct search_groups {
    ARRAY(struct search_group) list;
};

static void add_to_group(struct search_groups *groups, const char *key, const struct search *search)
{
    struct search_group *found = NULL;
    ARRAY_EACH(struct search_group, group, groups->list) {
        found = strcmp(group->key, key) == 0 ? group : found;
    }
    if (!found) {
        found =
            ARRAY_PUSH(groups->list,
                       ((struct search_group){.key = g_strdup(key), .tests = g_ptr_array_new()}));
    }
    /* The searches of one test stand together. */
    if (found->searches.count == 0 ||
        (*ARRAY_LAST(found->searches))->target.test != search->target.test) {
        g_ptr_array_add(found->tests, search->target.name);
    }
    (void)ARRAY_PUSH(found->searches, search);
}

static int by_size(const void *left, const void *right)
{
    const struct search_group *a = left;
    const struct search_group *b = right;
    int order = ORDER(b->tests->len, a->tests->len);
    return order ? order : ORDER(a->searches.items[0], b->searches.items[0]);
}

static void groups_release(struct search_groups *groups)
{
    ARRAY_EACH(struct search_group, group, groups->list) {
        g_free(group->key);
        ARRAY_RELEASE(group->searches);
        g_ptr_array_unref(group->tests);
    }
    ARRAY_RELEASE(groups->list);
}

/* NULL for a test without evidence, or one that does not fail. */
static const struct cause *explained_cause(const struct search *search)
{
    const struct symptom *symptom = search->target.symptom;
    return symptom && symptom->cause->explained ? symptom->cause : NULL;
}

static struct search_groups group_by_cause(const struct search_group *culprit)
{
    struct search_groups groups = {0};
    ARRAY_EACH(const struct search *const, search, culprit->searches) {
        const char *without = (*search)->target.symptom ? "" : "lost";
        add_to_group(&groups, explained_cause(*search) ? explained_cause(*search)->id : without,
                     *search);
    }
    ARRAY_SORT(groups.list, by_size);
    return groups;
}

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static void say_tests(struct writeup *out, const GPtrArray *tests, bool all)
{
    guint shown = all || tests->len <= MOST_NAMES + 1 ? tests->len : MOST_NAMES;
    writeup_begin(out, PASSAGE_SUBPOINT);
    for (guint index = 0; index < shown; index++) {
        writeup_quote(out, index > 0 ? ", " : "", tests->pdata[index]);
    }
    if (shown < tests->len) {
        writeup_say(out, " and %u more", tests->len - shown);
    }
}

static void say_commit(struct writeup *out, const char *before, const struct commit *commit)
{
    writeup_say(out, "%s%s", before, commit->short_hash); /* unquoted, so that sites link to it */
    writeup_quote(out, " ", commit->subject);
}

static void say_causes(struct writeup *out, const struct search_group *culprit, bool all)
{
    struct search_groups causes = group_by_cause(culprit);
    ARRAY_EACH(const struct search_group, group, causes.list) {
        size_t left = (size_t)(ARRAY_LAST(causes.list) - group) + 1;
        const struct cause *cause = explained_cause(group->searches.items[0]);
        writeup_begin(out, PASSAGE_POINT);
        if (!all && group - causes.list.items == MOST_CAUSES && left > 1) {
            writeup_say(out, "and %zu more causes; --all shows them", left);
            break;
        }
        writeup_say(out, "%u test%s", group->tests->len, plural(group->tests->len));
        if (cause) {
            writeup_quote(out, ": ", cause->title);
            writeup_quote(out, ", cause ", cause->id);
        } else {
            writeup_say(out, *group->key ? " skipped, short of cases, or passing with a new fault"
                                         : " without evidence");
        }
        say_tests(out, group->tests, all);
    }
    groups_release(&causes);
}

static void say_change(struct writeup *out, const struct bisection *bisection,
                       const struct search *search)
{
    if (search->changed_at) {
        say_commit(out, "; the run's fault came with ",
                   bisection_commit(bisection, search->changed_at));
    }
}

/* The tests that failed otherwise at first, by the commit that brought the run's fault. */
static void say_other_faults(struct writeup *out, const struct bisection *bisection,
                             const struct search_group *culprit, bool all)
{
    struct search_groups changes = {0};
    ARRAY_EACH(const struct search *const, search, culprit->searches) {
        if ((*search)->other_fault) {
            add_to_group(&changes, (*search)->changed_at ? (*search)->changed_at : "", *search);
        }
    }
    ARRAY_EACH(const struct search_group, group, changes.list) {
        writeup_begin(out, PASSAGE_POINT);
        writeup_quote(out, "At this commit the fault is another, such as ",
                      group->searches.items[0]->other_fault);
        say_change(out, bisection, group->searches.items[0]);
        say_tests(out, group->tests, all);
    }
    groups_release(&changes);
}

/* The command that is quickest to try by hand: not a flake's, and with the fewest earlier tests. */
static const struct search *handiest_of(const struct search_group *group)
{
    const struct search *best = group->searches.items[0];
    ARRAY_EACH(const struct search *const, each, group->searches) {
        const struct search *search = *each;
        int order = ORDER(search->passes_needed, best->passes_needed);
        order = order ? order : ORDER(search->smallest.needs->len, best->smallest.needs->len);
        order = order ? order : ORDER(!explained_cause(search), !explained_cause(best));
        best = order < 0 ? search : best;
    }
    return best;
}

static void say_culprit(struct writeup *out, const struct bisection *bisection,
                        const struct search_group *culprit, bool all)
{
    const struct commit *commit = bisection_commit(bisection, culprit->key);
    writeup_begin(out, PASSAGE_HEADING);
    say_commit(out, "", commit);
    writeup_begin(out, PASSAGE_POINT);
    writeup_say(out, "Broke %u test%s", culprit->tests->len, plural(culprit->tests->len));
    writeup_quote(out, ". By ", commit->author);
    writeup_quote(out, ", ", commit->date);
    say_causes(out, culprit, all);
    say_other_faults(out, bisection, culprit, all);
    const struct search *example = handiest_of(culprit);
    writeup_begin(out, PASSAGE_POINT);
    target_say_command(
        out, example->passes_needed > 1 ? "To see it, in some tries, in " : "To see it, in ",
        &example->target, smallest_variation(&example->smallest));
}

static json_t *search_as_json(const struct search *search)
{
    const struct symptom *symptom = search->target.symptom;
    json_t *object = json_object();
    codec_put_text(object, "test", search->target.name);
    codec_put_text(object, "cause", symptom ? symptom->cause->id : NULL);
    codec_put_text(object, "fault_changed_at", search->changed_at);
    if (search->end == SEARCH_BLAMED) {
        g_autofree char *command =
            target_command(&search->target, smallest_variation(&search->smallest));
        codec_put_text(object, "other_fault", search->other_fault);
        codec_put(object, "flaky", json_boolean(search->passes_needed > 1));
        codec_put_text(object, "command", command);
        return object;
    }
    g_autofree char *why = g_strjoin(" ", search->why, search->why_quote, NULL);
    json_t *range = search->end == SEARCH_RANGE ? codec_texts(search->suspects) : json_array();
    if (search->untried_parent) {
        codec_append(range, codec_text(search->untried_parent));
    }
    codec_put_text(object, "why", why);
    codec_put(object, "range", range);
    return object;
}

static json_t *culprit_as_json(const struct commit *commit, const struct search_group *culprit)
{
    json_t *object = json_object();
    codec_put_text(object, "commit", commit->hash);
    codec_put_text(object, "subject", commit->subject);
    codec_put_text(object, "author", commit->author);
    codec_put_text(object, "date", commit->date);
    codec_put(object, "tests", codec_texts(culprit->tests));
    struct search_groups groups = group_by_cause(culprit);
    json_t *causes = json_array();
    ARRAY_EACH(const struct search_group, group, groups.list) {
        if (explained_cause(group->searches.items[0])) {
            codec_append(causes, codec_text(group->key));
        }
    }
    groups_release(&groups);
    json_t *searches = json_array();
    ARRAY_EACH(const struct search *const, search, culprit->searches) {
        codec_append(searches, search_as_json(*search));
    }
    codec_put(object, "causes", causes);
    codec_put(object, "searches", searches);
    return object;
}

static void say_range(struct writeup *out, const struct bisection *bisection,
                      const struct search_group *range, bool all)
{
    const struct search *search = range->searches.items[0];
    guint count = search->suspects->len + (search->untried_parent != NULL);
    writeup_begin(out, PASSAGE_HEADING);
    writeup_say(out, "One of %u commits", count);
    say_commit(out, ", up to ", bisection_commit(bisection, search->bad));
    writeup_begin(out, PASSAGE_POINT);
    writeup_say(out, "Broke %u test%s", range->tests->len, plural(range->tests->len));
    say_causes(out, range, all);
    writeup_begin(out, PASSAGE_POINT);
    writeup_quote(out, "The older ones could not be tried, for example since ", search->why_quote);
    for (guint index = 0; search->suspects->len <= MOST_SUSPECTS_READ && index < count; index++) {
        const char *hash =
            index < search->suspects->len ? search->suspects->pdata[index] : search->untried_parent;
        if (hash != search->bad) {
            writeup_begin(out, PASSAGE_SUBPOINT);
            say_commit(out, "", bisection_commit(bisection, hash));
        }
    }
}

static void say_unresolved(struct writeup *out, const struct bisection *bisection,
                           const struct search_groups *reasons, bool all)
{
    if (reasons->list.count > 0) {
        writeup_begin(out, PASSAGE_HEADING);
        writeup_say(out, "No commit is blamed");
    }
    ARRAY_EACH(const struct search_group, group, reasons->list) {
        const struct search *search = group->searches.items[0];
        writeup_begin(out, PASSAGE_POINT);
        writeup_say(out, "%u test%s: %s", group->tests->len, plural(group->tests->len),
                    search->why);
        if (search->why_quote) {
            writeup_quote(out, " ", search->why_quote);
        }
        say_change(out, bisection, search);
        say_tests(out, group->tests, all);
    }
}

static void say_verdict(struct writeup *out, const struct bisection *bisection, size_t culprits)
{
    size_t tests = 0;
    size_t open = 0;
    const struct test *counted = NULL;
    const struct test *counted_open = NULL;
    ARRAY_EACH(const struct search, search, bisection->searches.list) {
        tests += search->target.test != counted;
        counted = search->target.test;
        if (search->end != SEARCH_BLAMED && counted != counted_open) {
            counted_open = counted;
            open++;
        }
    }
    for (guint index = 0; index < bisection->warnings->len; index++) {
        writeup_begin(out, PASSAGE_PARAGRAPH);
        writeup_quote(out, "Warning: ", bisection->warnings->pdata[index]);
    }
    writeup_begin(out, PASSAGE_PARAGRAPH);
    if (tests == 0) {
        writeup_say(out, "Nothing to bisect: no test that ran has regressed.");
        return;
    }
    writeup_say(out, "Traced %zu of %zu regression%s to %zu commit%s in %s..%s, with %u build%s",
                tests - open, tests, plural(tests), culprits, plural(culprits),
                bisection_commit(bisection, bisection->good)->short_hash,
                bisection_commit(bisection, bisection->bad)->short_hash, bisection->builder.builds,
                plural(bisection->builder.builds));
    writeup_quote(out, ". The logs are in ", bisection->folder);
}

struct writeup bisection_write_up(const struct bisection *bisection, bool all)
{
    struct writeup out = writeup_make("ctsdiff-bisection");
    struct search_groups by_end[SEARCH_GAVE_UP + 1] = {0};
    json_t *commits = json_array();
    json_t *unresolved = json_array();
    ARRAY_EACH(const struct search, search, bisection->searches.list) {
        g_autofree char *reason = g_strdup_printf("%s %s %s", search->why ? search->why : "",
                                                  search->why_quote ? search->why_quote : "",
                                                  search->changed_at ? search->changed_at : "");
        g_autofree char *range = g_strdup_printf("%s %u", search->bad, search->suspects->len);
        const char *keys[] = {
            [SEARCH_BLAMED] = search->bad, [SEARCH_RANGE] = range, [SEARCH_GAVE_UP] = reason};
        add_to_group(&by_end[search->end], keys[search->end], search);
        if (search->end != SEARCH_BLAMED) {
            codec_append(unresolved, search_as_json(search));
        }
    }
    TABLE_EACH(struct search_groups, groups, by_end) {
        ARRAY_SORT(groups->list, by_size);
    }
    ARRAY_EACH(const struct search_group, culprit, by_end[SEARCH_BLAMED].list) {
        codec_append(commits, culprit_as_json(bisection_commit(bisection, culprit->key), culprit));
        say_culprit(&out, bisection, culprit, all);
    }
    ARRAY_EACH(const struct search_group, range, by_end[SEARCH_RANGE].list) {
        say_range(&out, bisection, range, all);
    }
    say_unresolved(&out, bisection, &by_end[SEARCH_GAVE_UP], all);
    say_verdict(&out, bisection, by_end[SEARCH_BLAMED].list.count);
    TABLE_EACH(struct search_groups, groups, by_end) {
        groups_release(groups);
    }
    codec_put_text(out.json, "good", bisection->good);
    codec_put_text(out.json, "bad", bisection->bad);
    codec_put_count(out.json, "builds", bisection->builder.builds);
    codec_put(out.json, "commits", commits);
    codec_put(out.json, "unresolved", unresolved);
    codec_put_text(out.json, "logs", bisection->folder);
    codec_put(out.json, "warnings", codec_texts(bisection->warnings));
    return out;
}
