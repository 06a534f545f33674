// A lab as a program, the same natively and in WebAssembly.
//
// Standard input holds triples of fields, each ended by a zero byte: ("set", control, setting),
// ("string", text, translation) and ("want", "trace", "picture" or "stream", ""). Standard output
// gets what the lab prints, then a zero byte, then the report as JSON.
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "checks.hpp"
#include "draw.hpp"
#include "report.hpp"

namespace book::lab {
namespace {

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
      if (fields[0] == "want" && fields[1] == "trace") wants.trace = true;
      if (fields[0] == "want" && fields[1] == "picture") wants.picture = true;
      if (fields[0] == "want" && fields[1] == "stream") scene().on_frame = stream_frame;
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

  const std::string report = book::lab::report_json(wants);
  std::putchar(0);
  std::fwrite(report.data(), 1, report.size(), stdout);
  std::_Exit(std::fflush(stdout) == 0 ? 0 : 1);  // No destructor may print after the report.
}
