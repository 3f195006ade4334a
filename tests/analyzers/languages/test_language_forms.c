/* The less common forms of C#, Kotlin, Swift, Scala, Dart, Ruby, PHP and Bash. Each row gives
 * "name cyclomatic/cognitive/nesting/parameters", worked out from docs/metrics.md. */
#include "support.h"

#include "analyzers/languages/languages.h"

static const FunctionCase csharp[] = {
    {"accessors", "a.cs",
     "class A { int Auto { get; set; } int P { get => a ? 1 : 2; init { if (a) b = value; } }\n"
     "event E Changed { add { } remove { } } }",
     "A.P.get 2/1/1/0; A.P.init 2/1/1/0; A.Changed.add 1/0/0/0; A.Changed.remove 1/0/0/0"},
    {"expression bodies", "a.cs", "class A { int P => a ?? b; int this[int i, int j] => i > 0 && j > 0; }",
     "A.P 2/0/0/0; A.this 2/1/0/2"},
    {"operators and a finalizer", "a.cs",
     "struct A { public static A operator +(A a, A b) => a; public static implicit operator int(A a) { return 1; } ~A() { } }",
     "A.operator + 1/0/0/2; A.operator int 1/0/0/1; A.~A 1/0/0/0"},
    {"no body, no function", "a.cs", "interface I { void M(); int P { get; } void D() { } } record R(int X);",
     "I.D 1/0/0/0"},
    {"parameters", "a.cs", "static class A { static void M(this B b, out int c, [In] params int[] d) { } }",
     "A.M 1/0/0/2"},
    {"a local function is its own", "a.cs",
     "class A { void M() { if (a) { int L(int x) { if (b) return 1; } } } }", "A.M 2/1/1/0; A.M.L 2/1/1/1"},
    {"lambdas nest", "a.cs", "class A { void M() { F(x => x ? 1 : 2, delegate { if (a) G(); }); } }",
     "A.M 3/4/2/0"},
    {"lambdas outside functions", "a.cs",
     "var f = (int a, int b) => a > 0 ? a : b;\nApp.Map(x => G(y => y ? 1 : 2));",
     "f 2/1/1/2; <anonymous> 2/2/2/1"},
    {"switch labels, guards and goto", "a.cs",
     "void M() { switch (a) { case 1: case 2: goto case 3; case B b when b.C: if (d) break; break; default: break; } }",
     "M 6/5/2/0"},
    {"catch-all arms", "a.cs",
     "int M() => a switch { (1, _) => 1, var n when n > 1 => 2, var (x, y) => 3, _ => b ? 1 : 2 };",
     "M 5/4/2/0"},
    {"pattern operators", "a.cs", "bool M() => a is (> 1 and < 5) or 9 or not null;", "M 4/2/0/0"},
    {"defaulting", "a.cs", "void M(int? a = 1) { a ?\?= b?.c?[0] ?? throw new E(); }", "M 3/0/0/1"},
    {"catch filters", "a.cs",
     "void M() { try { lock (a) using (b) if (c) F(); } catch (E e) when (e.X) { } catch { } finally { } }",
     "M 5/4/1/0"},
    {"a query is a comprehension", "a.cs",
     "void M() { var q = from a in b from c in a where c > 0 orderby c select c; }", "M 4/3/0/0"},
    {"else if stays level", "a.cs", "void M() { if (a) F(); else if (b) F(); else do F(); while (c); }",
     "M 4/5/2/0"},
    {"logic in a string", "a.cs",
     "string M() => $\"if {(a ? b : c)} &&\" + \"\"\"\n#if (\n\"\"\" + @\"\"\"\n#else\";", "M 2/1/1/0"},
    {"every branch counts", "a.cs",
     "void M() {\n#if A && B\n if (a) {\n#elif C\n while (b) {\n#else\n#if D\n if (c || d) {\n#else\n for (;;) {\n#endif\n#endif\n if (e) F(); } }",
     "M 7/7/2/0"},
    {"two headers over one body", "a.cs",
     "class A {\n#if X\nvoid M(int a)\n#else\nvoid N(int a, int b)\n#endif\n{ if (a) F(); } }",
     "A.M 2/1/1/1"},
    {"two bodies under one header", "a.cs",
     "class A { void M()\n#if X\n{ if (a) F(); }\n#else\n{ if (b) F(); }\n#endif\n}", "A.M 3/2/1/0"},
    {"a function in each branch", "a.cs",
     "class A {\n#if X\nvoid M() { }\n#else\nvoid M(int a) { }\n#endif\n}", "A.M 1/0/0/0; A.M 1/0/0/1"},
    {"a directive inside else if", "a.cs",
     "void M() { if (a) F(); else\n#region \"b\n if (b) F();\n#endregion\n}", "M 3/2/1/0"},
};

