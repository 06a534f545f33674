#include "galley/lab/programs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <string_view>

#include "galley/base/text.hpp"
#include "galley/run/chapter_code.hpp"
#include "galley/run/compile_faults.hpp"
#include "galley/toolchain/compiler_messages.hpp"
#include "galley/toolchain/toolchain.hpp"

namespace galley::lab {
namespace {

using Words = std::vector<std::string>;

/// The stack comes first, so that running off it traps; it is as large as a native one.
const Words web_link_flags = {
    "-Wl,--strip-all,--compress-relocations,--stack-first,-z,stack-size=8388608",
    "-Wl,--max-memory=1073741824"};

/// Of the book's flags, those that say what its code means. The rest speak of the native machine.
Words web_flags(const Words& native) {
  constexpr std::string_view with_value[] = {"-I",      "-D",       "-U",        "-isystem",
                                             "-iquote", "-include", "-idirafter"};
  constexpr std::string_view alone[] = {"-fwrapv", "-fno-strict-aliasing", "-funsigned-char",
                                        "-fsigned-char", "-fno-char8_t"};
  Words flags = {"--target=wasm32-wasi", "-ffp-contract=off", "-w"};
  for (std::size_t i = 0; i < native.size(); ++i) {
    const std::string& flag = native[i];
    if (std::ranges::count(with_value, flag) > 0 && i + 1 < native.size()) {
      flags = concat({flags, {flag, native[++i]}});
    } else if (flag.starts_with("-std=") || std::ranges::count(alone, flag) > 0 ||
               std::ranges::any_of(with_value,
                                   [&](auto start) { return flag.starts_with(start); })) {
      // Clang 14 knows C++23 only by its draft name.
      flags.push_back(flag.starts_with("-std=") ? replace_all(flag, "++23", "++2b") : flag);
    }
  }
  return flags;
}

/// The objects for one of the two machines.
struct Target {
  Compiler compiler;
  std::string runtime_level;
  std::string lab_level;
  Product runtime;
  std::vector<Product> library;
  std::vector<Product> labs;
};

class ProgramBuilder {
 public:
  ProgramBuilder(const Book& book, const std::vector<Address>& addresses, const WebTools& tools,
                 BuildContext& context)
      : addresses_(addresses),
        context_(context),
        toolchain_(book.config, {}, context, 0),
        builder_(toolchain_.builder()),
        flags_(book_flags(book.config, builder_)),
        native_{toolchain_.compiler(), "-O0", "-O0"},
        web_{builder_.probe(tools.compiler.string(), web_flags(flags_.compile)), "-Os", "-O2"} {
    for (const Address& address : addresses)
      code_.emplace_back(book, book.chapters[address.chapter]);
  }

  void compile_all() {
    std::vector<std::function<void()>> steps;
    const auto add = [&](const Target& target, Product& product, CompileJob job) {
      steps.emplace_back([this, &target, &product, own = std::move(job)] {
        context_.progress("compiling the labs");
        product = builder_.compile(target.compiler, own);
      });
    };
    // The slowest go first.
    for (Target* target : {&web_, &native_}) add(*target, target->runtime, runtime_job(*target));
    for (Target* target : {&web_, &native_}) {
      target->labs.resize(addresses_.size());
      target->library.resize(flags_.sources.size());
      for (std::size_t i = 0; i < addresses_.size(); ++i) {
        add(*target, target->labs[i], lab_job(*target, i));
      }
      for (std::size_t i = 0; i < flags_.sources.size(); ++i) {
        add(*target, target->library[i], source_job(flags_.sources[i]));
      }
    }
    parallel_for(steps.size(), context_.jobs, [&](std::size_t i) { steps[i](); });
    for (const Target* target : {&web_, &native_}) {
      if (target->runtime.file) continue;
      throw Fatal("compiler-failed", target->compiler.version + " cannot compile the lab runtime",
                  {parse_compiler_errors(target->runtime.messages).front().text});
    }
  }

