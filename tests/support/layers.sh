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
check parse 'base|model|input'
check store 'base|model|input'
check diff 'base|model'
check report 'base|model|diff'
check load 'base|model|parse|store|diff'
check api 'base|model|store|diff|report|load'
check cli 'base|model|store|diff|report|load'
exit $status