static const FunctionCase swift[] = {
    {"guard and loops", "a.swift",
     "func f(a: Int?, _ b: Int) { guard let a else { return }\n for x in y { while b > 0 { g() } } }",
     "f 4/4/2/2"},
    {"switch", "a.swift", "func f() { switch a {\n case 1: g()\n case 2: if b { g() }\n default: break } }",
     "f 4/3/2/0"},
    {"members", "a.swift",
     "struct A {\n init(x: Int) { }\n var p: Int { a ? 1 : 2 }\n func m() { } }\nprotocol P { func q() }",
     "A.init 1/0/0/1; A.p 2/1/1/0; A.m 1/0/0/0"},
    {"catch and closures", "a.swift", "func f() { do { try g { if a && b { h() } } } catch { } }",
     "f 4/4/2/0"},
    {"a string holds no comment", "a.swift", "func f() { g(\"/*\") }\nfunc h() { if a { g(\"*/\") } }",
     "f 1/0/0/0; h 2/1/1/0"},
    {"lines that go on", "a.swift", "typealias A = B\n  & C\nfunc f() { let a = b\n  | c ; g(a ? 1 : 2) }",
     "f 2/1/1/0"},
    {"awaited conditions", "a.swift",
     "func f() { switch try await g() { case .a(): h()\n default: if await b { h() } else { h() } } }",
     "f 3/4/2/0"},
    {"in a case", "a.swift",
     "func f() { switch a {\n case .min..<0:\n  g()\n  prefix = 1\n  @MainActor func h() { }\n @unknown default: g() } }",
     "f 2/1/1/0; f.h 1/0/0/0"},
    {"ownership", "a.swift",
     "struct A { @_lifetime(borrow self) __consuming func f(_ a: __owned B, b: isolated (any C)?) { _ = consume a } }",
     "A.f 1/0/0/2"},
    {"slashes", "a.swift",
     "func f() { g(/State.a, action: /Action.a)\n let r = /^(\\d+) \"/\n h(\\.[id: 1]) }", "f 1/0/0/0"},
    {"declarations", "a.swift",
     "struct A<let n: Int> { @Option() var _$id: InlineArray<1, B>\n typealias C<T> = (_: T) -> Void where T: D\n"
     " init() where E == F,\n  G == H { } }",
     "A.init 1/0/0/0"},
};

static const FunctionCase scala[] = {
    {"an operator ends or starts a line", "a.scala", "def f = {\n  a &&\n    b\n  c\n    || d\n}",
     "f 3/2/0/0"},
    {"a lambda after a colon", "a.scala",
     "def f =\n  all: (a: Int, b: List[Int]) =>\n    val c = a\n    if c then g()\ndef h = 1",
     "f 2/2/2/0; h 1/0/0/0"},
    {"a lambda with a type and no brackets", "a.scala", "def f = g { a: A[B] => val c = a; if (c) h() }",
     "f 2/2/2/0"},
    {"cases after a colon", "a.scala", "def f =\n  a.map:\n    case 1 => g()\n    case 2 => h()",
     "f 3/1/1/0"},
    {"the same cases in braces", "a.scala", "def f = a.map { case 1 => g() case 2 => h() }", "f 3/1/1/0"},
    {"a comma closes a block", "a.scala", "def f = g(\n  a =>\n    h(a),\n  if (b) 1 else 2\n)", "f 2/2/1/0"},
    {"cases below their match", "a.scala",
     "def f =\n  a.match\n  case Right(()) => 1\n  case _ => 2\n  if b then g()\nend f", "f 3/2/1/0"},
    {"the outer else", "a.scala", "def f =\n  if a then\n    if b then g()\n// why\n  else h()\ndef i = 1",
     "f 3/4/2/0; i 1/0/0/0"},
    {"soft keywords as names", "a.scala",
     "def f(inline: A) = {\n  extension.g(!inline)\n  end match { case 1 => open }\n}\nprivate enum E:\n  case X, Y",
     "f 2/1/1/1"},
    {"givens", "a.scala", "given A[B] with C[B] with\n  inline def f = s\"$$ ${if a then \"}\" else 2}\"",
     "f 2/2/1/0"},
    {"match", "a.scala",
     "object A { def f(a: Int) = a match {\n case 1 => 1\n case 2 => if (b) 1 else 2\n case _ => 3 } }",
     "A.f 4/4/2/1"},
    {"logic is infix", "a.scala", "def f(a: Int, b: Int) = if (a > 0 && b > 0 || c) g()", "f 4/3/1/2"},
    {"XML and a polymorphic function", "a.scala",
     "object A { def f = {\n <a>it's</a>\n <b c=\"d\"/>\n }\n def g = h([X] => (a: X) => a) }",
     "A.f 1/0/0/0; A.g 1/0/0/0"},
    {"indentation", "a.scala", "class A:\n  def f(a: Int) =\n    while a > 0 do\n      if b then g()\n",
     "A.f 3/3/2/1"},
    {"no body, no function", "a.scala", "trait A { def f(a: Int): Int\n def g = 1 }", "A.g 1/0/0/0"},
};

