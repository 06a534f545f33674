#include <cmath>
#include <cstdio>

#include "draw.hpp"

namespace book::lab {
namespace {

/// Galley reads a number that ends in "f" as having the precision of a float.
std::string exact(double number, bool single = false) {
  if (std::isnan(number)) return "nan";
  char text[40];
  std::snprintf(text, sizeof text, single ? "%.8ef" : "%.11e", number + 0.0);
  return text;
}

std::string exact(point where) { return "(" + exact(where.x) + ", " + exact(where.y) + ")"; }

std::string exact(const Cell& cell) {
  if (cell.kind == backend::Datum::Kind::text || !cell.text.empty()) return cell.text;
  return exact(cell.number, cell.kind == backend::Datum::Kind::single);
}

class Tracer {
 public:
  void add(std::string_view what, std::string_view datum) {
    append(what);
    text_ += '\t';
    append(datum);
    text_ += '\n';
  }

  void add_layer(const std::string& where, const Layer& layer) {
    static constexpr const char* kinds[] = {"a circle", "a dot",  "a box",    "a line",
                                            "an arrow", "a text", "a polygon"};
    for (const Shape& shape : layer) {
      if (shape.kind == Shape::Kind::polygon) {
        std::string corners;
        for (const point corner : shape.corners) corners += exact(corner) + " ";
        add(kinds[static_cast<int>(shape.kind)] + where,
            corners + "pen " + std::to_string(shape.style));
        continue;
      }
      const bool placed = shape.kind == Shape::Kind::circle || shape.kind == Shape::Kind::dot ||
                          shape.kind == Shape::Kind::text;
      add(kinds[static_cast<int>(shape.kind)] + where,
          exact(shape.from) + (placed ? "" : " to " + exact(shape.to)) +
              (shape.amount == 0 ? "" : " by " + exact(shape.amount)) + " pen " +
              std::to_string(shape.style) + " " + shape.words);
    }
  }

  void add_animation(const Animation& film) {
    add("the scene", exact({film.x.min, film.y.min}) + " to " + exact({film.x.max, film.y.max}));
    add("the number of frames", std::to_string(film.frames.size()));
    add_layer(" of the backdrop", film.backdrop);
    for (std::size_t i = 0; i < film.frames.size(); ++i) {
      const std::string where = " in frame " + std::to_string(i + 1);
      for (const Reading& reading : film.frames[i].readings) {
        add("`" + reading.label + "`" + where,
            reading.number ? exact(*reading.number) : reading.words);
      }
      add_layer(where, film.frames[i].trail);
      add_layer(where, film.frames[i].shapes);
    }
  }

  void add_value(const Value& item) {
    if (item.shape.empty()) return add("`" + item.name + "`", exact(item.cells[0]));
    add("the number of cells of `" + item.name + "`", std::to_string(item.cells.size()));
    for (std::size_t i = 0; i < item.cells.size(); ++i) {
      const std::size_t width = item.shape.back();
      const std::string row = item.shape.size() == 1 ? "" : "[" + std::to_string(i / width) + "]";
      add("`" + item.name + row + "[" + std::to_string(i % width) + "]`", exact(item.cells[i]));
    }
  }

  void add_table(const Table& source) {
    const std::size_t width = source.columns.size();
    if (width == 0) return;
    add("the number of rows of `" + source.name + "`", std::to_string(source.cells.size() / width));
    for (std::size_t i = 0; i < source.cells.size(); ++i) {
      add("`" + source.name + "." + source.columns[i % width].name + "[" +
              std::to_string(i / width) + "]`",
          exact(source.cells[i]));
    }
  }

  void add_series(const Series& data) {
    const std::string where = " of " + (data.label.empty() ? "a series" : "`" + data.label + "`") +
                              " in plot " + std::to_string(data.plot + 1);
    add("the number of points" + where, std::to_string(data.points.size()));
    for (const point datum : data.points) add("a point" + where, exact(datum));
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  void append(std::string_view part) {
    for (const char c : part) text_ += c == '\n' || c == '\t' ? ' ' : c;
  }

  std::string text_;
};

}  // namespace

std::string published_trace() {
  Tracer tracer;
  for (const Value& item : published().values) tracer.add_value(item);
  for (const Table& source : published().tables) tracer.add_table(source);
  return tracer.text();
}

std::string trace() {
  Tracer tracer;
  for (const Series& data : scene().series) tracer.add_series(data);
  if (scene().animation) tracer.add_animation(*scene().animation);
  return published_trace() + tracer.text();
}

}  // namespace book::lab
