// Random numbers and hashes that are the same with every compiler and standard library.
#pragma once

#include <cstdint>
#include <iterator>
#include <string_view>
#include <utility>

namespace gridrace {

// The finaliser of SplitMix64: every bit of the result depends on every bit of the argument.
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

constexpr std::uint64_t hash_combine(std::uint64_t hash, std::uint64_t value) {
  return scramble(scramble(hash + 0x9E3779B97F4A7C15) ^ value);
}

constexpr std::uint64_t hash_text(std::string_view text) {
  std::uint64_t hash = 0;
  for (const char byte : text) hash = hash_combine(hash, static_cast<unsigned char>(byte));
  return hash;
}

// SplitMix64. Never draw twice in one call's arguments: compilers differ in the order of those.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(scramble(seed)) {}

  std::uint64_t bits() { return scramble(state_ += 0x9E3779B97F4A7C15); }
  // In [0, bound), for a bound from 1 to 2^31.
  int below(std::uint64_t bound) { return static_cast<int>(((bits() >> 32) * bound) >> 32); }
  // In [low, high].
  int between(int low, int high) { return low + below(high - low + 1); }
  // In [0, 1).
  double fraction() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
  bool chance(double probability) { return fraction() < probability; }

  template <class Range>
  const auto& pick(const Range& range) {
    return range[below(std::size(range))];
  }

  template <class Range>
  void shuffle(Range& range) {
    for (std::size_t count = std::size(range); count > 1; --count)
      std::swap(range[count - 1], range[below(count)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace gridrace
