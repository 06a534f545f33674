#include "galley/source/fences/labels.hpp"

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/source/markdown/claims.hpp"
#include "galley/source/markdown/inline_scan.hpp"

namespace galley {

std::vector<LabelClaim> find_label_claims(std::string_view label) {
  std::vector<LabelClaim> claims;
  std::vector<std::size_t> brackets;
  for (std::size_t at = 0; at < label.size(); ++at) {
    if (label[at] == '[') brackets.push_back(at);
    if (label[at] != ']' || brackets.empty()) continue;
    const std::size_t open = brackets.back();
    brackets.pop_back();
    const auto expression = expression_after(label, at);
    if (!expression) continue;
    claims.push_back({{open, expression->end + 1}, {open + 1, at}, *expression});
    brackets.clear();
    at = expression->end;
  }
  return claims;
}

std::string shown_label(std::string_view label) {
  std::string shown;
  std::size_t read = 0;
  for (const LabelClaim& claim : find_label_claims(label)) {
    shown.append(part_of(label, {read, claim.whole.begin})).append(part_of(label, claim.text));
    read = claim.whole.end;
  }
  return shown.append(label.substr(read));
}

void read_label(ParseState& state, const Excerpt& label, std::vector<Excerpt>& texts) {
  const std::string shown = shown_label(label.text());
  std::size_t read = 0;
  std::size_t marks = 0;  // The bytes up to `read` that are not shown.
  const auto read_until = [&](std::size_t end) {
    if (!trim(part_of(label.text(), {read, end})).empty()) texts.push_back(label.slice(read, end));
  };
  for (const auto& [whole, text, expression] : find_label_claims(label.text())) {
    read_until(whole.begin);
    Claim& claim = state.page.claims.emplace_back();
    claim.span = label.origin(whole.begin, whole.end);
    claim.text_span = label.origin(text.begin, text.end);
    claim.text = label.slice(text.begin, text.end);
    claim.expression = read_expression(label.slice(expression.begin, expression.end));
    claim.in_label = true;
    note_surroundings(claim, shown, {whole.begin - marks, whole.begin - marks + text.size()});
    state.exempt.push_back(label.origin(text.end, expression.end));
    marks += whole.size() - text.size();
    read = whole.end;
  }
  read_until(label.text().size());
}

}  // namespace galley
