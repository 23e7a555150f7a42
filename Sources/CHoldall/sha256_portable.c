// SHA-256 for processors without instructions for it, as in most Intel Macs. It is in C because a debug build of the
// same rounds in Swift is too slow to test with.
#include "CHoldall.h"

enum { lane_count = 8 };

// The same word of eight neighbouring blocks.
typedef union {
    uint32_t __attribute__((vector_size(4 * lane_count))) all;
    uint32_t lane[lane_count];
} Words;

#define ROTATED(word, count) ((word) >> (count) | (word) << (32 - (count)))
#define ALWAYS_INLINE static inline __attribute__((always_inline))

// The letters are the standard's names for the working words. Each round renames them, rather than moving them.
#define ROUND(a, b, c, d, e, f, g, h, keyed) \
    h += (keyed) + (g ^ (e & (f ^ g))) + (ROTATED(e, 6) ^ ROTATED(e, 11) ^ ROTATED(e, 25)); \
    d += h; \
    h += (b ^ ((a ^ b) & (b ^ c))) + (ROTATED(a, 2) ^ ROTATED(a, 13) ^ ROTATED(a, 22))

// The rounds' inputs do not depend on the state, so vectors can work them out for several blocks at once.
ALWAYS_INLINE void schedule(Words words[64], const uint8_t *data, size_t blocks, const uint32_t constants[64]) {
    for (int index = 0; index < 16; index++) {
        for (size_t block = 0; block < lane_count; block++) {
            const uint8_t *bytes = data + 64 * (block < blocks ? block : 0) + 4 * index;
            words[index].lane[block] = (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
        }
    }
    for (int index = 16; index < 64; index++) {
        const Words far = words[index - 15], near = words[index - 2];
        words[index].all = words[index - 16].all + words[index - 7].all
            + (ROTATED(far.all, 7) ^ ROTATED(far.all, 18) ^ far.all >> 3)
            + (ROTATED(near.all, 17) ^ ROTATED(near.all, 19) ^ near.all >> 10);
    }
    for (int index = 0; index < 64; index++) words[index].all += constants[index];
}

ALWAYS_INLINE void mix(uint32_t state[8], const Words words[64], size_t block) {
    uint32_t a = state[0], b = state[1], c = state[2], d = state[3];
    uint32_t e = state[4], f = state[5], g = state[6], h = state[7];
    for (const Words *next = words; next < words + 64; next += 8) {
        ROUND(a, b, c, d, e, f, g, h, next[0].lane[block]);
        ROUND(h, a, b, c, d, e, f, g, next[1].lane[block]);
        ROUND(g, h, a, b, c, d, e, f, next[2].lane[block]);
        ROUND(f, g, h, a, b, c, d, e, next[3].lane[block]);
        ROUND(e, f, g, h, a, b, c, d, next[4].lane[block]);
        ROUND(d, e, f, g, h, a, b, c, next[5].lane[block]);
        ROUND(c, d, e, f, g, h, a, b, next[6].lane[block]);
        ROUND(b, c, d, e, f, g, h, a, next[7].lane[block]);
    }
    const uint32_t mixed[8] = {a, b, c, d, e, f, g, h};
    for (int word = 0; word < 8; word++) state[word] += mixed[word];
}

ALWAYS_INLINE void fold(uint32_t state[8], const uint8_t *data, size_t blocks, const uint32_t constants[64]) {
    Words words[64];
    for (size_t done = 0; done < blocks; done++) {
        if (done % lane_count == 0) schedule(words, data + 64 * done, blocks - done, constants);
        mix(state, words, done % lane_count);
    }
}

#if defined(__x86_64__)
// The same code is compiled again for wider vectors and a rotation that needs no copy.
__attribute__((target("avx2,bmi2")))
static void fold_with_avx2(uint32_t state[8], const uint8_t *data, size_t blocks, const uint32_t constants[64]) {
    fold(state, data, blocks, constants);
}
#endif

void holdall_sha256_blocks_portably(uint32_t state[8], const uint8_t *data, size_t blocks, const uint32_t constants[64]) {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
        return fold_with_avx2(state, data, blocks, constants);
    }
#endif
    fold(state, data, blocks, constants);
}
