#include <cmath>

#include "draw.hpp"

namespace book::lab {
namespace {

constexpr long long sheet_width = 640;
constexpr long long sheet_padding = 16;
constexpr long long inner_width = sheet_width - 2 * sheet_padding;
constexpr long long line_height = 20;
/// What half a line has room for.
constexpr int column_letters = 48;

/// Lays blocks out from top to bottom.
class Sheet {
 public:
  void add_stage(const Animation& film) {
    const std::size_t still = film.still.value_or(film.frames.size() - 1);
    const double width = std::fmin(inner_width, 360 * aspect_of(film));
    const long long left = (sheet_width - std::llround(width)) / 2;
    const long long top = top_;
    open_area(left, std::llround(width), std::llround(width / aspect_of(film)), "hidden");
    out_ << layer_svg(film, film.backdrop);
    for (std::size_t i = 0; i <= still; ++i) out_ << layer_svg(film, film.frames[i].trail);
    out_ << layer_svg(film, film.frames[still].shapes) << exit_signs_svg(film, film.frames[still])
         << "</svg>";
    for (const Control& control : scene().controls) {
      if (control.kind != Control::Kind::handle) continue;
      const point where = place_in(film, {control.x.setting, control.y.setting});
      out_ << "<g transform='translate(" << left + std::llround(where.x * width) << " "
           << top + std::llround(where.y * width / aspect_of(film)) << ")'>" << handle_svg(control)
           << "</g>";
    }
    add_readout(lines_of(film).entries_of(film.frames[still]));
  }

  void add_readout(const std::vector<Entry>& entries) {
    bool beside = false;
    for (const Entry& entry : entries) {
      const std::string line = entry.label + ": " + entry.text;
      const bool fits = characters_in(line) <= column_letters;
      if (!beside || !fits) top_ += line_height, beside = false;
      write(sheet_padding + (beside ? inner_width / 2 : 0), line,
            colour_of(entry.style) | align_left);
      beside = fits && !beside;
    }
    if (!entries.empty()) top_ += line_height / 2;
  }

  void add_plot(const DrawnPlot& drawn) {
    top_ += line_height + 8;
    write(sheet_padding, drawn.title, align_left | thick);
    for (std::size_t i = 0; i < drawn.legend.size(); ++i) {
      if (i % 3 == 0) top_ += line_height;
      const long long left = sheet_padding + static_cast<long long>(i % 3) * inner_width / 3;
      out_ << "<svg x='" << left << "' y='" << top_ - 9 << "' width='18' height='10'>"
           << drawn.legend[i].sample << "</svg>";
      write(left + 24, drawn.legend[i].label, align_left);
    }
    top_ += line_height;
    write(sheet_padding, drawn.y_heading, muted | align_left);
    top_ += line_height;

    const long long height = 220;
    const long long width =
        drawn.equal ? std::llround(height * equal_plot_aspect) : inner_width - drawn.margin - 12;
    open_area(sheet_padding + drawn.margin, width, height, "visible");
    out_ << drawn.area << "</svg>";
    top_ += 2 * line_height - 4;
    write(sheet_padding + drawn.margin + width / 2, drawn.x_heading, muted);
  }

  [[nodiscard]] std::string finish() const {
    Markup file;
    const long long height = top_ + sheet_padding;
    file << "<svg xmlns='http://www.w3.org/2000/svg' class='lab-sheet' width='" << sheet_width
         << "' height='" << height << "' viewBox='0 0 " << sheet_width << " " << height
         << "'><rect class='lab-paper' width='100%' height='100%'/>" << out_.text() << "</svg>";
    return file.text();
  }

 private:
  void open_area(long long left, long long width, long long height, std::string_view overflow) {
    out_ << "<svg x='" << left << "' y='" << top_ << "' width='" << width << "' height='" << height
         << "' overflow='" << overflow << "'>";
    top_ += height;
  }

  void write(long long left, const std::string& words, pen style) {
    out_.open("text", "label", style)
        << " x='" << left << "' y='" << top_ << "'>" << Words{words} << "</text>";
  }

  Markup out_;
  long long top_ = 4;
};

}  // namespace

std::string picture_svg() {
  std::vector<Entry> settings;
  for (const Control& control : scene().controls) {
    if (control.kind == Control::Kind::button) continue;
    settings.push_back({control.name, translate(control.label), setting_text(control), muted});
    if (const std::string why = why_idle(control); !why.empty()) {
      settings.back().text += " (" + why + ")";
    }
  }
  Sheet sheet;
  sheet.add_readout(settings);
  if (scene().animation) sheet.add_stage(*scene().animation);
  sheet.add_readout(value_entries());
  for (std::size_t i = 0; i < scene().plots.size(); ++i) sheet.add_plot(draw_plot(i));
  return sheet.finish();
}

}  // namespace book::lab
