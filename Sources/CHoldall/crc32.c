#include "CHoldall.h"

#if defined(__x86_64__)
#include <cpuid.h>
#include <immintrin.h>

bool holdall_crc32_has_instructions(void) {
    unsigned a, b, c, d;
    return __get_cpuid(1, &a, &b, &c, &d) && (c & bit_PCLMUL);
}

// Moves 128 bits forward by the distance that the two factors stand for, and adds the bits that lie there.
__attribute__((target("pclmul"))) static __m128i carry(__m128i bits, __m128i factors, __m128i there) {
    const __m128i low = _mm_clmulepi64_si128(bits, factors, 0x00), high = _mm_clmulepi64_si128(bits, factors, 0x11);
    return _mm_xor_si128(_mm_xor_si128(low, high), there);
}

__attribute__((target("pclmul")))
void holdall_crc32_fold(uint32_t previous, const uint8_t *data, size_t blocks, uint8_t folded[16]) {
    // Powers of x modulo gzip's polynomial, bit-reversed: for 512 bits and for 128.
    const __m128i by_block = _mm_set_epi64x(0x1C6E41596, 0x154442BD4), by_lane = _mm_set_epi64x(0xCCAA009E, 0x1751997D0);
    const __m128i *next = (const __m128i *)data;
    __m128i lanes[4];
    for (int lane = 0; lane < 4; lane++) lanes[lane] = _mm_loadu_si128(next++);
    lanes[0] = _mm_xor_si128(lanes[0], _mm_cvtsi32_si128((int)~previous));
    while (--blocks > 0) {
#pragma clang loop unroll(full)
        for (int lane = 0; lane < 4; lane++) lanes[lane] = carry(lanes[lane], by_block, _mm_loadu_si128(next++));
    }
    for (int lane = 1; lane < 4; lane++) lanes[0] = carry(lanes[0], by_lane, lanes[lane]);
    _mm_storeu_si128((__m128i *)folded, lanes[0]);
}

#else
#include <stdlib.h>

bool holdall_crc32_has_instructions(void) { return false; }

void holdall_crc32_fold(uint32_t previous, const uint8_t *data, size_t blocks, uint8_t folded[16]) { abort(); }
#endif
