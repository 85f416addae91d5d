// Failures on disk. The latest is failure.in, failure.ans and failure.out; every one is also kept under
// failures/, so that a new one never displaces an old.
#pragma once

#include "judge/reduce.hpp"

namespace gridrace {

inline constexpr const char* kLatestFailure = "failure.in";

void save_failure(const fs::path& out, const Problem& problem, const Failure& failure);

// Those that are legal inputs of this problem, newest first.
std::vector<Probe> saved_failures(const fs::path& out, const Problem& problem);

}  // namespace gridrace