static const FunctionCase dart[] = {
    {"a call of a call", "a.dart", "int f() => a.b()() + (c) { g(); }.toJS;", "f 1/0/0/0"},
    {"members", "a.dart",
     "class A { A(int x) { g(); } int get p => a ? 1 : 2; void m(int a, {int b = 1}) { } void n(); }",
     "A.A 1/0/0/1; A.p 2/1/1/0; A.m 1/0/0/2"},
    {"loops and else if", "a.dart",
     "void f() { for (var x in y) { if (a) { g(); } else if (b && c) { g(); } } }", "f 5/5/2/0"},
    {"switch and catch", "a.dart",
     "void f() { try { switch (a) { case 1: g(); case 2: g(); default: g(); } } catch (e) { } }",
     "f 4/2/1/0"},
};

static const FunctionCase kotlin[] = {
    {"constructors", "a.kt",
     "class A(val x: Int) {\n init { if (a) f() }\n constructor(a: Int, b: Int = 1) : this(a) { f() }\n constructor() : this(1)\n}\n",
     "A.init 2/1/1/0; A.constructor 1/0/0/2"},
    {"accessors", "a.kt",
     "class A {\n var p: Int = 0\n  get() = a ?: b\n  set(v) { if (v > 0) field = v }\n var q = 1\n  private set\n}\n",
     "A.p.get 2/0/0/0; A.p.set 2/1/1/1"},
    {"a receiver is no parameter", "a.kt",
     "fun <T> List<T>.second(@A vararg b: Int, c: () -> Unit = {}) = this[1]", "List.second 1/0/0/2"},
    {"when without a subject", "a.kt",
     "fun f() = when {\n a && b -> 1\n c -> if (d) 2 else 3\n else -> 4\n}\n", "f 5/5/2/0"},
    {"when with a subject", "a.kt",
     "fun f() {\n when (val a = g()) {\n is B, !in c -> { if (d) h() }\n else -> {}\n }\n}\n", "f 3/3/2/0"},
    {"labelled jumps", "a.kt",
     "fun f() {\n o@ for (a in b) {\n while (c) { if (d) break@o else continue }\n continue@o\n }\n g { return@g }\n}\n",
     "f 4/9/3/0"},
    {"else if among operators", "a.kt",
     "fun f() = if (a) b + 1 else if (c && d) e.g() else h ?: if (i) 1 else j + 2\n", "f 6/7/2/0"},
    {"annotated functions", "a.kt", "@A(\"b\")\nfun f(a: Int) { g() }\n\n@A\nprivate fun h() = 1\n",
     "f 1/0/0/1; h 1/0/0/0"},
    {"a branch's whole expression is nested", "a.kt",
     "fun f() {\n if (a) b = if (c) 1 else 2\n if (a) g().h { if (b) i() }\n a && b\n if (a) b || c else d || e\n}\n",
     "f 9/13/3/0"},
    {"loops without braces", "a.kt", "fun f() {\n for (a in b) if (a) g()\n do { if (c) g() } while (d)\n}\n",
     "f 5/6/2/0"},
    {"catch", "a.kt", "fun f() = try { if (a) g() } catch (e: E) { if (b) g() } finally { h() }\n",
     "f 4/4/2/0"},
    {"lambdas nest", "a.kt", "fun f() {\n a?.let { if (it) g() }\n h(fun(x: Int) = if (x) 1 else 2)\n}\n",
     "f 3/5/2/0"},
    {"lambdas outside functions", "a.kts",
     "val f: (Int, P) -> Int = { a, (b, c) -> if (a) b else c }\nif (a) { g() }\ntasks { h { if (a) g() } }\n",
     "f 2/2/1/2; <anonymous> 2/2/2/0"},
    {"local functions and objects", "a.kt",
     "fun f() {\n if (a) {\n fun g() { if (b) h() }\n val o = object : R {\n override fun run() {}\n }\n }\n}\n",
     "f 2/1/1/0; f.g 2/1/1/0; f.run 1/0/0/0"},
    {"quoted names and templates", "a.kt", "fun `it works`() = \"if $a ${b || c}\"\n", "it works 2/1/0/0"},
};

