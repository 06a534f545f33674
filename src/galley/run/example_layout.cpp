#include "galley/run/example_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <span>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/run/example_text.hpp"

namespace galley {
namespace {

using PieceKind = Piece::Kind;

/// The names of one scope, to tell when a declaration needs a new one.
class DeclaredNames {
 public:
  [[nodiscard]] bool clashes_with(const Piece& piece) const {
    if (piece.is_conditional || piece.kind == PieceKind::global) return false;
    return std::ranges::any_of(piece.declares, [&](const std::string& name) {
      const auto [begin, end] = declarers_.equal_range(name);
      return std::any_of(begin, end, [&](const auto& each) { return clash(*each.second, piece); });
    });
  }
  void add(const Piece& piece) {
    for (const std::string& name : piece.declares) declarers_.emplace(name, &piece);
  }

 private:
  static bool clash(const Piece& first, const Piece& second) {
    if (first.kind != second.kind) return !(first.is_variable() && first.is_forward);
    if (first.kind == PieceKind::using_line) return first.words != second.words;
    return !first.is_forward && !second.is_forward && first.parameters == second.parameters;
  }

  std::multimap<std::string, const Piece*> declarers_;
};

/// The function that the statements go into. A name that is declared anew opens a block.
class Body {
 public:
  std::string text;

  void declare(const Piece& piece) {
    Block& block = blocks_.back();
    const bool is_taken = std::ranges::any_of(
        piece.declares, [&](const std::string& name) { return block.names.contains(name); });
    if (is_taken && !piece.is_conditional) {
      text += "\n{";
      ++block.opened;
      block.names.clear();
    }
    block.names.insert(piece.declares.begin(), piece.declares.end());
  }
  [[nodiscard]] bool has(const std::string& name) const {
    return blocks_.front().names.contains(name) || blocks_.front().opened > 0;
  }
  void enter_block() { blocks_.emplace_back(); }
  void leave_block() {
    text += "\n" + std::string(blocks_.back().opened, '}');
    blocks_.pop_back();
  }

 private:
  struct Block {
    std::set<std::string> names;
    std::size_t opened = 0;
  };

  std::vector<Block> blocks_{1};
};

class Layout {
 public:
  Layout(const ChapterCode& code, const Case& subject, const ExampleReading& reading)
      : code_(code),
        subject_(subject),
        reading_(reading),
        last_(subject.parts.back()),
        frame_(fmt::format("\n\n#line 1 \"{}\"\n", code.name_of_frame(last_))),
        is_program_(subject.shape == Case::Shape::program) {}

  ExampleCode run(const Lending& lending, const Loan& loan) && {
    for (const auto& [snippet, pieces] : loan.pieces) {
      const ExampleText& text = texts_.emplace_back(code_, snippet, last_, lending.lender(snippet));
      for (const std::size_t index : pieces) add_item(text, index);
    }
    first_own_ = items_.size();
    for (std::size_t part = 0; part < subject_.parts.size(); ++part) {
      const ExampleText& text = texts_.emplace_back(code_, subject_, part, reading_);
      starts_.emplace(items_.size(), part);
      for (std::size_t index = 0; index < text.example().pieces.size(); ++index)
        add_item(text, index);
    }
    choose_lifted();
    const bool replays = !loan.replayed.empty();
    if (replays) body_.text += "const galley_unseen<true> galley_borrowed;";
    for (std::size_t at = 0; at <= items_.size(); ++at) {
      if (at == first_own_) begin_own_code(replays);
      for (auto [start, end] = starts_.equal_range(at); start != end; ++start)
        body_.text += fmt::format("{}galley_enter({});", frame_, start->second);
      if (at < items_.size()) write(at);
    }
    const bool is_wrapped = reading_.is_wrapped || !needs_global_scope();
    return {enclosed(whole(), is_wrapped), is_wrapped && is_contained_, can_run()};
  }

 private:
  struct Item {
    const ExampleText& text;
    std::size_t index;
    const Piece& piece;
    bool is_gone = false;  ///< It only marks a place for probes.
    bool is_lifted = false;
  };

  void add_item(const ExampleText& text, std::size_t index) {
    const Piece& piece = text.example().pieces[index];
    const bool is_gone = text.lacks(piece) || (piece.kind == PieceKind::exit && !piece.is_in_main);
    items_.push_back({text, index, piece, is_gone});
    if (is_gone) return;
    used_.insert(piece.uses.begin(), piece.uses.end());
    declared_.insert(piece.declares.begin(), piece.declares.end());
  }

