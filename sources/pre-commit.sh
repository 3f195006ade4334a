#!/bin/sh
# Written by `assay hook install`. Remove it with `assay hook uninstall`.
# Both discard edits to this file: put your own commands in @HOOK@.before-assay beside it.
installed_at='@PROGRAM@'
warn_only='@WARN_ONLY@'

# The hook that was here before runs first, since it may reformat and stage files.
earlier=$(cd "$(dirname "$0")" && pwd)/@HOOK@.before-assay
if [ "${ASSAY_EARLIER_HOOK:-}" = "$earlier" ]; then
    # It has started itself again by its old name, as husky does.
    # shellcheck disable=SC1090
    . "$earlier"
    exit
elif [ -x "$earlier" ]; then
    shell=$(sed -n '1s/^#! *\(.*[/ ]\(ba\|da\|k\|z\)\{0,1\}sh\( .*\)\{0,1\}\)$/\1/p' "$earlier")
    # Hook managers choose what to run by the name that they are called under, so that is kept,
    # unless the script looks for its own file.
    if [ -n "$shell" ] && grep -Eq '\$\{?0' "$earlier" && ! grep -Eq 'BASH_SOURCE|readlink|realpath' "$earlier"; then
        # shellcheck disable=SC2016,SC2086 # $shell is a command line, and it expands the script
        ASSAY_EARLIER_HOOK=$earlier $shell -c '. "$ASSAY_EARLIER_HOOK"' "$0" "$@" || exit
    else
        "$earlier" "$@" || exit
    fi
fi

if program=$(command -v assay) || { program=$installed_at && [ -x "$program" ]; }; then
    "$program" check --staged --coverage-optional --plugins-optional && exit 0
else
    echo "@HOOK@: assay is neither in PATH nor at $installed_at." >&2
    echo "To install it, run 'meson setup build && meson install -C build' in a checkout of assay." >&2
fi
[ "$warn_only" = no ] || exit 0
echo "The commit was stopped. To commit without this check, add --no-verify." >&2
exit 1