static const FunctionCase ruby[] = {
    {"empty and endless methods", "a.rb",
     "module M\n class A\n def a; end\n def b=(v) end\n def <=>(o) = x || y\n class << self\n def c() end\n end\n end\nend\n",
     "M.A.a 1/0/0/0; M.A.b= 1/0/0/1; M.A.<=> 2/1/0/1; M.A.c 1/0/0/0"},
    {"parameters", "a.rb",
     "def f(a, (b, c), d = 1, *e, g:, **h, &i) end\ndef g(...) end\ndef h(a, **nil) end\n",
     "f 1/0/0/7; g 1/0/0/1; h 1/0/0/1"},
    {"modifiers nest what they modify", "a.rb", "def f\n g if a unless b\n begin; g; end until c\nend\n",
     "f 4/4/2/0"},
    {"a modifier on a definition", "a.rb", "def f; end if a\n", "f 1/0/0/0"},
    {"an if inside else is nested", "a.rb",
     "def f\n unless a then g\n else\n if b then g elsif c then g end\n end\nend\n", "f 4/5/2/0"},
    {"case without a subject", "a.rb", "def f\n case\n when a, b then g if c\n else h if d\n end\nend\n",
     "f 4/5/2/0"},
    {"case in", "a.rb",
     "def f\n case a\n in [b] | {c: 1} then 1\n in Integer => n if n > 0 then 2\n in n unless n then 3\n in _ then 4\n end\nend\n",
     "f 5/3/1/0"},
    {"rescue", "a.rb",
     "def f\n a = g rescue nil\nrescue A, B\n retry if b\nrescue\nelse\n g if c\nensure\n g if d\nend\n",
     "f 7/7/2/0"},
    {"words and symbols are alike", "a.rb",
     "def f\n a && b and (c and d) or not (e or g)\n h ||= i&.j\n h &&= 1\nend\n", "f 8/3/0/0"},
    {"an iterator is no loop", "a.rb",
     "def f\n loop { break if a }\n g = -> { b ? 1 : 2 }\n h { || 1 }\n for i in j do next end\nend\n",
     "f 4/5/2/0"},
    {"blocks outside functions", "a.rb",
     "F = ->(a, b) { a if b }\nG = lambda { |a; b| }\ntask :x do\n each { g if a }\nend\n",
     "F 2/1/1/2; G 1/0/0/1; <anonymous> 2/2/2/0"},
    {"logic in a heredoc", "a.rb", "def f\n g(<<~A) if a\n if #{b || c}\n A\nend\n__END__\ndef g; end\n",
     "f 3/2/1/0"},
};

static const FunctionCase php[] = {
    {"alternative syntax", "a.php",
     "<?php function f() { foreach ($a as $b): if ($b): ?> x <?php elseif ($c): g(); else: while ($d): endwhile; endif; endforeach;\n"
     "for (;;): g(); if ($e) g(); endfor; switch ($a): case 1: break; default: endswitch; }",
     "f 8/12/3/0"},
    {"else if in two words", "a.php",
     "<?php function f() { if ($a) g(); else if ($b) g(); else { if ($c) g(); } }", "f 4/5/2/0"},
    {"defaulting", "a.php", "<?php function f(?int $a = null) { $a ?\?= $b ?: ($c ? $d?->e : $g ?? 1); }",
     "f 5/1/1/1"},
    {"words in any case", "a.php", "<?php FUNCTION f() { IF ($a AND $b && $c or $d xor $e) g(); }",
     "f 5/3/1/0"},
    {"jumps", "a.php", "<?php function f() { do { break 2; continue; goto x; } while ($a); x: }",
     "f 2/3/1/0"},
    {"catch", "a.php", "<?php function f() { try { g(); } catch (A | B $e) { if ($a) g(); } finally { } }",
     "f 3/3/2/0"},
    {"closures nest", "a.php", "<?php function f() { return function ($a) use ($b) { if ($a) g(); }; }",
     "f 2/2/2/0"},
    {"closures outside functions", "a.php",
     "<?php $f = fn($a, &$b) => $a ? 1 : 2; g(['k' => function () use ($c) {}], function () {});",
     "f 2/1/1/2; k 1/0/0/0; <anonymous> 1/0/0/0"},
    {"members", "a.php",
     "<?php abstract class A { function __construct(private int $a, ...$b) { new class { function m() {} }; } abstract function n(); }",
     "A::__construct 1/0/0/2; A::__construct::m 1/0/0/0"},
    {"property hooks", "a.php",
     "<?php class A { public int $p { get => $a ?? 1; set(int $v) { if ($v) g(); } } }",
     "A::$p::get 2/0/0/0; A::$p::set 2/1/1/1"},
};

