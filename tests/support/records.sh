# shellcheck shell=sh
# The command of a golden case that pins what is read from the files in its `logs` folder. The
# tables pass through files, since a pipe would hide ctsdiff's exit status.
cd logs || exit
ctsdiff parse --format csv --table tests -- * >"$SCRATCH/tests.csv" || exit
ctsdiff parse --format csv -- * >"$SCRATCH/mismatches.csv" || exit
echo | cat "$SCRATCH/tests.csv" - "$SCRATCH/mismatches.csv" | tr -d '\r'
