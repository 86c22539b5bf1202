/* Lines of the kernel's log among a test's own. */
#include "parse/messages/groups.h"
#include "support/support.h"

#define PAGE_FAULT(address) "panfrost 1800000.gpu: Unhandled Page fault in AS0 at VA " address "\n"
#define RECORD(field) "if||diagnostic|Linux kernel|" field "||\n"

static const char *const stamps[] = {
    "",
    "[  812.204117] ",
    "[81234.204117][  T123] ",
    "<3>[  812.204117] ",
    "[Wed Mar  4 05:06:07 2026] ",
    "2026-03-04T05:06:07,123456+00:00 ",
    "Mar 04 05:06:07 board-2 kernel: ",
    "2026-03-04T05:06:07+0000 board-2 kernel: ",
    "3,1204,812204117,-;",
};

START_TEST(a_fault_is_one_record_whatever_its_time_stamp)
{
    const char *lines = replaced(
        "@amdgpu 0000:03:00.0: amdgpu: [gfxhub] page fault (src_id:0 ring:24 vmid:8 pasid:7)\n"
        "@amdgpu 0000:03:00.0: amdgpu:  in process test_basic pid 8 thread test_basic pid 8\n"
        "@amdgpu 0000:03:00.0: amdgpu: \t MAPPING_ERROR: 0x1\n",
        "@", stamps[_i]);
    const struct run *run = parse_text(log_of("if", lines, "FAILED"));
    ck_assert_str_eq(mismatches_of(run), RECORD("GPU page fault"));
    ck_assert_uint_eq(test_named(run, "if")->unread, 0);
}
END_TEST

START_TEST(a_test_that_passes_keeps_its_fault)
{
    const struct run *run = parse_text(log_of("if", PAGE_FAULT("0x3A00000"), "passed"));
    ck_assert_str_eq(mismatches_of(run), RECORD("GPU page fault"));
    assert_contains(test_named(run, "if")->mismatches.items->details->text, "source=kernel\n");
}
END_TEST

static const char *const surroundings[][2] = {
    {"Testing int4...\n", ""},
    {"Original source is: ------------\nkernel void k()\n", "{}\n"},
    {"Build log for device \"G1\" is: ------------\n", "----------\n"},
};

START_TEST(a_fault_belongs_to_no_case_and_no_longer_message)
{
    const char *lines =
        text_of("%s" PAGE_FAULT("0x10") "%s", surroundings[_i][0], surroundings[_i][1]);
    ck_assert_str_eq(mismatches_of(parse_text(log_of("if", lines, "FAILED"))),
                     RECORD("GPU page fault"));
}
END_TEST

START_TEST(a_later_line_does_not_give_a_fault_its_case)
{
    assert_contains(mismatches_of(parse_text(
                        log_of("if", PAGE_FAULT("0x10") "Vector int4 FAILED\n", "FAILED"))),
                    RECORD("GPU page fault"));
}
END_TEST

START_TEST(it_does_not_matter_when_the_kernel_s_line_arrives)
{
    const char *own = "ERROR: Unable to run! (CL_DEVICE_NOT_FOUND from a.cpp:1)\n";
    write_file("a.log", log_of("if", text_of(PAGE_FAULT("0x10") "%s", own), "FAILED"));
    write_file("b.log", log_of("if", text_of("%s" PAGE_FAULT("0x10"), own), "FAILED"));
    ck_assert_int_eq(shell("ctsdiff diff a.log b.log").status, 0);
}
END_TEST

START_TEST(another_address_is_no_news_and_another_fault_is)
{
    write_file("a.log", log_of("if", "[ 1.5] " PAGE_FAULT("0x3A00000"), "FAILED"));
    write_file("b.log", log_of("if", "[ 9.1] " PAGE_FAULT("0xFFE0") PAGE_FAULT("0x0"), "FAILED"));
    write_file("c.log", log_of("if", "panthor fb000000.gpu: [drm] job timeout\n", "FAILED"));
    ck_assert_int_eq(shell("ctsdiff diff a.log b.log").status, 0);
    ck_assert_int_eq(shell("ctsdiff diff a.log c.log").status, 1);
}
END_TEST

START_TEST(a_user_s_rules_add_faults_and_silence_them)
{
    const char *text = "#:group kernel-fault\nunit %{unit} wedged\n#:group noise\nat VA 0x0%$\n";
    struct rule_set set = {0};
    ck_assert(rule_set_add(&set, "rules.txt", span_of(text), RULES_OF_USER, NULL));
    struct message_rules *rules = message_rules_new(&set);
    ck_assert(message_rules_see_kernel_fault(rules, span_of("[ 1.5] acme: unit alu wedged")));
    ck_assert(message_rules_see_kernel_fault(rules, span_trim(span_of(PAGE_FAULT("0x10")))));
    ck_assert(
        !message_rules_see_kernel_fault(rules, span_of("Unhandled Page fault in AS0 at VA 0x0")));
    ck_assert(!message_rules_see_kernel_fault(rules, span_of("usb 1-1: device not accepting")));
    message_rules_free(rules);
    rule_set_release(&set);

    write_file("rules.txt", text);
    write_file("a.log",
               log_of("if", "Mar 04 05:06:07 b kernel: acme: unit alu wedged\n", "passed"));
    assert_contains(shell("ctsdiff parse a.log --rules rules.txt --format json").out,
                    "\"field\": \"unit # wedged\"");
}
END_TEST

void kernel_faults_tests(TCase *tests)
{
    ADD_LOOP(tests, a_fault_is_one_record_whatever_its_time_stamp, stamps);
    tcase_add_test(tests, a_test_that_passes_keeps_its_fault);
    ADD_LOOP(tests, a_fault_belongs_to_no_case_and_no_longer_message, surroundings);
    tcase_add_test(tests, a_later_line_does_not_give_a_fault_its_case);
    tcase_add_test(tests, it_does_not_matter_when_the_kernel_s_line_arrives);
    tcase_add_test(tests, another_address_is_no_news_and_another_fault_is);
    tcase_add_test(tests, a_user_s_rules_add_faults_and_silence_them);
}
