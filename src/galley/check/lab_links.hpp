#pragma once

#include <string_view>
#include <vector>

#include "galley/base/diagnostic.hpp"
#include "galley/model/lab_control.hpp"

namespace galley {

struct LinkSettings {
  LabSettings settings;
  Diagnostics diagnostics;
};

/// Reads and checks the "speed=12&rule=toi" of a link that stands at `where`. A lab tells its
/// controls only by running, so the lab stage asks for this verdict, and then tries the settings.
LinkSettings read_query(std::string_view query, const std::vector<LabControl>& controls,
                        const Location& where);

}  // namespace galley
