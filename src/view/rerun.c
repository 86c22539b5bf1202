#include "view/rerun.h"

#include "base/template.h"
#include "model/args.h"
#include "rules/catalogue.h"
#include "view/groups.h"
#include "view/notes.h"
#include "view/words.h"

enum {
    MOST_CONVERSIONS = 12, /* beyond these, running the whole suite is simpler */
};

#define COMMENT_ROOM strlen("  # and 1000 more")
#define ELSEWHERE_ROOM strlen("  # and 1000 in other suites")

/* The tests of one suite on one device. */
struct rerun_command {
    const struct test *first;
    enum suite_selects selects;
    GPtrArray *names;
    bool whole_suite;
};

static void append_word(GString *out, const char *word)
{
    words_shell(g_string_append_c(out, ' '), word);
}

static bool names_tests(const struct rerun_command *command)
{
    return !command->whole_suite && command->names->len > 0 && command->selects != SELECTS_NOTHING;
}

/* A log reveals arguments in the order in which it prints them, but these must come last. */
static void put_in_order(GPtrArray *words)
{
    guint position = 0;
    for (guint index = 0; index < words->len; index++) {
        struct span word = span_of(words->pdata[index]);
        bool is_value = index > 0 && *(const char *)words->pdata[index - 1] == '-' &&
                        args_takes_value(span_of(words->pdata[index - 1]), word);
        if (span_digits(word).length == word.length && !is_value) {
            g_ptr_array_add(words, g_ptr_array_steal_index(words, index));
            break;
        }
    }
    if (g_ptr_array_find_with_equal_func(words, "randomize", g_str_equal, &position)) {
        g_ptr_array_add(words, g_ptr_array_steal_index(words, position));
    }
}

/* Conversions that the command names replace those that the run named. */
static GPtrArray *arguments_of(const struct rerun_command *command)
{
    const struct execution *execution = command->first->execution;
    bool names_conversions = command->selects == SELECTS_CASES && names_tests(command);
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    struct span rest =
        atom_span(execution->args_known ? execution->given_args : execution->revealed_args);
    bool wimpy = false;
    for (struct span word; span_next_token(&rest, &word);) {
        if (!names_conversions || !g_ascii_islower(*word.data) || !span_contains(word, "_")) {
            g_ptr_array_add(words, span_dup(word));
        }
        wimpy = wimpy || span_is(word, "-w") || span_is(word, "--wimpy");
    }
    if (!execution->args_known) {
        put_in_order(words);
        if (execution->wimpy && !wimpy) {
            g_ptr_array_insert(words, 0, g_strdup("-w"));
        }
    }
    return words;
}

/* Suites with a parser of their own refuse the device as an argument, but all read these. */
static void append_environment(GString *out, const struct test_origin *origin, const char *ending)
{
    g_autofree char *type = g_ascii_strdown(origin->device_type->text, -1);
    g_autofree char *given = g_ascii_strdown(ending, -1);
    if (span_is_one_of(span_of(type), "cpu gpu accelerator") && !strstr(given, type)) {
        g_string_append_printf(out, " CL_DEVICE_TYPE=%s", type);
    }
    struct match match;
    if (!template_match(atom_span(origin->device_index), "%d.%d", &match)) {
        return;
    }
    if (!span_is(match.captures[0], "0") && !strstr(given, " pid")) {
        g_string_append_printf(out, " CL_PLATFORM_INDEX=%.*s", SPAN_ARGS(match.captures[0]));
    }
    if (!span_is(match.captures[1], "0") && !strstr(given, " id")) {
        g_string_append_printf(out, " CL_DEVICE_INDEX=%.*s", SPAN_ARGS(match.captures[1]));
    }
}

/*
 * What stands before and after the names of tests. Each word has a space before it. The names go
 * first, since the harness and some suites read their other arguments only at the end.
 */
static void frame_of(const struct rerun_command *command, GString *opening, GString *ending)
{
    const struct test *test = command->first;
    g_autoptr(GPtrArray) words = arguments_of(command);
    for (guint index = 0; index < words->len; index++) {
        append_word(ending, words->pdata[index]);
    }
    append_environment(opening, test->origin, ending->str);
    g_autofree char *program = g_strconcat("./test_", test->execution->suite->text, NULL);
    append_word(opening, program);
}

/* The conversions suite is one test, but takes cases as arguments: int_sat_rte_float. */
static void add_conversion(struct rerun_command *command, const struct test_case *test_case)
{
    struct match match;
    if (!test_case || !status_is_failing(test_case->status) ||
        !template_match(atom_span(test_case->name), "convert_%w( %w )", &match)) {
        return;
    }
    struct span destination = span_take(match.captures[0], span_find(match.captures[0], "_"));
    struct span modifiers = span_drop(match.captures[0], destination.length);
    struct span source = match.captures[1];
    (void)span_strip_suffix(&destination, "n");
    (void)span_strip_suffix(&source, "n");
    g_ptr_array_add(command->names, g_strdup_printf("%.*s%.*s_%.*s", SPAN_ARGS(destination),
                                                    SPAN_ARGS(modifiers), SPAN_ARGS(source)));
}

