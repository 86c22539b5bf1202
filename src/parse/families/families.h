/* The messages that span lines. Each family is one file, and parse/messages/groups.c lists them. */
#ifndef CTSDIFF_PARSE_FAMILIES_FAMILIES_H
#define CTSDIFF_PARSE_FAMILIES_FAMILIES_H

#include "parse/messages/readers.h"

group_reader arg_info_read;
group_reader math_read_row;
group_reader math_read_error;
group_reader math_read_edge_type;
group_reader printf_read_call;
group_reader printf_read_random_call;
group_reader conversions_read_numbered;
group_reader conversions_read_built;
group_reader conversions_read_failed;
group_reader conversions_read_input;
group_reader conversions_read_passed;
group_reader conversions_read_skipped;
group_reader images_read_format;
group_reader images_read_failed_format;
group_reader images_read_section;
group_reader images_read_access;
group_reader images_read_column;
group_reader labelled_values_read_announcement;
group_reader dumps_read_source;
group_reader build_log_read;
group_reader dumps_read_quoted_source;
group_reader printf_read_failure;
group_reader oclgrind_read;
group_reader cuda_read;
group_reader compilers_read_stop;
group_reader compilers_read_whole;
group_reader compilers_read_symbol;
group_reader compilers_read_diagnostic;
group_reader continued_read;
group_reader labelled_values_read;

/* Opens a block that awaits "Expected:" and "Actual:" lines for `message`. */
void labelled_values_await(struct messages *messages, const struct message *message);

#endif
