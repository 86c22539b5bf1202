/* A user's rule files, as docs/rules.md describes them. */
#include "rules/rule_set.h"
#include "support/support.h"

#define LANE_RULE "%{subject} lane %{index}: hw=%{actual} golden=%{expected}\n"
#define ALU_LINE "alu lane 3: hw=0x10 golden=0x20\n"
#define SFU_LINE "sfu lane 4: hw=0x11 golden=0x21\n"

static const struct run *parse_with(struct span rules, const char *log)
{
    struct load_options options = load_options_default();
    g_autoptr(GError) error = NULL;
    const char *const paths[] = {write_bytes("rules.txt", rules), NULL};
    struct run *run = load_rules(&options, paths, &error)
                          ? load_run_from_memory(span_of(log), "out.log", &options, &error)
                          : NULL;
    load_rules_release(&options);
    ck_assert_msg(run != NULL, "%s", error->message);
    return keep(run, (GDestroyNotify)run_free);
}

static const char *records_of(const char *rules, const char *lines)
{
    return mismatches_of(parse_with(span_of(rules), log_of("if", lines, "FAILED")));
}

/* The rules, the lines, and "case|kind|subject|field|expected|actual". */
static const char *const readings[][3] = {
    {LANE_RULE, ALU_LINE, "|value|alu|alu lane #: hw=# golden=#|0x20|0x10"},
    {"hw=%{actual} golden=%{expected}", "x hw=1 golden=2 (try 3)\n",
     "|value||x hw=# golden=# (try #)|2|1"},
    {"hw=%{actual} golden=%{expected}", "hw=1 2 3 golden=1 2 4\n",
     "|value||hw=# golden=#|1 2 4|1 2 3"},
    {"is %{actual}, not %{expected}", "mode is low power, not full speed\n",
     "|value||mode is #, not #|full speed|low power"},
    {"HW = %{Actual} # ours", "hw=7\n", "|value||hw=#||7"},
    {"%{case}/%{field}: %{actual:n} for %{expected:n}", "tiled/bank 2: 1 for 0x1p+1\n",
     "tiled|value|tiled|bank 2|0x1p+1|1"},
    {"watchdog <bit|barked> on %{day}", "watchdog barked on Monday\n",
     "|error||watchdog barked on #||"},
    {"slot #%{index} 100%% %<full>", "slot #4 100% <full>\n", "|error||slot ##% <full>||"},
    {"%{t:t} x%{n:d} stuck\n#:set case %{t} times %{n}\n#:set field stuck", "int4 x2 stuck\n",
     "int4 times 2|error|int4 times 2|stuck||"},
    {"expected %{actual}, got %{expected}", "expected 1, got 2\n", "|value||expected #, got #|2|1"},
    {"%{a} %{b} %{c} %{d} %{e} %{f} %{actual} != %{expected}", "a b c d e f 1 != 2\n",
     "|value||# != #|2|1"},
    {"#:group noise\nshader cache", "ERROR: shader cache is cold\nERROR: real\n", "|error||real||"},
    {"%^stall\n#:unless benign", "stall is benign\none stall\nstall 3\n", "|error||stall #||"},
};

START_TEST(captures_fill_the_record)
{
    ck_assert_str_eq(records_of(readings[_i][0], readings[_i][1]),
                     text_of("if|%s\n", readings[_i][2]));
}
END_TEST

START_TEST(other_captures_are_details)
{
    const struct run *run = parse_with(span_of(LANE_RULE), log_of("if", ALU_LINE, "FAILED"));
    ck_assert_str_eq(test_named(run, "if")->mismatches.items->details->text, "index=3\n");
}
END_TEST

START_TEST(a_rule_s_case_leaves_the_suite_s_own_open)
{
    ck_assert_str_eq(
        records_of("unit %{case} hung", "Testing int4...\nERROR: one\nunit alu hung\nERROR: two\n"),
        "if|int4|error|int4|one||\nif|alu|error|alu|unit alu hung||\n"
        "if|int4|error|int4|two||\n");
}
END_TEST

