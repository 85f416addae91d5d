// What the generic parts (agreement, shrinking, benchmarks, stress, reports) know about a puzzle.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "puzzles/grid.hpp"

namespace gridrace {

// The fewest moves that win, or nothing if none do.
using Answer = std::optional<int>;

struct Outcome {
  Answer answer{};
  std::string moves{};       // one letter of UDLR for each move of the answer, if they were asked for
  std::uint64_t states = 0;  // the work done: how many cells, pairs or words the search expanded
};

enum class Ending : std::uint8_t {
  won,         // with the last move, and no sooner
  one_short,   // only a formality is left: the runner stands on the border
  unfinished,  // legal, and not won
  illegal,
};

struct Replay {
  Ending ending = Ending::unfinished;
  std::string why;              // unless won
  std::vector<Pieces> history;  // where the pieces stand at the start and after each legal move
};

struct Puzzle {
  std::string_view name;
  std::span<const std::string_view> piece_names;
  std::string_view crowd_name;  // empty if there is no crowd; a crowd spreads one cell with each move
  std::string_view move_name;
  bool walled_border;
  std::int64_t max_cells;
  // Plays the moves under the rules.
  Replay (*replay)(const Grid& grid, std::string_view moves);

  int piece_count() const { return static_cast<int>(piece_names.size()); }
  bool has_crowd() const { return !crowd_name.empty(); }
  // The rows or columns at each edge that no piece may stand in.
  int margin() const { return walled_border ? 1 : 0; }
};

std::span<const Puzzle* const> all_puzzles();

// Whether a legal instance of this size exists, within the limits.
bool fits(const Puzzle& puzzle, Size size);
bool is_legal(const Puzzle& puzzle, const Grid& grid);
// The first open cell of the border, in reading order.
std::optional<Point> gap_in_border(const BitMatrix& open);
void close_border(BitMatrix& open);

// "7", or "no solution".
std::string describe(Answer answer);

// What is wrong with the outcome's moves, if they do not win in exactly as many moves as it states.
std::optional<std::string> flaw_in_moves(const Puzzle& puzzle, const Grid& grid, const Outcome& outcome);

}  // namespace gridrace
