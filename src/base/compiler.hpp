#pragma once

// Hints to the optimiser, as each compiler spells them.

#ifdef __GNUC__
#define KEYWAY_NOINLINE [[gnu::noinline]]
#define KEYWAY_FLATTEN [[gnu::flatten]]
#define KEYWAY_ALWAYS_INLINE __attribute__((always_inline))
#define KEYWAY_PREFETCH(address) __builtin_prefetch(address)
#else
#define KEYWAY_NOINLINE __declspec(noinline)
#define KEYWAY_FLATTEN
#define KEYWAY_ALWAYS_INLINE
#define KEYWAY_PREFETCH(address)
#endif
