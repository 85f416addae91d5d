#include "verify/findings.hpp"

#include "puzzles/writer.hpp"
#include "support/text.hpp"

namespace gridrace {

Finding finding_about(const Problem& problem, const Grid& grid, const Outcome& right) {
  constexpr std::int64_t kLargestKept = 1 << 21;
  Finding finding{.problem = std::string(problem.id), .expected = output_text(problem.output, right)};
  if (grid.size().cells() <= kLargestKept) {
    finding.grid = input_text(problem, {&grid, 1});
    finding.moves = right.moves;
  }
  return finding;
}

Finding saved(Finding finding, const Problem& problem, const Trial& trial, const fs::path& stem) {
  finding.command = concat("gridrace agree ", problem.id);
  const std::size_t per_file = problem.counted ? trial.size() : 1;
  for (std::size_t first = 0; first < trial.size(); first += per_file) {
    finding.file = concat(stem.native(), per_file == trial.size() ? "" : concat('-', first + 1), ".in");
    write_file(finding.file, input_text(problem, std::span(trial).subspan(first, per_file)));
    finding.command += concat(" --input ", shell_word(finding.file));
  }
  return finding;
}

Finding shrink_dissent(const Problem& problem, const Registry& variants, const std::string& variant,
                       const Trial& trial, const fs::path& folder, const ShrinkOptions& options) {
  // One trusted variant is enough to shrink against, and far quicker than all of them.
  const Puzzle& puzzle = *problem.puzzle;
  const Registry pair{
      find_variant(variants, puzzle, variant == kBaselineVariant ? kDefaultVariant : kBaselineVariant),
      find_variant(variants, puzzle, variant)};
  const auto dissents = [&](const Trial& cases) {
    return examine_last(pair, cases).dissent_of(variant) != nullptr;
  };
  // The earlier cases seldom matter, and are dropped here so that they also go when Ctrl-C leaves no time to
  // shrink.
  Trial small = dissents({trial.back()}) ? Trial{trial.back()} : trial;
  if (dissents(small)) small = shrink(puzzle, small, one_by_one(dissents), options);
  const Examination examination = examine_last(variants, small);
  Finding finding = finding_about(problem, small.back(), examination.accepted);
  finding.title = concat(problem.puzzle->name, '/', variant, " disagrees");
  const Dissent* dissent = examination.dissent_of(variant);
  finding.detail =
      dissent != nullptr ? dissent->why : "it did so once, and not when the same cases were run again";
  if (small.size() > 1) finding.detail += concat(" (after ", count_of(small.size() - 1, "earlier case"), ')');
  // Not as the format has it: a format with a cap on the answer might print the same for both.
  finding.expected = describe(examination.accepted.answer);
  if (dissent != nullptr)
    finding.actual = concat(describe(dissent->outcome.answer), ' ', dissent->outcome.moves);
  return saved(std::move(finding), problem, small, folder / concat(problem.puzzle->name, '-', variant));
}

}  // namespace gridrace
