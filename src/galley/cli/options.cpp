#include "galley/cli/options.hpp"

#include <sched.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "galley/base/files.hpp"
#include "galley/base/text.hpp"
#include "galley/base/version.hpp"

namespace galley {
namespace {

constexpr int most_jobs = 256;

int usable_cores() {
  cpu_set_t cores;
  if (::sched_getaffinity(0, sizeof cores, &cores) != 0) return 1;
  return std::clamp(CPU_COUNT(&cores), 1, most_jobs);
}

CLI::App& add_command(CLI::App& app, Options& options, const std::string& name,
                      const std::string& description) {
  CLI::App& command = *app.add_subcommand(name, description);
  command.footer([] { return std::string(); });
  command.add_option("PATH", options.load.path,
                     "A book's folder or one chapter (default: the book around here)");
  command.add_flag("--json", options.json, "Print one JSON object on standard output");
  command.add_flag("-q,--quiet", options.quiet, "Print only diagnostics");
  command.add_option("-j,--jobs", options.jobs, "How many tools run at once (default: the cores)")
      ->type_name("N")
      ->check(CLI::Range(1, most_jobs).description(""));
  command.add_flag("--no-cache", options.no_cache, "Neither read nor write the cache");
  command.add_option("--cache", options.cache, "Keep the cache here (default: .galley)")
      ->type_name("DIR");
  command.add_flag("--strict", options.load.strict, "Make unchecked numbers errors");
  command.add_flag("--deny-warnings", options.load.deny_warnings, "Make every warning an error");
  command.add_flag("--timings", options.timings, "List the slowest snippets");
  command.add_option("-I,--include", options.load.include, "Add a folder of headers")
      ->type_name("DIR")
      ->allow_extra_args(false);
  command.add_option("--package", options.load.packages, "Add a pkg-config package")
      ->type_name("NAME")
      ->allow_extra_args(false);
  command.add_option("--config", options.load.extra_config, "Add the [cpp] table of a TOML file")
      ->type_name("FILE");
  return command;
}

void add_commands(CLI::App& app, Options& options) {
  CLI::App& build = add_command(app, options, "build", "Check the book, then write its site");
  build.add_option("--out", options.out, "Write here (default: _book)")->type_name("DIR");
  build.add_option("--format", options.formats, "html, pdf or markdown; several with commas")
      ->type_name("FORMAT")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember({"html", "pdf", "markdown"}).description(""));

  CLI::App& check = add_command(app, options, "check", "Run the snippets and check the prose");
  check.add_flag("--portable", options.portable,
                 "Repeat under other compilers and floating-point settings");
  check.add_flag("--sanitize", options.sanitize, "Run under ASan and UBSan");

  CLI::App& figures =
      add_command(app, options, "figures", "Write each figure as SVG, with its data");
  figures.add_flag("--check", options.check_figures, "Write nothing; fail if they are out of date");
  figures.add_option("--out", options.out, "Write here (default: figures)")->type_name("DIR");

  add_command(app, options, "fix", "Rewrite stale numbers and pinned output in place")
      .add_flag("--dry-run", options.dry_run, "Print the diff and write nothing");
  add_command(app, options, "record", "Run the `recorded` snippets and store their results");
  add_command(app, options, "serve", "Preview the book, rebuilding on each save")
      .add_option_function<int>(
          "--port", [&options](int port) { options.port = port; },
          "Listen here (default: 4000 or the next free one; 0: any)")
      ->type_name("N")
      ->check(CLI::Range(0, 65535).description(""));
  add_command(app, options, "list", "Print each chapter's key and file");
  add_command(app, options, "init", "Start a small working book");
  add_command(app, options, "clean", "Remove the cache and the site")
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

}  // namespace

std::optional<Options> parse_options(int argc, const char* const* argv) {
  Options options{.jobs = usable_cores()};
  CLI::App app("Builds a book from Markdown and C++, and checks every number in it.", "galley");
  app.set_version_flag("--version", "galley " + std::string(version()));
  app.require_subcommand(1);
  add_commands(app, options);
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
  for (std::string& folder : options.load.include) {
    if (!fs::is_directory(folder)) throw Fatal("usage", "-I names no folder: " + folder);
    folder = fs::absolute(folder).lexically_normal().string();
  }
  return options;
}

}  // namespace galley
