#include <pthread.h>

#include "analyzers/languages/c_family/token.h"
#include "base/hash.h"
#include "base/map.h"

enum { CPP_ONLY = 0x100, KIND_MASK = 0xFF };

static const struct {
    uint32_t kind;
    const char *words;
} keywords[] = {
    {C_TYPE,
     "void char short int long float double signed unsigned _Bool bool auto _Complex __int128 __signed__"},
    {C_CONST, "const volatile restrict __restrict __restrict__ __volatile__ __const"},
    {C_SPECIFIER,
     "static extern inline __inline __inline__ __forceinline register _Noreturn _Thread_local __thread"},
    {C_RECORD, "struct union"},
    {C_ENUM, "enum"},
    {C_TYPEDEF, "typedef"},
    {C_ATTRIBUTE, "__attribute__ __attribute __declspec _Alignas alignas _Pragma __pragma __extension__"},
    {C_ASM, "asm __asm __asm__"},
    {C_TYPEOF, "typeof __typeof __typeof__ typeof_unqual"},
    {C_KEYWORD, "sizeof"},
    {C_NUMBER, "true false nullptr NULL"},
    {C_IF, "if"},
    {C_ELSE, "else"},
    {C_LOOP, "for while"},
    {C_DO, "do"},
    {C_SWITCH, "switch"},
    {C_CASE, "case"},
    {C_DEFAULT, "default"},
    {C_GOTO, "goto"},
    {C_CATCH, "__except"},
    {C_LEAVE, "return break continue"},
    {CPP_ONLY | C_CONST, "noexcept mutable"},
    {CPP_ONLY | C_SPECIFIER, "virtual explicit friend constexpr consteval constinit thread_local typename"},
    {CPP_ONLY | C_RECORD, "class"},
    {CPP_ONLY | C_TYPEDEF, "using"},
    {CPP_ONLY | C_NAMESPACE, "namespace"},
    {CPP_ONLY | C_TEMPLATE, "template"},
    {CPP_ONLY | C_ACCESS, "public protected private"},
    {CPP_ONLY | C_OPERATOR, "operator"},
    {CPP_ONLY | C_REQUIRES, "requires"},
    {CPP_ONLY | C_TYPEOF, "decltype"},
    {CPP_ONLY | C_KEYWORD,
     "new delete this not xor bitand bitor compl not_eq co_await co_yield static_cast dynamic_cast const_cast reinterpret_cast"},
    {CPP_ONLY | C_AND, "and"},
    {CPP_ONLY | C_OR, "or"},
    {CPP_ONLY | C_TRY, "try"},
    {CPP_ONLY | C_CATCH, "catch"},
    {CPP_ONLY | C_LEAVE, "throw co_return"},
};

static Arena table_arena;
static Map table = {.arena = &table_arena};

static void fill_table(void) {
    for (size_t i = 0; i < COUNT(keywords); i++) {
        Str rest = str_of(keywords[i].words), word;
        while (str_split(&rest, ' ', &word))
            *map_at(&table, hash_str(word)) = keywords[i].kind;
    }
}

uint8_t c_word_kind(uint64_t hash, bool is_cpp) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_table);
    uint32_t kind = map_get(&table, hash);
    return kind && (is_cpp || !(kind & CPP_ONLY)) ? (uint8_t)(kind & KIND_MASK) : C_NAME;
}
