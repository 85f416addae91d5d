// The vector half of the wavefront: eight seconds of the race in one window of 64x64 cells, in registers.
//
// Colours. On a chessboard every step changes colour, so a front is all one colour, and one word holds one
// colour of two rows: the upper row's cells in alternate bits, and the lower row's between them. That halves
// the work. "Home" is the colour of the runner's start. A fire that starts on the other colour can never tie
// with the runner, so it is held back for one second and joins the front then; it is still first at exactly
// the cells where it was first before.
//
// Windows. A tile is 48x48 cells, and its window adds a margin of 8. Nothing travels faster than a cell a
// second, so what is unknown beyond the window cannot reach the tile within 8 seconds.
//
// Layout. A window is 8 bands of 8 rows, or 4 words. Vector i holds word i of every band, so that the word
// above or below is in another register, except at the two ends.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "puzzles/geometry.hpp"
#include "support/vector_target.hpp"

namespace gridrace::fire::wave {

inline constexpr int kMargin = 8;  // and the seconds in a round
inline constexpr int kTileSide = 64 - 2 * kMargin;
inline constexpr int kBandRows = 8;
inline constexpr int kBandWords = kBandRows / 2;
inline constexpr int kTileBands = kTileSide / kBandRows;
inline constexpr int kWindowBands = kTileBands + 2;
// Only these bits of a word are stored. The margins come from the neighbouring strips.
inline constexpr std::uint64_t kTileBits = ((std::uint64_t{1} << kTileSide) - 1) << kMargin;

// The first four change in every round.
enum Plane : std::uint8_t {
  kFreeHome,
  kFreeAway,
  kFire,
  kRunner,
  kLateFire,
  kExitsHome,
  kExitsAway,
  kPlanes
};

// The planes of a grid, in vertical strips one tile wide, with an empty band above and below.
struct Board {
  std::uint64_t* words;
  std::ptrdiff_t bands;
  int strips;
  std::uint64_t home_in_upper_row;  // the bits in which the upper of two rows has the home colour

  std::ptrdiff_t strip_words() const { return bands * kBandWords * kPlanes; }
  // Word `word` of each band of a tile's window.
  std::uint64_t* window(Point tile, int plane, int word) const {
    return words + tile.x * strip_words() + (plane * kBandWords + word) * bands +
           std::ptrdiff_t{tile.y} * kTileBands;
  }
};

// What is in a tile's window.
enum Contents : std::uint8_t { kHasFire = 1, kHasRunner = 2, kHasLateFire = 4, kHasExit = 8 };

struct Visit {
  Point tile;
  std::uint8_t contents;
  // Results: bit 3 * column + row, for each of the 3x3 tiles around whose window now holds this tile's front.
  std::uint16_t fire_near = 0;
  std::uint16_t runner_near = 0;
};

// A tile's next state, held back until every tile has read this round's.
struct alignas(64) Update {
  std::array<std::array<std::uint64_t, kWindowBands>, 4 * kBandWords> words;
};

// The runner's earliest exit within a round.
struct Arrival {
  int second = kMargin + 1;  // from 1; this value means none
  Point exit;
};

// Needs room for one Update a visit.
using Round = Arrival (*)(const Board& board, std::span<Visit> visits, Update* updates);

Round round_kernel(VectorTarget target);

}  // namespace gridrace::fire::wave
