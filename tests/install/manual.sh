#!/bin/bash
# Keeps the man pages in step with the program, and the other pages with their examples.
# shellcheck source=tests/install/common.sh
. tests/install/common.sh

for page in ctsdiff.1 ctsdiff-formats.5; do
    MANWIDTH=80 man --warnings=w -l "$root/docs/man/$page" >/dev/null 2>warnings
    [[ ! -s warnings ]] || fail "$page: $(cat warnings)"
    MANWIDTH=1000 LC_ALL=C man -l "$root/docs/man/$page" >"$page"
done

# section PAGE HEADING
section() {
    sed -n "/^$2\$/,/^[A-Z]/p" "$1"
}

same 'the list of commands in these tests' \
    "$(ctsdiff --help | sed -En '/^Usage/,/^$/s/^  ctsdiff ([a-z ]*[a-z]) .*/\1/p')" \
    "$(printf '%s\n' "${commands[@]}")"
same 'the list of commands in ctsdiff(1)' "$(printf '%s\n' "${commands[@]}")" \
    "$(section ctsdiff.1 SYNOPSIS | sed -En 's/^ +ctsdiff ([a-z ]*[a-z]) .*/\1/p')"
same 'the list of options in ctsdiff(1)' \
    "$({ for command in "${commands[@]}"; do options_of "$command"; done; echo --version; } | sort -u)" \
    "$(section ctsdiff.1 OPTIONS | sed -En 's/^ +(-., )?(--[a-z-]+).*/\2/p' | sort)"
same 'the list of changes in ctsdiff(1)' "$(changes | grep -vx none)" \
    "$(section ctsdiff.1 CHANGES | sed -En 's/^ +([a-z-]+) .*/\1/p' | sort)"
same 'the list of reports in ctsdiff-formats(5)' "$(formats_of diff)" \
    "$(section ctsdiff-formats.5 REPORTS | sed -En 's/^   ([a-z]+)$/\1/p' | sort)"

# has_columns TITLE ARGUMENT...
has_columns() {
    same "the CSV table '$1' in ctsdiff-formats(5)" \
        "$(ctsdiff "${@:2}" --format csv 2>/dev/null | sed -n '1s/\r//p')" \
        "$(grep -A1 -x " *$1" ctsdiff-formats.5 | sed -n '2s/ //gp')"
}
ctsdiff baseline save pocl@6.0 "$old_sample/vectors.log" >/dev/null
has_columns history history pocl
for table in mismatches tests patterns precision; do
    has_columns "parse, $table" parse pocl@6.0 --table $table
    has_columns "diff, $table" diff pocl@6.0 pocl@6.0 --table $table
done

# shellcheck disable=SC2016  # the backquotes are Markdown
same 'the example in docs/library.md' "$(cat "$root/docs/examples/gate.c")" \
    "$(sed -n '/^```c$/,/^```$/{/^```/!p}' "$root/docs/library.md")"
# shellcheck disable=SC2016
same 'the example in README.md' \
    "$({ cd "$root" && ctsdiff diff data/runs/pocl-7.1 data/runs/pocl-7.1-faulty --partial; } || true)" \
    "$(sed -n '/^```text$/,/^```$/{/^```/!p}' "$root/README.md")"
echo 'manuals: in step with the program'