START_TEST(a_passing_test_keeps_only_values_that_differ)
{
    const struct run *run =
        parse_with(span_of(LANE_RULE "all is well"),
                   log_of("if", "alu lane 1: hw=5 golden=5\nall is well\n" SFU_LINE, "passed"));
    ck_assert_str_eq(mismatches_of(run), "if||value|sfu|sfu lane #: hw=# golden=#|0x21|0x11\n");
    assert_contains(warnings_of(run), "if did not fail, yet it reports");
}
END_TEST

START_TEST(any_number_of_rules_is_read)
{
    g_autoptr(GString) rules = g_string_new(NULL);
    for (int index = 0; index < 3000; index++) {
        g_string_append_printf(rules, "unit_%d_of_ours gave %%{actual}\n", index);
    }
    assert_contains(records_of(rules->str, "unit_2999_of_ours gave 7\n"),
                    "|value||unit_2999_of_ours gave #||7");
}
END_TEST

static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};

START_TEST(files_read_alike_however_they_were_saved)
{
    const char *text = text_of("\uFEFF# caf\u00e9\r\n\r\n\t%s", replaced(LANE_RULE, "\n", " \r\n"));
    gsize length = 0;
    const char *bytes =
        keep(g_convert(text, -1, encodings[_i], "UTF-8", NULL, &length, NULL), g_free);
    const char *log = log_of("if", ALU_LINE, "FAILED");
    const struct run *run = parse_with((struct span){bytes, length}, log);
    const struct run *plain = parse_with(span_of(LANE_RULE), log);
    ck_assert_str_eq(mismatches_of(run), mismatches_of(plain));
    ck_assert_str_eq(run->rules->text, plain->rules->text);
}
END_TEST

static const char *const refusals[][2] = {
    {"hw=%{actual", "r.txt:2: '%{' is never closed"},
    {"<a|b hw=%{actual}", "r.txt:2: '<' is never closed"},
    {"<kernel> died", "r.txt:2: <kernel> is no choice"},
    {"<a|%d> x", "r.txt:2: a choice holds only plain text"},
    {"%{actual} and %{Actual}", "r.txt:2: %{Actual} is captured twice"},
    {"hw=%{}", "r.txt:2: '%{' must be followed by a name"},
    {"hw=%{actual:x}", "r.txt:2: the type of %{actual} must be"},
    {"hw=%08x", "r.txt:2: '%0' is unknown"},
    {"100%", "r.txt:2: '%' is unknown"},
    {"x %{actual}%{expected}", "r.txt:2: nothing says where one capture ends"},
    {"%{actual} %{expected}", "r.txt:2: it has no fixed text"},
    {"x%$ y", "r.txt:2: nothing can follow %$"},
    {"lane # %{index}", "r.txt:2: '#' starts a comment, yet a capture follows"},
    {"x %{a} %{b} %{c} %{d} %{e} %{f} %{g} %{h} %{i} %{j} %{k} %{l} %{m} %{n} %{o} %{p} %{q}",
     "r.txt:2: more than 16 captures"},
    {"#:sample x", "r.txt:2: #:sample must follow its template"},
    {"#:group value", "r.txt:2: the group must be message, noise or kernel-fault"},
    {"x\n#:smaple x", "r.txt:3: #:smaple is unknown"},
    {"x\n#:set case %{y}", "r.txt:3: the template has no capture %{y}"},
    {"hw=%{actual}\n#:sample sw=1", "r.txt:3: the sample does not match"},
    {"hw=%{actual}\r\n#:sample hw=1\r#:gives actual=2",
     "r.txt:4: the sample gives actual=1, not 2"},
};

START_TEST(a_bad_rule_is_refused_with_its_place_and_reason)
{
    struct rule_set set = {0};
    g_autoptr(GError) error = NULL;
    const char *text = text_of("# ours\n%s\n", refusals[_i][0]);
    ck_assert(!rule_set_add(&set, "r.txt", span_of(text), RULES_OF_USER, &error));
    rule_set_release(&set);
    assert_contains(error->message, refusals[_i][1]);
}
END_TEST

