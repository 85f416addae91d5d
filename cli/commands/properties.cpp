#include "fuzz/properties.hpp"

#include "cli/command.hpp"
#include "cli/terminal.hpp"
#include "puzzles/writer.hpp"

namespace gridrace::cli {

int run_properties(Session& session) {
  int cases = 1000;
  session.argument_problem(false);
  session.add("--cases N", "For each property; by default 1000",
              [&](const std::string& text) { cases = static_cast<int>(parse_count(text)); });
  session.option_seed();
  session.option_with_wrong();
  session.parse();

  bool failed = false;
  Document document;
  for (const Puzzle* puzzle : session.puzzles()) {
    std::vector<Row> rows{{"property", "cases", "result"}};
    Document failures;
    for (const PropertyResult& result : check_properties(session.registry, *puzzle, cases, session.seed)) {
      rows.push_back({result.name, with_commas(result.cases), result.flaw.empty() ? "holds" : "FAILS"});
      if (result.flaw.empty()) continue;
      failed = true;
      failures.paragraph(concat("Not true that ", result.name, ": ", result.flaw, ':'));
      if (result.counterexample)
        failures.code(input_text(main_problem(*puzzle), {&*result.counterexample, 1}));
    }
    document.heading(concat("Properties: ", puzzle->name));
    document.table(std::move(rows));
    document.append(failures);
  }
  document.paragraph(failed ? "To try it again:" : "All properties hold.");
  if (failed) document.code(session.command_line);
  show(document);
  return exit_code(failed, true);
}

}  // namespace gridrace::cli
