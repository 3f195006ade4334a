/* RSpec, whose own reports cannot be told from what the tests print. Its helper has it write TAP. */
#include "runner/job/job.h"
#include "runner/results/reader.h"

extern const char *const embedded_name_tests_rb;

static bool read_rspec(ResultReader *reader, Str line) {
    Match found;
    if (match(&found, line, "An error occurred while loading %s"))
        test_results_add(reader->results,
                         str_slice(line, strlen("An error occurred while loading "), line.size - 1),
                         TEST_UNLOADABLE);
    else if (match(&found, line, "%d example%s, %d failure%s"))
        reader->results->is_miscounted |=
            test_results_count(reader->results, TEST_FAILED) < number_of(found.part[2]);
    else
        return false;
    return reader_recognise(reader, "RSpec");
}

const TestTool test_tool_rspec = {
    .read = read_rspec,
    .programs = "ruby bundle rspec",
    .options_variable = "SPEC_OPTS",
    .options = "--require " WORK_FOLDER "/name_tests.rb --format NameTests",
    .helper_name = "name_tests.rb",
    .helper = &embedded_name_tests_rb,
    .settings_files = ".rspec spec_helper.rb rails_helper.rb",
};