static const FunctionCase bash[] = {
    {"a condition does not nest", "a.sh",
     "f() { if a; if b; then c; fi; then d; if e; then g; fi; elif h; then i; else if j; then k; fi; fi; }\n",
     "f 6/8/2/0"},
    {"a redirection ends no run", "a.sh", "f() { a && b >x && c 2>&1 | d && e || { g || h; }; }\n",
     "f 6/2/0/0"},
    {"a negation starts an expression", "a.sh", "f() { a && ! (b && c); d && e; }\n", "f 4/3/0/0"},
    {"arithmetic", "a.sh", "f() { for ((i = 0; i < 2 && j; i++)); do echo $((i ? 1 : 2)); done; }\n",
     "f 4/4/2/0"},
    {"numbered jumps", "a.sh", "f() { select a in b; do while c; do break 2; continue; done; done; }\n",
     "f 3/4/2/0"},
    {"case", "a.sh", "f() { case $1 in (a|b) c ;& \"*\") if d; then e; fi ;;& -*) ;; *) esac; }\n",
     "f 5/3/2/0"},
    {"stars around a variable", "a.sh", "f() { case $1 in *\"$a\"*) b ;; c | *) d ;; esac; }\n", "f 2/1/1/0"},
    {"expansions and test options decide nothing", "a.sh",
     "f() { [ \"${a:-b}\" -a \"${c:?}\" ]; echo '&&' \"||\"; }\n", "f 1/0/0/0"},
    {"a function inside another", "a.sh", "function a::f() { if a; then g() { b || c; }; fi; }\n",
     "a::f 2/1/1/0; a::f.g 2/1/0/0"},
    {"a list after a heredoc", "a.sh", "f() {\n cat <<A || g\n$(a && b) if\nA\n}\n", "f 3/2/0/0"},
};

/* Valid code that the grammars reject as it is written. */
static const FunctionCase respelled[] = {
    {"a class on one line", "a.kt",
     "class A { fun f() { g(\" }\") } } // a }\nfun h() = object : R { override fun run() = a || b }\n",
     "A.f 1/0/0/0; h 1/0/0/0; h.run 2/1/0/0"},
    {"names like keywords", "a.kt",
     "fun f() {\n g()\n in1.close()\n open = a\n set = b\n !isOpen || c\n}\nfun `open`() {}\n",
     "f 2/1/0/0; open 1/0/0/0"},
    {"a constructor below its class", "a.kt",
     "class A\n @B(1, 2)\n internal constructor() {\n fun f() {}\n}\n", "A.f 1/0/0/0"},
    {"an annotated class", "a.kt", "@A(B)\n@C\nclass G\n@B(C)\nclass D {\n fun f() {}\n}\n", "D.f 1/0/0/0"},
    {"annotated accessors", "a.kt", "class A {\n var p: B\n  @C get() = b\n\n  @C set(v) {\n g(v)\n }\n}\n",
     "A.p.get 1/0/0/0; A.p.set 1/0/0/1"},
    {"patterns", "a.sh",
     "f() { case $1 in ?*' '?*) a ;; -!(-*)[bc]) [[ $2 == @(*/|[.~])* || (! $3 =~ \\\n ^(a|b)$) ]] ;; *) ;; esac }\n",
     "f 4/2/1/0"},
    {"expansions", "a.sh",
     "f() { a=${a//&/\\&b;} && echo \"${1:~0}\" ${c/)*} $((16#$1 ? 0x${d[1]} : 1 << 2)); }\n", "f 3/2/1/0"},
    {"heredocs", "a.sh",
     "f() {\n case $1 in a) cat <<'A' ;;\nif ' (\nA\n esac\n if cat <<-B <<C; then\n&&\n\tB\n||\nC\n g; fi\n}\n",
     "f 3/2/1/0"},
    {"redirections", "a.sh", "f() {\n a=$(b) 2>/dev/null && { c; } <<<\"$d\" # it's\n exec 3<>e\n}\n",
     "f 2/1/0/0"},
};

