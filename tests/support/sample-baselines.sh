#!/bin/sh
# Saves the sample runs into the store "$1". The dates are fixed and only put the revisions in order.
set -eu

save() {
    ctsdiff baseline save "$1" "$2" --date "$3" --force --baselines "$store"
}

store=$1
save pocl@6.0 data/runs/pocl-6.0 2026-08-01
save pocl@7.1 data/runs/pocl-7.1 2026-08-02
save arginfo@clean data/arginfo/clean.log 2026-08-01
save arginfo@unsigned data/arginfo/unsigned.log 2026-08-02
save arginfo@unsigned-volatile data/arginfo/unsigned-volatile.log 2026-08-03
