# shellcheck shell=bash
# Shared by the scripts here, which start in the project's root and work in a temporary folder.
set -euo pipefail
export LC_ALL=C.UTF-8
unset CTSDIFF_BASELINES COLUMNS

# shellcheck disable=SC2034  # for the scripts that read this one
{
    root=$PWD
    old_sample=$root/data/runs/pocl-6.0
    new_sample=$root/data/runs/pocl-7.1
    commands=(parse diff 'baseline save' 'baseline accept' 'baseline list' 'baseline remove' history
        matrix run check reproduce bisect)
}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    printf '%s: %s\n' "${0##*/}" "$*" >&2
    exit 1
}

# same WHAT EXPECTED ACTUAL
same() {
    [[ $2 ]] || fail "$1: nothing to compare with"
    diff -u --label expected --label actual <(echo "$2") <(echo "$3") >&2 || fail "$1 differs"
}

# The long options that a command's --help lists.
options_of() {
    # shellcheck disable=SC2086  # a command may be two words
    ctsdiff $1 --help | sed -En 's/^  (-., )?(--[a-z-]+).*/\2/p' | sort
}

# The formats that a command's --help lists.
formats_of() {
    ctsdiff "$1" --help | sed -En 's/ \(default\)|,| or\b//g; s/^  --format=F +//p' | tr ' ' '\n' | sort
}

# The words that --fail-on takes, from its refusal of another.
changes() {
    { ctsdiff diff a b --fail-on '?' 2>&1 || true; } | sed 's/.*choose from //; s/,\| or\b//g' |
        tr ' ' '\n' | sort
}
