"""What Swift, Scala and Dart share with the other languages, beyond their metrics and bugs."""

import pytest
from harness import findings, paths, reasons

FUNCTIONS = {"swift": "func f(a: A) {", "scala": "def f(a: A) = {", "dart": "void f(A a) {"}


@pytest.mark.parametrize("extension", FUNCTIONS)
def test_clones_and_unreachable_code(project, extension):
    body = "".join(f"  a.step{n}(a.size * {n}, a.k{n});\n" for n in range(16))
    project.write(f"a.{extension}", f"{FUNCTIONS[extension]}\n{body}}}\n")
    project.write(f"b.{extension}", f"{FUNCTIONS[extension]}\n{body}  throw a;\n  a.end();\n}}\n")
    report = project.analyze()
    assert len(report["clones"]) == 1
    assert [item["line"] for item in findings(report, "unreachable-code")] == [19]


@pytest.mark.parametrize(
    "files",
    [
        {
            "pubspec.yaml": "name: shop\n",
            "lib/a.dart": "import 'package:shop/src/b.dart';\nvar a = b;\n",
            "lib/src/b.dart": "var b = 1;\n",
        },
        {
            "src/main/scala/a/A.scala": "package a\nimport b.{B => C}\nclass A extends C\n",
            "src/main/scala/b/B.scala": "package b\nclass B\n",
        },
        {"Sources/App/A.swift": "import Core\nlet a = B()\n", "Sources/Core/B.swift": "public struct B {}\n"},
    ],
)
def test_imports(project, files):
    project.write_all(files)
    assert [(file["fan_in"], file["fan_out"]) for file in project.analyze()["files"]] == [(0, 1), (1, 0)]


def test_conventions_of_tests_and_generated_files(project):
    tests = ["Tests/AppTests/ATests.swift", "src/test/scala/ASpec.scala", "test/a_test.dart"]
    generated = ["a.pb.swift", "lib/a.freezed.dart", "lib/a.g.dart"]
    project.write_all(dict.fromkeys([*tests, *generated, "lib/a.dart"], "var a = 1;\n"))
    report = project.analyze()
    assert paths(file for file in report["files"] if file["test"]) == tests
    assert sorted(reasons(report)) == generated


def test_the_result_of_a_return_may_be_on_the_next_line(project):
    project.write("a.swift", "func f() -> Int {\n  return\n    a\n    .b\n}\n")
    project.write("b.swift", "func g() {\n  return\n  let a = 1\n}\n")
    assert [item["path"] for item in findings(project.analyze(), "unreachable-code")] == ["b.swift"]


def test_a_function_ends_before_the_comment_of_the_next(project):
    project.write("a.scala", "def f =\n  g()\n  h()\n\n/** Why. */\n// And how.\ndef i = 1\n")
    assert [each["end_line"] for each in project.analyze()["files"][0]["functions"]] == [3, 7]


def test_a_private_function_at_the_top_is_open_to_its_package(project):
    project.write("a.scala", "package p\nprivate def shared = 1\nobject A { private def dead = 1 }\n")
    project.write("b.scala", "package p\nval b = shared\n")
    assert [item["line"] for item in findings(project.analyze(), "unused-function")] == [3]