static void add_entry(struct rerun_command *command, const struct entry *entry)
{
    const struct atom *name = entry->test->name;
    if (command->selects != SELECTS_CASES || test_is_suite(entry->test)) {
        command->whole_suite = command->whole_suite || *name->text == '(';
        g_ptr_array_add(command->names, g_strdup(name->text));
        return;
    }
    if (entry->comparison && entry->comparison->change != CHANGE_NONE) {
        ARRAY_EACH(const struct case_change, change, entry->comparison->cases) {
            add_conversion(command, change->new_case);
        }
    } else {
        ARRAY_EACH(const struct test_case, test_case, entry->test->cases) {
            add_conversion(command, test_case);
        }
    }
    command->whole_suite = command->whole_suite || command->names->len > MOST_CONVERSIONS;
}

/* A comment that would be cut at the edge is left out. */
static void append_left_out(GString *line, size_t more, size_t elsewhere, size_t longest)
{
    size_t start = line->len;
    if (more > 0) {
        g_string_append_printf(line, "  # and %zu more", more);
    }
    if (elsewhere > 0) {
        g_string_append_printf(line, "%s %zu in other suites", more > 0 ? "," : "  # and",
                               elsewhere);
    }
    g_string_truncate(line, line->len > longest ? start : line->len);
}

static void add_lines(GPtrArray *lines, struct entry_list entries, size_t elsewhere, size_t longest,
                      bool whole)
{
    const struct test *test = entries.items[0]->test;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    struct rerun_command command = {
        test, catalogue_usage(atom_span(test->execution->suite)).selects, names, false};
    ARRAY_EACH(const struct entry *const, entry, entries) {
        add_entry(&command, *entry);
    }
    g_autoptr(GString) opening = g_string_new(NULL);
    g_autoptr(GString) ending = g_string_new(NULL);
    frame_of(&command, opening, ending);
    size_t count = names_tests(&command) ? names->len : 0;
    size_t next = 0;
    do {
        GString *line = g_string_new(opening->str + 1);
        for (size_t first = next; next < count; next++) {
            size_t before = line->len;
            append_word(line, names->pdata[next]);
            size_t comment = (whole || next + 1 == count ? 0 : COMMENT_ROOM) +
                             (elsewhere > 0 ? ELSEWHERE_ROOM : 0);
            if (next > first && line->len + ending->len + comment > longest) {
                g_string_truncate(line, before);
                break;
            }
        }
        g_string_append(line, ending->str);
        if (!whole) {
            append_left_out(line, count - next, elsewhere, longest);
        }
        g_ptr_array_add(lines, g_string_free(line, FALSE));
    } while (whole && next < count);
}

static bool has_executable(const struct entry *entry)
{
    return !span_is_one_of(atom_span(entry->test->execution->suite),
                           SUITE_TOOLCHAIN " " SUITE_UNKNOWN " ctest");
}

const char *rerun_of_entries(const struct view *view, struct entry_list entries, size_t elsewhere,
                             size_t longest)
{
    if (!has_executable(entries.items[0])) {
        return "";
    }
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    add_lines(lines, entries, elsewhere, longest, false);
    return pool_intern_text(view->pool, lines->pdata[0])->text;
}

/* What a crash kept from running did not regress itself; the crash is what to rerun. */
static void add_if_wanted(struct entry_groups *suites, const struct view *view,
                          const struct entry *entry)
{
    const struct comparison *comparison = entry->comparison;
    bool wanted = comparison ? comparison->gates && !comparison_is_improvement(comparison) &&
                                   !comparison->blocker
                             : entry_is_untriaged(entry);
    if (wanted && has_executable(entry)) {
        /* By name, since a lost test belongs to an execution of the old run. */
        entry_groups_add(suites, entry_suite_name(view, entry), entry);
    }
}

GPtrArray *rerun_of_view(const struct view *view, size_t longest, bool whole)
{
    g_autoptr(GHashTable) examples = g_hash_table_new(NULL, NULL);
    struct entry_groups suites = {0};
    /* Each cause's example comes first, so that a shortened list still reproduces the most. */
    ARRAY_EACH(const struct shown_cause, cause, view->causes) {
        if (g_hash_table_add(examples, (gpointer)cause->entries.items[0])) {
            add_if_wanted(&suites, view, cause->entries.items[0]);
        }
    }
    ARRAY_EACH(const struct entry, entry, view->entries) {
        if (!g_hash_table_contains(examples, entry)) {
            add_if_wanted(&suites, view, entry);
        }
    }
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    ARRAY_EACH(const struct entry_group, suite, suites) {
        add_lines(lines, suite->entries, 0, longest, whole);
    }
    entry_groups_release(&suites);
    return lines;
}
