/* A language is a table that gives roles to the node kinds of its grammar. */
#pragma once

#include "analyzers/syntax/syntax.h"

#define ROLE(bit) ((Roles)1 << (bit))

/* Definitions */
#define ROLE_FUNCTION ROLE(0)  /* only where it has a `body` field or ROLE_HAS_BODY */
#define ROLE_LAMBDA ROLE(1)    /* part of the function around it, if there is one */
#define ROLE_SCOPE ROLE(2)     /* qualifies the functions inside by its `name` field or its ROLE_BOUND_NAME */
#define ROLE_DECORATOR ROLE(3) /* belongs to the definition that follows it */
#define ROLE_BOUND_NAME ROLE(4) /* names an anonymous function that is its sibling */
#define ROLE_WRAPPER ROLE(5)    /* stands between such a function and its name without changing it */
#define ROLE_QUALIFIER ROLE(6)  /* inside a function's header: the type that it is a method of */
#define ROLE_NOT_PARAMETER ROLE(7)

/* Decisions */
#define ROLE_IF ROLE(8)
#define ROLE_ELSE_IF ROLE(9)
#define ROLE_ELSE ROLE(10) /* the keyword; its next sibling is its body, or turns it into `else if` */
#define ROLE_CONDITIONAL ROLE(11)
#define ROLE_LOOP ROLE(12)
#define ROLE_SWITCH ROLE(13)
#define ROLE_CASE ROLE(14)
#define ROLE_CATCH ROLE(15)
#define ROLE_CLAUSE ROLE(16)
#define ROLE_DEFAULTING ROLE(17)
#define ROLE_JUMP ROLE(18)
#define ROLE_AND ROLE(19) /* the operator token */
#define ROLE_OR ROLE(20)
#define ROLE_LOGIC ROLE(21) /* the parent of such a token; never given by a table */
#define ROLE_PARENTHESES ROLE(22)
#define ROLE_BODY ROLE(23) /* nesting rises inside */

/* Tokens */
#define ROLE_COMMENT ROLE(24) /* by kind alone; such nodes are kept out of the tree */
#define ROLE_DOCSTRING ROLE(25)
#define ROLE_VARIABLE ROLE(26) /* one token, with its sigil */
#define ROLE_NAME ROLE(27)     /* wins over ROLE_VARIABLE */
#define ROLE_LITERAL ROLE(28)  /* one token, unless a child has ROLE_EMBEDDED */
#define ROLE_EMBEDDED ROLE(29)
#define ROLE_PROSE ROLE(30)  /* a literal in which white space is only layout */
#define ROLE_LAYOUT ROLE(31) /* a literal that only stands for white space */

/* Regions */
#define ROLE_DECLARATION ROLE(32)
#define ROLE_COLLECTION ROLE(33)
#define ROLE_STATEMENT ROLE(34)
#define ROLE_COMMAND ROLE(35)  /* a call that needs no brackets, as a statement */
#define ROLE_COMMANDS ROLE(36) /* the parent of one; never given by a table */
#define ROLE_INDENTED ROLE(37) /* a block that no token closes */
#define ROLE_TEST ROLE(38)     /* test code, with its decorators */

/* For a definition whose grammar lacks the fields `body`, `name` or `parameters` */
#define ROLE_HAS_BODY ROLE(39)
#define ROLE_OWN_NAME ROLE(40) /* names its parent; several siblings make one name, as in `operator +` */
#define ROLE_PARAMETERS ROLE(41)

/* Flow. A node "leaves" if the statement after it can never run next. */
#define ROLE_BLOCK ROLE(43)    /* its named children run in order */
#define ROLE_EXIT ROLE(44)     /* leaves */
#define ROLE_BREAK ROLE(45)    /* goes on after the switch around it */
#define ROLE_TAIL ROLE(46)     /* leaves if its last named child does */
#define ROLE_ARM ROLE(47)      /* its parent leaves if all its arms do, and it has a fallback */
#define ROLE_FALLBACK ROLE(48) /* runs if no other arm does */
#define ROLE_ENTRY ROLE(49)    /* in a block: reached whatever precedes it */
#define ROLE_LABEL ROLE(50)    /* makes an entry of itself and of all around it */
#define ROLE_HOISTED ROLE(51)  /* in a block: does nothing when its turn comes */

/* Links between files */
#define ROLE_IMPORT ROLE(52)       /* handed to Language.read_import */
#define ROLE_PACKAGE ROLE(53)      /* applies in its `body` field, else in the rest of the file */
#define ROLE_CLASS ROLE(54)        /* with ROLE_SCOPE */
#define ROLE_PARTIAL ROLE(55)      /* a class with members written elsewhere, as in a base class */
#define ROLE_RECEIVER ROLE(56)     /* in a method's header: its name for the object */
#define ROLE_QUOTED_CODE ROLE(57)  /* a string whose words are names in use */
#define ROLE_FILE_PRIVATE ROLE(58) /* a function that must be named to be called, and from there only */
#define ROLE_FOLDER_PRIVATE ROLE(59)
#define ROLE_PROJECT_PRIVATE ROLE(60)

/* Gives `roles` to each node that meets all the conditions that are set. Names are separated by
 * spaces, and a token is written in single quotes. A rule has `kinds` or `parent`, or both. */
typedef struct {
    Roles roles;
    const char *kinds;
    const char *parent;
    const char *field;
    bool (*when)(const Syntax *syntax, NodeId node);
} NodeRule;

typedef struct RoleTable RoleTable;

/* Turns the names in `tables` (NULL-terminated, each ending in a zeroed rule) into symbols. The
 * result belongs to `arena`. Fails on a name that the grammar does not have. */
bool roles_compile(const RoleTable **out, const TSLanguage *grammar, const NodeRule *const *tables,
                   Arena *arena, Error *err);
bool roles_is_comment(const RoleTable *table, uint16_t symbol);
/* Fills `roles` in every node. A `when` hook sees the roles of earlier nodes. */
void roles_assign(const RoleTable *table, Syntax *syntax);
