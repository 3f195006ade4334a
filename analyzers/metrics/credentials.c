#include "analyzers/metrics/credentials.h"

#include <pthread.h>
#include <string.h>
#include <strings.h>

#define TOKEN_MARKS "_-./"

enum { SHORTEST_TOKEN = 20, LONGEST_VALUE = 256, LONGEST_NAME = 64 };
enum { SHORTEST_KEY = 16, SHORTEST_PASSWORD = 10, SHORTEST_URL_PASSWORD = 6 };

typedef struct {
    const char *prefixes; /* space-separated */
    uint16_t least, most; /* of what follows the prefix */
    const char *marks;    /* that it may hold beside letters and digits */
    const char *kind;
} TokenFormat;

static const TokenFormat formats[] = {
    {"AKIA ASIA", 16, 16, "", "an AWS access key"},
    {"ghp_ gho_ ghu_ ghs_ ghr_", 36, 251, "", "a GitHub token"},
    {"github_pat_", 60, 244, "_", "a GitHub token"},
    {"glpat- glrt- gldt- glptt-", 20, 300, "_-", "a GitLab token"},
    {"xoxb- xoxp- xoxa- xoxr- xoxs- xapp-", 24, 250, "-", "a Slack token"},
    {"sk_live_ rk_live_ whsec_", 20, 250, "", "a Stripe key"},
    {"AIza", 35, 35, "_-", "a Google API key"},
    {"GOCSPX-", 28, 28, "_-", "a Google client secret"},
    {"ya29.", 50, 2048, "_-", "a Google access token"},
    {"sk-ant-", 40, 250, "_-", "an Anthropic key"},
    {"sk-proj- sk-svcacct- sk-admin-", 40, 250, "_-", "an OpenAI key"},
    {"sk-", 48, 48, "", "an OpenAI key"},
    {"npm_", 36, 36, "", "an npm token"},
    {"pypi-AgE", 50, 1000, "_-", "a PyPI token"},
    {"rubygems_", 48, 48, "", "a RubyGems key"},
    {"SG.", 66, 66, "_-.", "a SendGrid key"},
    {"hf_", 34, 34, "", "a Hugging Face token"},
    {"dop_v1_ doo_v1_", 64, 64, "", "a DigitalOcean token"},
    {"shpat_ shpss_ shpca_", 32, 32, "", "a Shopify token"},
    {"hvs. hvb.", 24, 300, "_-", "a Vault token"},
    {"dckr_pat_", 27, 64, "_-", "a Docker Hub token"},
    {"AGE-SECRET-KEY-1", 58, 58, "", "an age key"},
    {"hooks.slack.com/services/", 40, 64, "/", "a Slack webhook"},
    {"eyJhbGci eyJ0eXAi eyJraWQi", 80, 8192, "_-.", "a JSON Web Token"},
};

static bool is_alphanumeric(char c) {
    return is_lower(c) || is_upper(c) || is_digit(c);
}

static bool holds_any(Str text, const char *words) {
    for (Str rest = str_of(words), word; str_split(&rest, ' ', &word);)
        for (size_t at = 0; at + word.size <= text.size; at++)
            if (strncasecmp(text.data + at, word.data, word.size) == 0)
                return true;
    return false;
}

/* What people write where a credential would stand, and the signature of the sample token of jwt.io. */
static bool is_placeholder(Str value) {
    enum { FEWEST_DISTINCT = 6, LONGEST_REPEAT = 6 };
    bool is_seen[UINT8_MAX + 1] = {0};
    size_t distinct = 0, repeat = 0;
    for (size_t i = 0; i < value.size && repeat < LONGEST_REPEAT; i++) {
        distinct += !is_seen[(uint8_t)value.data[i]];
        is_seen[(uint8_t)value.data[i]] = true;
        repeat = i && value.data[i] == value.data[i - 1] ? repeat + 1 : 1;
    }
    return distinct < FEWEST_DISTINCT || repeat == LONGEST_REPEAT ||
           holds_any(
               value,
               "example sample dummy placeholder changeme redacted password secret your_ your- xxxx abcdef a1b2c3 "
               "123456 SflKxwRJ ${ {{ $( ...");
}

static int class_of(char c) {
    return is_lower(c) + 2 * is_upper(c) + 3 * is_digit(c);
}

/* The digits of an escape such as %40 do not count. */
static bool mixes_digits_and_letters(Str value) {
    bool has_digit = false, has_letter = false;
    for (size_t i = 0; i < value.size; i += value.data[i] == '%' ? strlen("%40") : 1) {
        has_digit |= is_digit(value.data[i]);
        has_letter |= is_lower(value.data[i]) || is_upper(value.data[i]);
    }
    return has_digit && has_letter;
}

