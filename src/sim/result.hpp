/// @file
/// How the library says no.
#pragma once

#include <cmath>
#include <cstdlib>
#include <optional>
#include <utility>

/// The small simulations that the book teaches. Units are SI throughout.
///
/// Nothing here reads, prints or throws, so the same code runs in a test and,
/// as WebAssembly, in a page. A function that returns a Result checks its input
/// and its answer. One that returns a plain value is a bare formula: it is the
/// part worth printing, and trusts its caller.
namespace sim {

/// The two grounds for refusing a call.
enum class Fault {
  invalid,   ///< An input is outside the function's domain.
  overflow,  ///< The inputs are valid, but the answer does not fit its type.
};

/// Why a call was refused. A refused call changes nothing.
struct Refusal {
  Fault fault;         ///< The kind of trouble.
  const char* reason;  ///< The same in words; a string literal.
};

/// A refusal of an input, for the given @p reason.
constexpr Refusal invalid(const char* reason) {
  return {Fault::invalid, reason};
}

/// A refusal of an answer that is too large, for the given @p reason.
constexpr Refusal overflow(const char* reason) {
  return {Fault::overflow, reason};
}

/// Whether @p x is finite and above zero. NaN is not.
inline bool positive(double x) {
  return std::isfinite(x) && x > 0;
}

/// Whether @p x is finite and not below zero. NaN is not.
inline bool non_negative(double x) {
  return std::isfinite(x) && x >= 0;
}

/// An answer, or the reason why there is none.
///
/// Reading the half that is absent aborts the program: a refusal can be
/// ignored by mistake, but it can never be mistaken for a number.
/// @tparam T The type of the answer.
/// @code
/// Result<double> root(double x) {
///   if (!non_negative(x)) return invalid("x is negative");
///   return std::sqrt(x);
/// }
///
/// *root(9);                   // -> 3
/// root(-1).refusal().reason;  // -> "x is negative"
/// @endcode
template <class T>
class [[nodiscard]] Result {
 public:
  /// A success. @param answer What was computed.
  Result(T answer) : answer_(std::move(answer)) {}
  /// A failure. @param why The grounds for it.
  Result(Refusal why) : refusal_(why) {}

  /// Whether there is an answer.
  explicit operator bool() const { return answer_.has_value(); }

  /// A copy of the answer. Aborts if the call was refused.
  T operator*() const { return *operator->(); }

  /// The answer's address. Aborts if the call was refused.
  const T* operator->() const {
    if (!answer_) std::abort();
    return &*answer_;
  }

  /// Why the call was refused. Aborts if it was not.
  Refusal refusal() const {
    if (answer_) std::abort();
    return refusal_;
  }

 private:
  std::optional<T> answer_;
  Refusal refusal_{};
};

}  // namespace sim
