#pragma once

#include "model/rule_test.h"
#include "report/report.h"

size_t rule_tests_failed(RuleTestList tests);
void report_rule_tests_text(FILE *stream, RuleTestList tests, const ReportOptions *options);
void report_rule_tests_json(FILE *stream, RuleTestList tests);
