// Floods as little as it can, and each part with the engine that suits it.
//
// The runner can use an exit exactly when it gets there strictly before the fire, so only the ways to the
// exits matter. A scout, which is a wavefront cut down to the few tiles nearest its goal, finds the length of
// some walk. That can prove that the fire takes an exit first, or that a straight run is safe, and otherwise
// gives a horizon: the race is then run only in the tiles from which an exit can still be reached by that
// second. This is exact for every exit reached by then, because each cell of a shortest walk to it passes the
// test. A poor scout costs time and never the answer: if nothing is decided within the horizon, the race is
// run in full.
//
// A full race, or a search back from the only exit, is run by whichever engines suit the terrain (relay.hpp).
#include <algorithm>

#include "puzzles/fire.hpp"
#include "solvers/fire/exits.hpp"
#include "solvers/fire/relay.hpp"
#include "solvers/fire/vector_variants.hpp"
#include "solvers/fire/wavefront.hpp"

namespace gridrace::fire {
namespace {

constexpr int kWorthGuiding = 600;  // width + height; a smaller grid is flooded before any plan would pay off
constexpr int kScoutFrom = 150;     // steps; a nearer exit is reached sooner than a scout pays off
constexpr std::size_t kScoutTiles = 4;
constexpr int kScoutPatience = 128;  // seconds without getting nearer
constexpr std::size_t kFewExits = 4;
constexpr std::size_t kFewFires = 64;
constexpr int kMoments = 48;  // seconds

// By a sample of the rows.
bool has_few_corners(const BitMatrix& open) {
  constexpr int kCellsPerCorner = 32;
  std::int64_t cells = 0;
  std::int64_t corners = 0;
  for (int y = 0; y < open.size().height; y += (open.size().height / 16) | 1, cells += open.size().width) {
    for (int word = 0; word < open.words_per_row(); ++word) {
      const std::uint64_t changes = open.row(y)[word] ^ open.row(y + 1)[word];
      corners += std::popcount((changes ^ (changes << 1)) >> 1);
    }
  }
  return corners * kCellsPerCorner < cells;
}

class Guided final : public Solver {
 public:
  Guided(Memory* memory, VectorTarget target)
      : wavefront_(memory, target),
        relay_(memory, wavefront_),
        router_(memory),
        exits_(memory),
        fires_(memory),
        goals_(memory) {}

  Outcome solve(const Grid& grid, Want want) override {
    const std::uint64_t work_before = work();
    const std::optional<Escape> escape = find_escape(grid);
    return router_.outcome_of(grid, escape, want, work() - work_before);
  }

 private:
  std::uint64_t work() const { return wavefront_.work() + relay_.crawled(); }

  std::optional<Escape> find_escape(const Grid& grid) {
    const Point start = runner(grid);
    if (grid.size().on_border(start)) return Escape{start, 0};
    if (grid.size().width + grid.size().height < kWorthGuiding) return race_in_full(grid);

    exits_.find(grid);
    if (exits_.cells().empty()) return std::nullopt;
    if (!list_few_fires(grid)) return race_in_full(grid);
    if (exits_.cells().size() <= kFewExits) {
      std::erase_if(exits_.cells(), [&](Point exit) { return surely_burns_first(grid, exit); });
      if (exits_.cells().empty()) return std::nullopt;
    }

    const Point nearest =
        std::ranges::min(exits_.cells(), {}, [&](Point exit) { return manhattan(start, exit); });
    const int least = manhattan(start, nearest);
    if (least < kScoutFrom || steps_from_fire(nearest) <= least) return race_by_best_means(grid);
    const std::optional<int> walk = scout(grid, start, nearest, 3 * least);
    if (!walk) return race_by_best_means(grid);
    if (*walk == least) return Escape{nearest, least};
    if (const std::optional<Escape> escape = race_within(grid, *walk)) return escape;
    return race_by_best_means(grid);
  }

  bool list_few_fires(const Grid& grid) {
    fires_.clear();
    const std::span<const std::uint64_t> words = fires(grid).words();
    for (std::size_t word = 0; word < words.size() && fires_.size() <= kFewFires; ++word) {
      for (std::uint64_t bits = words[word]; bits != 0; bits &= bits - 1) {
        fires_.push_back(grid.open.point_of_bit(static_cast<int>(word * 64) + std::countr_zero(bits)));
      }
    }
    return fires_.size() <= kFewFires;
  }

  Point nearest_fire(Point at) const {
    return std::ranges::min(fires_, {}, [&](Point fire) { return manhattan(fire, at); });
  }