static const struct NameCase {
    const char *name, *first_line, *language;
} names[] = {
    {"lib/Rakefile", "", "ruby"},         {"a.gemspec", "", "ruby"},
    {"Gemfile.lock", "", "none"},         {".bashrc", "", "bash"},
    {"dash", "#!/bin/dash -e", "bash"},   {"ksh", "#! /usr/bin/env ksh93", "bash"},
    {"zsh", "#!/bin/zsh", "none"},        {"ruby", "#!/usr/bin/ruby3.1 -w", "ruby"},
    {"php", "#!/usr/bin/env php", "php"},
};

static void test_name(void **state) {
    const struct NameCase *row = *state;
    const Language *language =
        language_detect(language_hint(row->name), str_of(row->first_line), &test_arena);
    assert_string_equal(language ? language_id(language) : "none", row->language);
}

/* Each source has one note and one suppression in comments, and their words again in a string. */
static const struct CommentCase {
    const char *name, *source;
    LineCounts lines;
} comments[] = {
    {"a.cs",
     "#if A // TODO: a\n// assay-ignore x: y\n#else\n\n/* b\n#if */\nvar s = @\"\n// TODO: assay-ignore\";\n#endif\n",
     {9, 5, 3, 1}},
    {"a.kt",
     "/* /* b */\n TODO: a */\n// assay-ignore x: y\nval s = \"\"\"\n// TODO: assay-ignore\"\"\"",
     {5, 2, 3, 0}},
    {"a.rb", "=begin\nTODO: a\n=end\n# assay-ignore x: y\ns = <<A\n# TODO: assay-ignore\nA\n", {7, 3, 4, 0}},
    {"a.php",
     "// TODO: assay-ignore\n<?php\n# TODO: a\n\n// assay-ignore x: y\n#[A]\nclass B {}\n",
     {7, 4, 2, 1}},
    {"a.sh",
     "#!/bin/sh\n# assay-ignore x: y\necho $# a#b # TODO: a\ncat <<A\n# TODO: assay-ignore\n$b\nA\n",
     {7, 5, 2, 0}},
};

static void test_comments(void **state) {
    const struct CommentCase *row = *state;
    Facts facts = measure_source(row->name, row->source);
    assert_memory_equal(&facts.file.lines, &row->lines, sizeof row->lines);
    assert_int_equal(facts.todos.count, 1);
    assert_int_equal(facts.suppressions.count, 1);
    assert_int_equal(facts.file.parse_errors, 0);
}

#define TEN(text) text text text text text text text text text text

static const struct TokenCase {
    const char *name, *path, *source;
    size_t tokens;
} clone_tokens[] = {
    {"C#: imports and fields", "a.cs",
     "using B;\n#region c\nclass A { int x = 1; int P { get; set; } void M(); }\n", 4},
    {"Kotlin: a table", "a.kt", "import b.c\nfun f() = listOf(" TEN("1, 2, 3,") ")\n", 7},
    {"Ruby: declarations", "a.rb", "require 'b'\nclass A\n attr_reader :c\n has_many :d\n E = 1\nend\n", 3},
    {"Ruby: a repeated command", "a.rb", "def f\n" TEN("puts 'a', b, c\n") "end\n", 4},
    {"PHP: a variable is one token", "a.php", "<?php use B; require 'c'; function f() { return $a . $b; }",
     12},
    {"Bash: a repeated command", "a.sh", ". ./b\nC=1\n" TEN("echo 'a' b c d\n") "ls -l\n", 3},
};

static void test_clone_tokens(void **state) {
    const struct TokenCase *row = *state;
    assert_int_equal(measure_source(row->path, row->source).tokens.count, row->tokens);
}

int main(void) {
    return RUN_ROWS(test_functions, respelled) + RUN_ROWS(test_functions, csharp) +
           RUN_ROWS(test_functions, kotlin) + RUN_ROWS(test_functions, ruby) + RUN_ROWS(test_functions, php) +
           RUN_ROWS(test_functions, bash) + RUN_ROWS(test_functions, swift) +
           RUN_ROWS(test_functions, scala) + RUN_ROWS(test_functions, dart) + RUN_ROWS(test_name, names) +
           RUN_ROWS(test_comments, comments) + RUN_ROWS(test_clone_tokens, clone_tokens);
}
