#include "rules/rules.h"

/* analyzers/metrics/credentials.c finds them, in every text file and even where the rule is off, so that no
 * report shows one. */

const Rule rule_secret = {
    .id = "secret",
    .severity = SEVERITY_ERROR,
    .options = {{&option_include_tests, false}},
    .what = "A token, a key or a password is written in a file.",
    .why = "Everyone who can read the repository, or any earlier commit of it, has the credential. Revoke "
           "it, and load its successor at run time. The rule reads every text file. It knows the tokens of "
           "AWS, GitHub, GitLab, Slack, Stripe, Google, OpenAI, Anthropic, npm, PyPI and others, JSON Web "
           "Tokens, passwords in URLs, and random values under a name that ends in `password`, `secret`, "
           "`token`, `api_key` or the like. It passes over placeholders, and over a password that is made "
           "of words.",
    .notes = "Without `include_tests`, a secret in a test is only a warning.",
    .bad = "--- settings.py\n"
           "DATABASE = \"postgres://app:<random password>@db.internal/app\"\n",
    .good = "--- settings.py\n"
            "DATABASE = os.environ[\"DATABASE_URL\"]\n",
    .category = CATEGORY_SECURITY,
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_FAILED_MATCHER,
};
