#pragma once

#include <set>
#include <string>

#include "galley/base/files.hpp"
#include "galley/lab/lab_report.hpp"
#include "galley/lab/labs.hpp"
#include "galley/lab/trial.hpp"

namespace galley::lab {

/// What a page must know of a lab besides its report.
struct Embedding {
  std::string id;
  std::string module;  ///< The address of its script, from labs/.
  double seconds = 0;  ///< How long the page waits for a run.
  /// Of the links that set it. Each gets a target, so that it leads there without scripts too.
  std::set<std::string> queries;
  IdleReasons reasons;  ///< Each has room kept for it, so that the page does not jump.
};

LabView make_view(const LabReport& report, const Embedding& embedding, const std::string& language,
                  const Strings& strings);

/// labs/lab.js and labs/lab.css.
FileSet shared_files();

}  // namespace galley::lab
