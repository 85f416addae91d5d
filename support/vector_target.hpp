// Run-time choice among Highway's targets. Only Highway's headers are used: loading its shared library
// would take longer than most runs of `solve`.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace gridrace {

// Best first. `baseline` is whatever the compiler's own flags allow.
enum class VectorTarget : std::uint8_t { avx512, avx2, sse4, ssse3, baseline };

std::string_view name_of(VectorTarget target);
// Those that this CPU can run, best first.
std::vector<VectorTarget> supported_vector_targets();
// The best of them, or the one that GRIDRACE_VECTOR_TARGET names.
VectorTarget default_vector_target();

// `kernels` is GRIDRACE_PER_TARGET(function), in which a target that was not compiled is null.
template <class Kernel>
Kernel kernel_for(VectorTarget target, const std::array<Kernel, 5>& kernels) {
  auto index = static_cast<std::size_t>(target);
  while (kernels[index] == nullptr) ++index;
  return kernels[index];
}

#define GRIDRACE_PER_TARGET(FUNCTION)                                               \
  {HWY_CHOOSE_AVX3(FUNCTION), HWY_CHOOSE_AVX2(FUNCTION), HWY_CHOOSE_SSE4(FUNCTION), \
   HWY_CHOOSE_SSSE3(FUNCTION), &HWY_STATIC_DISPATCH(FUNCTION)}

}  // namespace gridrace
