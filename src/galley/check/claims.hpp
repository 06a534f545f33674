#pragma once

#include "galley/check/claim_context.hpp"
#include "galley/check/page_check.hpp"

namespace galley {

/// How one claim fares against one run.
struct Assessment {
  Evaluation evaluation;  ///< A string result is in the page's language.
  Judgement judgement;    ///< Has the code of the expression's error, if there is one.
  /// A name is unknown, but a snippet that may publish it has failed, and that is reported.
  bool excused = false;
};

Assessment assess(const Claim& claim, const PageCheck& check);
Assessment assess(const Claim& claim, const ClaimContext& context, const PageCheck& check);

/// Gives each claim of the page its verdict and, where it can have one, its fix.
Diagnostics check_claims(const PageCheck& check, PageVerdicts& verdicts);

}  // namespace galley
