/* How each language's syntax becomes terms. The bug rules read nothing else. */
#pragma once

#include "analyzers/syntax/lowering.h"

extern const Lowering lowering_bash, lowering_csharp, lowering_dart, lowering_go, lowering_java,
    lowering_javascript, lowering_kotlin, lowering_php, lowering_python, lowering_ruby, lowering_rust,
    lowering_scala, lowering_swift;
