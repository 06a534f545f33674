#pragma once

#include "galley/value/expression.hpp"
#include "galley/value/syntax.hpp"

namespace galley {

/// "part/02-fixed-step" gives "fixed_step".
std::string chapter_name(std::string_view key);

/// A value, or else a column of a table.
struct Named {
  const Value* value = nullptr;
  const Table* table = nullptr;
  const Column* column = nullptr;
};

const Column* find_column(const Table& table, std::string_view name);

/// What a name means among the published data. Throws ExpressionError with the nearest name, which
/// may be a plain column name of `row_table`.
Named look_up_name(const Syntax& name, const Scope& scope, const Table* row_table);

}  // namespace galley
