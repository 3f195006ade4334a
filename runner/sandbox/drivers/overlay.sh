#!/bin/sh
# Runs inside the sandbox: overlay.sh PROJECT PROGRAM FILE CALL
# Builds the package of FILE as a program that evaluates CALL. An overlay stands in for edits to the project.
set -eu
project=$1 program=$2 file=$3 call=$4
folder=${file%/*}
copies=$program.copies
mkdir "$copies"
cd "$folder"

quoted() { printf %s "$1" | sed 's/[\\"]/\\&/g'; }
replacement() { printf '"%s": "%s"' "$(quoted "$folder/$1")" "$(quoted "$copies/$1")"; }

entries=$(replacement zz_assay_call.go)
for name in *.go; do
    case $name in *_test.go) continue ;; esac
    sed -e '0,/^package [[:alnum:]_]*/s//package main/' -e 's/^func main()/func assayOwnMain()/' "./$name" >"$copies/$name"
    entries="$entries, $(replacement "$name")"
done
printf '{"Replace": {%s}}\n' "$entries" >"$copies/overlay.json"

# The call may name the usual packages, outside its strings.
imports=
for package in bufio bytes context errors fmt io math net net/http net/url os path/filepath regexp sort strconv strings time; do
    if printf %s "$call" | sed 's/"[^"]*"//g' | grep -qE "(^|[^[:alnum:]_.])${package##*/}\\.[A-Z]"; then
        imports="$imports; \"$package\""
    fi
done

build() {
    cat >"$copies/zz_assay_call.go" <<END
package main
import (assayFmt "fmt"; assayOs "os"$imports)
func assayShow(values ...interface{}) {
	channel := assayOs.NewFile(4, "channel")
	for index, value := range values {
		format := "%+v"
		if _, isText := value.(string); isText {
			format = "%q"
		}
		if index > 0 {
			format = ", " + format
		}
		assayFmt.Fprintf(channel, "%.65536s", assayFmt.Sprintf(format, value))
	}
}
func main() {
	assayOs.Chdir(assayOs.Args[1])
//line <call>:1
	$1
}
END
    go build -buildvcs=false -overlay "$copies/overlay.json" -o "$program" . 2>"$copies/errors"
}

if GO111MODULE=on go env GOMOD | grep -qF "$project/"; then export GO111MODULE=on GOPROXY=off; fi
build "assayShow($call)" || { grep -q 'used as value' "$copies/errors" && build "$call"; } || {
    cat "$copies/errors" >&2
    exit 1
}