/* Words keep to one case for several letters. Random text changes between cases and digits at every second or
 * third character. */
static bool looks_random(Str value) {
    size_t changes = 0;
    for (size_t i = 1; i < value.size; i++) {
        int now = class_of(value.data[i]), before = class_of(value.data[i - 1]);
        changes +=
            now && before && now != before && !(is_upper(value.data[i - 1]) && is_lower(value.data[i]));
    }
    return mixes_digits_and_letters(value) && changes * 4 >= value.size && !is_placeholder(value);
}

static size_t run_size(Str text, const char *marks, size_t most) {
    size_t size = 0;
    while (size < text.size && size <= most &&
           (is_alphanumeric(text.data[size]) || is_among(text.data[size], marks)))
        size++;
    return size;
}

/* As the rest of `hf_load_the_model_from_its_folder` is. */
static bool is_words(Str text) {
    for (size_t i = 0; i < text.size; i++)
        if (is_digit(text.data[i]) || is_upper(text.data[i]))
            return false;
    return true;
}

/* Of the token that starts `text`, or 0. */
static size_t token_size(Str text, const TokenFormat *format) {
    for (Str rest = str_of(format->prefixes), prefix; str_split(&rest, ' ', &prefix);) {
        if (text.size < prefix.size || memcmp(text.data, prefix.data, prefix.size) != 0)
            continue;
        size_t size = run_size(str_from(text, prefix.size), format->marks, format->most);
        Str body = str_slice(text, prefix.size, prefix.size + min_size(size, LONGEST_VALUE));
        if (size >= format->least && size <= format->most && !is_placeholder(body) && !is_words(body))
            return prefix.size + size;
    }
    return 0;
}

/* By their first two bytes, nearly all words can start no token. */
static uint8_t first_pairs[(UINT16_MAX + 1) / 8];
static uint8_t is_token_byte[UINT8_MAX + 1];

static unsigned pair_at(const char *bytes) {
    return (unsigned)(uint8_t)bytes[0] << 8 | (uint8_t)bytes[1];
}

static void fill_tables(void) {
    for (size_t i = 0; i < COUNT(formats); i++)
        for (Str rest = str_of(formats[i].prefixes), prefix; str_split(&rest, ' ', &prefix);)
            first_pairs[pair_at(prefix.data) / 8] |= (uint8_t)(1 << pair_at(prefix.data) % 8);
    for (int c = 1; c <= INT8_MAX; c++)
        is_token_byte[c] = is_alphanumeric((char)c) || is_among((char)c, TOKEN_MARKS);
}

static Credential token_at(Str text, size_t at) {
    if (at + 1 >= text.size || !(first_pairs[pair_at(text.data + at) / 8] >> pair_at(text.data + at) % 8 & 1))
        return (Credential){0};
    for (size_t i = 0; i < COUNT(formats); i++) {
        size_t size =
            strchr(formats[i].prefixes, text.data[at]) ? token_size(str_from(text, at), &formats[i]) : 0;
        if (size)
            return (Credential){{(uint32_t)at, (uint32_t)(at + size)}, formats[i].kind};
    }
    return (Credential){0};
}

static size_t size_before(Str text, const char *stops) {
    size_t size = 0;
    while (size < min_size(text.size, LONGEST_VALUE) && !is_space(text.data[size]) &&
           !is_among(text.data[size], stops))
        size++;
    return size;
}

static Credential credential_of(Str text, Str value, const char *kind) {
    uint32_t start = (uint32_t)(value.data - text.data);
    return (Credential){{start, start + (uint32_t)value.size}, kind};
}

/* `at` is just after the "://". */
static Credential url_password_at(Str text, size_t at) {
    Str authority = str_slice(text, at, at + size_before(str_from(text, at), "/\"'`<>{}[]()\\,"));
    Str host = str_after_last(authority, '@'), password = str_before_last(authority, '@'), user = {"", 0};
    str_split(&password, ':', &user);
    if (password.size < SHORTEST_URL_PASSWORD || !mixes_digits_and_letters(password) ||
        is_among(password.data[0], "$%#") || str_equal(password, user) || is_placeholder(password) ||
        str_starts(host, "localhost") || str_starts(host, "127."))
        return (Credential){0};
    return credential_of(text, password, "the password of a URL");
}

static size_t back_over(Str text, size_t end, const char *marks, bool with_letters) {
    size_t least = end - min_size(end, LONGEST_NAME);
    while (end > least &&
           (is_among(text.data[end - 1], marks) || (with_letters && is_alphanumeric(text.data[end - 1]))))
        end--;
    return end;
}

