#include "fuzz/properties.hpp"

#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <mutex>

#include "fuzz/laws.hpp"
#include "generators/mix.hpp"
#include "generators/mutate.hpp"

namespace gridrace {
namespace {

constexpr std::int64_t kMostCellsForReference = 1500;

Size property_size(const Puzzle& puzzle, Random& random) {
  const auto awkward = [&] {
    const int side = random.pick(kAwkwardSides);
    return side + random.between(-1, 1);
  };
  const int draw = random.below(100);
  if (draw < 3 && puzzle.max_cells > 1 << 24) return {awkward(), awkward()};
  if (draw < 7 && puzzle.max_cells > 1 << 24) return {kLongSide, random.between(3, 60)};
  if (draw < 15) return {awkward(), random.between(3, 7)};
  if (draw < 27) return {random.between(3, 7), awkward()};
  return small_size(puzzle, draw < 35 ? 24 : 10, random);
}

// Legal and simpler: without a run of rows or of columns, or without one fire or one cell of floor.
rc::Seq<Grid> simpler_than(const Puzzle& puzzle, const Grid& grid) {
  std::vector<Grid> simpler;
  const auto [width, height] = grid.size();
  for (const bool rows : {true, false}) {
    const int count = rows ? height : width;
    for (int length = count / 2; length >= std::max(1, count / 24); length /= 2) {
      for (int first = 0; first < count; first += length) {
        const std::vector<int> fewer = lines_without(count, first, length);
        const auto smaller = rows ? rebuilt(puzzle, grid, lines_without(width), fewer)
                                  : rebuilt(puzzle, grid, fewer, lines_without(height));
        if (smaller) simpler.push_back(*smaller);
      }
    }
  }
  for (const Point at : grid.size().cells() <= 200 ? grid.open.points() : std::vector<Point>{}) {
    if (grid.holds_piece(at)) continue;
    Grid& plainer = simpler.emplace_back(grid);
    (grid.crowd[at] ? plainer.crowd : plainer.open).set(at, false);
  }
  return rc::seq::fromContainer(std::move(simpler));
}

rc::Gen<Grid> legal_grids(const Puzzle& puzzle) {
  // At full size from the first case on; RapidCheck would otherwise start with seeds of a few bits.
  const auto seeds =
      rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>()));
  const auto grids = rc::gen::map(seeds, [&puzzle](std::uint64_t seed) {
    Random random(seed);
    const Size size = property_size(puzzle, random);
    Grid grid = mixed_case(puzzle, size, random).grid;
    for (int edits = random.below(3); edits > 0; --edits) mutate_cells(puzzle, grid, random);
    return grid;
  });
  return rc::gen::shrink(grids, [&puzzle](const Grid& grid) { return simpler_than(puzzle, grid); });
}

PropertyResult check_law(const Law& law, const Registry& variants, const Puzzle& puzzle, int cases,
                         std::uint64_t seed) {
  PropertyResult result{.name = std::string(law.name)};
  const auto property = [&] {
    const Grid grid = *legal_grids(puzzle);
    result.cases += result.flaw.empty();
    Registry takers = variants;
    std::erase_if(takers, [&](const Variant& variant) {
      return !variant.takes(grid.size()) ||
             (variant.name == kReferenceVariant && grid.size().cells() > kMostCellsForReference);
    });
    Flaw flaw;
    try {
      flaw = law.check(puzzle, takers, grid);
    } catch (const std::exception& error) {
      flaw = std::string("it threw: ") + error.what();
    }
    // RapidCheck's last failing call is with the smallest counterexample.
    if (flaw) std::tie(result.flaw, result.counterexample) = std::pair(*flaw, grid);
    return !flaw;
  };
  rc::detail::TestParams parameters;
  parameters.seed = hash_combine(seed, hash_text(law.name));
  parameters.maxSuccess = cases;
  rc::detail::TestListenerAdapter silent;
  const rc::detail::TestResult outcome =
      rc::detail::checkProperty(rc::detail::toProperty(property), {}, parameters, silent, {});
  if (!outcome.is<rc::detail::SuccessResult>() && result.flaw.empty())
    result.flaw = "RapidCheck could not run it";
  return result;
}

}  // namespace

std::vector<PropertyResult> check_properties(const Registry& registry, const Puzzle& puzzle, int cases,
                                             std::uint64_t seed) {
  // RapidCheck keeps the state of a run in globals.
  static std::mutex one_at_a_time;
  const std::lock_guard lock(one_at_a_time);
  std::vector<PropertyResult> results;
  for (const Law& law : laws_of(puzzle)) {
    if (!interrupted()) results.push_back(check_law(law, variants_of(registry, puzzle), puzzle, cases, seed));
  }
  return results;
}

}  // namespace gridrace
