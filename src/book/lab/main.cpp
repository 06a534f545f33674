// A lab as a program, the same natively and in WebAssembly.
//
// Standard input holds triples of fields, each ended by a zero byte: ("set", control, setting),
// ("string", text, translation) and ("want", "trace" or "picture", ""). Standard output gets what
// the lab prints, then a zero byte, then the report as JSON.
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "checks.hpp"
#include "draw.hpp"

namespace book::lab {
namespace {

struct Wants {
  bool trace = false;
  bool picture = false;
};

Wants read_request() {
  Wants wants;
  std::string fields[3];
  int field = 0;
  for (int c = std::getchar(); c != EOF; c = std::getchar()) {
    if (c != 0) {
      fields[field] += static_cast<char>(c);
    } else if (++field == 3) {
      if (fields[0] == "set") scene().settings.emplace_back(fields[1], fields[2]);
      if (fields[0] == "string") scene().strings.emplace_back(fields[1], fields[2]);
      if (fields[0] == "want") (fields[1] == "trace" ? wants.trace : wants.picture) = true;
      for (std::string& used : fields) used.clear();
      field = 0;
    }
  }
  return wants;
}

bool is_published(const std::string& name) {
  for (const Value& item : published().values) {
    if (item.name == name) return true;
  }
  for (const Table& source : published().tables) {
    if (source.name == name) return true;
    for (const Column& column : source.columns) {
      if (source.name + "." + column.name == name) return true;
    }
  }
  return false;
}

void check_handle(const Control& control) {
  const std::string subject = "the handle `" + control.name + "`";
  if (!scene().animation) return add_fault(subject + " needs an animation to stand in");
  const point where = place_in(*scene().animation, {control.x.setting, control.y.setting});
  if (!(std::fabs(where.x - 0.5) <= 0.500001 && std::fabs(where.y - 0.5) <= 0.500001)) {
    add_fault(subject + " is outside the picture");
  }
}

void check_scene() {
  for (const Look& given : scene().looks) {
    if (!is_published(given.name)) {
      add_fault("`" + given.name + "` is described, but the lab does not publish it");
    }
  }
  if (scene().animation && scene().animation->frames.empty()) {
    add_fault("the animation has no frames");
    scene().animation.reset();
  }
  for (const auto& idle : scene().idle) {
    bool known = false;
    for (const Control& control : scene().controls) known = known || control.name == idle.first;
    if (!known) add_fault("no_effect names `" + idle.first + "`, but the lab has no such control");
  }
  for (const Control& control : scene().controls) {
    if (control.kind == Control::Kind::handle) check_handle(control);
  }
}

std::string plain(double number, int decimals) {
  char text[400];
  std::snprintf(text, sizeof text, decimals < 15 ? "%.*f" : "%.*g", decimals, number);
  return text;
}

/// As a link has it: "1.5", or "1.5,0.2" for a handle.
std::string plain(const Control& control, double Track::*number) {
  std::string text = plain(control.x.*number, control.x.decimals);
  if (control.kind != Control::Kind::handle) return text;
  return text + "," + plain(control.y.*number, control.y.decimals);
}

void write_control(Markup& out, const Control& control) {
  static constexpr std::string_view kinds[] = {"slider", "choice", "button", "handle"};
  const std::string setting =
      control.options.empty() ? plain(control, &Track::setting)
                              : control.options[static_cast<std::size_t>(control.x.setting)].first;
  out << "{\"kind\":" << Json{kinds[static_cast<int>(control.kind)]}
      << ",\"name\":" << Json{control.name} << ",\"label\":" << Json{translate(control.label)}
      << ",\"setting\":" << Json{setting} << ",\"text\":" << Json{setting_text(control)}
      << ",\"min\":" << Json{plain(control, &Track::min)}
      << ",\"max\":" << Json{plain(control, &Track::max)}
      << ",\"step\":" << Json{plain(control, &Track::step)}
      << ",\"why_idle\":" << Json{why_idle(control)}
      << ",\"mark\":" << Json{control.kind == Control::Kind::handle ? handle_svg(control) : ""}
      << ",\"options\":[";
  for (const auto& item : control.options) {
    out << (&item == control.options.data() ? "" : ",") << "{\"name\":" << Json{item.first}
        << ",\"label\":" << Json{translate(item.second)} << "}";
  }
  out << "]}";
}

/// The part of the world that the picture shows, for lab.css to place the handles by.
std::string view_style(const Animation& film) {
  return "--lab-left:" + plain(film.x.min, 15) + ";--lab-right:" + plain(film.x.max, 15) +
         ";--lab-bottom:" + plain(film.y.min, 15) + ";--lab-top:" + plain(film.y.max, 15);
}

void write_animation(Markup& out, const Animation& film) {
  const auto entries = frame_entries(film);
  out << "{\"description\":" << Json{translate(film.description)}
      << ",\"aspect\":" << Json{plain(aspect_of(film), 5)} << ",\"view\":" << Json{view_style(film)}
      << ",\"fps\":" << Json{plain(film.fps, 5)} << ",\"loop\":" << (film.loop ? "true" : "false")
      << ",\"still\":" << static_cast<long long>(film.still.value_or(film.frames.size() - 1))
      << ",\"backdrop\":" << Json{layer_svg(film, film.backdrop)} << ",\"frames\":[";
  for (std::size_t i = 0; i < film.frames.size(); ++i) {
    out << (i == 0 ? "" : ",") << "{\"shapes\":" << Json{layer_svg(film, film.frames[i].shapes)}
        << ",\"trail\":" << Json{layer_svg(film, film.frames[i].trail)}
        << ",\"readout\":" << Json{readout_html(entries[i])} << "}";
  }
  out << "]}";
}

void write_list(Markup& out, const std::vector<std::string>& texts) {
  out << "[";
  for (const std::string& text : texts) out << (&text == texts.data() ? "" : ",") << Json{text};
  out << "]";
}

void write_report(Markup& out, Wants wants) {
  out << "{\"controls\":[";
  for (const Control& control : scene().controls) {
    write_control(out << (&control == scene().controls.data() ? "" : ","), control);
  }
  std::string plots;
  for (std::size_t i = 0; i < scene().plots.size(); ++i) plots += plot_html(draw_plot(i));
  out << "],\"values\":" << Json{readout_html(value_entries())} << ",\"plots\":" << Json{plots}
      << ",\"tables\":" << Json{tables_html()} << ",\"animation\":";
  if (scene().animation) {
    write_animation(out, *scene().animation);
  } else {
    out << "null";
  }
  out << ",\"trace\":"
      << Json{wants.trace     ? trace()
              : wants.picture ? published_trace()
                              : ""}
      << ",\"picture\":" << Json{wants.picture ? picture_svg() : ""};
  // Last, since drawing adds to them.
  if (scene().untranslated) write_list(out << ",\"untranslated\":", *scene().untranslated);
  write_list(out << ",\"faults\":", scene().faults);
  out << "}";
}

}  // namespace

void check_failed(const char* check, bool fatal) {
  if (!fatal) return add_fault(std::string(check) + " failed");
  std::fprintf(stderr, "%s failed\n", check);
  std::_Exit(1);
}

}  // namespace book::lab

int main() {
  const auto wants = book::lab::read_request();
  if (wants.picture) book::lab::scene().untranslated.emplace();
  galley_lab();
  book::lab::check_scene();

  book::lab::Markup report;
  book::lab::write_report(report, wants);
  std::putchar(0);
  std::fwrite(report.text().data(), 1, report.text().size(), stdout);
  std::_Exit(std::fflush(stdout) == 0 ? 0 : 1);  // No destructor may print after the report.
}
