#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cmath>
#include <random>

#include "bench.hpp"
#include "galley/base/text.hpp"

namespace galley::testing {
namespace {

/// A sentence whose reader takes its number, at {0}, for the value {1} divided by `factor`.
struct Wording {
  std::string_view pattern;
  std::string_view unit;  ///< As published.
  double factor;
  bool ordinary = false;  ///< It must be mended unaided.
};

// clang-format off
constexpr Wording wordings[] = {
    {"It ends [{0} m](={1}) up.", "m", 1, true},
    {"It ends [{0} cm](={1}) up.", "m", 0.01, true},
    {"It ends [{0}](={1}) m up.", "m", 1, true},
    {"It ends at [{0}](={1}).", "m", 1, true},
    {"It takes [{0}](={1}) steps.", "", 1, true},
    {"It catches [{0}%](={1}).", "", 0.01, true},
    {"高度为 [{0} 厘米](={1})。", "m", 0.01, true},
    {"So $y = \\href{{={1}}}{{{0}}}$.", "m", 1, true},
    {"| height (m) |\n|-|\n| [{0}](={1}) |", "m", 1, true},
    {"It is [{0}](={1})–[900 cm](=) high.", "m", 0.01, true},
    {"It is between [{0}](={1}) and [900 ms](=).", "s", 0.001, true},
    {"It is [{0}](={1})–[99%](=).", "", 0.01, true},
    {"They are [{0}](={1}) and [900 cm](=).", "m", 0.01},
    {"It is [5 cm](=) to [{0}](={1}).", "m", 0.01},
    {"| height (cm) |\n|-|\n| [{0}](={1}) |", "m", 0.01},
    {"| value | unit |\n|-|-|\n| [{0}](={1}) | ft |", "m", 0.3048},
    {"Heights are in feet.\n\n| height |\n|-|\n| [{0}](={1}) |", "m", 0.3048},
    {"| 高度/英尺 |\n|-|\n| [{0}](={1}) |", "m", 0.3048},
    {"| height (ft) |\n|-|\n| [{0}](={1}) |", "m", 0.3048},
    {"| | Euler |\n|-|-|\n| time / min | [{0}](={1}) |", "s", 60},
    {"| 时间（毫秒） |\n|-|\n| [{0}](={1}) |", "s", 0.001},
    {"| Tempo (Knoten) |\n|-|\n| [{0}](={1}) |", "m/s", 0.5144},
    {"| caught (%) |\n|-|\n| [{0}](={1}) |", "", 0.01},
    {"It takes [{0}](={1}) CPU hours.", "s", 3600},
    {"Es dauert [{0} Stunden](={1}).", "s", 3600},
    {"需要 [{0} 小時](={1})。", "s", 3600},
    {"It makes [{0}](={1}) knots.", "m/s", 0.5144},
    {"In degrees, it is [{0}](={1}).", "rad", 0.0174533},
    {"It needs [{0}](={1}) megs.", "B", 1048576},
    {"Es sind [{0} Millionen](={1}).", "", 1e6},
    {"Это [{0}](={1}) тысяч.", "", 1e3},
    {"It is [{0}](={1})–[99 million](=).", "", 1e6},
    {"Das sind [{0}](={1}) Prozent.", "", 0.01},
};
// clang-format on

struct Sample {
  const Wording* wording;
  std::string name;
  double value;
  std::string written;
  std::string right;  ///< The number that makes the sentence true to its reader.

  [[nodiscard]] std::string saying(const std::string& number) const {
    return fmt::format(fmt::runtime(wording->pattern), number, name);
  }
};

Bench publishing(const std::string& chapter, const std::vector<Sample>& samples) {
  Bench bench = Bench::of(chapter);
  for (const Sample& sample : samples)
    bench.publish(sample.name, sample.value, std::string(sample.wording->unit));
  return bench;
}

TEST_CASE("fix keeps a true sentence, makes a stale one true or leaves its error, and then rests") {
  std::mt19937 random(44);
  const auto between = [&](double low, double high) {
    return low + (high - low) * static_cast<double>(random() % 100'003) / 100'003;
  };
  std::vector<Sample> samples;
  std::string chapter;
  for (int round = 0; round < 16; ++round) {
    for (const Wording& wording : wordings) {
      const double shown = between(2, 95);
      const double was = round % 2 == 0 ? shown : shown * std::exp(between(-0.7, 0.7));
      const unsigned decimals = 1 + random() % 3;
      samples.push_back({&wording, fmt::format("v{}", samples.size()), shown * wording.factor,
                         fmt::format("{:.{}f}", was, decimals),
                         fmt::format("{:.{}f}", shown, decimals)});
      chapter += samples.back().saying(samples.back().written) + "\n\n";
    }
  }

  const std::string fixed = publishing(chapter, samples).fixed();
  const Bench after = publishing(fixed, samples);
  CHECK(after.fixed() == fixed);
  const Diagnostics left = after.check().diagnostics;
  for (const Sample& sample : samples) {
    CAPTURE(sample.saying(sample.written));
    CAPTURE(sample.value);
    if (contains(fixed, sample.saying(sample.right))) continue;
    CHECK(sample.written != sample.right);
    CHECK_FALSE(sample.wording->ordinary);
    CHECK(contains(fixed, sample.saying(sample.written)));
    CHECK(std::ranges::any_of(left, [&](const Diagnostic& fault) {
      return fault.severity == Severity::error &&
             contains(fault.message, " " + sample.name + " is ") &&
             contains(fault.notes.back(), "state the unit");
    }));
  }
}

}  // namespace
}  // namespace galley::testing