static void write_vendor_logs(void)
{
    write_file("old.log", log_of("if", ALU_LINE, "FAILED"));
    write_file("new.log", log_of("if", ALU_LINE SFU_LINE, "FAILED"));
}

START_TEST(a_driver_s_rules_apply_to_its_logs_and_cause_no_red_when_new)
{
    write_vendor_logs();
    ck_assert_int_eq(shell("ctsdiff baseline save acme@before old.log").status, 0);
    write_file("baselines/acme/rules.txt", LANE_RULE);
    ck_assert_int_eq(shell("ctsdiff diff acme@before old.log --fail-on worse,changed").status, 0);
    ck_assert_int_eq(shell("ctsdiff baseline save acme@after old.log").status, 0);
    assert_contains(shell("ctsdiff diff acme@after new.log --format list").out, "\tworse\t");
    assert_contains(shell("ctsdiff diff baselines/acme/after.jsonl new.log --format list").out,
                    "\tworse\t");
    ck_assert_str_eq(shell("ctsdiff diff old.log acme@after --format list").out, "");
    ck_assert_int_eq(shell("ctsdiff diff acme@after new.log --rules /dev/null").status, 0);
}
END_TEST

START_TEST(a_new_rule_hides_no_line_that_the_built_in_rules_read)
{
    const char *rule = "%{subject} failed! (%{actual} from\n";
    write_file("old.log", log_of("if", "ERROR: one\n", "FAILED"));
    write_file("new.log",
               log_of("if",
                      "ERROR: one\nERROR: clFinish failed! (CL_OUT_OF_RESOURCES from a.c:1)\n",
                      "FAILED"));
    ck_assert_int_eq(shell("ctsdiff baseline save acme@old old.log").status, 0);
    ck_assert_int_eq(shell("ctsdiff baseline save acme@new new.log").status, 0);
    write_file("baselines/acme/rules.txt", rule);
    ck_assert_int_eq(shell("ctsdiff diff acme@old new.log").status, 1);
    ck_assert_int_eq(shell("ctsdiff diff acme@new new.log").status, 0);
}
END_TEST

START_TEST(rule_files_are_read_once_and_never_overwritten)
{
    write_vendor_logs();
    write_file("none.txt", "# nothing yet\n");
    write_file("lane.txt", LANE_RULE);
    assert_contains(shell("cat lane.txt | ctsdiff diff old.log new.log --rules none.txt "
                          "--rules /dev/stdin --format list")
                        .out,
                    "\tworse\t");
    ck_assert_int_eq(shell("ctsdiff parse old.log --rules lane.txt -o lane.txt").status, 2);
    ck_assert_str_eq(read_file(scratch_path("lane.txt")), LANE_RULE);
    assert_contains(shell("ctsdiff parse old.log --rules gone.txt").err, "gone.txt: No such file");
}
END_TEST

void user_rules_tests(TCase *tests)
{
    ADD_LOOP(tests, captures_fill_the_record, readings);
    tcase_add_test(tests, other_captures_are_details);
    tcase_add_test(tests, a_rule_s_case_leaves_the_suite_s_own_open);
    tcase_add_test(tests, a_passing_test_keeps_only_values_that_differ);
    tcase_add_test(tests, any_number_of_rules_is_read);
    ADD_LOOP(tests, files_read_alike_however_they_were_saved, encodings);
    ADD_LOOP(tests, a_bad_rule_is_refused_with_its_place_and_reason, refusals);
    tcase_add_test(tests, a_driver_s_rules_apply_to_its_logs_and_cause_no_red_when_new);
    tcase_add_test(tests, a_new_rule_hides_no_line_that_the_built_in_rules_read);
    tcase_add_test(tests, rule_files_are_read_once_and_never_overwritten);
}
