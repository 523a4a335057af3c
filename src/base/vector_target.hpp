#pragma once

#include <cstdint>

#if defined(__x86_64__) && defined(__GNUC__)
#define KEYWAY_X86_VECTORS
#endif

namespace keyway::detail {

/// The instruction sets that rows can be read with.
enum class VectorTarget : std::uint8_t { portable, sse2, avx2 };

/// The fastest target that this processor runs.
inline VectorTarget best_vector_target() {
#ifdef KEYWAY_X86_VECTORS
  return __builtin_cpu_supports("avx2") ? VectorTarget::avx2 : VectorTarget::sse2;
#else
  return VectorTarget::portable;
#endif
}

}  // namespace keyway::detail
