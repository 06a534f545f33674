#include "galley/cli/options.hpp"

#include <sched.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include <utility>
#include "galley/base/files.hpp"
#include "galley/base/text.hpp"
#include "galley/base/version.hpp"
#include "galley/source/book_files.hpp"
#include "galley/source/contents.hpp"

namespace galley {
namespace {

constexpr int most_jobs = 256;

int usable_cores() {
  cpu_set_t cores;
  if (::sched_getaffinity(0, sizeof cores, &cores) != 0) return 1;
  return std::clamp(CPU_COUNT(&cores), 1, most_jobs);
}

void add_repeated(CLI::App& command, const std::string& name, Texts& values,
                  const std::string& type, const std::string& description) {
  command.add_option(name, values, description)->type_name(type)->allow_extra_args(false);
}

void add_cpp_options(CLI::App& command, LoadOptions& load) {
  add_repeated(command, "-I,--include", load.include, "DIR", "Add a folder of headers");
  add_repeated(command, "-D,--define", load.definitions, "NAME[=VALUE]", "Define a macro");
  add_repeated(command, "--package", load.packages, "NAME", "Add a pkg-config package");
  add_repeated(command, "--link", load.link, "FLAG", "Add a library or a flag for the linker");
  add_repeated(command, "--source", load.sources, "FILE",
               "Compile this, and link it with each snippet");
  command.add_option("--std", load.standard, "The C++ standard (default: c++20)")
      ->type_name("NAME");
  command.add_option("--prelude", load.prelude, "A file of C++ that every snippet sees")
      ->type_name("FILE");
  command
      .add_option("--compile-commands", load.compile_database,
                  "Take include paths, macros and the standard from compile_commands.json")
      ->type_name("FILE");
  command.add_option("--config", load.extra_config, "Add the [cpp] table of a TOML file")
      ->type_name("FILE");
}

void add_example_options(CLI::App& command, Options& options) {
  LoadOptions& load = options.load;
  add_repeated(command, "--skip", load.skip, "HEADING",
               "Skip the examples under each heading of this name");
  command
      .add_option("--doxyfile", load.doxyfile,
                  "Take ALIASES, PREDEFINED and EXAMPLE_PATH from this Doxyfile")
      ->type_name("FILE");
  command.add_option("--baseline", load.baseline, "The list of examples that are known to fail")
      ->type_name("FILE");
  if (command.get_name() == "check")
    command.add_flag("--update-baseline", options.update_baseline,
                     "Write the examples that fail now to the baseline");
}

void add_shared_options(CLI::App& command, Options& options) {
  const std::string& name = command.get_name();
  command.footer([] { return std::string(); });
  const bool takes_paths = name == "check" || name == "fix";
  if (takes_paths) {
    command.add_option(
        "PATH", options.load.more_paths,
        "A book, or Markdown files, C++ files and folders (default: the book you are in)");
  } else if (name == "tangle") {
    command.add_option("CHAPTER", options.load.path,
                       "A chapter's file or key, or a book's folder (default: the last chapter)");
  } else {
    command.add_option("PATH", options.load.path,
                       "A book's folder or one chapter (default: the book you are in)");
  }
  command.add_flag("--json", options.json, "Print one JSON object on standard output");
  command.add_flag("-q,--quiet", options.quiet, "Print only errors and warnings");
  command
      .add_option("-j,--jobs", options.jobs,
                  "How many tools run at once (default: one for each core)")
      ->type_name("N")
      ->check(CLI::Range(1, most_jobs).description(""));
  command.add_flag("--no-cache", options.no_cache, "Neither read nor write the cache");
  command.add_option("--cache", options.cache, "Keep the cache here (default: .galley)")
      ->type_name("DIR");
  command.add_flag("--strict", options.load.strict,
                   "Fail on unchecked numbers (default with a book.toml)");
  command.add_flag("--deny-warnings", options.load.deny_warnings, "Make every warning an error");
  command.add_flag("--timings", options.timings, "List the slowest snippets");
  add_cpp_options(command, options.load);
  if (takes_paths || name == "build") add_example_options(command, options);
}

/// Making options takes time, so where the first word names a command, the others get only their
/// own.
void add_commands(CLI::App& app, Options& options, std::string_view first_word) {
  const auto add_command = [&](const std::string& name,
                               const std::string& description) -> CLI::App& {
    CLI::App& command = *app.add_subcommand(name, description);
    if (first_word == name || first_word.starts_with('-')) add_shared_options(command, options);
    return command;
  };
  CLI::App& build = add_command("build", "Check the book, then write its site");
  build.add_option("--out", options.out, "Write here (default: _book)")->type_name("DIR");
  build.add_option("--format", options.formats, "html, pdf or markdown; several with commas")
      ->type_name("FORMAT")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember({"html", "pdf", "markdown"}).description(""));

  CLI::App& check =
      add_command("check", "Run the C++ of a book, README or header, and check the text");
  check.add_flag("--portable", options.portable,
                 "Repeat under other compilers and floating-point settings");
  check.add_flag("--sanitize", options.sanitize,
                 "Run under the address and undefined-behaviour sanitizers");

  CLI::App& figures = add_command("figures", "Write each figure as SVG, with its data");
  figures.add_flag("--check", options.check_figures, "Write nothing; fail if they are out of date");
  figures.add_option("--out", options.out, "Write here (default: figures)")->type_name("DIR");

