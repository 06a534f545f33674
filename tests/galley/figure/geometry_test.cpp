#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "drawn.hpp"
#include "galley/figure/chart_layout.hpp"
#include "galley/figure/label_text.hpp"

namespace galley::figure {
namespace {

TEST_CASE("any scale holds its data, and has distinct ticks that say their value") {
  std::mt19937_64 random(1);
  const auto power = [&](double low, double high) {
    return std::pow(10.0, std::uniform_real_distribution(low, high)(random));
  };
  for (int trial = 0; trial < 2000; ++trial) {
    Axis axis;
    axis.log = trial % 3 == 0;
    axis.needs_margin = trial % 5 == 0;
    axis.least = power(-20, 20) * (axis.log || trial % 2 == 0 ? 1 : -1);
    axis.most = axis.least + std::abs(axis.least) * power(-6, 9);
    CAPTURE(trial);
    const auto scale =
        choose_scale(axis, 280, trial % 7 < 3 ? Direction::across : Direction::upward);
    REQUIRE(scale.low <= axis.least);
    REQUIRE(scale.high >= axis.most);
    REQUIRE(scale.ticks.size() >= 2);
    for (const auto& tick : scale.ticks) {
      auto text = tick.text == "10" && !tick.exponent.empty() ? "1" : tick.text;
      text = text.substr(0, text.find("×")) + (tick.exponent.empty() ? "" : "e" + tick.exponent);
      for (auto at = text.find("−"); at != std::string::npos; at = text.find("−")) {
        text.replace(at, 3, "-");
      }
      REQUIRE(std::stod(text) == tick.value);
      REQUIRE(std::abs(scale.fraction(tick.value) - 0.5) <= 0.5 + 1e-3);
    }
  }
}

TEST_CASE("thinning keeps to its budget, and keeps the peaks") {
  const Frame frame{{0, 0, 600, 270}, {-1, 1, false, {}}, {-9, 9, false, {}}};
  for (const bool circling : {false, true}) {
    for (const auto kind : {ChartKind::line, ChartKind::points}) {
      Curve curve{"", {kind, "", Dash::solid, 0}, {}};
      for (int i = 0; i < 60'000; ++i) {
        const double radius = i / 60'000.0;
        curve.points.push_back({circling ? radius * std::cos(i * 0.1) : radius, std::sin(i * 0.1)});
      }
      curve.points[12'345].y = 8;
      curve.points[54'321].y = -7;
      const auto kept = thin(curve, frame, 3000);
      CHECK(kept.size() <= 3016);
      CHECK(kept.size() > 500);
      for (const double peak : {8, -7}) {
        CHECK(std::any_of(kept.begin(), kept.end(), [&](Point point) { return point.y == peak; }));
      }
    }
  }
}

TEST_CASE("a long noisy table makes a small picture and a whole CSV") {
  using namespace testing;
  constexpr int rows = 100'000;
  const Published noise{{},
                        {{"d",
                          {numbers("i", rows, [](int i) { return i; }),
                           numbers("y", rows, [](int i) { return std::sin(1.0 * i * i); })},
                          {}}}};
  const Drawn drawn(
      fence("chart", "data = 'd'\nx = 'i'\ny = 'y'\nseries = [{}, { kind = 'points' }]"), noise);
  REQUIRE(drawn.faults() == "");
  CHECK(drawn[0].inline_svg.size() < 700'000);
  CHECK(std::count(drawn[0].csv.begin(), drawn[0].csv.end(), '\n') == rows + 1);
}

TEST_CASE("no label leaves the picture, and the legend lies under every frame") {
  Panel panel;
  panel.title = "一个很长的标题，长得在手机上必须折成两行才放得下，甚至还要更长";
  panel.y.label = "the energy of the spring divided by its energy at the start of the run";
  panel.x.most = panel.y.most = 123456;
  panel.x.lines = {{120000, "a limit near the right edge", {ChartKind::line, "muted"}}};
  for (const auto* label : {"半隐式欧拉法（先更新速度，再更新位置）", "explicit Euler", "RK4"}) {
    panel.curves.push_back({label, {}, {{0, 0}, {123456, 123456}}});
  }
  const Chart chart{"", {panel, panel, panel}, 2, ""};
  for (const double width : {wide_width, narrow_width}) {
    const auto layout = lay_out(chart, width);
    for (const auto& label : layout.labels) {
      CAPTURE(label.text);
      const double size = text_width(label.text, label.size);
      const double left = label.at.x - size * static_cast<int>(label.anchor) / 2;
      CHECK(left >= 0);
      CHECK(left + size <= width);
      CHECK(label.at.y <= layout.height);
    }
    REQUIRE(layout.samples.size() == 3);
    CHECK(layout.samples.front().box.top > layout.panels.back().frame.box.bottom());
  }
}

}  // namespace
}  // namespace galley::figure