  /// From the back, since a definition uses only what stands before it.
  void choose_lifted() {
    std::set<std::string> wanted;
    bool is_before_lifted = false;
    for (std::size_t at = items_.size(); at-- > 0;) {
      Item& item = items_[at];
      const Piece& piece = item.piece;
      if (item.is_gone || piece.kind == PieceKind::directive) continue;
      const bool is_wanted = std::ranges::any_of(
          piece.declares, [&](const std::string& name) { return wanted.contains(name); });
      const bool is_global =
          piece.is_variable() && !piece.is_in_main && !item.text.example().main_parameters.empty();
      const bool is_directive = piece.kind == PieceKind::using_line && piece.declares.empty();
      item.is_lifted =
          item.text.lifts(piece) ||
          (!piece.is_in_block && (is_wanted || is_global || (is_directive && is_before_lifted)));
      if (!item.is_lifted) continue;
      is_before_lifted = true;
      if (piece.is_variable() && !piece.is_forward && !piece.is_conditional)
        std::erase_if(wanted,
                      [&](const std::string& name) { return piece.declares.contains(name); });
      wanted.insert(piece.uses.begin(), piece.uses.end());
    }
  }

  void begin_own_code(bool replays) {
    if (replays) body_.text += frame_ + "const galley_unseen<false> galley_own;";
    if (is_program_) body_.text += frame_ + "galley_finish();";
  }

  void write(std::size_t at) {
    const Item& item = items_[at];
    const Piece& piece = item.piece;
    if (item.is_gone) {
      // Nothing but its probes.
    } else if (piece.kind == PieceKind::directive) {
      write_directive(at);
    } else if (item.is_lifted) {
      write_lifted(at);
    } else {
      const bool is_brace = piece.kind == PieceKind::brace;
      const bool opens = is_brace && item.text.example().text[piece.span.begin] == '{';
      if (is_brace && !opens) body_.leave_block();
      body_.declare(piece);
      body_.text += item.text.statement(item.index);
      if (opens) body_.enter_block();
    }
    body_.text += item.text.probes_after(item.index);
  }

  /// Macros and conditions hold for definitions and statements alike. Any other line goes with what
  /// follows it.
  void write_directive(std::size_t at) {
    const Item& item = items_[at];
    is_contained_ = false;
    const Outline outline = outline_of(part_of(item.text.example().text, item.piece.span));
    if (outline.directives.empty()) return;
    const Directive& directive = outline.directives.front();
    if (!directive.macro().empty()) macros_.insert(directive.macro());
    const bool is_for_both = directive.name != "pragma" && directive.name != "include";
    while (at + 1 < items_.size() && items_[at].piece.kind == PieceKind::directive) ++at;
    const std::string line = item.text.definition(item.index);
    if (is_for_both || items_[at].is_lifted) definitions_ += line;
    if (is_for_both || !items_[at].is_lifted) body_.text += line;
  }

  void write_lifted(std::size_t at) {
    const Item& item = items_[at];
    const Piece& piece = item.piece;
    if (level_names_.clashes_with(piece)) {
      definitions_ += fmt::format("{}namespace galley_level_{} {{", frame_, ++levels_);
      path_ += fmt::format("galley_level_{}::", levels_);
      level_names_ = {};
    }
    level_names_.add(piece);
    const std::string_view source = part_of(item.text.example().text, piece.span);
    if (piece.kind == PieceKind::variable && !piece.is_inert && piece.initializer) {
      write_late_variable(at);
    } else {
      definitions_ += item.text.definition(item.index);
      const bool has_static_object = (piece.kind == PieceKind::variable && !piece.is_inert) ||
                                     !piece.owner.empty() || source.starts_with("namespace") ||
                                     (contains(source, "inline") && contains(source, "static"));
      is_contained_ = is_contained_ && !has_static_object;
    }
    bring_into_body(item, source);
  }

  /// The statements see the outermost level, unless they are told otherwise.
  void bring_into_body(const Item& item, std::string_view source) {
    const Piece& piece = item.piece;
    const bool is_hidden = levels_ > 0 || std::ranges::any_of(piece.declares, [&](auto& name) {
                             return body_.has(name);
                           });
    if (!is_hidden || piece.kind == PieceKind::global) return;
    body_.declare(piece);
    if (piece.kind == PieceKind::using_line ||
        (piece.kind == PieceKind::alias && source.starts_with("namespace"))) {
      body_.text += item.text.statement(item.index);
      return;
    }
    for (const std::string& name : piece.declares)
      body_.text += fmt::format("{}using galley_here::{}{};", frame_, path_, name);
  }

