#include "galley/lab/lab_report.hpp"

#include <doctest/doctest.h>

namespace galley::lab {
namespace {

TEST_CASE("each control is tried alone at its ends") {
  const std::vector<LabControl> controls = {
      {.kind = "slider", .name = "h", .setting = "0.3", .min = "-0.5", .max = "1.5", .step = "0.1"},
      {.kind = "choice",
       .name = "rule",
       .setting = "toi",
       .options = {{"discrete"}, {"toi"}, {"n"}}},
      {.kind = "button", .name = "再来", .setting = "0"},
      {.kind = "handle", .name = "aim", .setting = "0,2", .min = "0,2", .max = "1,3"},
      {.kind = "handle", .name = "rail", .setting = "1,2", .min = "0,2", .max = "4,2"}};
  std::vector<std::string> tried;
  for (const LabSettings& settings : end_settings(controls)) tried.push_back(describe(settings));
  CHECK(tried == std::vector<std::string>{"at its defaults", "at h=-0.5", "at h=1.5",
                                          "at rule=discrete", "at rule=n", "at 再来=1",
                                          "at aim=0,3", "at aim=1,2", "at aim=1,3", "at rail=0,2",
                                          "at rail=4,2"});
}

}  // namespace
}  // namespace galley::lab
