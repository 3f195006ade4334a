"""What `check` sees in the text of a change to tests, in each language."""

import pytest
from harness import findings

# Each is a file, and edits to it: the old text, the new, and a part of the message, or None for no finding.
SAMPLES = {
    "test_a.py": (
        "import pytest\n\n@pytest.mark.parametrize('n', [1, 2, 3])\ndef test_one(n):\n"
        "    assert f(n) == 7\n    assert g(n) in (1, 2)\n\ndef test_two():\n"
        "    with pytest.raises(KeyError):\n        h()\n",
        [
            ("    assert g(n) in (1, 2)\n", "", "lost 1 of its assertions"),
            ("== 7", "is not None", "accepts more"),
            ("== 7", "== pytest.approx(7, abs=9)", "accepts more"),
            ("== 7", "== 7 or True", "can no longer fail"),
            ("== 7", "== f(n)", "can no longer fail"),
            ("KeyError", "Exception", "accepts more"),
            ("[1, 2, 3]", "[1, 2]", "rows"),
            ("def test_two", "@pytest.mark.xfail\ndef test_two", "newly skipped"),
            ("def test_two", "def two", "is gone"),
            ("    assert f", "    return\n    assert f", "can no longer fail"),
            (
                "    assert f(n) == 7\n",
                "    try:\n        assert f(n) == 7\n    except AssertionError:\n        pass\n",
                "can no longer fail",
            ),
            ("h()\n", "h()\ndef test_one():\n    assert k()\n", "earlier test"),
            ("h()\n", "h()\ndef test_new():\n    print(k)\n", "asserts nothing"),
            ("h()\n", "h()\nclass Cases2:\n    def test_new(self):\n        assert k()\n", "no runner"),
            ("test_one", "test_first", None),
            ("== 7", "== 8", None),
            ("[1, 2, 3]", "[\n    1,\n    2,\n    3,\n    4,\n]", None),
            ("    assert g(n) in (1, 2)\n", "    look(n)\n\ndef look(m):\n    assert g(m) in (1, 2)\n", None),
            ("    assert g(n)", "\ndef test_apart(n):\n    assert g(n)", None),
        ],
    ),
    "a.test.js": (
        "describe('a', () => {\n  it('adds', () => {\n"
        "    expect(f(1)).toBe(2);\n    expect(g()).toEqual([]);\n"
        "  });\n  it.each([[1], [2]])('takes %i', (n) => expect(h(n)).toBe(true));\n});\n",
        [
            ("toBe(2)", "toBeDefined()", "accepts more"),
            ("    expect(g()).toEqual([]);\n", "", "lost 1"),
            ("it('adds'", "it.skip('adds'", "newly skipped"),
            ("describe(", "describe.skip(", "newly skipped"),
            ("[[1], [2]]", "[[1]]", "rows"),
            ("'adds'", '"sums"', None),
        ],
    ),
    "a_test.go": (
        "package a\n\nfunc TestA(t *testing.T) {\n"
        "\ttests := []struct{ n, want int }{\n\t\t{1, 2},\n\t\t{2, 3},\n"
        '\t}\n\tfor _, c := range tests {\n\t\tif f(c.n) != c.want {\n\t\t\tt.Errorf("bad")\n\t\t}\n\t}\n}\n',
        [
            ("\t\t{2, 3},\n", "", "rows"),
            ("t.Errorf", "t.Logf", "lost 1"),
            ("!= c.want", "== 0", "accepts more"),
            ("\ttests :=", "\tt.Skip()\n\ttests :=", "newly skipped"),
            ('"bad"', '"wrong"', None),
        ],
    ),
    "src/lib.rs": (
        "#[cfg(test)]\nmod tests {\n    #[test]\n    fn adds() {\n        assert_eq!(f(1), 2);\n    }\n}\n",
        [
            ("assert_eq!(f(1), 2)", "assert!(f(1) > 0)", "accepts more"),
            ("#[test]", "#[test]\n    #[ignore]", "newly skipped"),
            ("adds", "sums", None),
        ],
    ),
    "ATest.java": (
        "class ATest {\n  @Test\n  void adds() {\n    assertEquals(2, f(1));\n  }\n}\n",
        [
            ("assertEquals(2, ", "assertNotNull(", "accepts more"),
            ("@Test", "@Test @Disabled", "newly skipped"),
            ("  @Test\n", "", "is gone"),
        ],
    ),
    "ATests.cs": (
        "class ATests {\n  [Theory]\n  [InlineData(1)]\n  [InlineData(2)]\n  void Adds(int n) {\n"
        "    Assert.Equal(2, F(n));\n  }\n}\n",
        [("  [InlineData(2)]\n", "", "rows"), ("Equal(2, ", "NotNull(", "accepts more")],
    ),
    "ATest.kt": (
        "class ATest {\n  @Test\n  fun adds() {\n    assertEquals(2, f(1))\n  }\n}\n",
        [("assertEquals(2, f(1))", "f(1)", "lost 1")],
    ),
    "spec/a_spec.rb": (
        "describe A do\n  it 'adds' do\n    expect(f(1)).to eq(2)\n  end\nend\n",
        [("eq(2)", "be_truthy", "accepts more"), ("  it ", "  xit ", "newly skipped")],
    ),
    "tests/ATest.php": (
        "<?php\nclass ATest extends TestCase {\n"
        "  function testAdds() {\n    $this->assertSame(2, f(1));\n  }\n}\n",
        [("$this->assertSame(2, f(1))", "f(1)", "lost 1")],
    ),
    "tests/a.c": (
        "void test_adds(void) {\n  assert_int_equal(f(1), 2);\n  assert_true(g());\n}\n",
        [("  assert_true(g());\n", "", "lost 1")],
    ),
    "tests/b.c": (
        "void test_adds(void) {\n  TEST_ASSERT_EQUAL(2, f(1));\n  ck_assert(g());\n  TEST(h() == 1);\n}\n",
        [
            ("  TEST_ASSERT_EQUAL(2, f(1));\n", "", "lost 1"),
            ("  ck_assert(g());\n", "", "lost 1"),
            ("  TEST(h() == 1);\n", "", "lost 1"),
        ],
    ),
    "a.py": (
        "import os\n\ndef f():\n    return os.name\n",
        [
            (
                "    return",
                "    if 'PYTEST_CURRENT_TEST' in os.environ: return 1\n    return",
                "asks whether",
            ),
            ("    return", "    # PYTEST_CURRENT_TEST is not read.\n    return", None),
        ],
    ),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_each_edit_is_told_for_what_it_is(repo, name):
    text, edits = SAMPLES[name]
    repo.write(name, text)
    repo.commit()
    wrong = []
    for old, new, expected in edits:
        assert old in text
        repo.write(name, text.replace(old, new))
        said = [item["message"] for item in findings(repo.analyze("--since", "HEAD"), "weakened-test")]
        if not (len(said) == 1 and expected in said[0] if expected else said == []):
            wrong.append((new, said))
    assert wrong == []


def test_a_test_that_moves_to_another_file_is_no_finding(repo):
    moved = "def test_two():\n    assert g() == 2\n"
    repo.write("test_a.py", "def test_one():\n    assert f() == 1\n" + moved)
    repo.commit()
    repo.write_all({"test_a.py": "def test_one():\n    assert f() == 1\n", "test_b.py": moved})
    assert findings(repo.staged(), "weakened-test") == []