  int steps_from_fire(Point at) const {
    return fires_.empty() ? std::numeric_limits<int>::max() : manhattan(nearest_fire(at), at);
  }

  bool surely_burns_first(const Grid& grid, Point exit) {
    const int least = manhattan(runner(grid), exit);
    return steps_from_fire(exit) <= least && scout(grid, nearest_fire(exit), exit, least).has_value();
  }

  // A number of steps, at most `most`, that is enough to walk between the two cells.
  std::optional<int> scout(const Grid& grid, Point from, Point to, int most) {
    wavefront_.start({&grid, from, {&to, 1}});
    auto& visits = wavefront_.visits();
    // Of the tiles that are as near, prefer those that leave both directions open.
    const auto remoteness = [&](const wave::Visit& visit) {
      const Point gap = visit.tile * wave::kTileSide + Point{wave::kTileSide / 2, wave::kTileSide / 2} - to;
      return std::int64_t{gap.x} * gap.x + std::int64_t{gap.y} * gap.y;
    };
    std::int64_t nearest = std::numeric_limits<std::int64_t>::max();
    for (int give_up = 0; !visits.empty() && wavefront_.seconds() < most;) {
      std::ranges::sort(visits, {}, remoteness);
      visits.resize(std::min(visits.size(), kScoutTiles));
      if (remoteness(visits[0]) < nearest) {
        nearest = remoteness(visits[0]);
        give_up = wavefront_.seconds() + kScoutPatience;
      }
      if (wavefront_.seconds() > give_up) break;
      if (const std::optional<Escape> arrival = wavefront_.advance()) {
        return arrival->seconds <= most ? std::optional(arrival->seconds) : std::nullopt;
      }
    }
    return std::nullopt;
  }

  // The best escape, if it takes at most `horizon` seconds.
  std::optional<Escape> race_within(const Grid& grid, int horizon) {
    wavefront_.start({&grid, runner(grid)});
    while (true) {
      std::erase_if(wavefront_.visits(), [&](const wave::Visit& visit) {
        return wavefront_.seconds() + 1 + exits_.steps_from_tile(visit.tile) > horizon;
      });
      if (!wavefront_.runner_alive()) return std::nullopt;
      if (const std::optional<Escape> escape = wavefront_.advance()) {
        return escape->seconds <= horizon ? escape : std::nullopt;
      }
    }
  }

  std::optional<Escape> race_in_full(const Grid& grid) { return relay_.run({&grid, runner(grid)}); }

  // With one exit left, the race goes to whoever is nearer to it, and a search from the exit has one front
  // where the race has several. That pays in long channels, where fewer fronts mean longer glides. A fire on
  // the runner's colour stands in as its neighbours, one step nearer: then no fire can be reached in the same
  // second as the runner, and the first goal that is reached decides.
  std::optional<Escape> race_by_best_means(const Grid& grid) {
    if (exits_.cells().size() > 1 || !has_few_corners(grid.open) || is_over_at_once(grid))
      return race_in_full(grid);
    const Point exit = exits_.cells()[0];
    goals_.assign(1, runner(grid));
    for (const Point fire : fires_) {
      if (manhattan(fire, runner(grid)) % 2 == 1) {
        goals_.push_back(fire);
        continue;
      }
      for (const Move& move : kMoves) {
        if (grid.open[fire + move.step]) goals_.push_back(fire + move.step);
      }
    }
    if (std::ranges::count(goals_, exit) > 0) return std::nullopt;
    const std::optional<Escape> first = relay_.run({&grid, exit, goals_});
    return first && first->exit == runner(grid) ? std::optional(Escape{exit, first->seconds}) : std::nullopt;
  }

  // Whether the race is over within moments, which a search from the exit would be slow to notice.
  bool is_over_at_once(const Grid& grid) {
    for (wavefront_.start({&grid, runner(grid)}); wavefront_.seconds() < kMoments;) {
      if (wavefront_.advance() || !wavefront_.runner_alive()) return true;
    }
    return false;
  }

  Wavefront wavefront_;
  Relay relay_;
  Router router_;
  Exits exits_;
  std::pmr::vector<Point> fires_;
  std::pmr::vector<Point> goals_;
};

}  // namespace

Variant guided_variant_for(VectorTarget target) {
  return {&kPuzzle, "guided", "scouts the exits, floods only what can matter, and skips along corridors",
          [target](Memory* memory) { return std::make_unique<Guided>(memory, target); }};
}

Variant guided_variant() { return guided_variant_for(default_vector_target()); }

}  // namespace gridrace::fire
