#pragma once

#include <string_view>
#include <vector>

#include "galley/base/diagnostic.hpp"
#include "galley/lab/lab_report.hpp"

namespace galley::lab {

/// The defaults, then each control alone at its ends: a slider's two, a choice's other options, a
/// button's first press.
std::vector<Settings> end_settings(const std::vector<Control>& controls);

struct LinkSettings {
  Settings settings;
  Diagnostics diagnostics;
};

/// Reads and checks the "speed=12&rule=toi" of a link that stands at `where`.
LinkSettings read_query(std::string_view query, const std::vector<Control>& controls,
                        const Location& where);

}  // namespace galley::lab
