// Records what a lab asks for. Every back end links this file; only the lab runtime reads the
// record.
#include "lab.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "lab_scene.hpp"

namespace book::lab {

Scene& scene() {
  static Scene current;
  return current;
}

void add_fault(std::string message) {
  auto& faults = scene().faults;
  for (const auto& told : faults) {
    if (told == message) return;
  }
  if (faults.size() < 20) faults.push_back(std::move(message));
}

namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr std::size_t backdrop_layer = 0;

std::string quoted(std::string_view text) { return "`" + std::string(text) + "`"; }

const std::string* find(const Pairs& pairs, std::string_view key) {
  for (const auto& pair : pairs) {
    if (pair.first == key) return &pair.second;
  }
  return nullptr;
}

/// A name stands in a link unescaped, so it has none of a link's own punctuation.
void check_name(std::string_view name, const char* what) {
  bool good = !name.empty();
  for (const char c : name) {
    const bool letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c & 0x80) != 0;
    good = good && (letter || (c >= '0' && c <= '9') || c == '_' || c == '.' || c == '-');
  }
  if (!good) {
    add_fault(quoted(name) + " cannot name " + what + ": use letters, digits, `_`, `.` and `-`");
  }
}

Control& add_control(Control::Kind kind, std::string_view name, std::string_view label) {
  check_name(name, "a control");
  for (const auto& other : scene().controls) {
    if (other.name == name) add_fault("the control " + quoted(name) + " is read twice");
  }
  Control& control = scene().controls.emplace_back();
  control.kind = kind;
  control.name = name;
  control.label = label.empty() ? name : label;
  return control;
}

bool is_whole(double number) { return std::fabs(number - std::round(number)) < 1e-6; }

std::string print(const char* pattern, int precision, double number) {
  char text[400];
  std::snprintf(text, sizeof text, pattern, precision, number);
  return text;
}

/// The fewest decimals that write `number`.
int decimals_of(double number) {
  int decimals = 0;
  while (decimals < 15 && std::fabs(std::strtod(print("%.*f", decimals, number).c_str(), nullptr) -
                                    number) > 1e-12 * std::fabs(number)) {
    ++decimals;
  }
  return decimals;
}

void check_track(const std::string& subject, const Track& track, bool may_be_fixed) {
  const bool ordered = track.min < track.max || (may_be_fixed && track.min == track.max);
  if (!(ordered && track.step > 0 && std::isfinite(track.max - track.min + track.step))) {
    add_fault(subject + (may_be_fixed ? " needs min <= max" : " needs min < max") +
              " and step > 0");
  } else if (!is_whole((track.max - track.min) / track.step)) {
    add_fault(subject + " cannot reach its max in whole steps");
  } else if (!(track.setting >= track.min && track.setting <= track.max)) {
    add_fault(subject + " starts outside its range");
  } else if (!is_whole((track.setting - track.min) / track.step)) {
    add_fault(subject + " starts between two steps");
  }
}

/// Moves to the position nearest to the number that `given` starts with, if there is such a text.
double settle(Track& track, const char* given) {
  const int min_decimals = decimals_of(track.min);
  const int step_decimals = decimals_of(track.step);
  track.decimals = min_decimals > step_decimals ? min_decimals : step_decimals;
  if (track.min == track.max) return track.setting = track.min + 0.0;

  const double wanted = given ? std::strtod(given, nullptr) : track.setting;
  const double steps =
      std::round((std::fmin(std::fmax(wanted, track.min), track.max) - track.min) / track.step);
  // Through decimal text, so that three steps of 0.1 give the 0.3 that an author would write.
  const double snapped = track.min + steps * track.step;
  track.setting = track.decimals < 15
                      ? std::strtod(print("%.*f", track.decimals, snapped).c_str(), nullptr)
                      : snapped;
  return track.setting += 0.0;  // No negative zero.
}

struct Format {
  bool plus = false;
  int precision = 6;
  char type = 'g';
};

std::optional<Format> parse_format(std::string_view text) {
  Format parsed;
  if (text.starts_with('+')) parsed.plus = true, text.remove_prefix(1);
  if (text.empty()) return parsed;
  if (text == "d") return Format{parsed.plus, 0, 'f'};
  if (text.size() < 3 || text.size() > 4 || text.front() != '.') return std::nullopt;
  parsed.precision = 0;
  for (const char digit : text.substr(1, text.size() - 2)) {
    if (digit < '0' || digit > '9') return std::nullopt;
    parsed.precision = parsed.precision * 10 + (digit - '0');
  }
  parsed.type = text.back();
  if (parsed.precision > 20 || std::string_view("feg%").find(parsed.type) == text.npos) return {};
  return parsed;
}

/// "3.5e-15" becomes "3.5×10⁻¹⁵".
std::string typeset_exponent(const std::string& text) {
  static constexpr const char* raised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  const std::size_t e = text.find('e');
  if (e == text.npos) return text;
  std::string result = text.substr(0, e);
  const std::size_t first = text.find_first_not_of('0', e + 2);
  if (first == text.npos) return result;
  result += text[e + 1] == '-' ? "×10⁻" : "×10";
  for (std::size_t i = first; i < text.size(); ++i) result += raised[text[i] - '0'];
  return result;
}

