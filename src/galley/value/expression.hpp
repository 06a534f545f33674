#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "galley/value/data.hpp"

namespace galley {

inline constexpr std::size_t max_expression_bytes = 4096;
inline constexpr int max_expression_depth = 64;
/// Of a vector or matrix that is the result of an expression.
inline constexpr std::size_t max_result_cells = 400;

/// A chapter as expressions name it: the `bounce` of `bounce:end.y`.
struct NamedChapter {
  std::string name;
  const Published* published = nullptr;  ///< Null if the chapter was not run.
};

class DataIndex;
std::shared_ptr<DataIndex> new_data_index();

/// What names can mean. It only points at the data, which must not change; build it once for each
/// chapter.
struct Scope {
  const Published* own = nullptr;
  std::vector<NamedChapter> chapters;  ///< May include this one. A name given twice is ambiguous.
  std::shared_ptr<DataIndex> index = new_data_index();
};

struct ExpressionError {
  std::string code;  ///< "expression-syntax", "unknown-name", "unit-mismatch", …
  std::string message;
  std::string hint;       ///< May be empty.
  std::size_t begin = 0;  ///< Byte range in the expression.
  std::size_t end = 0;
  std::string chapter;  ///< For an unknown name: the chapter searched, or empty for this one.

  /// The name may be missing only because a snippet failed.
  [[nodiscard]] bool is_unknown_name() const { return code == "unknown-name"; }
};

/// A published value or column that an expression read.
struct Use {
  std::string chapter;  ///< As in the expression; empty for this one.
  std::string name;     ///< "end.y" or "runs.frames".
  std::string table;    ///< "runs" for a column, else empty.
  Origin origin;
};

struct ExactResult;

/// What an expression came to.
struct Computed {
  std::string expression;  ///< As written, trimmed.
  Scalar scalar;           ///< A number's verdict uses `exact`.
  std::string unit;
  std::string display;  ///< "0.75 m", "true", or the string itself.
  std::shared_ptr<const ExactResult> exact;
  /// Of a vector or matrix, whose `scalar` is false unless it has just one cell.
  Extents shape;
  std::vector<Computed> cells;  ///< Row after row, each with an expression such as "A[0][1]".
};

struct Evaluation {
  std::optional<ExpressionError> error;
  Computed result;        ///< Meaningful only without an error.
  std::vector<Use> uses;  ///< Each once, in order of reading; after an error, those read so far.
};

/// Evaluates a claim's expression, exactly, to one number, truth value or string, or to a vector
/// or matrix of them.
Evaluation evaluate(std::string_view expression, const Scope& scope);

/// The names of the other chapters in an expression, each once; none if it does not parse.
std::vector<std::string> chapters_named(std::string_view expression);

struct RowSelection {
  std::optional<ExpressionError> error;
  std::vector<std::size_t> rows;  ///< Ascending.
  std::vector<Use> uses;
};

/// The rows for which `condition` holds. The table's columns go by their plain names in it.
RowSelection select_rows(const Table& table, std::string_view condition, const Scope& scope);

}  // namespace galley
