#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "galley/model/book.hpp"
#include "galley/model/lab_control.hpp"
#include "galley/model/page_template.hpp"

// What Galley and a lab's program say to one another. src/book/lab/main.cpp is the other side.
namespace galley::lab {

/// A control's ends, but for the one where it stands: a slider's two, a choice's options, a
/// button's first press or none, a handle's corners.
std::vector<std::string> other_ends(const LabControl& control);
/// The defaults, then each control alone at its other ends.
std::vector<LabSettings> end_settings(const std::vector<LabControl>& controls);

/// "at speed=12&rule=toi", or "at its defaults".
std::string describe(const LabSettings& settings);

/// The standard input that asks for the trace of a run.
std::string trace_request(const LabSettings& settings);
/// The standard input that asks for the still picture.
std::string still_request(const Strings& strings);

struct LabReport {
  std::string printed;
  std::vector<LabControl> controls;
  std::string values;  ///< HTML, as are the plots and tables.
  std::string plots;
  std::string tables;
  std::optional<TemplateFields> still;  ///< An animation at its still frame, for film.html.
  std::string picture;
  std::string trace;                   ///< In a still run, only of the values and tables.
  std::set<std::string> untranslated;  ///< In a still run, what the strings lacked.
  std::vector<std::string> faults;
};

/// Nothing if the program did not get as far as its report.
std::optional<LabReport> parse_lab_report(std::string_view output);

}  // namespace galley::lab
