#include <doctest/doctest.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <string>

#include "textbook.hpp"

namespace galley::testing {
namespace {

std::string download(const std::string& name) { return download_of("02-fixed-steps", name); }

void check_csv(const std::string& name, const std::string& heading, long rows) {
  CAPTURE(name);
  const std::string csv = download(name);
  CHECK(csv.substr(0, csv.find_first_of("\r\n")) == heading);
  CHECK(std::count(csv.begin(), csv.end(), '\n') == rows + 1);
}

std::size_t line_holding(const std::string& text, std::string_view part) {
  const std::size_t offset = text.find(part);
  REQUIRE(offset != std::string::npos);
  return 1 + static_cast<std::size_t>(std::count(text.data(), text.data() + offset, '\n'));
}

}  // namespace

TEST_CASE("the chapter on fixed steps offers every frame, record and sample") {
  check_csv("frames.csv", "schedule,frame,wall_ticks,steps,backlog,alpha,x,v,display_x,display_v",
            2907);
  check_csv("substeps.csv", "substeps,delta,outer_index,t,x,v,energy", 22);
  check_csv("collision.csv", "case,sample,t,free_y,free_v,toi_y,toi_v,toi_energy,events", 302);
}

TEST_CASE("its JSON file sums up the four experiments") {
  const auto summary = nlohmann::json::parse(download("simulation.json"));
  CHECK(summary.size() == 4);

  const auto& schedules = summary.at("schedules");
  REQUIRE(schedules.size() == 4);
  CHECK(schedules[3].at("frames") == 333);
  for (const auto& schedule : schedules) {
    CHECK(schedule.at("steps") == 1320);
    CHECK(schedule.at("backlog") == 0);
    CHECK(schedule.at("end").at("x") == -0.9998826546596778);  // reads back to the bit
  }

  CHECK(summary.at("backlog").at("after_first_call").at("backlog") == 787800);
  CHECK(summary.at("backlog").at("further_calls") == 188);

  REQUIRE(summary.at("substeps").size() == 2);
  const auto& halved = summary.at("substeps")[1];
  CHECK(halved.at("records").size() == 11);
  CHECK(halved.at("highest_energy").get<double>() == doctest::Approx(4.43639340).epsilon(1e-8));

  const auto& collisions = summary.at("collisions");
  REQUIRE(collisions.size() == 21);
  CHECK(collisions[1].at("end_fix_energy") == 4.5);
  CHECK(collisions[1].at("toi").at("y") == 0.75);
  const auto flagged = [&](const char* flag) {
    return std::count_if(collisions.begin(), collisions.end(),
                         [&](const nlohmann::json& one) { return one.at(flag).get<bool>(); });
  };
  CHECK(flagged("supported") == 5);
  CHECK(flagged("event_limit_hit") == 3);
}

TEST_CASE("one changed constant of the library fails the book where the results are quoted") {
  const TempBook book(from_checkout({"*.toml", "chapters/**/*", "src/sim/*"}));
  const std::string chapter = "chapters/03-tunnelling.md", header = "src/sim/plate.hpp";
  const std::string text = book.read(chapter);
  const auto check = [&] {
    return book.galley({"check", "--json", chapter, "--cache", checkout() / ".galley"});
  };
  const Outcome before = check();
  REQUIRE_MESSAGE(before.ok(), before.out);

  book.edit(header, "double bottom = 0.30;", "double bottom = 0.31;");
  const Outcome run = check();

  const auto codes = [&](std::string_view claim) {
    return codes_at(run, chapter, line_holding(text, claim));
  };
  CHECK(run.status == 1);
  CHECK(contains(codes("(=bottom)"), "claim-mismatch"));
  CHECK(contains(codes("[73.5%]"), "claim-mismatch"));
  CHECK(codes("(=restitution)") == "");
}

}  // namespace galley::testing
