/* Rule files. Whatever loads is then tried on the file's own lines, with and without the scan. */
#include "fuzz/fuzz.h"
#include "rules/rule_set.h"
#include "rules/scanner.h"

static void check_line(const struct rule_group *group, const struct scanner *scanner,
                       struct candidates *candidates, struct span line)
{
    g_autoptr(GString) room = g_string_new(NULL);
    candidates_take(candidates, line);
    for (size_t index = 0; index < group->rules.count; index++) {
        const struct rule *rule = group->rules.items[index];
        struct hit hit;
        bool matches = rule_match(rule, line, &hit);
        if (!matches) {
            continue;
        }
        g_assert(candidates_next(candidates, index, index + 1) == index);
        g_assert(candidates_try(candidates, index, &hit));
        g_assert(scanner_finds_match(scanner, line, SIZE_MAX));
        for (size_t capture = 0; capture < rule->capture_count; capture++) {
            struct span text = hit.match.captures[capture];
            g_assert(text.data >= line.data && span_end(text) <= span_end(line));
        }
        ARRAY_EACH(const struct rule_setting, setting, rule->settings) {
            (void)hit_value(&hit, setting->name, room);
        }
    }
}

static void check_group(const struct rule_group *group, struct span text)
{
    struct scanner *scanner =
        scanner_new((const struct rule *const *)group->rules.items, group->rules.count);
    struct candidates candidates;
    candidates_init(&candidates, scanner);
    while (text.length > 0) {
        struct span line;
        (void)span_split(text, "\n", &line, &text);
        (void)span_strip_prefix(&line, "#:sample");
        check_line(group, scanner, &candidates, span_trim(line));
    }
    candidates_release(&candidates);
    scanner_free(scanner);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct span text = {(const char *)data, size};
    for (enum rule_origin origin = RULES_BUILT_IN; origin <= RULES_OF_USER; origin++) {
        struct rule_set set = {0};
        g_autoptr(GError) error = NULL;
        bool whole = rule_set_add(&set, "rules.txt", text, origin, &error);
        g_assert(whole ? !error : g_str_has_prefix(error->message, "rules.txt:"));
        ARRAY_EACH(const struct rule_group, group, set.groups) {
            check_group(group, text);
        }
        rule_set_release(&set);
    }
    return 0;
}