  std::optional<Programs> link(std::size_t lab, Diagnostics& faults) {
    for (const Target* target : {&web_, &native_}) {
      if (target->labs[lab].file) continue;
      faults = compile_faults(*target, lab);
      return std::nullopt;
    }
    const Product web = builder_.link(web_.compiler, {.objects = objects(web_, lab),
                                                      .arguments = web_link_flags,
                                                      .fast_linker = false,
                                                      .lists_inputs = false});
    if (!web.file) {
      faults = {link_fault(web_, lab, web)};
      return std::nullopt;
    }
    const Product native = builder_.link(
        native_.compiler, {objects(native_, lab), concat({flags_.link, {"-pthread"}})});
    if (!native.file) {
      faults = {link_fault(native_, lab, native)};
      return std::nullopt;
    }
    return Programs{*native.file, *web.file, native.id + web.id, toolchain_.environment()};
  }

 private:
  static CompileJob runtime_job(const Target& target) {
    return {.file = resource("book/lab/runtime.cpp"),
            .flags_after = {target.runtime_level, "-w", "-std=c++20"}};
  }

  [[nodiscard]] CompileJob lab_job(const Target& target, std::size_t lab) const {
    // Warnings were the business of the lab's ordinary case.
    return {.text = code_[lab].lab_unit(addresses_[lab].snippet, "void book::lab::run()"),
            .flags_before = {target.lab_level, "-isystem", resource("")},
            .flags_after = {"-w"},
            .quote_folder = code_[lab].folder(),
            .prelude = resource("book/lab/prelude.hpp")};
  }

  /// A source that does not compile for WebAssembly matters only to a lab that needs it.
  static std::vector<Product> objects(const Target& target, std::size_t lab) {
    std::vector<Product> all{target.labs[lab], target.runtime};
    for (const Product& object : target.library) {
      if (object.file) all.push_back(object);
    }
    return all;
  }

  [[nodiscard]] std::string subject(const Target& target) const {
    return &target == &web_ ? "for WebAssembly" : "outside doctest";
  }

  [[nodiscard]] Diagnostics compile_faults(const Target& target, std::size_t lab) const {
    const ChapterCode& code = code_[lab];
    const std::size_t snippet = addresses_[lab].snippet;
    Diagnostics faults =
        worth_reporting(build_faults(code, code.shared_code({}).preamble, {snippet},
                                     {Built::Stage::compiling, target.labs[lab]}));
    for (Diagnostic& fault : faults) {
      fault.code = "lab-compile";
      fault.message = fmt::format("compiled {}: {}", subject(target), fault.message);
      fault.notes.push_back(fmt::format(
          "the lab at {} is compiled with the chapter's includes and the `defs` before it",
          code.describe({snippet})));
    }
    return faults;
  }

  [[nodiscard]] Diagnostic link_fault(const Target& target, std::size_t lab,
                                      const Product& failed) const {
    Diagnostic fault = error_at(code_[lab].locate({addresses_[lab].snippet}), "lab-link",
                                fmt::format("the lab does not link {}: {}", subject(target),
                                            parse_linker_errors(failed.messages).front()));
    for (std::size_t i = 0; i < target.library.size(); ++i) {
      if (target.library[i].file) continue;
      fault.notes.push_back(
          fmt::format("{} does not compile {}: {}", flags_.sources[i], subject(target),
                      parse_compiler_errors(target.library[i].messages).front().text));
    }
    fault.notes.emplace_back(
        "a lab can use `sources`, but not the libraries of `link` or `packages`");
    return fault;
  }

  const std::vector<Address>& addresses_;
  BuildContext& context_;
  Toolchain toolchain_;
  Builder& builder_;
  BookFlags flags_;
  Target native_;
  Target web_;
  std::vector<ChapterCode> code_;  ///< For each lab, that of its chapter.
};

}  // namespace

std::vector<std::optional<Programs>> build_programs(const Book& book,
                                                    const std::vector<Address>& addresses,
                                                    const WebTools& tools, BuildContext& context,
                                                    Diagnostics& diagnostics) {
  ProgramBuilder builder(book, addresses, tools, context);
  builder.compile_all();
  std::vector<std::optional<Programs>> programs(addresses.size());
  std::vector<Diagnostics> faults(addresses.size());
  parallel_for(addresses.size(), context.jobs,
               [&](std::size_t i) { programs[i] = builder.link(i, faults[i]); });
  for (Diagnostics& own : faults) append(diagnostics, std::move(own));
  return programs;
}

}  // namespace galley::lab
