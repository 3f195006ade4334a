#!/bin/sh
# Runs inside the sandbox: link.sh PROJECT PROGRAM SOURCE FILE COMPILER FLAG...
# Compiles the call after FILE, and links it with those of the project's files that define what it reaches.
set -u
project=$1 program=$2 source=$3 file=$4
shift 4
compiler=$1
objects=$program.objects
mkdir "$objects"
"$@" -include "$file" -c "$source" -o "$objects/0.o" || exit
echo "$file" >"$objects/tried"

for_other_systems='[/_-](aix|[a-z]*bsd|cygwin|darwin|haiku|hurd|ibmi|macos|os390|qnx|solaris|sunos|win|win32|windows|zos)([._-][^/]*|/[^/]*)$'

untried() { grep -vxFf "$objects/tried" | grep -vE "$for_other_systems"; }

# A definition starts its line, and is not ended there as a declaration is.
defining() {
    grep -rlE --include='*.c' --include='*.cc' --include='*.cpp' --include='*.cxx' --exclude-dir='.?*' \
        "^([A-Za-z_][^;(=]*[^A-Za-z0-9_])?($1) *(\\([^;]*|\\(.*\\{.*)\$|^[A-Za-z_][^;(=]*[^A-Za-z0-9_]($1) *(\\[.*)?(=.*|;)\$" \
        "$project" | untried
}

# A macro may piece the name together, so that it stands nowhere.
pasting() {
    grep -lE '[A-Za-z0-9_] *## *[A-Za-z_]' "${file%/*}"/*.c "${file%/*}"/*.cc "${file%/*}"/*.cpp 2>/dev/null | untried
}

link() {
    LC_ALL=C "$compiler" -pthread -o "$program" "$objects"/*.o -lm -Wl,--gc-sections,--allow-multiple-definition \
        2>"$objects/errors"
}

count=0
until link; do
    names=$(sed -n "s/.*undefined reference to \`\\([^'(]*::\\)\\{0,1\\}\\([A-Za-z0-9_]*\\).*/\\2/p" "$objects/errors" |
        sort -u | grep . | paste -sd '|')
    if [ -z "$names" ] || [ $count -ge 60 ] || ! { defining "$names" || pasting; } >"$objects/found"; then
        cat "$objects/errors" >&2
        exit 1
    fi
    # Those nearest to the file come first.
    if grep -F "${file%/*}/" "$objects/found" >"$objects/near"; then mv "$objects/near" "$objects/found"; fi
    while read -r other; do
        count=$((count + 1))
        echo "$other" >>"$objects/tried"
        "$@" -O0 -c "$other" -o "$objects/$count.o" 2>/dev/null
    done <"$objects/found"
done
