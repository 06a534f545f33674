#include "galley/check/lab_links.hpp"

#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "support/temp_book.hpp"

namespace galley {
namespace {

const std::vector<LabControl> controls = {
    {.kind = "slider", .name = "h", .setting = "0.3", .min = "-0.5", .max = "1.5", .step = "0.1"},
    {.kind = "choice", .name = "rule", .setting = "toi", .options = {{"discrete"}, {"toi"}, {"n"}}},
    {.kind = "button", .name = "再来", .setting = "0"},
    {.kind = "handle",
     .name = "aim",
     .setting = "1.0,0.2",
     .min = "-1.0,0.2",
     .max = "2.0,0.2",
     .step = "0.5,0.5"}};

Diagnostics query_faults(const std::string& query) {
  return read_query(query, controls, {.file = "a.md", .line = 7}).diagnostics;
}

TEST_CASE("a link may set any position of any control") {
  for (const char* query : {"h=-0.5", "h=1.5", "h=0.70", "h=3e-1", "aim=-0.5,0.2", "aim=2%2C0.20",
                            "rule=n&h=0", "再来=12", "%E5%86%8D%E6%9D%A5=0"}) {
    CAPTURE(query);
    CHECK(query_faults(query).empty());
  }
  CHECK(read_query("rule=n&h=1", controls, {}).settings == LabSettings{{"h", "1"}, {"rule", "n"}});
}

TEST_CASE("a link that the controls cannot follow is an error") {
  const std::pair<const char*, const char*> cases[] = {
      {"speed=1", "control"},    {"h=1&h=1", "control"},   {"rule=tio", "option"},
      {"rule", "option"},        {"h=1.6", "range"},       {"h=-0.6", "range"},
      {"h=0.25", "step"},        {"h=fast", "value"},      {"h=", "value"},
      {"h=nan", "value"},        {"h=1.", "value"},        {"h=1m", "value"},
      {"再来=-1", "value"},      {"再来=1.5", "value"},    {"再来", "value"},
      {"再来=9999999", "value"}, {"aim=1", "value"},       {"aim=1,", "value"},
      {"aim=1,0.2,3", "value"},  {"aim=2.5,0.2", "range"}, {"aim=1,0.7", "range"},
      {"aim=0.2,0.2", "step"}};
  for (const auto& each : cases) {
    CAPTURE(std::string(each.first));
    CHECK(testing::lines_and_codes(query_faults(each.first)) ==
          std::string("7:lab-link-") + each.second);
  }
}

TEST_CASE("every fault of a link is reported, with its mend") {
  const std::string told = testing::messages(query_faults("rul=toi&h=9&rule=discret"));
  CHECK(contains(told, "did you mean `rule`?"));
  CHECK(contains(told, "from -0.5 to 1.5 in steps of 0.1"));
  CHECK(contains(told, "did you mean `discrete`?"));
}

}  // namespace
}  // namespace galley