  /// A function that is never called gives the type, so that the declaration is checked as written.
  void write_late_variable(std::size_t at) {
    const Item& item = items_[at];
    const Piece::Initializer& initializer = *item.piece.initializer;
    const std::string& name = *item.piece.declares.begin();
    const std::string type = fmt::format("galley_type_{}", at);
    const std::string value = item.text.placed(initializer.span);
    if (initializer.is_deduced) {
      definitions_ += fmt::format(
          "{0}static auto galley_make_{1}() {{ return {2}; }}"
          "{0}using {3} = decltype(galley_make_{1}());",
          frame_, at, value, type);
    } else {
      const std::string made = initializer.is_copied         ? value
                               : initializer.span.size() > 0 ? type + value
                                                             : type + "()";
      definitions_ += fmt::format(
          "{0}[[maybe_unused]] static auto galley_declare_{1}() {{{2}"
          "{0}return galley_type<std::remove_const_t<decltype({3})>>{{}}; }} "
          "using {4} = decltype(galley_declare_{1}())::galley_named; "
          "static {4} galley_make_{1}() {{ return {5}; }}",
          frame_, at, item.text.placed(item.piece.span), name, type, made);
    }
    definitions_ += fmt::format(
        "{0}static galley_late<{1}> galley_late_{2}; "
        "[[maybe_unused]] static {3}{1}& {4} = galley_late_{2}.galley_get();",
        frame_, type, at, initializer.is_const ? "const " : "", name);
    body_.text +=
        fmt::format("{0}{1}galley_late_{2}.galley_make({1}galley_make_{2});", frame_, path_, at);
    // TEST_CASEs run after the statements, and need it still.
    if (!has_own(PieceKind::test)) {
      body_.text += fmt::format(
          " const galley_scope<{0}{1}> galley_scope_{2}{{{0}galley_late_{2}}};", path_, type, at);
    }
  }

  [[nodiscard]] bool has_own(PieceKind kind) const {
    return std::ranges::any_of(std::span(items_).subspan(first_own_),
                               [&](const Item& item) { return item.piece.kind == kind; });
  }

  [[nodiscard]] bool can_run() const {
    const auto is_called_in_vain = [&](const Item& item) {
      return item.piece.lacks_result && std::ranges::any_of(item.piece.declares, [&](auto& name) {
               return used_.contains(name);
             });
    };
    if (std::ranges::any_of(items_, is_called_in_vain)) return false;
    const auto own = std::span(items_).subspan(first_own_);
    if (reading_.lifts_macros && !is_program_ && !has_own(PieceKind::test)) {
      return std::ranges::any_of(own, [](const Item& item) {
        return !item.is_lifted && (item.piece.acts() || item.piece.is_variable());
      });
    }
    return std::ranges::any_of(subject_.parts, [&](std::size_t part) {
      return code_.example(part).has_statements() || !code_.outline(part).tests.empty();
    });
  }

  [[nodiscard]] bool needs_global_scope() const {
    return std::ranges::any_of(items_, [&](const Item& item) {
      const Piece& piece = item.piece;
      const bool is_foreign = !piece.owner.empty() && !declared_.contains(piece.owner);
      const bool is_macro = item.is_lifted && (piece.kind == PieceKind::macro_call || piece.acts());
      // The name of a type would show the namespace.
      const bool names_types =
          !item.is_gone && contains(part_of(item.text.example().text, piece.span), "typeid");
      return names_types ||
             (!item.is_gone && (piece.kind == PieceKind::global || is_foreign || is_macro));
    });
  }

  [[nodiscard]] std::string arguments() const {
    Texts names{"argc", "argv"};
    for (const ExampleText& text : texts_) {
      const Texts& own = text.example().main_parameters;
      if (own.size() >= 2) names = own;
    }
    const auto is_missing = [&](const std::string& name) {
      const auto lifts_it = [&](const Item& item) {
        return item.is_lifted && item.piece.declares.contains(name);
      };
      return used_.contains(name) && !code_.prelude_names().contains(name) &&
             std::ranges::none_of(items_, lifts_it);
    };
    std::string text;
    if (is_missing(names[0]))
      text += fmt::format("[[maybe_unused]] static int {} = galley_argc(); ", names[0]);
    if (is_missing(names[1]))
      text += fmt::format("[[maybe_unused]] static char** {} = galley_argv(); ", names[1]);
    return text;
  }

  [[nodiscard]] std::string for_each_macro(std::string_view pragma) const {
    std::string lines;
    for (const std::string& name : macros_)
      lines += fmt::format("\n#pragma {}(\"{}\")", pragma, name);
    return lines;
  }

