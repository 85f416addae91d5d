#include "fuzz/laws.hpp"

#include <algorithm>

#include "generators/mix.hpp"
#include "puzzles/checker.hpp"
#include "puzzles/distances.hpp"
#include "puzzles/fire.hpp"
#include "puzzles/reader.hpp"
#include "puzzles/writer.hpp"
#include "support/text.hpp"
#include "verify/examiner.hpp"

namespace gridrace {
namespace {

Outcome fresh(const Variant& variant, const Grid& grid, Want want = Want::answer) {
  MemoryBudget memory;
  return variant.make(&memory)->solve(grid, want);
}

Flaw agreement(const Puzzle& /*puzzle*/, const Registry& variants, const Grid& grid) {
  const Examination examination = examine_last(variants, {&grid, 1});
  if (examination.dissents.empty()) return std::nullopt;
  return concat(examination.dissents[0].variant, ": ", examination.dissents[0].why);
}

template <Flaw (*kCheck)(const Variant&, const Grid&, Random&)>
Flaw for_each_variant(const Puzzle& /*puzzle*/, const Registry& variants, const Grid& grid) {
  for (const Variant& variant : variants) {
    Random random(hash_of(grid));
    if (const Flaw flaw = kCheck(variant, grid, random)) return concat(variant.name, ": ", *flaw);
  }
  return std::nullopt;
}

Flaw paths_replay(const Variant& variant, const Grid& grid, Random& /*random*/) {
  return flaw_in_moves(*variant.puzzle, grid, fresh(variant, grid, Want::moves));
}

Flaw symmetric(const Variant& variant, const Grid& grid, Random& /*random*/) {
  const Answer answer = fresh(variant, grid).answer;
  for (int number = 1; number < Symmetry::kCount; ++number) {
    const Answer turned = fresh(variant, transformed(grid, Symmetry::numbered(number))).answer;
    if (turned != answer)
      return concat(describe(answer), ", but ", describe(turned), " under symmetry ", number);
  }
  return std::nullopt;
}

Flaw fire_never_helps(const Variant& variant, const Grid& grid, Random& random) {
  const Point at = random.pick(grid.open.points());
  Grid worse = grid;
  worse.crowd.set(at, !grid.holds_piece(at));
  const Answer before = fresh(variant, grid).answer;
  const Answer after = fresh(variant, worse).answer;
  if (after.value_or(kUnlimited) >= before.value_or(kUnlimited)) return std::nullopt;
  return concat(describe(before), ", but ", describe(after), " with a fire at row ", at.y + 1, ", column ",
                at.x + 1);
}

Flaw first_move_gains_one(const Variant& variant, const Grid& grid, Random& /*random*/) {
  const Outcome best = fresh(variant, grid, Want::moves);
  if (best.answer.value_or(0) < 2) return std::nullopt;
  Grid later = grid;
  later.pieces = variant.puzzle->replay(grid, best.moves.substr(0, 1)).history.back();
  const Distances spread(grid.open, grid.crowd.points());
  for (int rank = 0; rank < spread.nearer_than(2); ++rank) later.crowd.set(spread.nth(rank));
  const Answer rest = fresh(variant, later).answer;
  if (rest == *best.answer - 1) return std::nullopt;
  return concat(describe(best.answer), ", but ", describe(rest), " after its own first move");
}

Flaw reuse_is_harmless(const Variant& variant, const Grid& grid, Random& random) {
  MemoryBudget memory;
  const std::unique_ptr<Solver> solver = variant.make(&memory);
  const Size awkward{random.pick(kAwkwardSides), 5};
  for (const Size size : {awkward, small_size(*variant.puzzle, 20, random), grid.size()}) {
    const Grid earlier = mixed_case(*variant.puzzle, size, random).grid;
    if (variant.takes(size)) solver->solve(earlier, random.chance(0.5) ? Want::moves : Want::answer);
  }
  const Outcome reused = solver->solve(grid, Want::moves);
  const Outcome expected = fresh(variant, grid, Want::moves);
  if (reused.answer == expected.answer && reused.moves == expected.moves) return std::nullopt;
  return concat(describe(expected.answer), ' ', expected.moves, " when fresh, but ", describe(reused.answer),
                ' ', reused.moves, " when reused");
}

Flaw formats_match(const Variant& variant, const Grid& grid, Random& /*random*/) {
  const Answer answer = fresh(variant, grid).answer;
  for (const Problem& problem : all_problems()) {
    if (problem.puzzle != variant.puzzle) continue;
    const Grid read = parse_cases(problem, input_text(problem, {&grid, 1})).at(0);
    const std::string output = output_text(problem.output, fresh(variant, read, Want::moves));
    if (const auto mismatch = OutputChecker(problem, output).check_case(grid, answer))
      return concat(problem.id, ": ", mismatch->why);
  }
  return std::nullopt;
}

Flaw write_then_read(const Puzzle& puzzle, const Registry& /*variants*/, const Grid& grid) {
  for (const Problem& problem : all_problems()) {
    if (problem.puzzle != &puzzle) continue;
    const Trial cases(problem.counted ? 2 : 1, grid);
    if (parse_cases(problem, input_text(problem, cases)) != cases)
      return concat(problem.id, " changes the grid");
  }
  return std::nullopt;
}

// The name of the fire outcome that a grid has, by the runner's best lead over the fire at any exit.
std::string_view fire_outcome_of(const Grid& grid) {
  const Distances runner(grid.open, std::span(grid.pieces).first(1));
  const Distances flames(grid.open, grid.crowd.points());
  std::optional<int> lead;
  for_each_border_cell(grid.size(), [&](Point exit) {
    if (runner.reaches(exit)) lead = std::max(lead, std::optional(flames[exit] - runner[exit]));
  });
  if (!lead) return "walled";
  return *lead > 1     ? "escape"
         : *lead == 1  ? "narrow"
         : *lead == 0  ? "tie"
         : *lead == -1 ? "late"
                       : "lost by more";
}

Flaw generators_keep_their_word(const Puzzle& puzzle, const Registry& /*variants*/, const Grid& grid) {
  Random random(hash_of(grid));
  const auto [recipe, made] = mixed_case(puzzle, grid.size(), random);
  const std::string command = gen_command(main_problem(puzzle), recipe);
  if (made.size() != grid.size() || !is_legal(puzzle, made))
    return command + " is not a legal grid of that size";
  if (recipe.outcome == kRandomOutcome) return std::nullopt;
  const bool solvable =
      recipe.outcome == "escape" || recipe.outcome == "narrow" || recipe.outcome == "solvable";
  const bool exact =
      &puzzle != &fire::kPuzzle || recipe.outcome == "escape" || fire_outcome_of(made) == recipe.outcome;
  if (exact && solve(puzzle, made).answer.has_value() == solvable) return std::nullopt;
  return command + " has another outcome";
}

}  // namespace

std::vector<Law> laws_of(const Puzzle& puzzle) {
  std::vector<Law> laws{
      {"every variant agrees with reference", agreement},
      {"every path replays, and has the stated length", for_each_variant<paths_replay>},
      {"the eight symmetries keep the answer", for_each_variant<symmetric>},
      {"after the first of the best moves the answer is one less", for_each_variant<first_move_gains_one>},
      {"a reused solver gives what a fresh one does", for_each_variant<reuse_is_harmless>},
      {"the formats give matching answers", for_each_variant<formats_match>},
      {"write then read is the identity", write_then_read},
      {"a generated grid is legal, and has the outcome asked for", generators_keep_their_word},
  };
  if (puzzle.has_crowd())
    laws.push_back({"another fire never helps the runner", for_each_variant<fire_never_helps>});
  return laws;
}

}  // namespace gridrace
