/* C and C++ as people write them. Rows are as in test_metrics.c. */
#include "support.h"

static const FunctionCase heads[] = {
    {"macros before", "a.c", "DECLARE(x)\nAPI(int) __printf(1, 2) CALL f(const char *s, ...) {}",
     "f 1/0/0/2"},
    {"macros after", "a.c", "static void f(lock_t *l) __acquires(l) NOTHROW {}", "f 1/0/0/1"},
    {"a macro is the head", "a.c", "SYSCALL_DEFINE1(close, int,\n fd) {}",
     "SYSCALL_DEFINE1(close, int, fd) 1/0/0/0"},
    {"a macro makes the name", "a.c", "int NAME(f)(int a) {}", "NAME(f) 1/0/0/1"},
    {"a name in parentheses", "a.c", "API int (f) (int a, int b) {}", "f 1/0/0/2"},
    {"returns a function", "a.c", "void (*on(int s, void (*h)(int, int)))(int) {}", "on 1/0/0/2"},
    {"before prototypes", "a.c", "int f(a, b)\n int a;\n char *b;\n{}\nint g PROTO((int a)) {}",
     "f 1/0/0/2; g 1/0/0/1"},
    {"structs are not functions", "a.c",
     "struct ALIGNED(8) a { int x; };\nstruct b __attribute__((packed)) { int y : 2; };\nmachine(m) { .name = 1, };\nstruct a *f(void) {}",
     "f 1/0/0/0"},
    {"a nested function", "a.c", "int f(void) { int g(int x) { if (x) return 1; } return g(1) ? 1 : 2; }",
     "f 2/1/1/0; f::g 2/1/1/1"},
    {"classes qualify", "a.cc",
     "namespace n::m { class API A final : public B<f(1)> { Q_OBJECT\n public slots:\n ~A() override {} }; }",
     "n::m::A::~A 1/0/0/0"},
    {"out of line", "a.cc",
     "template <class T> A<T>::A(std::map<K, V> m, int n) LOCKS(mu) : x_{1}, y_(a ? b : c) {}",
     "A::A 2/1/1/2"},
    {"operators", "a.cc",
     "bool operator<(A a, B b) {}\nvoid *operator new[](size_t n) {}\nA::operator int() const {}",
     "operator< 1/0/0/2; operator new[] 1/0/0/1; A::operator int 1/0/0/0"},
    {"spaced template arguments", "a.cc",
     "template <class T, enable_if_t < !same<T>::value, int > = 0>\nvoid f(T t) {}\ntemplate <int N, enable_if_t<N < 3, int> = 0> void g() {}",
     "f 1/0/0/1; g 1/0/0/0"},
    {"constraints", "a.cc",
     "template <class T> requires requires(T t) { t.x; } auto f(T t) -> decltype(g(t)) {}", "f 1/0/0/1"},
    {"a lambda outside functions", "a.cc", "int x = call([](int a) { return a ? 1 : 2; });",
     "<anonymous> 2/1/1/1"},
    {"a local class", "a.cc", "void f() { if (a) { struct L { void m() { if (b) {} } } l; } }",
     "f 2/1/1/0; f::L::m 2/1/1/0"},
    {"a macro as the body", "a.c",
     "void s(int t) STUB\nmy_t u(int a, int b) STUB(1)\n\nstatic TEST(a, b) {}\nvoid v(void) STUB\nAPI my_t G(x) {}",
     "TEST(a, b) 1/0/0/0; G 1/0/0/1"},
    {"annotations on lines of their own", "a.cc", "void f(int a) NOTHROW\n LOCKS(m)\n override\n locks(n) {}",
     "f 1/0/0/1"},
    {"annotated variables", "a.cc",
     "class A { int n_ GUARDED_BY(mu_){0}; V<T> v_ GUARDED_BY(mu_) AFTER(x){}; int a_[2] GUARDED_BY(m){1, 2}; void F() LOCKS(m) {}; };\nTEST(a, b) {};",
     "A::F 1/0/0/0; TEST(a, b) 1/0/0/0"},
    {"annotated lambdas", "a.cc",
     "auto f UNUSED = [] {};\nFn g GUARDED_BY(m) [[maybe_unused]] = [] {};\nstatic const Fn ON_EXIT = [] {};",
     "f 1/0/0/0; g 1/0/0/0; ON_EXIT 1/0/0/0"},
    {"default arguments", "a.cc",
     "void f(T &&t, int a = b ? 1 : 2, M<K, V> m = {}, bool c = d && e) {}\nauto g = [](int a = b || c) {};",
     "f 3/2/1/4; g 2/1/0/1"},
};

