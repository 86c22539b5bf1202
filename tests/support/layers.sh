#!/bin/sh
# Fails if a folder of src/ includes one that docs/architecture.md does not allow it.
status=0

check() {
    if grep -rnE '#include "[a-z]+/' "src/$1" | grep -vE "#include \"($1|$2)/"; then
        status=1
    fi
}

check base base
check model base
check input base
check rules 'base|model|input'
check parse 'base|model|input|rules'
check store 'base|model|input'
check causes 'base|model'
check diff 'base|model|rules|causes'
check view 'base|model|causes|diff'
check report 'base|model|diff|view'
check runner 'base|model|input|rules|parse|diff'
check load 'base|model|rules|parse|store|diff'
check api 'base|store|diff|report|load'
check cli 'base|model|store|view|report|load|runner'
exit $status
