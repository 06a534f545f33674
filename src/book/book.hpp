#ifndef GALLEY_BOOK_BOOK_HPP
#define GALLEY_BOOK_BOOK_HPP

// What a snippet uses to publish data. Needs C++17, and no doctest, iostreams or exceptions.

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "array.hpp"
#include "backend.hpp"

namespace book {

/// Publishes a number, a bool or a string under `name`. Integers stay exact, and floating values
/// keep every bit.
/// @code
/// book::value("end.v", -19.6, "m/s");
/// book::value("landed", true);
/// @endcode
inline void value(std::string_view name, const backend::Datum& datum, std::string_view unit = {},
                  backend::Place place = backend::Place::here()) {
  backend::publish_value(name, datum, unit, place);
}

/// Publishes a vector or a matrix: a range, a range of ranges, or anything with `rows()`, `cols()`
/// and `(i, j)`. The unit is that of each cell.
/// @code
/// book::value("p", std::vector{0.75, 1.0}, "m");
/// const int identity[2][2] = {{1, 0}, {0, 1}};
/// book::value("I", identity);
/// @endcode
template <class T, std::enable_if_t<detail::is_array<T>, int> = 0>
void value(std::string_view name, T&& data, std::string_view unit = {},
           backend::Place place = backend::Place::here()) {
  detail::Cells().publish(name, data, unit, place);
}

/// Publishes a vector whose cells are listed. One item in braces is that item.
/// @code
/// book::value("p", {0.75, 1}, "m");
/// @endcode
inline void value(std::string_view name, std::initializer_list<backend::Datum> cells,
                  std::string_view unit = {}, backend::Place place = backend::Place::here()) {
  if (cells.size() == 1) return backend::publish_value(name, *cells.begin(), unit, place);
  backend::publish_array(name, {cells.begin(), cells.size()}, unit, place);
}

/// The path at which to write a file that is offered for download beside the chapter.
/// @code
/// std::ofstream(book::output("notes.txt")) << "for the reader\n";
/// @endcode
inline std::string output(std::string_view name, backend::Place place = backend::Place::here()) {
  return backend::output_path(name, place);
}

namespace detail {

/// The first cell of a row carries the row's place, since no default can follow a parameter pack.
struct FirstCell {
  template <class T>
  FirstCell(const T& cell, backend::Place caller = backend::Place::here())
      : datum(cell), place(caller) {}

  backend::Datum datum;
  backend::Place place;
};

/// One argument of BOOK_VALUES. It only borrows a vector or matrix.
class Argument {
 public:
  template <class T, std::enable_if_t<!is_array<T>, int> = 0>
  Argument(const T& datum) : datum_(datum) {}

  template <class T, std::enable_if_t<is_array<T>, int> = 0>
  Argument(T&& data)
      : array_(&data),
        publish_array_([](const void* array, std::string_view name, backend::Place place) {
          value(name, *static_cast<std::remove_reference_t<T>*>(const_cast<void*>(array)), {},
                place);
        }) {}

  void publish(std::string_view name, backend::Place place) const {
    if (array_ != nullptr) return publish_array_(array_, name, place);
    backend::publish_value(name, datum_, {}, place);
  }

 private:
  backend::Datum datum_ = false;
  const void* array_ = nullptr;
  void (*publish_array_)(const void*, std::string_view, backend::Place) = nullptr;
};

/// `names` is the text of the macro's arguments: "g, h, y0".
inline void values(const char* names, std::initializer_list<Argument> arguments,
                   backend::Place place) {
  for (const Argument& argument : arguments) {
    while (*names == ',' || *names == ' ') ++names;
    const char* const name = names;
    while (*names != '\0' && *names != ',') ++names;
    std::size_t size = static_cast<std::size_t>(names - name);
    while (size > 0 && name[size - 1] == ' ') --size;
    argument.publish({name, size}, place);
  }
}

}  // namespace detail

/// A published table. The heading "rate [Hz]" makes the column `NAME.rate`, in hertz.
/// @code
/// book::table runs("runs", {"name", "rate [Hz]"});
/// runs.row("slow", 30);
/// runs.row("fast", 144);
/// @endcode
class table {
 public:
  table(std::string_view name, std::initializer_list<std::string_view> headings,
        backend::Place place = backend::Place::here())
      : number_(backend::open_table(name, headings.begin(), headings.size(), place)) {}

  /// For headings that are computed: any container of strings.
  template <class Strings>
  table(std::string_view name, const Strings& headings,
        backend::Place place = backend::Place::here()) {
    const std::vector<std::string> texts(headings.begin(), headings.end());
    const std::vector<std::string_view> views(texts.begin(), texts.end());
    number_ = backend::open_table(name, views.data(), views.size(), place);
  }

  /// Adds a row, with one cell for each heading.
  template <class... Cells>
  void row(const detail::FirstCell& first, const Cells&... rest) const {
    const backend::Datum cells[] = {first.datum, rest...};
    backend::add_row(number_, cells, 1 + sizeof...(rest), first.place);
  }

  /// Adds a row whose cells stand in a container.
  template <class Cells>
  void row_from(const Cells& cells, backend::Place place = backend::Place::here()) const {
    // A range may hand out strings that do not outlive the step.
    const std::vector<std::decay_t<decltype(*cells.begin())>> kept(cells.begin(), cells.end());
    const std::vector<backend::Datum> data(kept.begin(), kept.end());
    backend::add_row(number_, data.data(), data.size(), place);
  }

 private:
  int number_ = 0;
};

}  // namespace book

// A name that no macro of the author's is likely to have.
inline constexpr auto& galley_values = book::detail::values;

/// Publishes each variable under its own name: `BOOK_VALUES(g, h, end.y)`.
/// @code
/// const double g = 9.8, h = 0.01;
/// BOOK_VALUES(g, h);
/// @endcode
#define BOOK_VALUES(...) ::galley_values(#__VA_ARGS__, {__VA_ARGS__}, {__FILE__, __LINE__})

#endif
