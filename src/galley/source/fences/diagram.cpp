#include "galley/source/fences/diagram.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "galley/base/html_scanner.hpp"
#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/source/fences/labels.hpp"

namespace galley {
namespace {

/// A label is read into excerpts whose origins are offsets in the script, not yet in the source.
class DiagramReader {
 public:
  DiagramReader(ParseState& state, const Excerpt& script)
      : state_(state), script_(script), text_(script.text()) {}

  Diagram run() && {
    for (std::size_t at = skip_spaces(text_, 0); at < text_.size(); at = skip_spaces(text_, at))
      at = step(at);
    for (const Span name : numeric_names_) {
      if (!labelled_.contains(part_of(text_, name))) add_label(piece(name));
    }
    diagram_.script.append(script_, {copied_, text_.size()});
    return std::move(diagram_);
  }

 private:
  std::size_t step(std::size_t at) {
    if (has_at(text_, at, "/*")) return skip_comment(at, "*/");
    if (has_at(text_, at, "//") || text_[at] == '#') return skip_comment(at, "\n");
    if (has_at(text_, at, "->") || has_at(text_, at, "--")) {
      previous_ = edge;
      return at + 2;
    }
    const char first = text_[at];
    if (first == '=' || first == '+') {
      is_value_ = first == '=' || was_value_;
      if (first == '=') key_ = previous_;
      return at + 1;
    }
    // A quoted name is its node's label, unless it names a graph.
    const bool shown =
        is_value_ ? key_.ends_with("label") : first == '"' && !previous_.ends_with("graph");
    const std::size_t end = first == '"'   ? read_string(at, shown)
                            : first == '<' ? read_markup(at, shown)
                                           : read_word(at, shown);
    note_word({at, end});
    previous_ = part_of(text_, {at, end});
    if (first == '"' && previous_.size() > 1) previous_ = previous_.substr(1, previous_.size() - 2);
    was_value_ = std::exchange(is_value_, false);
    return end;
  }

  /// A node that is named by a bare number shows it, unless it is given a label or is a point.
  void note_word(Span span) {
    const std::string_view word = part_of(text_, span);
    if (word == "[" || word == "]") {
      in_attributes_ = word == "[";
    } else if (in_attributes_) {
      const bool hides_name =
          key_ == "label" ? !contains(word, "\\N") : key_ == "shape" && contains(word, "point");
      if (is_value_ && hides_name) labelled_.insert(subject_);
    } else if (!is_value_) {
      subject_ = previous_ == edge ? edge : word;
      const bool is_node = previous_ != ":" && !previous_.ends_with("graph");
      if (is_node && word.find_first_not_of("-.0123456789") == nowhere &&
          !labelled_.contains("node")) {
        numeric_names_.push_back(span);
      }
    }
  }

  std::size_t skip_comment(std::size_t at, std::string_view close) {
    const std::size_t found = text_.find(close, at + 1);
    const std::size_t end = found == nowhere ? text_.size() : found + close.size();
    state_.exempt.push_back(script_.origin(at, end));
    return end;
  }

  [[nodiscard]] Excerpt piece(Span span) const { return {part_of(text_, span), span}; }

  std::size_t read_word(std::size_t at, bool shown) {
    const auto in_word = [](char c) { return is_word_or_non_ascii(c) || c == '.'; };
    std::size_t end = at + 1;
    if (in_word(text_[at]) || text_[at] == '-') {
      while (in_word(byte_at(text_, end))) ++end;
    }
    if (shown) add_label(piece({at, end}));
    return end;
  }

  std::size_t read_string(std::size_t at, bool shown) {
    Excerpt line;
    for (++at; at < text_.size() && text_[at] != '"'; ++at) {
      const char escaped = text_[at] == '\\' ? byte_at(text_, at + 1) : '\0';
      if (escaped == '\0') {
        line.append(text_.substr(at, 1), {at, at + 1});
        continue;
      }
      if (is_ascii_letter(escaped)) {
        if (shown) add_label(decode_entities(line));
        line = {};
      } else if (escaped != '\n') {
        line.append(text_.substr(at + 1, 1), {at, at + 2});
      }
      ++at;
    }
    if (shown) add_label(decode_entities(line));
    return std::min(at + 1, text_.size());
  }

  std::size_t read_markup(std::size_t at, bool shown) {
    std::size_t begin = at + 1;
    for (int depth = 0; at < text_.size(); ++at) {
      if (text_[at] != '<' && text_[at] != '>') continue;
      if (shown && depth == 1) add_label(decode_entities(piece({begin, at})));
      depth += text_[at] == '<' ? 1 : -1;
      begin = at + 1;
      if (depth == 0) return begin;
    }
    return at;
  }

  /// Also copies the script up to each claim, and then only the claim's text.
  void add_label(const Excerpt& label) {
    for (const LabelClaim& claim : find_label_claims(label.text())) {
      const Span whole = label.origin(claim.whole.begin, claim.whole.end);
      diagram_.script.append(script_, {copied_, whole.begin});
      diagram_.script.append(script_, label.origin(claim.text.begin, claim.text.end));
      copied_ = whole.end;
    }
    Excerpt in_source;
    for (std::size_t at = 0; at < label.text().size(); ++at) {
      const Span in_script = label.origin(at, at + 1);
      in_source.append(label.text().substr(at, 1), script_.origin(in_script.begin, in_script.end));
    }
    read_label(state_, in_source, diagram_.label_texts);
  }

  static constexpr std::string_view edge = "->";

  ParseState& state_;
  const Excerpt& script_;
  std::string_view text_;
  Diagram diagram_;
  std::size_t copied_ = 0;
  std::string_view previous_;
  std::string_view key_;  ///< Of the latest `key = value`.
  bool is_value_ = false;
  bool was_value_ = false;
  bool in_attributes_ = false;
  std::string_view subject_;  ///< What the next attributes are for: a name, "node" or an edge.
  std::set<std::string_view> labelled_;  ///< The subjects that do not show their name.
  std::vector<Span> numeric_names_;
};

}  // namespace

Diagram read_diagram(ParseState& state, const Excerpt& script) {
  return DiagramReader(state, script).run();
}

}  // namespace galley
