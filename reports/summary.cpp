#include "reports/summary.hpp"

#include <algorithm>
#include <span>

#include "reports/bench_summary.hpp"
#include "reports/standings.hpp"
#include "support/text.hpp"

namespace gridrace {
namespace {

constexpr std::size_t kShownLines = 44;
constexpr std::size_t kShownColumns = 160;

std::string abridged(std::string_view text, std::size_t most_lines) {
  const std::vector<std::string_view> lines = split_lines(text);
  std::string shown;
  for (const std::string_view line : std::span(lines).first(std::min(lines.size(), most_lines))) {
    shown += concat(line.substr(0, kShownColumns), line.size() > kShownColumns ? "...\n" : "\n");
  }
  if (lines.size() > most_lines)
    shown += concat("... and ", count_of(lines.size() - most_lines, "more line"), '\n');
  return shown.empty() ? "(nothing)\n" : shown;
}

std::string listed(const Tally& tally) {
  std::vector<std::string> parts;
  for (const auto& [label, count] : tally) {
    parts.push_back(concat(label.substr(std::min(label.size(), label.find_first_not_of(' '))), " (",
                           with_commas(count), ')'));
  }
  return join(parts, ", ");
}

std::string per_second(std::uint64_t count, double seconds) {
  return quantity(static_cast<double>(count) / std::max(seconds, 1e-3));
}

}  // namespace

std::string headline(const AgreeRecord& record) {
  std::string text = record.disagreements > 0
                         ? concat("The variants DISAGREE on ", with_commas(record.disagreements), " of ",
                                  count_of(record.cases, "case"))
                     : record.cases > 0 ? concat("All variants agree on ", count_of(record.cases, "case"))
                                        : "No case was checked";
  if (record.shards > 1) text += concat(" (shard ", record.shard, '/', record.shards, ')');
  if (record.skipped > 0)
    text += concat("; on ", count_of(record.skipped, "case"), " a variant was skipped for lack of memory");
  return text + (record.complete ? "." : "; the run was interrupted.");
}

std::string headline(const FuzzRecord& record) {
  std::uint64_t runs = 0;
  for (const FuzzTargetRecord& target : record.targets) runs += target.runs;
  return concat(
      "Fuzzing: ", record.findings.empty() ? "nothing found" : count_of(record.findings.size(), "finding"),
      " in ", count_of(runs, "run"), " of ", count_of(record.targets.size(), "target"), '.');
}

std::string headline(const StressRecord& record) {
  std::string text = concat(record.program, " on ", record.problem, ": ", record.verdict);
  if (!record.tests.empty()) {
    return concat(text, "; ", std::ranges::count(record.tests, "passed", &TestRecord::verdict), " of ",
                  count_of(record.tests.size(), "test"), " passed.");
  }
  if (!record.likely_mistake.empty()) {
    return concat(text, ". Its answers match those of a known mistake, so the likely cause is: ",
                  record.likely_mistake, '.');
  }
  if (record.verdict != "passed") return text + '.';
  std::uint64_t cases = 0;
  for (const StageRecord& stage : record.stages) cases += stage.cases;
  return concat(text, ' ', count_of(cases, "case"), ". That is evidence, but no proof that it is right.");
}

std::vector<std::string> headlines(const Results& results) {
  std::vector<std::string> lines;
  for (const BenchRecord& record : results.bench) {
    for (std::string& line : headlines(races_in(record))) lines.push_back(std::move(line));
    lines.push_back(record.findings.empty()
                        ? "Every answer in the race was checked, and all agreed."
                        : concat(count_of(record.findings.size(), "WRONG result"), " in the race."));
  }
  for (const AgreeRecord& record : results.agree) lines.push_back(headline(record));
  for (const FuzzRecord& record : results.fuzz) lines.push_back(headline(record));
  for (const StressRecord& record : results.stress) lines.push_back(headline(record));
  return lines;
}

Document coverage(const AgreeRecord& record) {
  Document document;
  for (const auto& [puzzle, tallies] : record.coverage) {
    document.heading(concat("Agreement: ", puzzle));
    if (record.variants.contains(puzzle))
      document.paragraph(concat("By variant: ", listed(record.variants.at(puzzle))));
    for (const auto& [aspect, tally] : tallies)
      document.paragraph(concat("By ", aspect, ": ", listed(tally)));
  }
  document.paragraph(concat(count_of(record.cases, "case"), " in ", duration(record.run.seconds), " (",
                            per_second(record.cases, record.run.seconds), " a second), seed ",
                            record.run.seed, ", digest ", hex(record.digest), '.'));
  return document;
}

Document coverage(const FuzzRecord& record) {
  std::vector<Row> rows{{"target", "runs", "runs/s", "edges covered", "corpus", "findings"}};
  for (const FuzzTargetRecord& target : record.targets) {
    rows.push_back({target.name, with_commas(target.runs), per_second(target.runs, target.seconds),
                    with_commas(target.edges), with_commas(target.corpus), with_commas(target.findings)});
  }
  Document document;
  document.heading("Fuzzing");
  document.table(std::move(rows));
  return document;
}

Document coverage(const StressRecord& record) {
  Document document;
  document.heading(concat("What was tried on ", record.program, " (", record.language, ')'));
  std::vector<Row> rows{record.tests.empty() ? Row{"stage", "runs", "cases"}
                                             : Row{"test", "verdict", "CPU time", "memory"}};
  for (const StageRecord& stage : record.stages)
    rows.push_back({stage.name, with_commas(stage.runs), with_commas(stage.cases)});
  for (const TestRecord& test : record.tests)
    rows.push_back({test.name, test.verdict, duration(test.seconds), byte_size(test.bytes)});
  document.table(std::move(rows));
  if (record.most_bytes > 0) {
    document.paragraph(concat("The slowest run took ", duration(record.slowest_seconds),
                              " of CPU time, and the largest ", byte_size(record.most_bytes), '.'));
  }
  return document;
}

Document account_of(const Finding& finding) {
  Document document;
  const auto show = [&](std::string label, std::string text) {
    document.paragraph(std::move(label));
    document.code(std::move(text));
  };
  document.heading(concat("Finding: ", finding.title));
  document.paragraph(finding.detail);
  const std::vector<std::string_view> lines = split_lines(finding.grid);
  if (lines.size() > kShownLines || (!lines.empty() && lines.back().size() > kShownColumns)) {
    const auto is_header = [](std::string_view line) { return line.find_first_of("0123456789") == 0; };
    const auto rows = std::ranges::find_if(lines.rbegin(), lines.rend(), is_header) - lines.rbegin();
    document.paragraph(
        concat("The grid is ", lines.back().size(), " wide and ", rows, " high, too large to show."));
  } else if (!lines.empty()) {
    show("Input:", finding.grid);
  }
  if (!finding.expected.empty()) show("Expected:", abridged(finding.expected, 8));
  if (!finding.expected.empty()) show("Got:", abridged(finding.actual, 8));
  if (!finding.moves.empty()) show("A right path:", abridged(finding.moves, 1));
  if (!finding.log.empty()) show("Standard error:", abridged(finding.log, 24));
  if (!finding.file.empty()) document.paragraph(concat("Saved as ", finding.file));
  if (!finding.command.empty()) show("To try it again:", finding.command);
  return document;
}

Document account_of(const Provenance& run) {
  Document document;
  if (run.command.empty()) return document;
  const Machine& machine = run.machine;
  document.paragraph(concat(machine.cpu, ", ", count_of(machine.cores, "core"), ", vector target ",
                            machine.vector_target, "; ", machine.compiler, "; gridrace ", machine.version,
                            ", commit ", machine.commit, "; seed ", run.seed, ". To repeat the run:"));
  document.code(run.command);
  return document;
}

std::vector<const Finding*> findings_in(const Results& results) {
  std::vector<const Finding*> findings;
  const auto add = [&](const auto& records) {
    for (const auto& record : records) {
      for (const Finding& finding : record.findings) findings.push_back(&finding);
    }
  };
  for (const AgreeRecord& record : results.agree) {
    for (const auto& [name, finding] : record.findings) findings.push_back(&finding);
  }
  add(results.bench);
  add(results.fuzz);
  add(results.stress);
  return findings;
}

bool all_is_well(const Results& results) {
  return findings_in(results).empty() && std::ranges::all_of(results.agree, [](const AgreeRecord& record) {
           return record.disagreements == 0;
         });
}

Document summary(const Results& results) {
  Document document;
  document.heading(all_is_well(results) ? "gridrace: all is well" : "gridrace: something is wrong");
  for (std::string& line : headlines(results)) document.paragraph(std::move(line));
  for (const Finding* finding : findings_in(results)) document.append(account_of(*finding));
  for (const BenchRecord& record : results.bench) {
    document.append(bench_winners(record));
    document.append(program_race(record));
    document.append(account_of(record.run));
  }
  const auto add = [&](const auto& records) {
    for (const auto& record : records) {
      document.append(coverage(record));
      document.append(account_of(record.run));
    }
  };
  add(results.agree);
  add(results.fuzz);
  add(results.stress);
  return document;
}

std::string junit_xml(const AgreeRecord& record) {
  std::string suites;
  for (const auto& [puzzle, variants] : record.variants) {
    std::string cases;
    int failures = 0;
    for (const auto& [variant, checked] : variants) {
      cases +=
          concat("    <testcase classname=\"agree.", escaped(puzzle), "\" name=\"", escaped(variant), "\">");
      if (const auto found = record.findings.find(concat(puzzle, '/', variant));
          found != record.findings.end()) {
        ++failures;
        cases += concat("<failure message=\"", escaped(found->second.detail), "\">",
                        escaped(terminal_text(account_of(found->second), false)), "</failure>");
      } else if (checked == 0) {
        cases += "<skipped message=\"it took none of the cases\"/>";
      }
      cases += concat("<system-out>", count_of(checked, "case"), "</system-out></testcase>\n");
    }
    suites += concat("  <testsuite name=\"agree.", escaped(puzzle), "\" tests=\"", variants.size(),
                     "\" failures=\"", failures, "\" errors=\"0\">\n", cases, "  </testsuite>\n");
  }
  return concat("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"gridrace\">\n", suites,
                "</testsuites>\n");
}

}  // namespace gridrace