  auto& fix = add_command("fix", "Rewrite stale numbers, results and expected output in place");
  fix.add_flag("--dry-run", options.dry_run, "Print the diff and write nothing");
  fix.add_flag(
      "--bind", options.bind,
      "Also make a claim of each unchecked number of four or more digits that matches just one value");
  add_command("record", "Run the `recorded` benchmarks, and store their results");
  add_command("serve", "Preview the book, rebuilding on each save")
      .add_option_function<int>(
          "--port", [&options](int port) { options.port = port; },
          "Listen here (default: 4000 or the next free one; 0: any)")
      ->type_name("N")
      ->check(CLI::Range(0, 65535).description(""));
  add_command("tangle", "Write the source files of the program that the book builds")
      .add_option("--out", options.out, "Write here")
      ->type_name("DIR")
      ->required();
  add_command("list", "Print each chapter's key (its name for `tangle`) and file");
  add_command("init", "Start a small working book");
  add_command("clean", "Remove the cache and the site")
      .add_option("--out", options.out, "Where the site is (default: _book)")
      ->type_name("DIR");
}

/// Names a misspelt command or option, which CLI11 would only list as unexpected.
[[noreturn]] void refuse(CLI::App& app, const CLI::ParseError& error) {
  std::string message = error.what();
  std::vector<std::string> notes;
  const bool has_command = !app.get_subcommands().empty();
  if (const auto extras = app.remaining(true); !extras.empty()) {
    const auto name_of = [](const auto* each) -> std::string { return each->get_name(); };
    const auto known = has_command ? map_each(app.get_subcommands().front()->get_options(), name_of)
                                   : map_each(app.get_subcommands({}), name_of);
    const std::string& word = extras.front();
    message = (word.starts_with('-') ? "unknown option `"
               : has_command         ? "only one PATH is taken; this is a second: `"
                                     : "unknown command `") +
              word + "`";
    const auto meant = nearest(word, known);
    if (meant == word) {
      message = "`" + word + "` goes after the command";
    } else if (meant) {
      notes.push_back(did_you_mean(*meant));
    }
  } else if (!has_command) {
    message = "no command is given";
  }
  notes.emplace_back("`galley --help` lists the commands, and `galley COMMAND --help` the options");
  throw Fatal("usage", message, notes);
}

/// Tools run in the book's root, and the user's paths start at the working directory.
void make_paths_absolute(LoadOptions& load) {
  const auto absolute = [](const std::string& path) {
    return fs::absolute(path).lexically_normal().string();
  };
  for (std::string& folder : load.include) {
    if (!fs::is_directory(folder)) throw Fatal("usage", "-I names no folder: " + folder);
    folder = absolute(folder);
  }
  for (std::string& source : load.sources) source = absolute(source);
  for (std::string* file :
       {&load.prelude, &load.doxyfile, &load.baseline, &load.compile_database}) {
    if (!file->empty()) *file = absolute(*file);
  }
  for (std::size_t at = 0; at < load.link.size(); ++at) {
    std::string& word = load.link[at];
    if (word.starts_with("-L") && word.size() > 2) word = "-L" + absolute(word.substr(2));
    const bool names_file = !word.starts_with('-') &&
                            is_among(fs::path(word).extension().native(), {".a", ".o", ".so"});
    if (names_file && !is_file(word)) throw Fatal("usage", "--link names no file: " + word);
    if (is_file(word) || (at > 0 && load.link[at - 1] == "-L")) word = absolute(word);
  }
}

/// Any other folder may be the one that a chapter was tangled to, under its key.
bool names_a_book(const fs::path& folder) {
  return folder == "." || book_around(real_path(folder)) == real_path(folder);
}

void settle_load_options(const std::string& command, LoadOptions& load) {
  if (command == "check" || command == "fix") load.purpose = LoadOptions::Purpose::checking;
  if (command == "build" || command == "record") load.purpose = LoadOptions::Purpose::building;
  if (!load.more_paths.empty()) {
    load.path = load.more_paths.front();
    load.more_paths.erase(load.more_paths.begin());
  }
  if (!load.standard.empty() &&
      (!is_standard_name(load.standard) || is_before_cpp17(load.standard)))
    throw Fatal("usage",
                "--std takes c++17 or later, such as c++20 or gnu++23, not " + load.standard);
  make_paths_absolute(load);
}

}  // namespace

std::optional<Options> parse_options(int argc, const char* const* argv) {
  Options options{.jobs = usable_cores()};
  CLI::App app("Runs the C++ in documentation and books, and checks what the text says of it.",
               "galley");
  app.set_version_flag("--version", "galley " + std::string(version()));
  app.require_subcommand(1);
  add_commands(app, options, argc > 1 ? argv[1] : "");
  app.footer([] { return std::string(trim_right(read_file(resource("cli/examples.txt")))); });
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    refuse(app, error);
  }
  options.command = app.get_subcommands().front()->get_name();
  const fs::path& path = options.load.path;
  if (options.command == "tangle" && !is_file(path) && !(is_folder(path) && names_a_book(path)))
    options.chapter_key = std::exchange(options.load.path, {});
  settle_load_options(options.command, options.load);
  return options;
}

}  // namespace galley
