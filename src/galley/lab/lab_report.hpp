#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "galley/model/book.hpp"

// What Galley and a lab's program say to one another. src/book/lab/main.cpp is the other side.
namespace galley::lab {

/// By control, as a link writes them. A control that is left out has its default.
using Settings = std::map<std::string, std::string>;

/// "at speed=12&rule=toi", or "at its defaults".
std::string describe(const Settings& settings);

/// The standard input that asks for the trace of a run.
std::string trace_request(const Settings& settings);
/// The standard input that asks for the still picture.
std::string still_request(const Strings& strings);

struct Control {
  struct Option {
    std::string name;
    std::string label;
    bool operator==(const Option&) const = default;
  };

  std::string kind;  ///< "slider", "choice" or "button".
  std::string name;
  std::string label;
  std::string setting;
  std::string text;  ///< The setting as the reader sees it.
  std::string min;
  std::string max;
  std::string step;
  std::vector<Option> options;
};

/// An animation at its still frame. From `backdrop` on, the fields are markup.
struct StillFrame {
  std::size_t index = 0;
  std::size_t count = 0;
  std::string aspect;
  std::string description;
  std::string backdrop;
  std::string trails;
  std::string shapes;
  std::string readout;
};

struct Report {
  std::string printed;
  std::vector<Control> controls;
  std::string values;  ///< HTML, as are the plots and tables.
  std::string plots;
  std::string tables;
  std::optional<StillFrame> still;
  std::string picture;
  std::string trace;
  std::set<std::string> untranslated;  ///< In a still run, what the strings lacked.
  std::vector<std::string> faults;
};

/// Nothing if the program did not get as far as its report.
std::optional<Report> parse_report(std::string_view output);

}  // namespace galley::lab