static const FunctionCase bodies[] = {
    {"a loop macro is no loop", "a.c", "void f(void) { if (a) each(p, l) if (p) g(); }", "f 3/3/2/0"},
    {"a statement macro governs nothing", "a.c", "void f(void) {\n if (a)\n  LOCK(m)\n if (b)\n  g();\n}",
     "f 3/2/1/0"},
    {"a macro ends a do", "a.c", "void f(void) { do { if (a) g(); } while_each(p, t); }", "f 3/3/2/0"},
    {"statements as arguments", "a.c", "void f(void) { TRY(if (a) { b(); }); x = ({ while (c) d(); 1; }); }",
     "f 3/2/1/0"},
    {"types and units", "a.c",
     "void f(void) { if (va_arg(p, struct s *) > 1 KB) g(\"a\" PRIu64, (char __user *)q); }", "f 2/1/1/0"},
    {"GNU forms", "a.c",
     "void f(void) { p = &&end; switch (a ?: b) { case 1 ... 9: goto *p; } asm goto(\"\" :::: end); end: }",
     "f 3/2/1/0"},
    {"an assignment ends a run", "a.c", "void f(void) { if ((x = a && b) && (c && d)) g(); }", "f 5/3/1/0"},
    {"structured exceptions", "a.c", "void f(void) { __try { g(); } __except (1) { if (a) h(); } }",
     "f 3/3/2/0"},
    {"references are not logic", "a.cc",
     "void f() { T &&a = g(); for (auto &&b : c) h(static_cast<U &&>(b)); V v(a && b); }", "f 3/2/1/0"},
    {"references in types", "a.cc",
     "void f() { function<void(Foo && f, int)> a; function<R(Foo&& f)> b; typedef T&& R; typedef void (*P)(T && t); T&& c{d}; void g(T && t); }",
     "f 1/0/0/0"},
    {"logic beside types", "a.cc",
     "void f() { typedef X<A && B, int> Y; g<(a && b)>(); bool c(a && b); h(i < n, k(a&& b), j > m); a && g(); }",
     "f 6/5/0/0"},
    {"decisions in the head of a lambda", "a.cc",
     "void f() { g([x = a ? 1 : 2](T && t, bool b = c && d) -> T && { if (t) h(); }); }", "f 4/4/2/0"},
    {"casts are not guessed", "a.cc",
     "void f() { if (!(std::isnan)(a) && !(std::isnan)(b) && c < d) (o->*m)(new T *[n]); }", "f 4/2/1/0"},
    {"a fold", "a.cc", "template <class... A> bool f(A &&...a) { return (a && ...); }", "f 2/1/0/1"},
    {"a lambda nests", "a.cc",
     "void f() { g([&](T &&t) -> int { if (t) return 1; return 0; }, S{a ? 1 : 2}); }", "f 3/3/2/0"},
};

static const FunctionCase branches[] = {
    {"alternatives keep their nesting", "a.c",
     "void f(void) {\nwhile (x) {\n#if A\nif (a) {\n#elif B\nif (b && c) {\n#else\n{\n#endif\ng();\n}\n}\n}",
     "f 5/6/2/0"},
    {"nested alternatives", "a.c",
     "void f(void) {\n#if A\nif (a)\n#else\n#if B\nif (b)\n#else\nif (c)\n#endif\n#endif\ng();\n}",
     "f 4/3/1/0"},
    {"two heads, one body", "a.c",
     "#if A\nint f(int a) {\n#else\nint f(long a, long b) {\n#endif\nreturn a ? 1 : 0;\n}", "f 2/1/1/1"},
    {"one head, two bodies", "a.c", "int f(void)\n#if A\n{ if (a) g(); }\n#else\n{ if (b) g(); }\n#endif\n",
     "f 3/2/1/0"},
    {"a whole function in an alternative", "a.c",
     "#if A\nint f(int a) {}\nEND_DECLS\n#else\nint g(void) { if (b) h(); }\n#endif\n",
     "f 1/0/0/1; g 2/1/1/0"},
    {"an alternative to stubs", "a.c",
     "void e(void) {}\n#if A\nvoid s(int t) STUB\n#else\nvoid s(int t) { if (t) g(); }\n#endif\nint h(void) {}\n",
     "e 1/0/0/0; s 2/1/1/1; h 1/0/0/0"},
    {"an alternative to a macro", "a.c",
     "void e(void) {}\nAPI\n#if A\nSTUBS\n#else\nvoid s(int t) {}\n#endif\nint h(void) {}\n",
     "e 1/0/0/0; s 1/0/0/1; h 1/0/0/0"},
    {"an optional attribute", "a.cc", "A(int a)\n#if B\n__attribute__((c))\n#endif\n: A(a, 1) {}\n",
     "A 1/0/0/1"},
    {"an old-style alternative", "a.c", "#if A\nint f(int a)\n#else\nint f(a) int a;\n#endif\n{}\n",
     "f 1/0/0/1"},
    {"prose under #if 0", "a.c", "#if 0\nThis doesn't { compile (\n#endif\nint f(void) {}", "f 1/0/0/0"},
    {"code under #if 0 counts", "a.c", "#if 0\nint f(void) { if (a) g(); }\n#endif\n", "f 2/1/1/0"},
};

