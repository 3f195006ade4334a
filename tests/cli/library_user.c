/* The corners of the library that the example does not reach. test_native.py builds and runs it. */
#undef NDEBUG

#include <assay/assay.h>
#include <assert.h>
#include <math.h>
#include <string.h>

static void expect_refusal(const Assay *assay, bool succeeded, const char *words) {
    assert(!succeeded && strstr(assay_error(assay), words));
}

static void misuse(Assay *assay) {
    expect_refusal(assay, assay_set(assay, "colour", "red"), "unknown option");
    expect_refusal(assay, assay_set(assay, "config", NULL), "takes a value");
    expect_refusal(assay, assay_set(assay, "staged", "yes"), "no value");
    expect_refusal(assay, assay_write_report(assay, "json", stdout), "no review");
    assert(!assay_finding(assay, 0) && isnan(assay_metric(assay, "errors")));
}

static void review_again_and_again(Assay *assay) {
    const char *path = "a.py";
    for (int round = 0; round < 3; round++) {
        AssayVerdict verdict = assay_review_buffer(assay, path, "eval(input())", strlen("eval(x)"));
        assert(verdict == ASSAY_FAILED && !assay_finding(assay, 1));
        path = assay_finding(assay, 0)->path;
    }
    AssayVerdict verdict = assay_review_buffer(assay, path, NULL, 0);
    assert(verdict == ASSAY_PASSED && assay_metric(assay, "files") == 1 && isnan(assay_metric(assay, "joy")));
}

int main(void) {
    Assay *assay = assay_new();
    FILE *full = fopen("/dev/full", "w");
    misuse(assay);
    assay_set(assay, "config", "assay:strict");
    review_again_and_again(assay);
    expect_refusal(assay, assay_write_report(assay, "jsn", stdout), "Did you mean \"json\"");
    expect_refusal(assay, assay_write_report(assay, "json", full), "No space left");
    fclose(full);
    bool has_page = assay_write_report(assay, "html", stdout);
    assay_free(assay);
    return !has_page;
}