Axis to_axis(const axis& given) {
  if (given.min >= given.max || std::isinf(given.min) || std::isinf(given.max)) {
    add_fault("an axis of a plot needs finite ends with min < max");
  }
  if (given.log && (given.min <= 0 || given.max <= 0)) {
    add_fault("a logarithmic axis needs ends above zero");
  }
  return {std::string(given.label), std::string(given.unit), given.min, given.max, given.log};
}

std::size_t add_series(Series::Kind kind, std::size_t plot_index, std::string_view label,
                       pen style) {
  scene().series.push_back({kind, plot_index, std::string(label), style, {}});
  return scene().series.size() - 1;
}

Frame& frame_to_change(std::size_t index) {
  Animation& film = *scene().animation;
  if (index + 1 < film.frames.size() && index < film.first_revised) film.first_revised = index;
  return film.frames[index];
}

/// Layers are numbered: the backdrop, then each frame's shapes and its trail.
void draw(std::size_t layer, Shape shape) {
  Animation& film = *scene().animation;
  if (layer == backdrop_layer) return film.backdrop.push_back(std::move(shape));
  Frame& owner = frame_to_change((layer - 1) / 2);
  (layer % 2 == 1 ? owner.shapes : owner.trail).push_back(std::move(shape));
}

}  // namespace
}  // namespace book::lab

