#pragma once

// What the code that is generated around an example calls, in order to run earlier examples unseen
// and to report what result comments are about. Like case.hpp, it stands among the author's macros.

#include <iterator>
#include <new>
#include <sstream>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include "../backend.hpp"

namespace book::runner {

/// While this is on, what is printed and published goes nowhere.
void set_unseen(bool is_unseen);
/// Starts a copy of the process, in which it returns true, and waits for that to end.
bool step_aside();
[[noreturn]] void end_aside();
/// One step in the description of a value. See read_seen in Galley's run/runner_report.cpp.
void describe(int comment, char kind, const backend::Datum& datum);

template <class T, class = void>
inline constexpr bool is_range = false;
template <class T>
inline constexpr bool is_range<T, std::void_t<decltype(*std::begin(std::declval<T&>())),
                                              decltype(std::end(std::declval<T&>()))>> = true;
template <class T, class = void>
inline constexpr bool is_tuple = false;
template <class T>
inline constexpr bool
    is_tuple<T, std::void_t<decltype(std::get<0>(std::declval<T&>()), std::tuple_size<T>::value)>> =
        true;
template <class T, class = void>
inline constexpr bool is_unordered = false;
template <class T>
inline constexpr bool is_unordered<T, std::void_t<typename T::hasher>> = true;
template <class T, class = void>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<
    T, std::void_t<decltype(std::declval<T&>().has_value()), decltype(&*std::declval<T&>())>> =
    true;
template <class T, class = void>
inline constexpr bool is_text = false;
template <class T>
inline constexpr bool is_text<
    T,
    std::void_t<typename T::traits_type,
                decltype(std::string_view(std::declval<T&>().data(), std::declval<T&>().size()))>> =
    true;
template <class T, class = void>
inline constexpr bool is_streamable = false;
template <class T>
inline constexpr bool
    is_streamable<T, std::void_t<decltype(std::declval<std::ostream&>() << std::declval<T&>())>> =
        true;

/// `Depth` is that of the list which the comment has, so that no more is compiled than is needed.
template <int Depth, class T>
void describe_value(int comment, T&& value) {
  using Value = std::remove_reference_t<T>;
  using Plain = std::remove_cv_t<Value>;
  constexpr int most_items = 10'000;
  if constexpr (Depth > 0 && is_range<Value>) {
    describe(comment, is_unordered<Plain> ? '{' : '[', 0);
    int count = 0;
    for (auto&& item : value) {
      if (++count > most_items) end_aside();
      describe_value<Depth - 1>(comment, item);
    }
    describe(comment, ']', 0);
  } else if constexpr (Depth > 0 && is_tuple<Value>) {
    describe(comment, '[', 0);
    std::apply([&](auto&... items) { (describe_value<Depth - 1>(comment, items), ...); }, value);
    describe(comment, ']', 0);
  } else if constexpr (std::is_same_v<Plain, char>) {
    describe(comment, 'c', static_cast<unsigned char>(value));
  } else if constexpr (std::is_arithmetic_v<Plain> || std::is_enum_v<Plain>) {
    describe(comment, 'd', Plain(value));
  } else if constexpr (is_optional<Value>) {
    value.has_value() ? describe_value<Depth>(comment, *value) : describe(comment, '0', 0);
  } else if constexpr (is_text<Plain>) {
    describe(comment, 'd', std::string_view(value.data(), value.size()));
  } else if constexpr (std::is_same_v<std::decay_t<const Plain>, const char*> ||
                       std::is_same_v<Plain, char*>) {
    describe(comment, 'd', std::string_view(value));
  } else if constexpr (std::is_class_v<Plain> && is_streamable<Value>) {
    std::ostringstream text;
    text.precision(15);
    text << std::boolalpha << value;
    describe(comment, 's', text.str());
  } else {
    describe(comment, '?', 0);
  }
}

}  // namespace book::runner

/// Marks how much has been printed.
void galley_mark(int comment);
/// In a handler, names the exception. Elsewhere, says that nothing was thrown.
void galley_thrown(int comment, bool is_of_stated_type);

/// True in a copy of the process that ends with this object. Whatever is evaluated there, even if
/// it crashes, leaves the example as it would have been without the comment.
struct galley_aside {
  bool galley_is_copy = book::runner::step_aside();

  ~galley_aside() {
    if (galley_is_copy) book::runner::end_aside();
  }
  explicit operator bool() const { return galley_is_copy; }
};

template <int Depth, class T>
void galley_see(int comment, T&& value) {
  book::runner::describe_value<Depth>(comment, value);
}

/// `galley_value<0>{comment}, expression` reports the value, unless the expression is void.
template <int Depth>
struct galley_value {
  int comment;

  template <class T>
  void operator,(const T& value) const {
    if (const galley_aside aside{}) galley_see<Depth>(comment, value);
  }
};

/// Sets whether the code from here on is unseen, until this is destroyed.
template <bool IsUnseen>
struct galley_unseen {
  galley_unseen() { book::runner::set_unseen(IsUnseen); }
  ~galley_unseen() { book::runner::set_unseen(!IsUnseen); }
};

template <class T>
struct galley_type {
  using galley_named = T;
};

/// A variable that functions see, and that is still initialised in its turn among the statements.
template <class T>
class galley_late {
 public:
  ~galley_late() { galley_destroy(); }

  T& galley_get() { return *reinterpret_cast<T*>(bytes_); }
  void galley_make(T (*make)()) {
    galley_destroy();
    ::new (static_cast<void*>(bytes_)) T(make());
    is_made_ = true;
  }
  void galley_destroy() {
    if (std::exchange(is_made_, false)) galley_get().~T();
  }

 private:
  alignas(T) unsigned char bytes_[sizeof(T)] = {};
  bool is_made_ = false;
};

/// Ends such a variable where it would have ended as a local one.
template <class T>
struct galley_scope {
  galley_late<T>& galley_variable;

  ~galley_scope() { galley_variable.galley_destroy(); }
};
