// What a run tells Galley or the page, as JSON.
#pragma once

#include <string>

namespace book::lab {

/// What a report holds besides that which the page shows.
struct Wants {
  bool trace = false;
  bool picture = false;
};

/// Sends the newest frame to file descriptor 3, on a line of its own, so that the page can play it
/// while the lab computes the next. The first comes as a report of only `controls` and `animation`.
void stream_frame();

/// Its frames start at `from`: it leaves out those that were streamed and still hold.
std::string report_json(Wants wants);

}  // namespace book::lab
