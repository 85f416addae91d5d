#include <algorithm>

#include "cli/command.hpp"
#include "cli/terminal.hpp"
#include "reports/json.hpp"
#include "reports/page.hpp"
#include "reports/summary.hpp"

namespace gridrace::cli {

int run_report(Session& session) {
  std::vector<std::string> folders;
  session.add("DIR...", "Folders with bench.json, agree.json, fuzz.json or stress.json", folders);
  session.option_out();
  session.parse();

  Results results;
  for (const std::string& folder : folders) load_results(folder, results);
  const bool sharded = std::ranges::any_of(results.agree, [](const AgreeRecord& record) {
    return record.shards > 1 || record.run.command.find(" --shard") != std::string::npos;
  });
  if (sharded) {
    for (const std::string& folder : folders) {
      std::error_code absent;
      if (fs::equivalent(folder, session.out, absent) && fs::exists(session.out / "agree.json")) {
        throw InputError(
            concat("the merged agree.json would replace the one in ", folder, "; give another --out"));
      }
    }
    results.agree = {merge_shards(std::move(results.agree))};
    write_file(session.out / "agree.json", json_of(results.agree[0]));
    write_file(session.out / "junit.xml", junit_xml(results.agree[0]));
  }
  write_file(session.out / "report.html", report_page(results));
  write_file(session.out / "summary.md", markdown(summary(results)));

  Document document;
  for (std::string& line : headlines(results)) document.paragraph(std::move(line));
  show(document);
  note(concat("wrote ", (session.out / "report.html").native(), " and ",
              (session.out / "summary.md").native()));
  // The command that found something has already failed. A campaign's verdict, though, is known only here.
  return exit_code(sharded && results.agree[0].disagreements > 0, true);
}

}  // namespace gridrace::cli
