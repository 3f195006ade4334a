/* PHPUnit, Maven and Gradle name their tests in JUnit XML. These have them write it, and go on after a
 * failure. */
#include "runner/results/reader.h"

static StringList adapt_phpunit(StringList command, Arena *arena) {
    return command_runs(command, "phpunit phpunit.phar pest")
               ? command_with(command, "--log-junit=phpunit-results.xml", arena)
               : command;
}

static StringList adapt_builds(StringList command, Arena *arena) {
    if (command_runs(command, "mvn mvnw"))
        return command_with(command, "--fail-at-end", arena);
    return command_runs(command, "gradle gradlew") ? command_with(command, "--continue", arena) : command;
}

const TestTool test_tool_phpunit = {.programs = "php composer phpunit",
                                    .settings_files = "phpunit.xml* phpunit.dist.xml",
                                    .adapt = adapt_phpunit};
const TestTool test_tool_builds = {
    .programs = "gradle", .settings_files = "junit-platform.properties testng.xml", .adapt = adapt_builds};