static const FunctionCase broken[] = {
    {"a missing brace", "a.c",
     "int f(void) {\n    if (a) {\n        g();\n}\n\nint h(void) {\n    while (b) g();\n}\n",
     "f 2/1/1/0; h 2/1/1/0"},
    {"a missing last brace", "a.c", "int f(void) {\n    g();\n\nint h(void) {\n    if (b) g();\n}\n",
     "f 1/0/0/0; h 2/1/1/0"},
    {"a brace too many", "a.c", "int f(void) {\n    g();\n    }\n    if (a) g();\n}\nint h(void) {}\n",
     "f 2/1/1/0; h 1/0/0/0"},
    {"a missing parenthesis", "a.c", "int f( {\n    if (a) g();\n}\nint h(void) {}\n",
     "f 2/1/1/0; h 1/0/0/0"},
    {"a missing operand", "a.c", "int f(void) { int x = ; if (a) g(); }", "f 2/1/1/0"},
    {"a missing semicolon", "a.c", "int f(void) {\n x = y\n if (a) g();\n}", "f 2/1/1/0"},
    {"stray bytes", "a.c", "@@@\nint f(void) {}", "f 1/0/0/0"},
    {"an open comment", "a.c", "int f(void) {}\n/* x", "f 1/0/0/0"},
};

static void test_broken(void **state) {
    const FunctionCase *row = *state;
    Facts facts = measure_source(row->path, row->source);
    assert_true(facts.file.parse_errors > 0);
    assert_string_equal(describe_functions(&facts), row->functions);
}

static const struct HeaderCase {
    const char *name, *source, *language;
} headers[] = {
    {"a guard is still C",
     "#ifdef __cplusplus\nextern \"C\" {\n#endif\nint f(void);\n#ifdef __cplusplus\n}\n#endif\n", "c"},
    {"C++ words as names", "struct class *template; int private, new; /* class A {}; */\n", "c"},
    {"a class", "class A;\n", "cpp"},
    {"a namespace with a macro", "namespace std VISIBILITY(default) {}\n", "cpp"},
    {"a standard header", "#include <vector>\nint f(int);\n", "cpp"},
};

static void test_header(void **state) {
    const struct HeaderCase *row = *state;
    Facts facts = measure_source("a.h", row->source);
    assert_string_equal(facts_text(&facts, facts.file.language), row->language);
}

static const struct StartCase {
    const char *name, *source;
    uint32_t start_line;
} starts[] = {
    {"Qt's class macros", "class A {\nQ_OBJECT\nQ_PROPERTY(int x READ x)\nQ_INVOKABLE\nint x() {}\n};", 4},
    {"above a constructor", "class A {\nDISALLOW_COPY(A)\nA() {}\n};", 3},
    {"a namespace macro", "LIB_NAMESPACE_BEGIN\nvoid f() {}", 2},
    {"above a comment", "ONE\nTWO\n// Does it.\nvoid f() {}", 4},
    {"a template header belongs", "CLASS_T\ntemplate <class T> void A::f() {}", 1},
    {"a stub", "void s(int t) STUB\nvoid f() {}", 2},
    {"attributes belong", "NODISCARD\nDEPRECATED(\"x\")\n[[cold]]\nint f() {}", 1},
    {"a return type belongs", "LIB_DECLARE(int)\nf(int a) {}", 1},
};

static void test_start(void **state) {
    const struct StartCase *row = *state;
    Facts facts = measure_source("a.cc", row->source);
    assert_int_equal(facts.functions.count, 1);
    assert_int_equal(facts.functions.items[0].start_line, row->start_line);
}

int main(void) {
    return RUN_ROWS(test_start, starts) + RUN_ROWS(test_functions, heads) + RUN_ROWS(test_functions, bodies) +
           RUN_ROWS(test_functions, branches) + RUN_ROWS(test_broken, broken) +
           RUN_ROWS(test_header, headers);
}
