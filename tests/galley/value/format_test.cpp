#include "galley/value/format.hpp"

#include <doctest/doctest.h>

#include <bit>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <random>

#include "galley/value/decimal.hpp"

using namespace galley;

namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

}  // namespace

TEST_CASE("a datum is written as the shortest text that reads back") {
  CHECK(to_text(0.1) == "0.1");
  CHECK(to_text(0.1F) == "0.1");
  CHECK(to_text(0.1L) == "0.1");
  CHECK(to_text(100000.0) == "100000");
  CHECK(to_text(1e-7) == "1e-07");
  CHECK(to_text(-6.02e23) == "-6.02e+23");
  CHECK(to_text(std::uint64_t{18446744073709551615U}) == "18446744073709551615");
  CHECK(to_text(true) == "true");
  CHECK(to_text(-infinity) == "-inf");
  CHECK(to_double(0.1F) == 0.1);
  CHECK_FALSE(to_double(std::string("1")));

  std::mt19937_64 random(7);
  for (int round = 0; round < 2000; ++round) {
    const auto value = std::bit_cast<double>(random());
    if (std::isfinite(value)) CHECK(std::strtod(to_text(value).c_str(), nullptr) == value);
  }
}

TEST_CASE_TEMPLATE("a number of any size is written from its shortest decimal", Floating, float,
                   double, long double) {
  std::mt19937_64 random(8);
  std::uniform_real_distribution<long double> exponent(-6, 18);
  for (int round = 0; round < 2000; ++round) {
    const auto value = static_cast<Floating>(std::pow(10.0L, exponent(random)));
    for (const Floating each : {value, -value, std::round(value)})
      CHECK(to_text(each) == general_text(shortest_decimal(each)));
  }
}

TEST_CASE("a cell is formatted by its specification") {
  CHECK(format_cell(0.14856, ".3f").text == "0.149");
  CHECK(format_cell(0.14856, "{:.2e}").text == "1.49e-01");
  CHECK(format_cell(0.14856, "{:.2f} m").text == "0.15 m");
  CHECK(format_cell(std::int64_t{3}, ".1f").text == "3.0");
  CHECK(format_cell(3.0, "d").text == "3");
  CHECK(format_cell(0.1F, ".10f").text == "0.1000000000");
  CHECK(format_cell(0.895, ".1%").text == "89.5%");
  CHECK(format_cell(std::int64_t{1}, ".0%").text == "100%");
  CHECK(format_cell(89.5, ".1%", "%").text == "89.5%");
  CHECK(format_cell(std::string("a"), ">3").text == "  a");
  CHECK(format_cell(not_a_number, ".1%").text == "nan");
}

TEST_CASE("a specification that is wrong, or wrong for the cell, is an error") {
  for (const char* specification :
       {".3q", "d", "%.3f", "{", "{} {}", ".99999999f", "{0:{0}}", ".x%"}) {
    CHECK_MESSAGE(!format_cell(0.5, specification).error.empty(), specification);
  }
  CHECK_FALSE(format_cell(std::string("slow"), ".3f").error.empty());
  CHECK_FALSE(format_cell(true, ".1%").error.empty());
}

TEST_CASE("CSV keeps text as text") {
  const Table table{
      "t",
      {{"name",
        "",
        {std::string("a,\"b\""), std::string("=1+1"), std::string(" @x"), std::string("a;=1")}},
       {"y", "m", {-0.1, std::int64_t{-3}, not_a_number, true}}},
      {}};
  CHECK(to_csv(table) ==
        "name,y\r\n\"a,\"\"b\"\"\",-0.1\r\n'=1+1,-3\r\n' @x,nan\r\n\"a;=1\",true\r\n");
  CHECK(heading(table.columns[1]) == "y [m]");
}

TEST_CASE("JSON has no null for what is not finite") {
  const Published published{{{"y", 0.75, "m", {}}, {"bad", not_a_number, "", {}}}, {}};
  CHECK(
      values_to_json(published) ==
      "{\n  \"y\": {\"value\": 0.75, \"unit\": \"m\"},\n  \"bad\": {\"value\": \"nan\", \"unit\": \"\"}\n}\n");
  CHECK(to_json(-infinity) == "\"-inf\"");
  CHECK(to_json(std::string("a\"b")) == "\"a\\\"b\"");
}
