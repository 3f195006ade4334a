/* `dotnet test` with its console logger at normal verbosity. */
#include "runner/results/reader.h"

static bool read_dotnet(ResultReader *reader, Str line) {
    static const Vocabulary words = {"Passed", "Failed", "Skipped"};
    Match found;
    if (match(&found, line, "     Failed: %d")) {
        reader->results->is_miscounted |=
            test_results_count(reader->results, TEST_FAILED) < number_of(found.part[0]);
        return true;
    }
    TestOutcome outcome = indent_of(line) == 2 && match(&found, line, "  %w %s")
                              ? outcome_of(found.part[0], &words)
                              : TEST_ABSENT;
    bool is_timed = str_ends(line, "s]") || str_ends(line, " m]");
    if (!outcome || !(is_timed || (outcome == TEST_SKIPPED && reader->results->format)))
        return false;
    test_results_add(reader->results,
                     is_timed ? str_trim(str_before_last(found.part[1], '[')) : found.part[1], outcome);
    reader->has_failure |= outcome == TEST_FAILED;
    return reader_recognise(reader, "dotnet test");
}

static StringList adapt_dotnet(StringList command, Arena *arena) {
    return command_find_call(command, "dotnet", "test")
               ? command_with(command, "--logger:console;verbosity=normal", arena)
               : command;
}

const TestTool test_tool_dotnet = {.read = read_dotnet,
                                   .programs = "dotnet",
                                   .settings_files = "*.runsettings xunit.runner.json",
                                   .adapt = adapt_dotnet};