/* The name that ends before `end`, in lower case and without separators. A type after it is passed over. */
static Str name_before(char name[LONGEST_NAME], Str text, size_t end) {
    size_t start = 0, size = 0;
    for (int tries = 0; tries < 2; tries++) {
        end = back_over(text, end, " \t\"'`]:&?", false);
        start = back_over(text, end, "_-.", true);
        if (!str_in(str_slice(text, start, end), "str string String Final"))
            break;
        end = start;
    }
    for (size_t i = start; i < end; i++)
        if (is_alphanumeric(text.data[i]))
            name[size++] = (char)(text.data[i] | 0x20);
    return (Str){name, size};
}

static bool ends_with_any(Str name, const char *endings) {
    for (Str rest = str_of(endings), word; str_split(&rest, ' ', &word);)
        if (name.size >= word.size && str_equal(str_from(name, name.size - word.size), word))
            return true;
    return false;
}

/* How long a value must be to count under the name that ends before `end`; 0 if the name is harmless. */
static size_t least_size_under(Str text, size_t end) {
    char bytes[LONGEST_NAME];
    Str name = name_before(bytes, text, end);
    if (ends_with_any(name, "password passwd passphrase pwd dbpass"))
        return SHORTEST_PASSWORD;
    bool is_key = ends_with_any(
        name, "secret token credential credentials apikey accesskey accountkey secretkey secretkeybase "
              "privatekey authkey appkey clientkey masterkey signingkey encryptionkey licensekey");
    return is_key && !holds_any(name, "public publishable page next continuation cancel") ? SHORTEST_KEY : 0;
}

/* The value after the `=` or `:` at `at`, without its quotes. It is empty if it holds a space or is too long.
 */
static Str value_after(Str text, size_t at, bool has_bare_values) {
    Str rest = str_from(text, at + 1 + str_starts(str_from(text, at), "=>"));
    while (rest.size && is_among(rest.data[0], " \t"))
        rest = str_from(rest, 1);
    if (!rest.size || !is_among(rest.data[0], "\"'`"))
        return str_slice(rest, 0, has_bare_values ? size_before(rest, "\"'`,;&<>()[]{}\\") : 0);
    size_t end = 1 + size_before(str_from(rest, 1), "\"'`");
    return str_slice(rest, 1, end < rest.size && rest.data[end] == rest.data[0] ? end : 1);
}

static Credential assignment_at(Str text, size_t at, bool has_bare_values) {
    Str value = value_after(text, at, has_bare_values);
    size_t least =
        value.size >= SHORTEST_PASSWORD && value.size < LONGEST_VALUE ? least_size_under(text, at) : 0;
    if (!least || value.size < least || is_among(value.data[0], "$\\") || str_contains(value, "://") ||
        !looks_random(value))
        return (Credential){0};
    return credential_of(text, value, least == SHORTEST_PASSWORD ? "a password" : "a key or token");
}

/* The next `=` or `:`, or the start of a run that is long enough for a token. It does not branch on each
 * word. */
static size_t next_candidate(Str text, size_t at, size_t run_end) {
    if (at < run_end)
        return at;
    for (size_t run = 0; at < text.size; at++) {
        run = (run + 1) * is_token_byte[(uint8_t)text.data[at]];
        if (is_among(text.data[at], "=:") | (run == SHORTEST_TOKEN))
            return run ? at + 1 - run : at;
    }
    return at;
}

CredentialList credentials_find(Str text, bool has_bare_values, Arena *arena) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_tables);
    CredentialList list = {0};
    for (size_t at = next_candidate(text, 0, 0), next = 0, run_end = 0; at < text.size;
         at = next_candidate(text, next, run_end)) {
        Credential found = {0};
        next = at + 1;
        if (is_alphanumeric(text.data[at])) {
            next = at + run_size(str_from(text, at), "", text.size);
            if (at >= run_end)
                run_end = next + run_size(str_from(text, next), TOKEN_MARKS, text.size);
            if (run_end - at >= SHORTEST_TOKEN)
                found = token_at(text, at);
        } else if (str_starts(str_from(text, at), "://")) {
            found = url_password_at(text, at + strlen("://"));
        } else if (is_among(text.data[at], "=:")) {
            found = assignment_at(text, at, has_bare_values);
        }
        if (!found.kind)
            continue;
        Credential known = token_at(text, found.span.start);
        array_push(arena, list, known.kind ? known : found);
        next = array_last(list).span.end;
    }
    return list;
}
