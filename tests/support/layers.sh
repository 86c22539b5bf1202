#!/bin/sh
# Usage: layers.sh OBJECT...
# Fails if a file of src/ includes a header, or links to a symbol, that its folder's row in the
# table of docs/architecture.md does not allow. A row allows whole folders, or single files such as
# `model/json_writer`. Every folder may use itself and `base`.
set -eu

table=$(sed -n '/^| Folder of .src/,/^$/s/^| *`/row &/p' docs/architecture.md)
includes=$(grep -rE '^#include "[a-z_]+/' src)
symbols=$(nm -A -P -g "$@")

printf '%s\n' "$table" "$includes" "$symbols" | awk '
function folder_of(path) {
    sub(/\/.*/, "", path)
    return path
}

# "build/src/cli/diff.o:" is "cli/diff".
function unit_of(path) {
    sub(/^(.*\/)?src\//, "", path)
    sub(/\.[cho](:.*)?$/, "", path)
    return path
}

function check(user, used, what,    folder) {
    folder = folder_of(user)
    if (!((folder, folder) in allowed)) {
        breaches["src/" folder " has no row in docs/architecture.md"]
    } else if (!((folder, folder_of(used)) in allowed) && !((folder, used) in allowed)) {
        breaches["src/" user " may not use " used ": " what]
    }
}

$1 == "row" {
    cell_count = split($0, cells, "|")
    split(cells[2], name, "`")
    allowed[name[2], name[2]]
    allowed[name[2], "base"]
    word_count = split(cells[cell_count - 1], words, "`")
    for (word = 2; word < word_count; word += 2) {
        allowed[name[2], words[word]]
    }
    next
}
/#include/ {
    split($0, quoted, "\"")
    check(unit_of($1), unit_of(quoted[2]), "its header")
    next
}
$3 == "U" {
    uses[unit_of($1), $2]
    next
}
{ home[$2] = unit_of($1) }

END {
    for (use in uses) {
        split(use, parts, SUBSEP)
        if (parts[2] in home) {
            check(parts[1], home[parts[2]], parts[2])
        }
    }
    for (breach in breaches) {
        print breach | "sort >&2"
        status = 1
    }
    close("sort >&2")
    exit status
}'
