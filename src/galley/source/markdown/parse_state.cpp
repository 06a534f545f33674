#include "galley/source/markdown/parse_state.hpp"

#include <utility>

#include "galley/model/limits.hpp"

namespace galley {
namespace {

/// Each diagnostic holds its line, so one on a huge line counts for more.
constexpr std::size_t line_bytes_per_fault = 4096;

void report(ParseState& state, Severity severity, Span span, std::string code, std::string message,
            std::vector<std::string> notes) {
  if (state.at_fault_limit()) return;
  Location location = state.page.source.locate(span);
  state.faults += 1 + location.line_text.size() / line_bytes_per_fault;
  if (severity == Severity::error) state.page.unreadable.push_back(span);
  state.diagnostics.push_back(
      {location, severity, std::move(code), std::move(message), std::move(notes)});
  if (state.at_fault_limit()) {
    state.diagnostics.push_back(error_at(std::move(location), "too-many-faults",
                                         "too many faults in this file; the rest are not shown"));
  }
}

}  // namespace

void ParseState::error(Span span, std::string code, std::string message,
                       std::vector<std::string> notes) {
  report(*this, Severity::error, span, std::move(code), std::move(message), std::move(notes));
}

void ParseState::warn(Span span, std::string code, std::string message,
                      std::vector<std::string> notes) {
  report(*this, Severity::warning, span, std::move(code), std::move(message), std::move(notes));
}

bool ParseState::at_fault_limit() const { return faults >= max_faults_per_page; }

}  // namespace galley
