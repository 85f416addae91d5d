// The two ways in which a request is refused, and the exit codes of every command.
#pragma once

#include <stdexcept>

namespace gridrace {

inline constexpr int kExitOk = 0;
inline constexpr int kExitFinding = 1;
inline constexpr int kExitBadInput = 2;
inline constexpr int kExitUnfinished = 3;

// Bad usage or unreadable input.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A sound request that could not be finished: a limit, a missing tool, a full disk.
struct Unfinished : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct OutOfMemory : Unfinished {
  using Unfinished::Unfinished;
};

}  // namespace gridrace