namespace book {

using lab::scene;

double slider(std::string_view name, const slider_spec& spec) {
  lab::Control& control = lab::add_control(lab::Control::Kind::slider, name, spec.label);
  control.unit = spec.unit;
  control.x = {spec.min, spec.max, spec.step, spec.start};
  lab::check_track("the slider " + lab::quoted(name), control.x, false);
  const std::string* given = lab::find(scene().settings, name);
  return lab::settle(control.x, given ? given->c_str() : nullptr);
}

point handle(std::string_view name, const handle_spec& spec) {
  lab::Control& control = lab::add_control(lab::Control::Kind::handle, name, spec.label);
  control.style = spec.style;
  control.x = {spec.x.min, spec.x.max, spec.step, spec.start.x};
  control.y = {spec.y.min, spec.y.max, spec.step, spec.start.y};
  const std::string subject = "the handle " + lab::quoted(name);
  lab::check_track("along x, " + subject, control.x, true);
  lab::check_track("along y, " + subject, control.y, true);
  if (spec.x.min == spec.x.max && spec.y.min == spec.y.max) {
    lab::add_fault(subject + " cannot move: both its axes are fixed");
  }
  const std::string* given = lab::find(scene().settings, name);
  const std::size_t comma = given ? given->find(',') : std::string::npos;
  const bool is_set = comma != std::string::npos;
  return {lab::settle(control.x, is_set ? given->c_str() : nullptr),
          lab::settle(control.y, is_set ? given->c_str() + comma + 1 : nullptr)};
}

void no_effect(std::string_view control_name, std::string_view why) {
  if (why.empty()) lab::add_fault("no_effect needs a reason for " + lab::quoted(control_name));
  if (!lab::find(scene().idle, control_name)) scene().idle.emplace_back(control_name, why);
}

int choice(std::string_view name, std::string_view label, std::initializer_list<option> options,
           std::string_view start) {
  lab::Control& control = lab::add_control(lab::Control::Kind::choice, name, label);
  const std::string subject = "the choice " + lab::quoted(name);
  for (const option& item : options) {
    lab::check_name(item.name, "an option");
    if (lab::find(control.options, item.name)) {
      lab::add_fault(subject + " has the option " + lab::quoted(item.name) + " twice");
    }
    control.options.emplace_back(item.name, item.label.empty() ? item.name : item.label);
  }
  if (options.size() < 2) lab::add_fault(subject + " needs at least two options");
  if (!start.empty() && !lab::find(control.options, start)) {
    lab::add_fault(subject + " has no option " + lab::quoted(start) + " to start at");
  }
  const std::string* given = lab::find(scene().settings, name);
  const std::string_view wanted = given && lab::find(control.options, *given) ? *given : start;
  for (std::size_t i = 0; i < control.options.size(); ++i) {
    if (control.options[i].first == wanted) control.x.setting = static_cast<double>(i);
  }
  return static_cast<int>(control.x.setting);
}

int button(std::string_view name, std::string_view label) {
  lab::Control& control = lab::add_control(lab::Control::Kind::button, name, label);
  if (const std::string* given = lab::find(scene().settings, name)) {
    control.x.setting = std::fmin(std::fmax(std::strtod(given->c_str(), nullptr), 0), 1e6);
  }
  return static_cast<int>(control.x.setting);
}

void describe(std::string_view name, const look& appearance) {
  scene().looks.push_back({std::string(name), std::string(appearance.label),
                           std::string(appearance.format), appearance.hidden});
  format(0, appearance.format);  // A bad format is a fault even for an empty table.
}

std::string format(double number, std::string_view specification) {
  const auto parsed = lab::parse_format(specification);
  if (!parsed) {
    lab::add_fault(lab::quoted(specification) + " is not a format: write .3f, .2e, .4g, .1% or d");
  }
  const lab::Format style = parsed.value_or(lab::Format{});
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number > 0 ? "∞" : "−∞";

  const bool percent = style.type == '%';
  const double size = std::fabs(percent ? number * 100 : number);
  // A runaway value in fixed notation would be hundreds of digits wide.
  const bool fixed = (percent || style.type == 'f') && size < 1e15;
  const char* pattern = fixed ? "%.*f" : style.type == 'g' ? "%.*g" : "%.*e";
  const std::string digits = lab::print(pattern, style.precision, size);
  const bool zero = digits.find_first_of("123456789") == digits.npos;
  const char* sign = zero ? "" : number < 0 ? "−" : style.plus ? "+" : "";
  return sign + lab::typeset_exponent(digits) + (percent ? "%" : "");
}

std::string translate(std::string_view text) {
  const lab::Pairs& strings = scene().strings;
  const auto found = std::partition_point(strings.begin(), strings.end(),
                                          [&](const auto& pair) { return pair.first < text; });
  if (found != strings.end() && found->first == text) return found->second;
  if (scene().untranslated) scene().untranslated->emplace_back(text);
  return std::string(text);
}

const series& series::add(double x, double y) const {
  scene().series[index_].points.push_back({x, y});
  return *this;
}

plot::plot(const plot_spec& spec) : index_(scene().plots.size()) {
  if (spec.equal && (spec.x.log || spec.y.log)) {
    lab::add_fault("a plot with equal axes cannot be logarithmic");
  }
  scene().plots.push_back(
      {std::string(spec.title), lab::to_axis(spec.x), lab::to_axis(spec.y), spec.equal});
}

series plot::line(std::string_view label, pen style) const {
  return series(lab::add_series(lab::Series::Kind::line, index_, label, style));
}

series plot::points(std::string_view label, pen style) const {
  return series(lab::add_series(lab::Series::Kind::points, index_, label, style));
}

void plot::horizontal(double y, std::string_view label, pen style) const {
  series(lab::add_series(lab::Series::Kind::horizontal, index_, label, style))
      .add(lab::not_a_number, y);
}

void plot::vertical(double x, std::string_view label, pen style) const {
  series(lab::add_series(lab::Series::Kind::vertical, index_, label, style))
      .add(x, lab::not_a_number);
}

void canvas::circle(point centre, double radius, pen style) const {
  lab::draw(layer_, {lab::Shape::Kind::circle, style, centre, centre, radius, {}});
}

void canvas::dot(point centre, pen style) const {
  lab::draw(layer_, {lab::Shape::Kind::dot, style, centre, centre, 0, {}});
}

void canvas::box(point corner, point opposite, pen style, double radians) const {
  lab::draw(layer_, {lab::Shape::Kind::box, style, corner, opposite, radians, {}});
}

void canvas::add_polygon(std::vector<point> corners, pen style) const {
  lab::draw(layer_, {lab::Shape::Kind::polygon, style, {}, {}, 0, {}, std::move(corners)});
}

void canvas::line(point from, point to, pen style) const {
  lab::draw(layer_, {lab::Shape::Kind::line, style, from, to, 0, {}});
}

void canvas::arrow(point from, point to, pen style) const {
  lab::draw(layer_, {lab::Shape::Kind::arrow, style, from, to, 0, {}});
}

void canvas::text(point at, std::string_view words, pen style) const {
  lab::draw(layer_, {lab::Shape::Kind::text, style, at, at, 0, std::string(words)});
}

canvas frame::trail() const { return canvas(2 * index_ + 2); }

void frame::show(std::string_view label, double number, std::string_view unit,
                 std::string_view specification) const {
  lab::frame_to_change(index_).readings.push_back(
      {std::string(label), number, std::string(unit), std::string(specification), automatic});
}

void frame::show(std::string_view label, std::string_view words, pen style) const {
  lab::frame_to_change(index_).readings.push_back(
      {std::string(label), std::nullopt, std::string(words), {}, style});
}

void frame::still() const { scene().animation->still = index_; }

animation::animation(const animation_spec& spec) {
  if (scene().animation) {
    lab::add_fault("a lab has at most one animation");
    return;
  }
  const double area = (spec.x.max - spec.x.min) * (spec.y.max - spec.y.min);
  if (!(spec.x.min < spec.x.max && spec.y.min < spec.y.max && std::isfinite(area))) {
    lab::add_fault("an animation needs finite ranges, each written {min, max}");
  }
  if (!(spec.fps > 0 && std::isfinite(spec.fps))) lab::add_fault("an animation needs fps > 0");
  scene().animation = {
      std::string(spec.description), spec.x, spec.y, spec.fps, spec.loop, {}, {}, {}};
}

canvas animation::backdrop() const { return canvas(lab::backdrop_layer); }

frame animation::next_frame() const {
  auto& frames = scene().animation->frames;
  if (scene().on_frame && !frames.empty()) scene().on_frame();
  frames.emplace_back();
  return {2 * frames.size() - 1, frames.size() - 1};
}

}  // namespace book
