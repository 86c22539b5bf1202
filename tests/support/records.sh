# shellcheck shell=sh
# The command of a golden case that pins what is read from the files in its `logs` folder.
cd logs || exit
ctsdiff parse --format csv --table tests -- * | tr -d '\r'
echo
ctsdiff parse --format csv -- * 2>/dev/null | tr -d '\r'