  std::string whole() {
    const bool returns_status =
        reading_.returns_status || std::ranges::any_of(texts_, [](const ExampleText& text) {
          return !text.example().main_parameters.empty();
        });
    const std::string save = for_each_macro("push_macro");
    const std::string restore = for_each_macro("pop_macro");
    if (!is_program_) body_.text += frame_ + "galley_reached = true;";
    body_.text += frame_;
    body_.leave_block();
    return fmt::format(
        "{arguments}{save}{definitions}{restore}{frame}{levels} "
        "static {type} galley_body([[maybe_unused]] bool& galley_reached) {{{save}{frame}{body}{restore}{frame}{end} }} "
        "static void galley_case() {{ bool reached = false; {call} if (reached) galley_finish(); }} "
        "[[maybe_unused]] static const int galley_added = galley_add_case(galley_case, \"case-{id}\");",
        fmt::arg("arguments", arguments()), fmt::arg("save", save), fmt::arg("restore", restore),
        fmt::arg("definitions", definitions_), fmt::arg("frame", frame_),
        fmt::arg("levels", std::string(levels_, '}')),
        fmt::arg("type", returns_status ? "int" : "void"), fmt::arg("body", body_.text),
        fmt::arg("end", returns_status ? "return 0;" : ""), fmt::arg("id", code_.id(last_)),
        fmt::arg("call", returns_status
                             ? "if (const int status = galley_body(reached)) ::std::exit(status);"
                             : "galley_body(reached);"));
  }

  /// In a doc comment's namespace the example sees its names first. At global scope it sees them
  /// through `using`.
  [[nodiscard]] std::string enclosed(const std::string& inside, bool is_wrapped) const {
    const std::string own = "galley_" + code_.id(last_);
    const bool is_inside = is_wrapped != reading_.is_turned;
    std::string opening;
    std::string closing;
    std::string path;
    for (const Enclosure& each : code_.snippet(last_).enclosures) {
      if (each.name.empty() && is_inside) {
        const std::string macro = each.opener.substr(0, each.opener.find_first_of(" ("));
        opening += fmt::format("\n#ifdef {}\n{}\n#endif\n", macro, each.opener);
        closing.insert(0, fmt::format("\n#ifdef {}\n{}\n#endif\n", macro, each.closer));
      } else if (is_inside) {
        opening += fmt::format("namespace {} {{ ", each.name);
        closing.insert(0, "}");
      } else if (!is_wrapped && !each.name.empty()) {
        path += (path.empty() ? "" : "::") + each.name;
        opening += fmt::format("namespace {0} {{}} using namespace {0}; ", path);
      }
    }
    // A using-declaration needs a qualified name, also for what stands in the nearest namespace.
    const std::string here = is_wrapped ? own : is_inside && !opening.empty() ? innermost() : "";
    const std::string code = replace_all(inside, "using galley_here::", "using " + here + "::");
    // A name may be declared anew, and a definition may be meant for later examples.
    return frame_ +
           "#pragma GCC diagnostic push\n#pragma GCC diagnostic ignored \"-Wshadow\"\n"
           "#pragma GCC diagnostic ignored \"-Wunused-function\"\n" +
           opening + (is_wrapped ? fmt::format("namespace {} {{ {} }}", own, code) : code) +
           closing + "\n#pragma GCC diagnostic pop\n";
  }

  [[nodiscard]] const std::string& innermost() const {
    return code_.snippet(last_).enclosures.back().name;
  }

  const ChapterCode& code_;
  const Case& subject_;
  const ExampleReading& reading_;
  std::size_t last_;
  std::string frame_;  ///< Starts generated code.
  bool is_program_;
  std::deque<ExampleText> texts_;
  std::vector<Item> items_;
  std::size_t first_own_ = 0;
  std::multimap<std::size_t, std::size_t> starts_;  ///< The parts of the case, by their first item.
  std::set<std::string> used_;
  std::set<std::string> declared_;
  std::set<std::string> macros_;
  std::string definitions_;
  Body body_;
  // A definition that repeats a name opens a namespace, in which the later ones stand.
  std::size_t levels_ = 0;
  std::string path_;
  DeclaredNames level_names_;
  bool is_contained_ = true;
};

}  // namespace

ExampleCode lay_out(const ChapterCode& code, const Case& subject, const ExampleReading& reading,
                    const Lending& lending, const Loan& loan) {
  return Layout(code, subject, reading).run(lending, loan);
}

}  // namespace galley
