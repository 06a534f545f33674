#include "draw.hpp"

namespace book::lab {
namespace {

using Kind = backend::Datum::Kind;

/// More rows than this would slow every change of a control, and nobody reads them.
constexpr std::size_t most_rows = 250;

constexpr std::size_t most_cells = 36;

constexpr int column_characters = 11;

/// A later description adds to an earlier one.
Look look_of(const std::string& name) {
  Look found;
  for (const Look& given : scene().looks) {
    if (given.name != name) continue;
    if (!given.label.empty()) found.label = given.label;
    if (!given.format.empty()) found.format = given.format;
    found.hidden = found.hidden || given.hidden;
  }
  return found;
}

bool is_words(const Cell& cell) { return cell.kind == Kind::text || cell.kind == Kind::boolean; }

/// A number whose unit is `%` is a percentage already.
std::string number_text(double number, const std::string& specification, const std::string& unit) {
  if (unit != "%" || !specification.ends_with('%')) return format(number, specification);
  return format(number, specification.substr(0, specification.size() - 1) + "f");
}

std::string cell_text(const Cell& cell, const std::string& specification, const std::string& unit) {
  if (is_words(cell)) return translate(cell.text);
  if (!cell.text.empty() && (specification.empty() || specification == "d")) {
    return cell.text[0] == '-' ? "−" + cell.text.substr(1) : cell.text;
  }
  return number_text(cell.number, specification, unit);
}

/// "0.75", "(0.75, 1)" or "((4, 1), (1, 3))".
std::string value_text(const Value& item, const std::string& specification) {
  if (item.shape.empty()) return cell_text(item.cells[0], specification, item.unit);
  std::string text;
  for (std::size_t i = 0; i < item.cells.size() && i <= most_cells; ++i) {
    if (i > 0) text += i % item.shape.back() == 0 ? "), (" : ", ";
    text += i < most_cells ? cell_text(item.cells[i], specification, item.unit) : "…";
  }
  return item.shape.size() == 1 ? "(" + text + ")" : "((" + text + "))";
}

void write_table(Markup& out, const Table& source, const Look& appearance) {
  const std::size_t width = source.columns.size();
  const std::string title = translate(appearance.label.empty() ? source.name : appearance.label);
  out << "<div class='lab-table' data-name='" << Words{source.name}
      << "' tabindex='0' role='group' aria-label='" << Words{title} << "'><table>";
  if (!appearance.label.empty()) out << "<caption>" << Words{title} << "</caption>";

  std::vector<Look> looks;
  out << "<thead><tr>";
  for (const Column& column : source.columns) {
    const bool words = !source.cells.empty() && is_words(source.cells[looks.size()]);
    Look& own = looks.emplace_back(look_of(source.name + "." + column.name));
    if (own.format.empty()) own.format = appearance.format;
    if (own.hidden) continue;
    out << (words ? "<th scope='col' class='lab-words'>" : "<th scope='col'>")
        << Words{heading(own.label.empty() ? column.name : own.label, column.unit)} << "</th>";
  }
  out << "</tr></thead><tbody>";
  for (std::size_t row = 0; row * width < source.cells.size() && row <= most_rows; ++row) {
    out << "<tr>";
    for (std::size_t i = 0; i < width; ++i) {
      if (looks[i].hidden) continue;
      const Cell& cell = source.cells[row * width + i];
      out << (is_words(cell) ? "<td class='lab-words'>" : "<td>")
          << Words{row < most_rows ? cell_text(cell, looks[i].format, source.columns[i].unit) : "⋮"}
          << "</td>";
    }
    out << "</tr>";
  }
  out << "</tbody></table></div>";
}

std::string track_text(const Track& track) {
  const std::string fixed = "." + std::to_string(track.decimals) + "f";
  return format(track.setting, track.decimals < 15 ? fixed : "");
}

std::string reading_text(const Reading& reading) {
  if (!reading.number) return translate(reading.words);
  return with_unit(number_text(*reading.number, reading.format, reading.words), reading.words);
}

std::size_t index_of(const std::vector<Entry>& entries, const std::string& name) {
  std::size_t index = 0;
  while (index < entries.size() && entries[index].name != name) ++index;
  return index;
}

}  // namespace

std::string setting_text(const Control& control) {
  if (!control.options.empty()) {
    return translate(control.options[static_cast<std::size_t>(control.x.setting)].second);
  }
  if (control.kind != Control::Kind::handle) return with_unit(track_text(control.x), control.unit);
  if (control.x.min == control.x.max) return track_text(control.y);
  if (control.y.min == control.y.max) return track_text(control.x);
  return "(" + track_text(control.x) + ", " + track_text(control.y) + ")";
}

std::string why_idle(const Control& control) {
  for (const auto& [name, why] : scene().idle) {
    if (name == control.name) return translate(why);
  }
  return {};
}

std::vector<Entry> value_entries() {
  std::vector<Entry> entries;
  for (const Value& item : published().values) {
    const Look appearance = look_of(item.name);
    if (appearance.hidden) continue;
    entries.push_back({item.name,
                       translate(appearance.label.empty() ? item.name : appearance.label),
                       with_unit(value_text(item, appearance.format), item.unit), automatic});
    entries.back().wide = characters_in(entries.back().text) > column_characters;
  }
  return entries;
}

bool FrameLines::make_room(const Frame& moment) {
  bool grew = false;
  for (const Reading& reading : moment.readings) {
    const std::size_t index = index_of(blank_, reading.label);
    if (index == blank_.size()) {
      blank_.push_back({reading.label, translate(reading.label), "–", muted});
      grew = true;
    }
    if (!blank_[index].wide && characters_in(reading_text(reading)) > column_characters) {
      blank_[index].wide = grew = true;
    }
  }
  return grew;
}

std::vector<Entry> FrameLines::entries_of(const Frame& moment) const {
  std::vector<Entry> entries = blank_;
  for (const Reading& reading : moment.readings) {
    Entry& entry = entries[index_of(blank_, reading.label)];
    entry.style = reading.style;
    entry.text = reading_text(reading);
  }
  return entries;
}

FrameLines lines_of(const Animation& film) {
  FrameLines lines;
  for (const Frame& moment : film.frames) lines.make_room(moment);
  return lines;
}

std::string readout_html(const std::vector<Entry>& entries) {
  Markup out;
  for (const Entry& entry : entries) {
    out << "<div data-name='" << Words{entry.name} << (entry.wide ? "' class='lab-wide" : "")
        << "'><dt>" << Words{entry.label} << "</dt>";
    out.open("dd", "reading", colour_of(entry.style)) << ">" << Words{entry.text} << "</dd></div>";
  }
  return out.text();
}

std::string tables_html() {
  Markup out;
  for (const Table& source : published().tables) {
    const Look appearance = look_of(source.name);
    if (!appearance.hidden) write_table(out, source, appearance);
  }
  return out.text();
}

}  // namespace book::lab
